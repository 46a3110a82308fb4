// Acting for a run that waits: pick an element on the screenshot, or enter a one-time code.

import { get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/buttons.js";
import { field, form, input, select } from "../ui/forms.js";
import { muted } from "../ui/parts.js";
import { question } from "../live/prompts.js";
import { ACTION_VALUES } from "../workflows/actions.js";
import { upload } from "../workflows/invoke.js";

/** @type {Record<string, string>} */
const USUAL_ACTIONS = {
  textbox: "type",
  searchbox: "type",
  spinbutton: "type",
  combobox: "select",
  listbox: "select",
  checkbox: "check",
  radio: "check",
};

/** No role suggests these, so a step that is stuck at one keeps it. */
const OWN_ACTIONS = ["upload", "extract", "hover", "double_click", "right_click", "drag", "uncheck"];

/** @typedef {{ form: Child, marks: import("./screenshot.js").Mark[] }} Takeover */

/** @type {(run: Run, act: (action: object) => Promise<void>) => Takeover} */
export function takeover(run, act) {
  if (run.dialog) return askForAnswer(run.dialog, act);
  const wantsCode = run.last_error?.code === "secret_missing" && run.driver === "workflow";
  return wantsCode ? askForCode(act) : askForAction(run, act);
}

/** @type {(dialog: NonNullable<Run["dialog"]>, act: (action: object) => Promise<void>) => Takeover} */
function askForAnswer(dialog, act) {
  const answer = question(dialog, ({ type, text }) => act({ action_type: "dialog", value: text ?? type }));
  return { form: [h("h2", {}, "The page asks"), answer], marks: [] };
}

/** The workflow's step at which a replay waits. @type {(run: Run) => Promise<Action | undefined>} */
export async function stuckStep({ status, driver, workflow_id, last_error }) {
  if (status !== "waiting" || driver !== "workflow" || !last_error?.step) return;
  // It may have been deleted since the run began.
  const workflow = await get(`${WORKFLOWS}/${workflow_id}`).catch(() => null);
  return workflow?.actions[last_error.step - 1];
}

/** @type {(act: (action: object) => Promise<void>) => Takeover} */
function askForCode(act) {
  const code = input("value", { type: "password", required: true, autocomplete: "one-time-code" });
  const fields = field("One-time code or password", code, "It is typed into the page, and kept out of the steps.");
  return {
    form: [
      h("h2", {}, "Enter the code"),
      form(fields, "Continue", () => act({ action_type: "type", value: code.value })),
    ],
    marks: [],
  };
}

/** `[ID] role "name"`, or any other quoted text, which is passed over whatever it holds. */
const OBSERVED = /\[(\d+)\] (\w+ "(?:[^"\\\n]|\\.)*")|"(?:[^"\\\n]|\\.)*"/g;

/** Texts are listed beside controls, since they can be read or checked. @type {(run: Run) => Map<string, string>} */
function elementsOf({ observation, controls, texts }) {
  const observed = [...(observation ?? "").matchAll(OBSERVED)].filter(([, id]) => id);
  const elements = new Map(observed.map(([, id, words]) => [id, words]));
  for (const { element_id, role, name } of [...controls, ...texts]) {
    if (!elements.has(String(element_id))) elements.set(String(element_id), `${role} "${name}"`);
  }
  return elements;
}

/** @type {(run: Run, act: (action: object) => Promise<void>) => Takeover} */
function askForAction(run, act) {
  const elements = elementsOf(run);
  /** @type {[string, string][]} */
  const choices = [...elements].map(([id, line]) => [id, `[${id}] ${line}`]);
  const element = select("element_id", [["", "None: the page itself"], ...choices]);
  const step = run.stuck_step;
  const type = select("action_type", Object.keys(ACTION_VALUES), step?.action_type ?? "click");
  const value = input("value");
  const valueField = field("Value", value);
  const file = input("file", { type: "file" });
  const fileField = field("File", file);
  const near = new Set(run.last_error?.candidates?.map((candidate) => candidate.element_id));
  // Small controls come last, so that they lie on top of those that hold them.
  const bySize = [run.texts, run.controls].flatMap((kind) =>
    kind.toSorted((a, b) => b.bounds.width * b.bounds.height - a.bounds.width * a.bounds.height),
  );
  const texts = new Set(run.texts.map((text) => text.element_id));
  /** @type {import("./screenshot.js").Mark[]} */
  const marks = bySize.map(({ element_id, role, name, bounds }) => {
    const className = near.has(element_id) ? "spot near" : texts.has(element_id) ? "spot text" : "spot";
    const onclick = () => pick(String(element_id));
    return [
      h("button", {
        type: "button",
        class: className,
        tabindex: -1,
        value: element_id,
        title: `${role} ${name}`,
        onclick,
      }),
      bounds,
    ];
  });

  /** @param {string} id */
  function pick(id) {
    element.value = id;
    for (const [spot] of marks) spot.ariaPressed = String(spot.getAttribute("value") === id);
    const control = run.controls.find((each) => String(each.element_id) === id);
    const usual = control ? (USUAL_ACTIONS[control.role] ?? "click") : "extract";
    if (id) type.value = step && OWN_ACTIONS.includes(step.action_type) ? step.action_type : usual;
    value.type = control?.is_password ? "password" : "text";
    offerValue();
    if (!valueField.hidden && document.activeElement !== element) value.focus();
  }

  function offerValue() {
    const planned = typeof step?.value === "string" ? step.value : "";
    if (["", planned].includes(value.value)) value.value = type.value === step?.action_type ? planned : "";
    value.placeholder = ACTION_VALUES[type.value];
    // A replay's step has its file already.
    fileField.hidden = type.value !== "upload" || step?.action_type === "upload";
    valueField.hidden = !value.placeholder || type.value === "upload";
  }

  element.addEventListener("change", () => pick(element.value));
  type.addEventListener("change", offerValue);
  offerValue();
  async function readValue() {
    if (!fileField.hidden && file.files?.[0]) return upload(file.files[0]);
    return ACTION_VALUES[type.value] ? value.value : undefined;
  }
  const submit = async () =>
    act({
      action_type: type.value,
      element_id: element.value ? Number(element.value) : undefined,
      value: await readValue(),
    });
  const isReplay = run.driver === "workflow";
  const beside = !isReplay && button("Finish the run", () => act({ action_type: "finish" }));
  const advice = isReplay
    ? "Pick the right element on the screenshot. If the run then succeeds, the workflow learns it."
    : "Pick an element on the screenshot, and say what to do with it.";
  const fields = [field("Element", element), field("Action", type), valueField, fileField];
  return {
    form: [h("div", {}, h("h2", {}, "Take over"), muted(advice)), form(fields, "Do it", submit, { beside })],
    marks,
  };
}
