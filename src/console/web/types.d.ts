// The console's own types, and short names for the API's, which `make lint` generates from the OpenAPI document.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
type Query = Record<string, string | number | boolean | null | undefined>;
type Column<T> = [heading: string, cell: (item: T) => Child, className?: string];
/** What a page is given. The signal is aborted when the page is left. */
type Visit = { id: string; tab: string; query: URLSearchParams; signal: AbortSignal };

type Page<T> = { items: T[]; next_cursor?: string | null; keywords_only?: boolean };

type Action = import("../generated").Action;
type ApiKey = import("../generated").ApiKey;
type AuditEvent = import("../generated").AuditEvent;
type Batch = import("../generated").Batch;
type BatchRow = import("../generated").BatchRow;
type Bounds = import("../generated").Bounds;
type Conflict = import("../generated").Conflict;
type Control = import("../generated").Control;
type Difference = import("../generated").Difference;
type Drift = import("../generated").Drift;
type InboxItem = import("../generated").InboxItem;
type Job = import("../generated").Job;
type Member = import("../generated").Member;
type Organization = import("../generated").Organization;
type Outcome = import("../generated").Outcome;
type Parameter = import("../generated").Parameter;
type Predicate = import("../generated").Predicate;
type Preview = import("../generated").Preview;
type Queue = import("../generated").Queue;
type Registration = import("../generated").Registration;
type SavedLogin = import("../generated").SavedLogin;
type Schedule = import("../generated").Schedule;
type StoredFile = import("../generated").StoredFile;
type Upstream = import("../generated").Upstream;
type Webhook = import("../generated").Webhook;
type Neighbour = import("../generated").GraphWorkflow;
type RunError = NonNullable<Run["error"]>;
type Secret = import("../generated").SecretInfo;
type Stats = import("../generated").DetailedStats;
type Tally = Pick<Stats, "use_count" | "success_count" | "failure_count">;
type Version = import("../generated").WorkflowVersion;

/** The document marks what a request may leave out. An answer has these fields all the same. */
type Answered<T, Fields extends keyof T> = T & Required<Pick<T, Fields>>;
type Lists = "parameters" | "origins" | "outcomes" | "tags";
type Definition = Answered<import("../generated").Definition, Lists>;
type Listing = Answered<import("../generated").Listing, Lists>;
type Workflow = Answered<import("../generated").Workflow, Lists>;
type Step = Required<import("../generated").Step>;
/** The run's page adds the workflow's step at which it waits. */
type Run = import("../generated").Run & { stuck_step?: Action };
/** A step, with its action in plain words, the number that it goes by, and whether the run failed at it. */
type Frame = Step & { words: string; shown_number?: number; has_failed?: boolean };

/** The data of a live view's `state` event. */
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
