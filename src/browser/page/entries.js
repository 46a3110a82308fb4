// What was typed into each field, to notice one that throws its value away.

import { isShown } from "./reach.js";

/**
 * What each field held before and after it was typed in, until it has been left with its value intact.
 * @type {Map<Element, {before: string, after?: string, left?: boolean}>}
 */
export const entries = new Map();

/** Some fields take any text, and throw it away when the focus leaves. @param {HTMLInputElement} field */
export function lostItsValue(field) {
  const entry = entries.get(field);
  return !!entry?.left && field.value !== entry.after && (field.value === "" || field.value === entry.before);
}

/** The name of a field that lost its value, if this control would submit its form. @param {Element} control */
export function fieldLostBefore(control) {
  const { form, type } = /** @type {HTMLButtonElement} */ (control.closest("button, input") ?? control);
  const fields = type === "submit" && form ? /** @type {HTMLInputElement[]} */ ([...entries.keys()]) : [];
  const lost = fields.find((field) => field.form === form && lostItsValue(field) && isShown(field));
  if (lost) entries.delete(lost);
  return lost?.name;
}
