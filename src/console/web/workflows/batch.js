// Batches: upload one, and follow it.

import { download, get, post, WORKFLOWS } from "../lib/api.js";
import { h, styled } from "../lib/dom.js";
import { capitalized, count, plain, slotted, when } from "../lib/format.js";
import { live } from "../lib/live.js";
import { go, refresh } from "../lib/router.js";
import { causeOf } from "../runs/causes.js";
import { isInDoubt, settleButtons } from "../runs/settling.js";
import { button, link, toast } from "../ui/buttons.js";
import { changed, formDialog } from "../ui/dialogs.js";
import { field, input, select, sideBySide } from "../ui/forms.js";
import { actions, badge, card, empty, figures, muted, notice, pageHead } from "../ui/parts.js";
import { liveTable } from "../ui/table.js";
import { parameterFields } from "./invoke.js";
import { isUsable } from "./state.js";
import { workflowTitle } from "./titles.js";

const ROWS_A_PAGE = 50;
/** @type {Record<string, string>} */
const WAITS = {
  portal: "The portal is failing. The batch tries again by itself.",
  rate: "It keeps to the rate that was set for this portal.",
};

/** @type {(batch: Batch) => number} */
const ended = (batch) => batch.succeeded + batch.failed + batch.needs_review + batch.cancelled;

/** @type {(batch: Batch) => HTMLElement} */
function progress(batch) {
  const shares = Object.entries({
    good: batch.succeeded,
    warn: batch.needs_review,
    bad: batch.failed,
    idle: batch.cancelled,
  });
  const state = {
    role: "progressbar",
    "aria-label": "Rows done",
    "aria-valuemax": batch.total,
    "aria-valuenow": ended(batch),
  };
  return h(
    "div",
    { class: "meter", ...state },
    shares.map(([tone, rows]) => styled(h("span", tone), { width: `${(100 * rows) / batch.total}%` })),
  );
}

/** @type {(batch: Batch) => Child} */
const statusBadge = ({ status, succeeded }) => badge(status === "failed" && succeeded > 0 ? "partly_failed" : status);

/** @type {(batch: Batch) => string} */
const titleOf = ({ file_name, total }) => `${file_name ?? "Batch"}, ${count(total, "row")}`;

/** @type {Column<Batch>[]} */
const BATCH_COLUMNS = [
  ["Batch", (batch) => link(titleOf(batch), `/batches/${batch.id}`, "row-link")],
  ["Progress", progress, "main"],
  ["Status", statusBadge],
  ["Started", (batch) => when(batch.created_at), "number"],
];

/** @type {(values: Record<string, unknown>) => Child} */
const cells = (values) =>
  Object.entries(values).map(([name, value]) => h("span", "clipped", h("span", "muted", `${name} `), plain(value)));

/** @type {(row: BatchRow) => Child} */
function result(row) {
  if (!row.error) return cells(row.output);
  const { done, again } = settleButtons(
    row.run_id,
    (settling) => settling.then(() => toast("The row is settled.")),
    "small",
  );
  return [h("p", {}, slotted(capitalized(row.error.message))), isInDoubt(row) && actions(done, again)];
}

/** @type {Column<BatchRow>[]} */
const ROW_COLUMNS = [
  ["Row", (row) => link(`Row ${row.row}`, `/runs/${row.run_id}`)],
  ["Input", (row) => cells(row.input), "half"],
  ["Outcome", (row) => badge(row.outcome)],
  ["Change", (row) => row.write_status && badge(row.write_status)],
  ["Result", result, "half"],
];

/** @type {(workflow: Workflow, visit: Visit) => Promise<Child>} */
export async function batchesTab(workflow, { signal }) {
  /** @type {(cursor?: string) => Promise<Page<Batch>>} */
  const load = (cursor) => get("/v1/batches", { workflow_id: workflow.id, cursor });
  const none = empty("No batches yet", "Upload a spreadsheet, and this workflow runs once for each row.");
  const list = await liveTable(signal, "Batches", BATCH_COLUMNS, load, none);
  return card("Batches", list, {
    buttons: isUsable(workflow) && button("Upload a batch", () => startBatch(workflow), "primary"),
  });
}

/** The fields that say how a file's rows are read. */
export function rowOptions() {
  const key = input("key");
  const hidden = select("hidden_rows", [
    ["", "Refuse the file"],
    ["skip", "Skip them"],
    ["include", "Run them too"],
  ]);
  const fields = sideBySide(
    field("Key column", key, "Optional. A row whose key was done before is skipped."),
    field("Hidden rows", hidden, "Those that a filter hides, for example."),
  );
  return { fields, read: () => ({ key: key.value.trim() || undefined, hidden_rows: hidden.value || undefined }) };
}

/** @param {Workflow} workflow */
function startBatch(workflow) {
  const file = input("file", { type: "file", required: true, accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.json" });
  const columns = workflow.parameters.filter((parameter) => !parameter.secret).map(({ name }) => name);
  const hint = `CSV, a workbook or a JSON array. Its columns: ${columns.join(", ") || "any"}.`;
  const options = rowOptions();
  // They travel in the request's address, where no secret belongs.
  const common = parameterFields(workflow.parameters.filter((parameter) => !parameter.secret));
  const same =
    columns.length > 0 &&
    h("fieldset", {}, h("legend", {}, "For every row, if the file has no such column"), common.fields);
  formDialog("Upload a batch", [field("Rows", file, hint), same, options.fields], "Start batch", async () => {
    const rows = file.files?.[0];
    const query = { ...options.read(), name: rows?.name, params: JSON.stringify(await common.read()) };
    go(`/batches/${(await post(`${WORKFLOWS}/${workflow.id}/batches`, rows, query)).id}`);
  });
}

/** @param {Visit} visit */
export async function batchPage({ id, signal }) {
  const path = `/v1/batches/${id}`;
  /** @type {(cursor?: string) => Promise<Page<BatchRow>>} */
  const loadRows = (cursor) => get(`${path}/results`, { cursor, limit: ROWS_A_PAGE });
  async function load() {
    /** @type {Batch} */
    const batch = await get(path);
    return { batch, title: await workflowTitle(batch.workflow_id) };
  }
  const [summary, rows] = await Promise.all([
    live(signal, load, ({ batch, title }) => overview(batch, title)),
    liveTable(signal, "Rows", ROW_COLUMNS, loadRows),
  ]);
  const downloads = ["csv", "xlsx"].map((format) =>
    button(`Download ${format}`, () => download(`${path}/results`, `batch-${id}.${format}`, { format }), "small"),
  );
  return [summary, card("Results", rows, { buttons: downloads })];
}

/** @type {(batch: Batch, title: string) => Child} */
function overview(batch, title) {
  const path = `/v1/batches/${batch.id}`;
  /** @param {string} verb */
  async function restart(verb) {
    const { retried, skipped } = await post(`${path}/${verb}`, verb === "retry" ? {} : undefined);
    const sent = count(retried + batch.total - ended(batch), "row");
    toast(`${sent} to run.${skipped ? ` ${skipped} may have gone through; settle each below.` : ""}`);
    refresh();
  }
  function retry() {
    const cancelled = batch.cancelled ? ` The ${count(batch.cancelled, "cancelled row")} will run too.` : "";
    const about = muted(`Rows that may have gone through are left for you to settle.${cancelled}`);
    formDialog("Run the failed rows again?", about, "Retry", () => restart("retry"));
  }
  const buttons = [
    ["running", "paused"].includes(batch.status) &&
      button("Cancel batch", () => changed(post(`${path}/cancel`), "The batch is cancelled.")),
    batch.failed > 0 && button("Retry failed rows", retry),
    ["paused", "cancelled"].includes(batch.status) && button("Resume", () => restart("resume"), "primary"),
  ];
  const about = [`Version ${batch.workflow_version}, started `, when(batch.created_at)];
  return [
    pageHead(titleOf(batch), {
      back: [title, `/workflows/${batch.workflow_id}/batches`],
      badges: statusBadge(batch),
      about,
      buttons,
    }),
    batch.status === "paused" && notice("warn", "The batch is paused", whyPaused(batch.pause_reason ?? "")),
    batch.waiting_for &&
      batch.waiting_for in WAITS &&
      notice("warn", "The batch is waiting", h("p", {}, WAITS[batch.waiting_for])),
    progress(batch),
    figures([
      ["Succeeded", batch.succeeded],
      ["Failed", batch.failed],
      ["Need review", batch.needs_review],
      ["Cancelled", batch.cancelled],
      ["To do", batch.total - ended(batch)],
    ]),
  ];
}

/** @type {(reason: string) => Child} */
function whyPaused(reason) {
  const [what, code] = reason.split(", the last with ");
  const remedy = !code && actions(link("Open Secrets", "/settings/secrets", "button"));
  return [h("p", {}, `${capitalized(what)}.${code ? ` ${causeOf(code)}.` : ""}`), remedy];
}
