// Teaching by doing: the portal, live, with the steps that are noted beside it.

import { get, post, queryString } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, slotted } from "../lib/format.js";
import { region } from "../lib/live.js";
import { go } from "../lib/router.js";
import { hasEnded } from "../runs/words.js";
import { button, iconButton, toast } from "../ui/buttons.js";
import { confirmButton, formDialog } from "../ui/dialogs.js";
import { checkbox, field, input, textarea } from "../ui/forms.js";
import { actions, card, chips, muted, notice, pageHead } from "../ui/parts.js";
import { forwardInput, inputQueue } from "./input.js";
import { prompt } from "./prompts.js";
import { picture, watch } from "./stream.js";

const WARNING_SECONDS = 120;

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
  const { send, flushed } = inputQueue(id);
  const { canvas, draw } = picture();
  /** @type {LiveState | undefined} */
  let state;
  let isFinishing = false;

  const tools = readingTools();
  const address = input("address", { type: "url", required: true, "aria-label": "Address" });
  const keys = forwardInput(
    canvas,
    (each) => state && send(each),
    tools.take,
    () => address.focus(),
  );
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    send({ type: "navigate", text: address.value });
    keys.focus({ preventScroll: true });
  }
  const back = iconButton("back", "Go back", () => send({ type: "back" }));
  const tabs = region((/** @type {Pick<LiveState, "tabs" | "current_tab">} */ shown) => tabButtons(shown, send));
  const asked = region((/** @type {Parameters<typeof prompt>[0]} */ shown) => prompt(shown, send));
  const steps = region(stepList);
  const warning = region((/** @type {Trouble} */ shown) => trouble(shown, () => send({ type: "stay" })));
  steps.show({ steps: [], downloads: [] });

  /** @param {LiveState} next */
  function show(next) {
    const { dialog, list, file_chooser, current_tab, downloads, objection, can_stay } = next;
    const wasAsked = asked.element.hasChildNodes();
    state = next;
    if (document.activeElement !== address) address.value = next.tabs[current_tab] ?? "";
    canvas.ariaBusy = String(next.is_loading);
    tabs.show({ tabs: next.tabs, current_tab });
    asked.show({ dialog, list, file_chooser });
    if (wasAsked !== asked.element.hasChildNodes())
      /** @type {HTMLElement} */ (asked.element.querySelector("input, select, button") ?? keys).focus();
    steps.show({ steps: next.steps, downloads });
    const minutes = next.seconds_left < WARNING_SECONDS ? Math.ceil(next.seconds_left / 60) : undefined;
    warning.show({ minutes, can_stay, objection });
  }

  /** @param {object} told */
  async function finish(told) {
    await flushed();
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
  const lost = () => signal.aborted || warning.show({ objection: "The connection is lost. It is being made again." });
  watch(id, signal, { picture: draw, state: show, lost }, goesOn);

  const discard = () => post(`${path}/cancel`).then(() => toast("Nothing was kept."));
  const buttons = [
    confirmButton("Discard", "Discard these steps?", "What you saved in the portal stays saved.", discard, "quiet"),
    button("Finish", () => askWhatWasDone(state, finish), "primary"),
  ];
  const browser = h(
    "div",
    "card",
    h("form", { class: "address", onsubmit }, back, address, tools.buttons),
    tabs.element,
    h("div", "screen", canvas, keys, asked.element),
  );
  const undo = button("Undo a step", () => send({ type: "undo" }), "small");
  const about = "Undo forgets a step. It does not take it back in the portal.";
  return [
    pageHead("Teach a task", { back: ["Runs", "/runs"], about: "Do it once, as you always do.", buttons }),
    warning.element,
    h("div", "teaching", browser, card("Steps", steps.element, { about, buttons: undo })),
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

/** @type {(state: Pick<LiveState, "tabs" | "current_tab">, send: import("./prompts.js").Send) => Child} */
function tabButtons({ tabs, current_tab }, send) {
  const buttons = tabs.map((url, index) => {
    const tab = button(`Tab ${index + 1}`, () => send({ type: "switch_tab", index }), "small");
    return Object.assign(tab, { title: url, ariaPressed: String(index === current_tab) });
  });
  return tabs.length > 1 && actions(buttons);
}

/** @param {Pick<LiveState, "steps" | "downloads">} state */
function stepList({ steps, downloads }) {
  if (!steps.length) return muted("The browser is opening.");
  const items = steps.map((step) => h("li", {}, h("span", {}, slotted(step))));
  return [h("ol", "steps", items), downloads.length > 0 && h("p", {}, "Downloaded: ", chips(downloads))];
}

/** @typedef {{ minutes?: number, can_stay?: boolean, objection: string | null }} Trouble */

/** @type {(trouble: Trouble, stay: () => void) => Child} */
function trouble({ minutes, can_stay, objection }, stay) {
  const closing =
    minutes !== undefined &&
    notice(
      "warn",
      `The browser closes within ${count(minutes, "minute")}`,
      h("p", {}, "Your steps are kept, and can still be saved as a workflow."),
      can_stay && actions(button("Keep it open", stay)),
    );
  return h("div", { role: "alert" }, closing, objection && h("p", "objection", objection));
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
