// What a control holds, and the state that it is in.

import { refusedFields } from "./hooks.js";
import { matchesCss, styleOf } from "./natives.js";
import { isField, isNativeField, TOGGLE_ROLES } from "./roles.js";
import { HAS_LETTER, joinParts, textOf, tidy } from "./words.js";

/** @import { Box } from "./box.js" */

/** Bits in the order of `STATES` in `wire.rs`, and then its `ONE_TEXT`. */
const STATE_NAMES = /** @type {const} */ ([
  "checked",
  "selected",
  "expanded",
  "collapsed",
  "disabled",
  "read_only",
  "required",
  "invalid",
  "focused",
  "modal",
  "covered",
  "on_hover",
  "hidden",
  "scrollable",
  "error",
  "one_text",
]);
export const STATE = /** @type {Record<(typeof STATE_NAMES)[number], number>} */ (
  Object.fromEntries(STATE_NAMES.map((name, bit) => [name, 1 << bit]))
);

const MAX_OPTIONS = 2000;
const SELECTED_CLASS = /(^|[\s_-])(active|selected|current)(\s|$)/;
const DISABLED_CLASS = /(^|[\s_-])disabled(\s|$)/;
const INVALID_CLASS = /(^|\s)(is-invalid|invalid|error|has-error)(\s|$)/;
const ERROR_CLASS =
  /(^|[\s_-])(err|errors?|errorlist|errornote|invalid|alert-danger|is-danger|failure|failed)($|[\s_-])|[a-z]Error|error[A-Z]/;
const CALM_CLASS = /success|info|notice|badge|chip|pill|(no|without)-errors?|ng-invalid/;
export const ERROR_WORDS =
  /error|invalid|required|incorrect|wrong|fail|must|cannot|can't|could not|unable|denied|not (be|valid)/i;

/** @type {WeakSet<Element>} A "show password" button changes the type, not the secrecy. */
const passwordFields = new WeakSet();

/** @param {any} element */
export function holdsPassword(element) {
  if (element.type === "password") passwordFields.add(element);
  return passwordFields.has(element);
}

/**
 * @param {Box} box
 * @returns {string | null}
 */
export function currentValueOf(box) {
  const { tag, element, attributes } = box;
  if (TOGGLE_ROLES.has(box.role) || !isField(box)) return null;
  if (tag === "select") return [...element.selectedOptions].map((option) => tidy(option.label)).join(", ");
  if (!isNativeField(box)) return tidy(attributes["aria-valuetext"] ?? attributes["aria-valuenow"] ?? textOf(box));
  if (element.type === "file") return [...element.files].map((file) => file.name).join(", ");
  if (holdsPassword(element)) return element.value ? "(hidden)" : "";
  return element.value.toWellFormed() || (box.role === "combobox" ? choiceShownBeside(box) : "");
}

/**
 * A custom select keeps its input for searching, and shows what is chosen in a text next to it.
 * @param {Box} input
 */
function choiceShownBeside(input) {
  const widget = input.closest((box) => box.texts > 0, 3);
  if (!widget || widget.fields > 1 || !/select|value|control/i.test(widget.classes)) return "";
  return tidy(
    joinParts(widget, (child) => child.tag !== "label" && !child.control && !/placeholder/i.test(child.classes)),
  );
}

/**
 * @param {Box} box
 * @returns {string[] | null}
 */
export function optionsOf({ tag, element, attributes }) {
  const list = tag === "select" ? element : tag === "input" && attributes.list ? element.list : null;
  return list ? [...list.options].slice(0, MAX_OPTIONS).map((option) => tidy(option.label || option.value)) : null;
}

/** @param {Box} box */
export function statesOf(box) {
  const { tag, element, attributes, parent } = box;
  // Menus and pagers put these classes on the item around a link.
  const classes =
    parent?.role === "listitem" && parent.controls === 1 ? `${box.classes} ${parent.classes}` : box.classes;
  const isNative = isNativeField(box);
  let states = 0;
  if (isNative || tag === "button") {
    if (matchesCss(element, ":disabled")) states |= STATE.disabled;
    if (element.checked && attributes["aria-checked"] !== "false") states |= STATE.checked;
    if (attributes.readonly !== undefined) states |= STATE.read_only;
    if (attributes.required !== undefined) states |= STATE.required;
    if (refusedFields.has(element) && !element.validity.valid) states |= STATE.invalid;
  }
  if (tag === "summary") states |= parent?.element.open ? STATE.expanded : STATE.collapsed;
  if (classes) {
    if (!isNative && isMarkedAsSelected(box, classes)) states |= STATE.selected;
    if (!isNative && DISABLED_CLASS.test(classes)) states |= STATE.disabled;
    if (isNative && INVALID_CLASS.test(classes)) states |= STATE.invalid;
  }
  if (attributes["aria-checked"] === "true" || attributes["aria-pressed"] === "true") states |= STATE.checked;
  if (attributes["aria-selected"] === "true" || (attributes["aria-current"] ?? "false") !== "false")
    states |= STATE.selected;
  if (attributes["aria-expanded"]) states |= attributes["aria-expanded"] === "true" ? STATE.expanded : STATE.collapsed;
  if (attributes["aria-disabled"] === "true") states |= STATE.disabled;
  if (attributes["aria-readonly"] === "true") states |= STATE.read_only;
  if (attributes["aria-required"] === "true") states |= STATE.required;
  if ((attributes["aria-invalid"] ?? "false") !== "false") states |= STATE.invalid;
  return states;
}

/**
 * A class such as "kit-active" that a control's neighbours all have is a style, and no state.
 * @param {Box} box
 * @param {string} classes
 */
function isMarkedAsSelected({ parent }, classes) {
  if (!SELECTED_CLASS.test(classes)) return false;
  const marks = classes.split(/\s+/).filter((name) => SELECTED_CLASS.test(name));
  const siblings = parent?.children ?? [];
  const isStyle = (/** @type {string} */ mark) =>
    /.[_-]active$/.test(mark) && siblings.filter((other) => other.classes.includes(mark)).length > 2;
  return !marks.every(isStyle);
}

/**
 * Whether the page presents a text as an error: by a class around it, or by its words in red or in an alert.
 * @param {Box} box
 * @param {string} text
 */
export function isErrorText(box, text) {
  const isMarked = (/** @type {Box} */ { classes, attributes, fields }) => {
    const marks = attributes.id ? `${classes} ${attributes.id}` : classes;
    return marks !== "" && fields === 0 && ERROR_CLASS.test(marks) && !CALM_CLASS.test(marks);
  };
  if (box.closest(isMarked, 2)) return HAS_LETTER.test(text);
  const isBesideField = box.classes.includes("danger") && box.parent?.fields === 1;
  if (!isBesideField && !ERROR_WORDS.test(text)) return false;
  const [red, green, blue] = (styleOf(box.element).color.match(/\d+/g) ?? []).map(Number);
  return (red > 130 && red > 2 * green && red > 1.6 * blue) || Boolean(box.closest(({ role }) => role === "alert", 4));
}

/** @param {Box} box */
export function fieldText(box) {
  return TOGGLE_ROLES.has(box.role) ? String(Boolean(statesOf(box) & STATE.checked)) : (currentValueOf(box) ?? "");
}
