// The parts of the API's answers that the console reads. /openapi.json describes them in full.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
type Query = Record<string, string | number | boolean | null | undefined>;
type Column<T> = [heading: string, cell: (item: T) => Child, className?: string];
/** What a page is given. The signal is aborted when the page is left. */
type Visit = { id: string; tab: string; query: URLSearchParams; signal: AbortSignal };

type Page<T> = { items: T[]; next_cursor?: string | null; keywords_only?: boolean };
type Identity = { organization_id: string; user_id: string; role: string };
type Organization = { name: string; model_picks: boolean };
type ApiKey = Identity & { id: string; name: string; user_name: string; prefix: string; created_at: string; expires_at: string | null };
type Member = { id: string; name: string; role: string; provider_role: string | null; created_at: string; removed_at: string | null };
type AuditEvent = { created_at: string; user_name: string | null; action: string; subject_id: string | null; subject_name: string | null; details: Record<string, unknown> };
type Secret = { name: string; kind: string; origins: string[]; answers_http: boolean; may_change: boolean; updated_at: string };
type SavedLogin = { id: string; origin: string; sessions: number; saved_at: string | null; refused_at: string | null };
type Webhook = { id: string; url: string; events: string[]; created_at: string; secret?: string; deliveries: Delivery[] };
type Delivery = { status: string; error: string | null; created_at: string };
type StoredFile = { id: string; name: string; url: string };

type Bounds = { x: number; y: number; width: number; height: number };
type Control = { element_id: number; role: string; name: string; is_password: boolean; bounds: Bounds };
type Predicate = { left?: string; operator: string; right?: string; compare_as?: string };
type Action = {
  action_type: string;
  target?: string;
  value?: string | string[];
  reasoning?: string;
  item?: string;
  condition?: Predicate;
  only_if?: string;
  repeat?: object;
  callee?: object;
  expect?: { writes?: boolean };
};
type RunError = {
  code: string;
  message: string;
  step: number | null;
  expected?: string;
  candidates?: { element_id: number; description: string; why: string }[];
};
type Run = {
  id: string;
  user_id: string;
  status: string;
  write_status: string | null;
  offers_branch: boolean;
  driver: string | null;
  task: string | null;
  url: string | null;
  workflow_id: string | null;
  workflow_version: number | null;
  model_calls: number;
  output: Record<string, unknown>;
  outcome: string | null;
  downloads: StoredFile[];
  error: RunError | null;
  observation: string | null;
  last_error: RunError | null;
  /** Added by the run's page. */
  stuck_step?: Action;
  controls: Control[];
  created_at: string;
  started_at: string | null;
  ended_at: string | null;
  evidence_erased: boolean;
};
type Step = {
  number: number;
  url: string;
  observation: string;
  changes: string[];
  action: Action | null;
  bounds: Bounds | null;
  healed: boolean;
  error: RunError | null;
  screenshot_url: string | null;
};
/** A step, with its action in plain words. */
type Frame = Step & { words: string };

type Parameter = {
  aliases?: string[];
  default?: string | string[];
  fields?: { name: string }[];
  name: string;
  type: string;
  pattern: string | null;
  required: boolean;
  secret: boolean;
  secret_name: string | null;
};
type Outcome = { name: string; text: string | null };
type Definition = {
  name: string;
  display_name: string | null;
  description: string | null;
  skill_prompt: string | null;
  instruction: string | null;
  parameters: Parameter[];
  actions: Action[];
  origins: string[];
  outcomes: Outcome[];
  read_only: boolean;
  tags: string[];
  portal: string | null;
  locale?: object;
};
type Workflow = Definition & {
  id: string;
  created_by_user_id: string;
  created_by_name: string | null;
  reviewed_by_name: string | null;
  steps: string[];
  scope: string;
  visibility: string;
  rejection_reason: string | null;
  enabled: boolean;
  current_version: number;
  revision: number;
  use_count: number;
  last_used_at: string | null;
  marketplace_published: boolean;
  marketplace_version: number | null;
  marketplace_install_count: number;
  marketplace_source_workflow_id: string | null;
  source_run_id: string | null;
  updated_at: string;
};
type Listing = Definition & {
  id: string;
  version: number;
  steps: string[];
  secrets: string[];
  writes: boolean;
  marketplace_install_count: number;
  published_at: string;
};
type Version = { version_number: number; change_kind: string; change_summary: string; changed_by_name: string | null; created_at: string };
type Difference = { path: string; summary: string; before: unknown; after: unknown };
type Upstream = {
  installed_version: number;
  published_version: number | null;
  update_available: boolean;
  changes: Difference[];
  conflicts: string[];
  new_origins: string[];
  new_secrets: string[];
};
type Preview = { version: number; items: { path: string; text: string }[]; findings: { path: string; kind: string }[] };
type Tally = { use_count: number; success_count: number; failure_count: number };
type Stats = Tally & {
  success_rate: number | null;
  unique_users: number;
  steps: { step: number; description: string; heals: number; refusals: number }[];
  days: (Tally & { day: string })[];
};
type Neighbour = Pick<Workflow, "id" | "name" | "display_name"> & { is_listing: boolean };

type Batch = {
  id: string;
  workflow_id: string;
  workflow_version: number;
  status: string;
  pause_reason: string | null;
  waiting_for: string | null;
  total: number;
  succeeded: number;
  failed: number;
  needs_review: number;
  cancelled: number;
  created_at: string;
};
type BatchRow = Pick<Run, "status" | "write_status" | "output" | "error"> & {
  row: number;
  run_id: string;
  outcome: string;
  input: Record<string, unknown>;
};
type Schedule = {
  user_name: string | null;
  id: string;
  workflow_id: string;
  cron: string;
  timezone: string;
  enabled: boolean;
  next_run_at: string | null;
  last_fired_at: string | null;
  last_run_id: string | null;
  last_batch_id: string | null;
  last_error: string | null;
};

type Job = {
  id: string;
  kind: string;
  status: string;
  organization_id: string;
  payload: { run_id?: string };
  attempts: number;
  finished_at: string | null;
  wrote_at_step: number | null;
  errors: { message: string }[];
  result: unknown;
};
type Queue = {
  kind: string;
  paused: boolean;
  depth: number;
  delayed: number;
  running: number;
  failed: number;
  oldest_wait_seconds: number;
  workers: number;
  slots: number;
};
type Drift = { missing: number; stale: number; orphaned: number };

type LiveState = {
  tabs: string[];
  current_tab: number;
  is_loading: boolean;
  dialog: { kind: string; message: string } | null;
  list: { options: { index: number; label: string }[]; chosen: number } | null;
  file_chooser: { multiple: boolean } | null;
  downloads: string[];
  steps: string[];
  has_password: boolean;
  objection: string | null;
  seconds_left: number;
  can_stay: boolean;
};
type InboxItem = {
  kind: string;
  summary: string;
  advice: string;
  count: number;
  since: string;
  id: string;
  workflow_id: string | null;
  run_ids: string[];
  answer: string | null;
  demonstrated_answer: string | null;
};
