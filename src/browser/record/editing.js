// The field that a person is editing, whose changes make one step.

import { toJson } from "../page/perceive/natives.js";
import { nodeAt } from "../page/perceive/recall.js";
import { amendStep, beginStep, freeze, lastStep } from "./steps.js";

/** @import { Frozen } from "./steps.js" */

/** @type {{element: any, id: number, value: string, frozen: Frozen} | undefined} The field that keys are going to. */
export let editing;

/**
 * @param {any} element
 * @returns {string | string[]}
 */
function enteredIn(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: only the rendered text has the line ends
  if (element.localName !== "select") return element.isContentEditable ? element.innerText.trimEnd() : element.value;
  const labels = [...element.selectedOptions].map((option) => option.label.trim());
  return element.multiple ? labels : (labels[0] ?? "");
}

/** @param {Element} element */
export function startEditing(element) {
  if (editing?.element === element) return;
  finishEditing();
  const frozen = freeze();
  const id = nodeAt(element).control;
  editing = id === undefined ? undefined : { element, id, value: toJson(enteredIn(element)), frozen };
}

/** Looks at the field itself, since a mask may swallow every input event. */
export function noteEdit(hasChanged = false) {
  if (!editing) return;
  const { element, id, frozen } = editing;
  const value = enteredIn(element);
  if (!hasChanged && toJson(value) === editing.value) return;
  editing.value = toJson(value);
  const action = element.localName === "select" ? "select" : "type";
  const last = lastStep();
  if (last?.id === id && (last.action === "click" || last.action === action)) amendStep(last, action, { value });
  else beginStep(action, id, frozen, { value });
}

/** What the page does to the field from here on, such as clearing it, is not the person's typing. */
export function finishEditing() {
  editing = undefined;
}
