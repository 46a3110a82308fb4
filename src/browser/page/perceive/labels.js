// Labels that only the layout gives: the cell, term or text before or above a field.

import { CONTROL, MAX_ROW_ITEMS, TEXT } from "./item.js";
import { isField, TOGGLE_ROLES } from "./roles.js";
import { LABEL_CLASS } from "./runs.js";
import { ERROR_WORDS, STATE } from "./states.js";
import { asLabel, ENDS_AS_LABEL, HAS_WORD, MAX_LABEL_LENGTH } from "./words.js";

/** @import { Item } from "./item.js" */

/** In pixels: how far above its field a label may be, and how far to the left. */
const MAX_GAP_ABOVE = 40;
const MAX_GAP_BESIDE = 400;
const HINT_CLASS = /hint|help|descr|note|muted|form-text/;
const SENTENCE = / \S+ \S+ \S+[.!]$/;

/**
 * A button that opens a list, right after a `label`, stands in for a select and shows what is chosen.
 * @param {Item[]} items
 * @param {number} index
 */
export function labelDropDown(items, index) {
  const [label, button] = [neighbour(items, index, -1), items[index]];
  if (!label || !mayLabel(label) || label.isLabel || !label.box.closest(({ tag }) => tag === "label", 2)) return;
  const isOwn = label.box.commonAncestor(button.box).fields === 0;
  if (isOwn && (isAbove(label.rect, button.rect) || isBeside(label.rect, button.rect))) setLabel(button, label);
}

/**
 * @param {Item} item
 * @param {Item} label
 */
export function setLabel(item, label) {
  item.label = asLabel(label.name);
  label.isLabel = true;
  label.labelled = item;
  label.label = "";
  // A status in red is a value like any other.
  if (!ERROR_WORDS.test(label.name) && !ERROR_WORDS.test(item.name)) item.states &= ~STATE.error;
}

/** @param {Item | undefined} item */
export function mayLabel(item) {
  if (!item?.showsName || item.states & STATE.error) return false;
  if (item.kind !== TEXT && item.box.tag !== "label") return false;
  return item.name.length <= MAX_LABEL_LENGTH && HAS_WORD.test(item.name) && !SENTENCE.test(item.name);
}

/**
 * @param {DOMRect} left
 * @param {DOMRect} right
 */
export function isBeside(left, right) {
  const sharesLine = left.top < right.bottom - 2 && right.top < left.bottom - 2;
  return sharesLine && Math.max(right.left - left.right, left.left - right.right) < MAX_GAP_BESIDE;
}

/**
 * @param {DOMRect} upper
 * @param {DOMRect} lower
 */
export function isAbove(upper, lower) {
  const gap = lower.top - upper.bottom;
  return gap > -4 && gap < MAX_GAP_ABOVE && upper.left < lower.right && lower.left < upper.right;
}

/**
 * The nearest item in one direction that is more than punctuation, such as the star of a required field.
 * @param {Item[]} items
 * @param {number} index
 * @param {1 | -1} step
 * @returns {Item | undefined}
 */
function neighbour(items, index, step) {
  const item = items[index + step];
  return item?.kind === TEXT && !HAS_WORD.test(item.name) ? items[index + 2 * step] : item;
}

/**
 * @param {Item[]} items
 * @param {number} index
 */
export function labelField(items, index) {
  const field = items[index];
  if (field.showsName) return;
  const before = skipHint(items, index);
  const after = neighbour(items, index, 1);
  const isFree = (/** @type {Item | undefined} */ text) => mayLabel(text) && !text?.isLabel;
  const closeness = (/** @type {Item | undefined} */ text) => (text ? text.box.commonAncestor(field.box).depth : -1);
  const nearest = neighbour(items, index, -1) ?? field;
  const isNear = before && (isBeside(nearest.rect, field.rect) || isAbove(nearest.rect, field.rect));
  const hasBefore = isNear && isFree(before) && !before.label && !isInOtherPart(before, field);

  const isCaptionLike = after?.showsName && !after.isLabel && SENTENCE.test(after.name) && TOGGLE_ROLES.has(field.role);
  if (after && (isFree(after) || isCaptionLike) && closeness(after) >= closeness(hasBefore ? before : undefined)) {
    const isCaption =
      TOGGLE_ROLES.has(field.role) &&
      isBeside(field.rect, after.rect) &&
      !ENDS_AS_LABEL.test(after.name) &&
      !(hasBefore && captionsComeFirst(items, field, after));
    const isOwnPart = closeness(after) > closeness(before) && after.box.commonAncestor(field.box).fields === 1;
    // A floating label follows its field in the markup.
    const isFloating = isOwnPart && (after.box.tag === "label" || LABEL_CLASS.test(after.box.classes));
    if (isCaption || isFloating) return setLabel(field, after);
  }
  const above = labelOnLineAbove(items, index);
  if (above) return setLabel(field, above);
  if (hasBefore && !(field.name && isTitle(before))) return setLabel(field, before);
  // The boxes of one date or phone number share its label.
  if (before?.kind === CONTROL && before.role !== "button" && !TOGGLE_ROLES.has(before.role) && !field.name) {
    if (closeness(before) >= field.box.depth - 2 && isBeside(before.rect, field.rect)) field.label = before.label;
  }
}

/** @param {Item} text */
export function isTitle({ role, box }) {
  return role === "heading" || Boolean(box.closest(({ tag }) => tag === "legend" || tag === "caption", 2));
}

/**
 * What comes before a field, passing over a line of help between it and its label.
 * @param {Item[]} items
 * @param {number} index
 */
function skipHint(items, index) {
  const before = neighbour(items, index, -1);
  const earlier = items[index - 2];
  const isHint =
    before?.kind === TEXT &&
    before === items[index - 1] &&
    (HINT_CLASS.test(before.box.classes) || before.box.tag === "small" || /\.$/.test(before.name));
  return isHint && mayLabel(earlier) && earlier.box.commonAncestor(items[index].box).fields === 1 ? earlier : before;
}

/**
 * In "Yes ( ) No ( )" the line ends with a box, so each caption belongs to the box after it.
 * @param {Item[]} items
 * @param {Item} toggle
 * @param {Item} after
 */
function captionsComeFirst(items, toggle, after) {
  const line = toggle.box.commonAncestor(after.box).closest((box) => !box.inline);
  const last =
    line &&
    items
      .slice(line.start, Math.min(line.end, line.start + MAX_ROW_ITEMS))
      .findLastIndex((item) => item.role === toggle.role);
  if (!line || last === undefined || line.end - line.start > MAX_ROW_ITEMS) return false;
  const next = items[line.start + last + 1];
  return (
    line.start + last + 1 === line.end || next.kind !== TEXT || !isBeside(items[line.start + last].rect, next.rect)
  );
}

/**
 * Whether a text lies in a table, list or dialog that the field is outside of.
 * @param {Item} text
 * @param {Item} field
 */
function isInOtherPart(text, field) {
  const common = text.box.commonAncestor(field.box);
  return Boolean(text.box.closest((box) => box.region, text.box.depth - common.depth - 1));
}

/**
 * In a line of labels over a line of fields, the label over this one.
 * @param {Item[]} items
 * @param {number} index
 */
function labelOnLineAbove(items, index) {
  const { rect, kind } = items[index];
  let first = index;
  while (first > index - 12 && items[first - 1]?.kind === kind && isBeside(items[first - 1].rect, rect)) first--;
  const next = items[index + 1];
  if (first === index && !(next?.kind === kind && isField(next.box) && isBeside(rect, next.rect))) return undefined;
  const line = [];
  for (let at = first - 1; at >= first - 12 && mayLabel(items[at]); at--) {
    if (!isBeside(items[at].rect, items[first - 1].rect) && line.length > 0) break;
    line.push(items[at]);
  }
  if (line.length < 2 || isBeside(line[0].rect, rect) || isInOtherPart(line[0], items[index])) return undefined;
  return line.findLast((text) => isAbove(text.rect, rect) && Math.abs(text.rect.left - rect.left) < 20);
}
