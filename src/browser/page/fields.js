// Text fields, checkboxes and file inputs.

import { listen, nextTask, noteInput } from "./activity.js";
import { entries, lostItsValue } from "./entries.js";
import { arm, focusedElement } from "./guard.js";
import { idOf } from "./perceive/ids.js";
import {
  deepQuery,
  faceOf,
  Halt,
  isDisabled,
  isInSight,
  isShown,
  lineage,
  nameForMessage,
  reach,
  renderedText,
} from "./reach.js";
import { firstReaction } from "./timers.js";

const NOT_TYPED =
  "[type=hidden], [type=checkbox], [type=radio], [type=file], [type=button], [type=submit], [type=reset], [type=image]";
export const TYPED = `input:not(${NOT_TYPED}), textarea, select, [contenteditable]:not([contenteditable=false])`;
const TOGGLES =
  "input[type=checkbox], input[type=radio], [aria-checked], [aria-pressed], [role=checkbox], [role=switch], [role=radio]";
/** A year. */
const LONGEST_PART = 4;
const SET_DIRECTLY = ["date", "time", "datetime-local", "month", "week", "range", "color"];

const valueSetter = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;
/** The field being typed in; several for a code with one box for each character. @type {HTMLElement[]} */
let typedFields = [];
/** @type {Element} */
let clickedToggle;

/**
 * The control that an element is, labels or wraps.
 * @param {Element} element
 * @param {string} selector
 */
export function controlOf(element, selector) {
  if (element.matches(selector)) return element;
  const labelled = element.closest("label")?.control;
  if (labelled?.matches(selector)) return labelled;
  const inside = deepQuery(element, selector).filter((control) => !control.parentElement?.isContentEditable);
  const shown = inside.length > 1 ? inside.filter((control) => isShown(control) && control.clientHeight > 1) : inside;
  return shown.length === 1 ? shown[0] : null;
}

/** @param {Element} element */
function fieldOf(element) {
  const editor = lineage(element).findLast((link) => link instanceof HTMLElement && link.isContentEditable);
  const field = editor && !element.matches("input, textarea, select") ? editor : controlOf(element, TYPED);
  return /** @type {HTMLElement | null} */ (field === document.documentElement ? document.body : field);
}

/** @param {HTMLElement} field */
function codeBoxesFrom(field) {
  const isBox = (/** @type {Element} */ input) => input instanceof HTMLInputElement && input.maxLength === 1;
  const groups = isBox(field) ? lineage(field).slice(1, 4) : [];
  const boxes = groups.map((group) => [...group.querySelectorAll("input")].filter(isBox)).find((all) => all.length > 1);
  return boxes?.[0] === field ? boxes : [field];
}

/**
 * The fields of a group that takes one value in parts, as a date's day, month and year. `Part` in `act/parts.rs`.
 * @param {Element} element The group; or one of its parts, for a text that no part could hold.
 * @param {number} length Of the text to come.
 */
function partsOf(element, length) {
  const isSection = element.matches("[role=spinbutton]:not(input)") && length > LONGEST_PART;
  const group = (isSection && element.closest("[role=group]")) || element;
  if (group.matches(`${TYPED}, [role=spinbutton]`)) return [];
  // Empty sections may be transparent until the field has the focus.
  const parts = deepQuery(group, `${TYPED}, [role=spinbutton]`).filter(
    (part) => (part.role === "spinbutton" ? isShown(part) : isInSight(part)) && part.ariaHidden !== "true",
  );
  return parts.map((part) => ({
    id: idOf(part),
    most: Number(part.ariaValueMax ?? part.getAttribute("max")) || null,
    hint: ["autocomplete", "data-type", "name", "id"].map((name) => part.getAttribute(name) ?? "").join(" "),
  }));
}

/**
 * Gives a field the focus and selects what it holds, so that typing replaces it.
 * @param {Element} element
 * @param {number} length Of the text to come.
 */
export async function focusField(element, length) {
  const parts = partsOf(element, length);
  if (parts.length > 1) return { kind: "parts", point: { x: 0, y: 0 }, parts };
  const field = fieldOf(element);
  if (!field) throw new Halt({ invalid: `${nameForMessage(element)} is not a field that takes text` });
  if (field instanceof HTMLSelectElement) return { kind: "select", point: { x: 0, y: 0 } };
  // Code editors and sliders keep their field out of sight, inside the box that the user sees.
  const face = isInSight(field) ? field : field === element || !element.contains(field) ? faceOf(field) : element;
  const { point } = reach(field.checkVisibility() ? face : field, { still: false });
  if (isDisabled(field)) throw new Halt({ blocked: "the field is disabled" });
  noteInput();
  field.focus({ preventScroll: true });
  // Masks place the caret, and some fields unlock, just after they get the focus.
  await firstReaction();
  if (!field.isConnected) throw new Halt({ gone: null });
  if (field.matches("[readonly], [aria-readonly=true]")) throw new Halt({ blocked: "the field is read-only" });
  if (focusedElement() !== field && !field.contains(focusedElement()))
    throw new Halt({ blocked: "the field does not keep the focus" });
  typedFields = length > 1 ? codeBoxesFrom(field) : [field];
  const type = field instanceof HTMLInputElement ? field.type : "text";
  if (SET_DIRECTLY.includes(type)) return { kind: type, point };
  if (field instanceof HTMLInputElement && field.name) entries.set(field, { before: field.value });
  await selectContents(field);
  arm({ input: "text", accepts: (hit) => typedFields.some((typed) => typed.contains(hit)) });
  const isEditor = field instanceof HTMLTextAreaElement && !isInSight(field);
  return { kind: typedFields.length > 1 ? "boxes" : isEditor ? "editor" : type, point };
}

/** @param {HTMLElement} field */
async function selectContents(field) {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.select();
  getSelection()?.selectAllChildren(field);
  // Editors keep a selection of their own, which follows the event.
  await nextTask();
}

/** Pickers have no text to type in. The built-in setter gets past a framework's watch on the value. @param {string} value */
export function setField(value) {
  const field = /** @type {HTMLInputElement} */ (typedFields[0]);
  const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
  trial.value = value;
  if (value !== "" && trial.value === "") {
    const form =
      { date: "2024-12-31", time: "23:59", month: "2024-12", week: "2024-W52" }[field.type] ?? "2024-12-31T23:59";
    throw new Halt({ not_taken: `the ${field.type} field takes a real ${field.type}, written like ${form}` });
  }
  valueSetter?.call(field, value);
  announceChange(field);
}

/** @param {Element} field */
export function announceChange(field) {
  noteInput();
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** What the field holds once it has been left: a mask drops its empty places, or the whole of a partial value. */
export async function fieldValueWhenLeft() {
  typedFields[0].blur();
  const value = await fieldValue();
  typedFields[0].focus({ preventScroll: true });
  return value;
}

export async function fieldValue() {
  await firstReaction();
  const values = typedFields.map((field) => {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return renderedText(field);
    // An autocomplete's inline suggestion is selected text after the caret.
    const suggests = field.selectionStart && field.selectionEnd === field.value.length;
    return suggests ? field.value.slice(0, field.selectionStart ?? undefined) : field.value;
  });
  const entry = entries.get(typedFields[0]);
  if (entry) entry.after = values[0];
  return values.join("");
}

listen.call(
  window,
  "blur",
  (event) => {
    const field = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    const entry = entries.get(field);
    if (!entry) return;
    entry.left = field.value === entry.after;
    firstReaction().then(() => entries.get(field) === entry && !lostItsValue(field) && entries.delete(field));
  },
  true,
);

/** @param {Element} element */
export function focusForKeys(element) {
  const isPage = element === document.body || element === document.documentElement;
  const point = isPage ? { x: innerWidth / 2, y: innerHeight / 2 } : reach(element, { still: false }).point;
  const holdsFocus = () => lineage(focusedElement() ?? document.documentElement).includes(element);
  if (!holdsFocus()) /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
  const field = holdsFocus() ? null : fieldOf(element);
  field?.focus({ preventScroll: true });
  // Keys for something that cannot have the focus go to the page, never to the field that had it.
  if (!holdsFocus() && focusedElement() !== field) /** @type {HTMLElement | null} */ (focusedElement())?.blur();
  const focused = focusedElement();
  arm({ input: "key", accepts: (hit) => hit === focused });
  return point;
}

/** @param {Element} toggle */
function isChecked(toggle) {
  // A widget that cancels the click on its input keeps its state here alone.
  const declared = toggle.getAttribute("aria-checked") ?? toggle.getAttribute("aria-pressed");
  return declared === null && toggle instanceof HTMLInputElement ? toggle.checked : declared === "true";
}

/**
 * The id of what to click, or null if it is already as wanted.
 * @param {Element} element
 * @param {boolean} wanted
 */
export function toggleFor(element, wanted) {
  const toggle = controlOf(element, TOGGLES) ?? element.closest(TOGGLES);
  if (!toggle) throw new Halt({ invalid: `${nameForMessage(element)} is not a checkbox, radio button or switch` });
  if (isChecked(toggle) === wanted) return null;
  if (!wanted && toggle.matches("[type=radio], [role=radio]")) {
    throw new Halt({ invalid: "a radio button is unchecked by checking another" });
  }
  clickedToggle = toggle;
  return idOf(faceOf(toggle));
}

/** @param {boolean} wanted */
export async function confirmChecked(wanted) {
  await firstReaction();
  if (clickedToggle.isConnected && isChecked(clickedToggle) !== wanted) {
    throw new Halt({ not_taken: `it is still ${wanted ? "unchecked" : "checked"} after a click` });
  }
}

/** A file input's id and whether it takes several; null if a click has to open the chooser. @param {Element} element */
export function fileInputOf(element) {
  const input = controlOf(element, "input[type=file]");
  if (!(input instanceof HTMLInputElement)) return null;
  if (isDisabled(input)) throw new Halt({ blocked: "the file input is disabled" });
  return [idOf(input), input.multiple];
}

/** @type {Event | undefined} */
let lastDragOver;
/** @param {Event} event */
function noteDragOver(event) {
  lastDragOver = event;
}

export function watchDrag() {
  lastDragOver = undefined;
  window.addEventListener("dragover", noteDragOver, true);
}

/** A page takes a drop by cancelling the drag that passes over it. */
export function takesDrop() {
  window.removeEventListener("dragover", noteDragOver, true);
  return Boolean(lastDragOver?.defaultPrevented);
}
