// Teaching by doing: the portal, live, with the steps that are noted beside it.

import { get, post, queryString } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { slotted } from "../lib/format.js";
import { region } from "../lib/live.js";
import { go } from "../lib/router.js";
import { hasEnded } from "../runs/words.js";
import { button, toast } from "../ui/buttons.js";
import { confirmButton, formDialog } from "../ui/dialogs.js";
import { checkbox, field, input, textarea } from "../ui/forms.js";
import { card, chips, muted, pageHead } from "../ui/parts.js";
import { liveBrowser } from "./browser.js";

/** With a workflow, what is taught becomes one more case of it. @param {Workflow} [workflow] */
export function startTeaching(workflow) {
  const start = workflow?.actions.find((action) => action.action_type === "navigate")?.value;
  const value = typeof start === "string" && !start.includes("{{") ? start : "";
  const url = input("url", { type: "url", required: true, value, placeholder: "https://portal.example" });
  const hint = "It opens here, and you use it as you always do. What you save in it is really saved.";
  formDialog(workflow ? "Teach another case" : "Teach a task", field("Start page", url, hint), "Open it", async () => {
    const own = { language: navigator.language, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
    const run = await post("/v1/runs", { url: url.value, driver: "recording", locale: workflow?.locale ?? own });
    go(`/runs/${run.id}/teach${queryString({ workflow_id: workflow?.id })}`);
  });
}

/** @param {Visit} visit */
export async function teachingPage({ id, query, signal }) {
  const path = `/v1/runs/${id}`;
  /** @type {LiveState | undefined} */
  let state;
  let isFinishing = false;

  const steps = region(stepList);
  steps.show({ steps: [], downloads: [] });
  /** @param {LiveState} next */
  function onState(next) {
    state = next;
    steps.show({ steps: next.steps, downloads: next.downloads });
  }
  const afterClosing = "Your steps are kept, and can still be saved as a workflow.";
  const browser = liveBrowser(id, signal, { goesOn, afterClosing, onState, tools: readingTools() });

  /** @param {object} told */
  async function finish(told) {
    await browser.flushed();
    isFinishing = true;
    /** @type {Run} */
    const run = await post(`${path}/finish`, told).finally(() => {
      isFinishing = false;
    });
    go(run.status === "succeeded" ? `/runs/${id}/save${queryString(Object.fromEntries(query))}` : `/runs/${id}`);
  }
  async function goesOn() {
    const isOver = hasEnded(await get(path));
    if (isOver && !isFinishing && location.hash.includes(`${id}/teach`)) go(`/runs/${id}`);
    return !isOver;
  }

  const discard = () => post(`${path}/cancel`).then(() => toast("Nothing was kept."));
  const buttons = [
    confirmButton("Discard", "Discard these steps?", "What you saved in the portal stays saved.", discard, "quiet"),
    button("Finish", () => askWhatWasDone(state, finish), "primary"),
  ];
  const undo = button("Undo a step", () => browser.send({ type: "undo" }), "small");
  const about = "Undo forgets a step. It does not take it back in the portal.";
  return [
    pageHead("Teach a task", { back: ["Runs", "/runs"], about: "Do it once, as you always do.", buttons }),
    browser.warning,
    h("div", "teaching", browser.element, card("Steps", steps.element, { about, buttons: undo })),
  ];
}

/** While one of them is pressed, the next click on the page reads. */
function readingTools() {
  /** @type {string | undefined} */
  let chosen;
  const tools = Object.entries({ read_value: "Read a value", read_table: "Read a table" });
  const buttons = tools.map(([tool, title]) =>
    button(title, () => choose(chosen === tool ? undefined : tool), "small"),
  );
  /** @param {string} [tool] */
  function choose(tool) {
    chosen = tool;
    for (const [index, each] of buttons.entries()) each.ariaPressed = String(tools[index][0] === tool);
  }
  choose();
  function take() {
    const tool = chosen;
    choose();
    return tool;
  }
  return { buttons, take };
}

/** @param {Pick<LiveState, "steps" | "downloads">} state */
function stepList({ steps, downloads }) {
  if (!steps.length) return muted("The browser is opening.");
  const items = steps.map((step) => h("li", {}, h("span", {}, slotted(step))));
  return [h("ol", "steps", items), downloads.length > 0 && h("p", {}, "Downloaded: ", chips(downloads))];
}

/** @type {(state: LiveState | undefined, finish: (told: object) => Promise<void>) => void} */
function askWhatWasDone(state, finish) {
  const task = textarea("task", "", { required: true, placeholder: "Look up claim CL-2041 and read its status" });
  const host = URL.parse(state?.tabs[0] ?? "")?.hostname ?? "";
  const stem = host.replace(/\W+/g, "_").replace(/^(\d|$)/, "portal_$1");
  const stores = checkbox("stores", Boolean(state?.has_password));
  const name = input("store_password_as", { value: `${stem}_password`, class: "mono" });
  const nameField = field(
    "Name of the secret",
    name,
    "Your colleagues' runs can sign in with it too, but never read it.",
  );
  stores.addEventListener("change", () => nameField.toggleAttribute("hidden", !stores.checked));
  const fields = [
    field("What did you do?", task, "Spell out the values that will differ next time."),
    state?.has_password && [field("Store the password that I typed", stores), nameField],
  ];
  formDialog("Finish teaching", fields, "Review it", () =>
    finish({ task: task.value, store_password_as: stores.checked ? name.value : undefined }),
  );
}
