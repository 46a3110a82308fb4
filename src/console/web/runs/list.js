import { get, post, queryString } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { startTeaching } from "../live/teaching.js";
import { button, link } from "../ui/buttons.js";
import { dialog, formDialog } from "../ui/dialogs.js";
import { checkbox, field, input, select, textarea } from "../ui/forms.js";
import { actions, badge, empty, muted, pageHead, tabs } from "../ui/parts.js";
import { liveTable } from "../ui/table.js";
import { causeOf } from "./causes.js";
import { isInDoubt } from "./settling.js";
import { DRIVERS, runTitle, timeTaken } from "./words.js";

const RUNS_A_PAGE = 30;
const STATUSES = ["running", "waiting", "needs_review", "failed", "cancelled", "succeeded"];

/** @type {(run: Run) => boolean} */
const mayHaveGoneThrough = (run) => run.status !== "needs_review" && isInDoubt(run) && !run.settlement;

/** @type {Column<Run & { title: string }>[]} */
const COLUMNS = [
  [
    "Task",
    (run) => [
      link(run.title, `/runs/${run.id}`, "row-link"),
      h("small", "clipped", run.subject ?? run.url),
      run.error && h("small", "clipped", causeOf(run.error.code)),
    ],
    "main",
  ],
  ["Status", (run) => actions(badge(run.status), mayHaveGoneThrough(run) && badge("may_have_gone_through"))],
  ["Driven by", (run) => DRIVERS[run.driver ?? ""] ?? "–"],
  ["Took", (run) => timeTaken(run) ?? "–", "number"],
  ["Started", (run) => when(run.created_at), "number"],
];

/** @param {Visit} visit */
export async function runsPage({ query, signal }) {
  const status = query.get("status") ?? "";
  const none = status
    ? empty("No runs here", `No run has the status “${label(status)}”.`)
    : empty(
        "No runs yet",
        "Do a task once, here in the console, and save it as a workflow. It then runs by itself, with no model.",
        button("Teach your first task", () => startTeaching(), "primary"),
      );
  /** @type {[string, string][]} */
  const choices = STATUSES.map((name) => [name, label(name)]);
  return [
    pageHead("Runs", {
      about: "Every task done in a browser, with each state on the way.",
      buttons: [
        button("Import a recording", importRecording),
        button("New run", startRun),
        button("Teach a task", () => startTeaching(), "primary"),
      ],
    }),
    tabs("Status", [["", "All"], ...choices], status, (key) => `/runs${queryString({ status: key })}`),
    h("div", "card", await runsTable({ status }, signal, none)),
  ];
}

/** @type {(filter: Query, signal: AbortSignal, none: Child) => Promise<Child>} */
export function runsTable(filter, signal, none) {
  /** @param {string} [cursor] */
  async function load(cursor) {
    /** @type {Page<Run>} */
    const page = await get("/v1/runs", { ...filter, cursor, limit: RUNS_A_PAGE });
    return {
      ...page,
      items: await Promise.all(page.items.map(async (run) => ({ ...run, title: await runTitle(run) }))),
    };
  }
  return liveTable(signal, "Runs", COLUMNS, load, none);
}

function startRun() {
  const task = textarea("task", "", { required: true, placeholder: "Look up claim CL-2041 and read its status" });
  const url = input("url", { type: "url", required: true, placeholder: "https://portal.example" });
  const driver = select("driver", [
    ["auto", "A workflow that fits, or else the model"],
    ["model", "The model"],
    ["caller", "Me, step by step"],
  ]);
  const learn = checkbox("learn");
  const fields = [
    field("Task", task, "Spell out the values. They become the workflow's parameters."),
    field("Start page", url),
    field("Driven by", driver),
    field("Save a workflow if it succeeds", learn),
  ];
  formDialog("New run", fields, "Start", async () => {
    const run = await post("/v1/runs", {
      task: task.value,
      url: url.value,
      driver: driver.value,
      learn: learn.checked,
    });
    go(`/runs/${run.id}`);
  });
}

function importRecording() {
  const file = input("file", { type: "file", required: true, accept: ".json,.side" });
  formDialog(
    "Import a recording",
    field("Recording", file, "From Chrome's Recorder or Selenium IDE."),
    "Import",
    async () => {
      const { items, left_out } = await post("/v1/runs/import", file.files?.[0]);
      const path = items.length === 1 ? `/runs/${items[0].id}` : "/runs";
      if (left_out.length) tellWhatWasLeftOut(left_out, path);
      else go(path);
    },
  );
}

/** @type {(leftOut: string[], path: string) => void} */
function tellWhatWasLeftOut(leftOut, path) {
  const element = dialog("Some steps were left out", (close) => [
    muted("The recording is imported without these:"),
    h(
      "ul",
      "changes",
      leftOut.map((step) => h("li", {}, step)),
    ),
    actions(button("Go on", close, "primary")),
  ]);
  element.addEventListener("close", () => go(path));
}
