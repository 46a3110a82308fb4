import { call, download, get, post, WORKFLOWS } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { plain, titleOf, when } from "../lib/format.js";
import { button, link } from "../ui/buttons.js";
import { changed, confirmButton, formDialog } from "../ui/dialogs.js";
import { field, input, select, sideBySide } from "../ui/forms.js";
import { actions, badge, card, empty } from "../ui/parts.js";
import { liveTable } from "../ui/table.js";
import { rowOptions } from "../workflows/batch.js";
import { parameterFields, upload } from "../workflows/invoke.js";
import { workflowTitle } from "../workflows/titles.js";

const MOST_SCHEDULES = 1000;
/** @type {Record<string, string>} */
const TROUBLES = {
  batch_failed: "Rows of its last batch failed",
  batch_paused: "Its last batch is paused",
  last_batch_unfinished: "It changed hands with a batch unfinished",
  member_removed: "Its owner has left",
  still_running: "The one before was still running",
  workflow_deleted: "Its workflow is deleted",
  workflow_disabled: "Its workflow is switched off",
  workflow_not_approved: "Its workflow waits for approval",
};
const DOES_NOT_FIT = "Its values or its file no longer fit the workflow";

/** @type {(workflowId: string) => Promise<Schedule[]>} */
export async function schedulesOf(workflowId) {
  /** @type {Page<Schedule>} */
  const { items } = await get("/v1/schedules", { limit: MOST_SCHEDULES });
  return items.filter((schedule) => schedule.workflow_id === workflowId);
}

/** @type {(schedule: Schedule) => Child} */
function lastTime({ last_fired_at, last_batch_id, last_run_id, last_error }) {
  const path = last_batch_id ? `/batches/${last_batch_id}` : last_run_id && `/runs/${last_run_id}`;
  const words = last_error ? h("span", "objection", TROUBLES[last_error] ?? DOES_NOT_FIT) : when(last_fired_at);
  return path ? link(words, path) : last_error ? words : "–";
}

/** By the clock of its own zone, which shows what a change of that clock does to it. @type {(schedule: Schedule) => Child} */
function nextTime({ next_run_at, timezone }) {
  if (!next_run_at) return badge("paused");
  const clock = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: timezone });
  return [when(next_run_at), h("small", "clipped", clock.format(new Date(next_run_at)))];
}

/** @type {(schedule: Schedule) => Child} */
function scheduleButtons(schedule) {
  const { id, enabled, last_error } = schedule;
  const path = `/v1/schedules/${id}`;
  const fires = enabled && last_error !== "batch_failed";
  const toggle = () => changed(call("PATCH", path, { body: { enabled: !fires } }), fires ? "Paused." : "Resumed.");
  const remove = () => changed(call("DELETE", path), "The schedule is deleted.");
  return actions(
    last_error !== "workflow_deleted" && button("Edit", () => editSchedule(schedule), "small"),
    button(fires ? "Pause" : "Resume", toggle, "small"),
    confirmButton("Delete", "Delete this schedule?", "Its past runs stay.", remove, "small"),
  );
}

/** @type {Column<Schedule & { title: string }>[]} */
const COLUMNS = [
  [
    "Workflow",
    (schedule) => [
      link(schedule.title, `/workflows/${schedule.workflow_id}`),
      h(
        "small",
        "clipped",
        [schedule.file_name, ...Object.values(schedule.params).map(plain)].filter(Boolean).join(", "),
      ),
    ],
    "main",
  ],
  ["Owner", (schedule) => schedule.user_name],
  ["When", (schedule) => [h("code", {}, schedule.cron), h("small", {}, ` ${schedule.timezone}`)]],
  ["Next", nextTime],
  ["Last", lastTime],
  ["", scheduleButtons, "number"],
];

/** With a workflow, only its own. @type {(signal: AbortSignal, workflow?: Workflow) => Promise<Child>} */
export async function schedulesCard(signal, workflow) {
  /** @param {string} [cursor] */
  async function load(cursor) {
    /** @type {Page<Schedule>} */
    const page = workflow ? { items: await schedulesOf(workflow.id) } : await get("/v1/schedules", { cursor });
    return {
      ...page,
      items: await Promise.all(
        page.items.map(async (each) => ({ ...each, title: await workflowTitle(each.workflow_id) })),
      ),
    };
  }
  const none = empty("No schedules", "Run a workflow, or a whole file of rows, by the clock.");
  const buttons = button("New schedule", () => createSchedule(workflow), "primary");
  return card("Schedules", await liveTable(signal, "Schedules", COLUMNS, load, none), { buttons });
}

/** @param {Pick<Schedule, "cron" | "timezone">} time */
function timeFields(time) {
  const cron = input("cron", { required: true, value: time.cron, class: "mono" });
  const timezone = input("timezone", { required: true, value: time.timezone });
  return {
    fields: sideBySide(field("Cron", cron, "Minute, hour, day, month, weekday."), field("Time zone", timezone)),
    read: () => ({ cron: cron.value, timezone: timezone.value }),
  };
}

/** @param {Schedule} schedule */
async function editSchedule(schedule) {
  /** @type {Workflow} */
  const workflow = await get(`${WORKFLOWS}/${schedule.workflow_id}`);
  const [time, parameters] = [timeFields(schedule), parameterFields(workflow.parameters, { values: schedule.params })];
  const file = input("file_id", { type: "file" });
  const { file_id, file_name } = schedule;
  const present = file_name && actions(button(file_name, () => download(`/v1/files/${file_id}`, file_name), "small"));
  const fields = [time.fields, parameters.fields, field("Rows", file, "Left empty, they stay as they are."), present];
  formDialog("Edit schedule", fields, "Save", async () => {
    const rows = file.files?.[0];
    const body = { ...time.read(), params: await parameters.read(), file_id: rows && (await upload(rows)) };
    await changed(call("PATCH", `/v1/schedules/${schedule.id}`, { body }), "The schedule is saved.");
  });
}

/** @param {Workflow} [only] */
async function createSchedule(only) {
  /** @type {Page<Workflow>} */
  const { items } = only
    ? { items: [only] }
    : await get(WORKFLOWS, { visibility: "approved", enabled: true, limit: 1000 });
  if (!items.length) throw new Error("there is no workflow to schedule yet");
  const workflow = select(
    "workflow_id",
    items.map((each) => [each.id, titleOf(each)]),
  );
  const time = timeFields({ cron: "0 6 * * 1-5", timezone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  const file = input("file_id", { type: "file" });
  const holder = h("div", "stack");
  function offerParameters() {
    // With a file, its columns give the parameters.
    const offered = parameterFields(items[workflow.selectedIndex].parameters);
    fill(holder, offered.fields);
    return offered;
  }
  let parameters = offerParameters();
  workflow.addEventListener("change", () => {
    parameters = offerParameters();
  });
  const options = rowOptions();
  const fields = [
    field("Workflow", workflow),
    time.fields,
    holder,
    field("Rows", file, "Optional. With a file, it starts a batch."),
    options.fields,
  ];
  formDialog("New schedule", fields, "Create", async () => {
    const rows = file.files?.[0];
    const body = {
      workflow_id: workflow.value,
      ...time.read(),
      params: await parameters.read(),
      file_id: rows && (await upload(rows)),
      ...options.read(),
    };
    await changed(post("/v1/schedules", body), "The schedule is made.");
  });
}
