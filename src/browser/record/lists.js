// A drop-down list opens in a window of its own, which a picture of the page lacks. The live view draws it instead.

import { report } from "../page/activity.js";
import { commands } from "../page/commands.js";
import { focusedElement } from "../page/guard.js";
import { noteEdit, startEditing } from "./editing.js";
import { elementUnder } from "./pointer.js";
import { onRealInput } from "./steps.js";

/** @type {HTMLSelectElement | undefined} */
let openedList;

/**
 * @param {Event} event
 * @param {Element | null} element
 */
function offerList(event, element) {
  if (!(element instanceof HTMLSelectElement) || element.multiple || element.size > 1 || element.disabled) return;
  event.preventDefault();
  element.focus();
  openedList = element;
  const options = [...element.options].map((option, index) => ({ index, label: option.label, option }));
  const usable = options.filter(({ option }) => !option.matches(":disabled") && !option.hidden);
  report({ offers: { options: usable.map(({ index, label }) => ({ index, label })), chosen: element.selectedIndex } });
}

onRealInput("mousedown", (/** @type {MouseEvent} */ event) => offerList(event, elementUnder(event)));

onRealInput("keydown", (/** @type {KeyboardEvent} */ event) => {
  const opens = [" ", "Enter", "F4"].includes(event.key) || (event.altKey && event.key.startsWith("Arrow"));
  if (opens) offerList(event, focusedElement());
});

/** @param {number} index */
function chooseOffered(index) {
  const list = openedList;
  if (!list?.options[index]) return;
  startEditing(list);
  const changes = list.selectedIndex !== index;
  list.selectedIndex = index;
  noteEdit(true);
  if (!changes) return;
  list.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  list.dispatchEvent(new Event("change", { bubbles: true }));
}
Object.assign(commands, { chooseOffered });
