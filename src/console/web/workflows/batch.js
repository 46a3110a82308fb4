// Batches: upload one, and follow it.

import { download, get, post, WORKFLOWS } from "../lib/api.js";
import { h, styled } from "../lib/dom.js";
import { capitalized, count, plain, slotted, when } from "../lib/format.js";
import { live } from "../lib/live.js";
import { go, refresh } from "../lib/router.js";
import { button, link, toast } from "../ui/buttons.js";
import { changed, formDialog } from "../ui/dialogs.js";
import { checkbox, field, input, select, sideBySide } from "../ui/forms.js";
import { badge, card, empty, figures, notice, pageHead } from "../ui/parts.js";
import { isExtended, pagedTable } from "../ui/table.js";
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

/** @type {Column<Batch>[]} */
const BATCH_COLUMNS = [
  ["Batch", (batch) => link(count(batch.total, "row"), `/batches/${batch.id}`, "row-link")],
  ["Progress", progress, "main"],
  ["Status", (batch) => badge(batch.status)],
  ["Started", (batch) => when(batch.created_at), "number"],
];

/** @type {(values: Record<string, unknown>) => Child} */
const cells = (values) =>
  Object.entries(values).map(([name, value]) => h("span", "clipped", h("span", "muted", `${name} `), plain(value)));

/** @type {Column<BatchRow>[]} */
const ROW_COLUMNS = [
  ["Row", (row) => link(`Row ${row.row}`, `/runs/${row.run_id}`, "row-link")],
  ["Input", (row) => cells(row.input), "half"],
  ["Outcome", (row) => badge(row.outcome)],
  ["Change", (row) => row.write_status && badge(row.write_status)],
  ["Result", (row) => (row.error ? slotted(capitalized(row.error.message)) : cells(row.output)), "half"],
];

/** @type {(workflow: Workflow, visit: Visit) => Promise<Child>} */
export async function batchesTab(workflow, { signal }) {
  /** @type {(cursor?: string) => Promise<Page<Batch>>} */
  const load = (cursor) => get("/v1/batches", { workflow_id: workflow.id, cursor });
  const none = empty("No batches yet", "Upload a spreadsheet, and this workflow runs once for each row.");
  const list = await live(
    signal,
    load,
    (page) => pagedTable("Batches", BATCH_COLUMNS, page, load) ?? none,
    () => !isExtended(),
  );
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
  formDialog("Upload a batch", [field("Rows", file, hint), options.fields], "Start batch", async () => {
    go(`/batches/${(await post(`${WORKFLOWS}/${workflow.id}/batches`, file.files?.[0], options.read())).id}`);
  });
}

/** @param {Visit} visit */
export async function batchPage({ id, signal }) {
  const path = `/v1/batches/${id}`;
  let [isOver, areRowsFinal] = [false, false];
  /** @type {(cursor?: string) => Promise<Page<BatchRow>>} */
  function loadRows(cursor) {
    areRowsFinal = isOver;
    return get(`${path}/results`, { cursor, limit: ROWS_A_PAGE });
  }
  async function load() {
    /** @type {Batch} */
    const batch = await get(path);
    isOver = ended(batch) === batch.total;
    return { batch, title: await workflowTitle(batch.workflow_id) };
  }
  const [summary, rows] = await Promise.all([
    live(
      signal,
      load,
      ({ batch, title }) => overview(batch, title),
      () => !isOver,
    ),
    live(
      signal,
      loadRows,
      (page) => pagedTable("Rows", ROW_COLUMNS, page, loadRows),
      () => !isExtended() && !areRowsFinal,
    ),
  ]);
  const downloads = ["csv", "xlsx"].map((format) =>
    button(`Download ${format}`, () => download(`${path}/results`, `batch-${id}.${format}`, { format }), "small"),
  );
  return [summary, card("Results", rows, { buttons: downloads })];
}

/** @type {(batch: Batch, title: string) => Child} */
function overview(batch, title) {
  const path = `/v1/batches/${batch.id}`;
  /** @type {(verb: string, body?: object) => Promise<void>} */
  async function restart(verb, body) {
    const { retried, skipped } = await post(`${path}/${verb}`, body);
    toast(`${count(retried, "row")} to run again.${skipped ? ` Skipped, as they may have written: ${skipped}.` : ""}`);
    refresh();
  }
  function retry() {
    const force = checkbox("force");
    const choice = field("Also those that may have changed something", force, "Their change may then be made twice.");
    formDialog("Run the failed rows again?", choice, "Retry", () => restart("retry", { force: force.checked }));
  }
  const buttons = [
    ["running", "paused"].includes(batch.status) &&
      button("Cancel batch", () => changed(post(`${path}/cancel`), "The batch is cancelled.")),
    batch.failed > 0 && button("Retry failed rows", retry),
    ["paused", "cancelled"].includes(batch.status) && button("Resume", () => restart("resume"), "primary"),
  ];
  const about = [`Version ${batch.workflow_version}, started `, when(batch.created_at)];
  return [
    pageHead(`Batch of ${count(batch.total, "row")}`, {
      back: [title, `/workflows/${batch.workflow_id}/batches`],
      badges: badge(batch.status),
      about,
      buttons,
    }),
    batch.status === "paused" &&
      notice("warn", "The batch is paused", h("p", {}, capitalized(batch.pause_reason ?? ""))),
    batch.waiting_for &&
      batch.waiting_for in WAITS &&
      notice("warn", "The batch is waiting", h("p", {}, WAITS[batch.waiting_for])),
    progress(batch),
    figures([
      ["Succeeded", batch.succeeded],
      ["Failed", batch.failed],
      ["Need review", batch.needs_review],
      ["To do", batch.total - ended(batch)],
    ]),
  ];
}
