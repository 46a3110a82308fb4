import { call, get, post, WORKFLOWS } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { label, titleOf, when } from "../lib/format.js";
import { button, link } from "../ui/buttons.js";
import { changed, confirmButton, formDialog } from "../ui/dialogs.js";
import { field, input, select, sideBySide } from "../ui/forms.js";
import { actions, badge, card, empty } from "../ui/parts.js";
import { pagedTable } from "../ui/table.js";
import { rowOptions } from "../workflows/batch.js";
import { parameterFields, upload } from "../workflows/invoke.js";
import { workflowTitle } from "../workflows/titles.js";

/** @type {(schedule: Schedule) => Child} */
function lastTime({ last_fired_at, last_batch_id, last_run_id, last_error }) {
  const path = last_batch_id ? `/batches/${last_batch_id}` : last_run_id && `/runs/${last_run_id}`;
  const words = last_error ? h("span", "objection", label(last_error)) : when(last_fired_at);
  return path ? link(words, path) : last_error ? words : "–";
}

/** @type {(schedule: Schedule) => Child} */
function scheduleButtons({ id, enabled, last_error }) {
  const path = `/v1/schedules/${id}`;
  const fires = enabled && last_error !== "batch_failed";
  const toggle = () => changed(call("PATCH", path, { body: { enabled: !fires } }), fires ? "Paused." : "Resumed.");
  const remove = () => changed(call("DELETE", path), "The schedule is deleted.");
  return actions(
    button(fires ? "Pause" : "Resume", toggle, "small"),
    confirmButton("Delete", "Delete this schedule?", "Its past runs stay.", remove, "small"),
  );
}

/** @type {Column<Schedule & { title: string }>[]} */
const COLUMNS = [
  ["Workflow", (schedule) => link(schedule.title, `/workflows/${schedule.workflow_id}`), "main"],
  ["Owner", (schedule) => schedule.user_name],
  ["When", (schedule) => [h("code", {}, schedule.cron), h("small", {}, ` ${schedule.timezone}`)]],
  ["Next", (schedule) => (schedule.enabled ? when(schedule.next_run_at) : badge("paused"))],
  ["Last", lastTime],
  ["", scheduleButtons, "number"],
];

export async function schedulesTab() {
  /** @param {string} [cursor] */
  async function load(cursor) {
    /** @type {Page<Schedule>} */
    const page = await get("/v1/schedules", { cursor });
    return {
      ...page,
      items: await Promise.all(
        page.items.map(async (each) => ({ ...each, title: await workflowTitle(each.workflow_id) })),
      ),
    };
  }
  const list =
    pagedTable("Schedules", COLUMNS, await load(), load) ??
    empty("No schedules", "Run a workflow, or a whole file of rows, by the clock.");
  return card("Schedules", list, { buttons: button("New schedule", createSchedule, "primary") });
}

async function createSchedule() {
  /** @type {Page<Workflow>} */
  const { items } = await get(WORKFLOWS, { visibility: "approved", enabled: true, limit: 1000 });
  if (!items.length) throw new Error("there is no workflow to schedule yet");
  const workflow = select(
    "workflow_id",
    items.map((each) => [each.id, titleOf(each)]),
  );
  const cron = input("cron", { required: true, value: "0 6 * * 1-5", class: "mono" });
  const timezone = input("timezone", { required: true, value: Intl.DateTimeFormat().resolvedOptions().timeZone });
  const file = input("file_id", { type: "file" });
  const holder = h("div", "stack");
  function offerParameters() {
    // With a file, its columns give the parameters.
    const offered = parameterFields(items[workflow.selectedIndex].parameters, false);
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
    sideBySide(field("Cron", cron, "Minute, hour, day, month, weekday."), field("Time zone", timezone)),
    holder,
    field("Rows", file, "Optional. With a file, it starts a batch."),
    options.fields,
  ];
  formDialog("New schedule", fields, "Create", async () => {
    const rows = file.files?.[0];
    const body = {
      workflow_id: workflow.value,
      cron: cron.value,
      timezone: timezone.value,
      params: await parameters.read(),
      file_id: rows && (await upload(rows)),
      ...options.read(),
    };
    await changed(post("/v1/schedules", body), "The schedule is made.");
  });
}
