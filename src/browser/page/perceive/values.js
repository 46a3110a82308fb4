// Which text is a value, and which the label that it is found by.

import { CONTROL, TEXT } from "./item.js";
import { isAbove, isBeside, mayLabel, setLabel } from "./labels.js";
import { styleOf } from "./natives.js";
import { INLINE_LABEL, LABEL_CLASS } from "./runs.js";
import { asLabel, ENDS_AS_LABEL, HAS_LETTER, MAX_NAME_LENGTH } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Item } from "./item.js" */

/**
 * Whether its markup or punctuation says that a text names what follows.
 * @param {Item} text
 */
export function isMarkedAsLabel(text) {
  if (ENDS_AS_LABEL.test(text.name)) return true;
  const isMarked = (/** @type {Box} */ box) =>
    box.item === text &&
    (/^(dt|th|label)$/.test(box.tag) || /^(term|rowheader)$/.test(box.role) || LABEL_CLASS.test(box.classes));
  return text.role !== "columnheader" && Boolean(text.box.closest(isMarked, 3));
}

/**
 * @param {Item[]} items
 * @param {number} index
 */
export function labelValue(items, index) {
  const value = items[index];
  if (value.isLabel || value.role === "columnheader" || ENDS_AS_LABEL.test(value.name.slice(-4))) return;
  const before = items[index - 1];
  if (
    before &&
    mayLabel(before) &&
    !before.isLabel &&
    before.box.column === undefined &&
    before.role !== "columnheader"
  ) {
    const common = before.box.commonAncestor(value.box);
    const isPair = common.end - common.start === 2 && common.controls === (value.kind === CONTROL ? 1 : 0);
    if (isMarkedAsLabel(before)) {
      const isNear =
        isBeside(before.rect, value.rect) ||
        ((isPair || isAbove(before.rect, value.rect)) && !hasEmptyValue(before, value));
      if (isNear && value.role !== "heading" && (isPair || !isMarkedAsLabel(value))) return setLabel(value, before);
    }
    if (
      (isPair || isLineOfGrid(items, index, common)) &&
      !before.label &&
      isLabelledPair(common, before, value) &&
      !hasEmptyValue(before, value)
    ) {
      // A figure often stands over its caption.
      const isFigureFirst = common.role !== "row" && (!HAS_LETTER.test(before.name) || isMarkedAsLabel(value));
      if (!isFigureFirst) return setLabel(value, before);
      if (mayLabel(value) && HAS_LETTER.test(value.name)) return setLabel(before, value);
    }
  }
  if (value.kind === TEXT && value.name.includes(value.name.includes("：") ? "：" : ": ")) {
    value.label = asLabel(INLINE_LABEL.exec(value.name)?.[1] ?? "");
  }
}

/**
 * Whether a text and the one before it make up one line of a grid that has two columns.
 * @param {Item[]} items
 * @param {number} index
 * @param {Box} common
 */
function isLineOfGrid(items, index, common) {
  const [earlier, label, value, later] = [-2, -1, 0, 1].map((step) => items[index + step]);
  const isCell = (/** @type {Item} */ item) => item.box.closest((box) => box.parent === common, 2)?.item === item;
  if (common.inline || !isCell(label) || !isCell(value) || !isBeside(label.rect, value.rect)) return false;
  const sharesLine = (/** @type {Item | undefined} */ item) =>
    item && common.holds(item.box) && isBeside(item.rect, value.rect);
  return !sharesLine(earlier) && !sharesLine(later) && styleOf(common.element).display.includes("grid");
}

/**
 * Whether an empty cell or box follows a label, so that the text after that is not its value.
 * @param {Item} label
 * @param {Item} text
 */
function hasEmptyValue(label, text) {
  const isSlot = (/** @type {Box | undefined} */ box) =>
    box?.texts === 0 &&
    /^(dd|td|output|div|span|p|b|strong)$/.test(box.tag) &&
    !box.item &&
    !/icon|clear|fa-/.test(box.classes);
  return Boolean(label.box.closest((box) => !box.holds(text.box) && isSlot(box.next), 3));
}

/**
 * Whether two texts alone in a box are a label and its value, and not two items of a list or two paragraphs.
 * @param {Box} common
 * @param {Item} first
 * @param {Item} second
 */
function isLabelledPair(common, first, second) {
  if (common.role === "row") return true;
  if (common.role === "list" || common.hasTable || /^(table|tbody|body|html)$/.test(common.tag)) return false;
  return (
    second.kind === TEXT &&
    first.name.length <= 40 &&
    !/[.!?]$|^\d+ \D/.test(first.name) &&
    second.name.length <= MAX_NAME_LENGTH
  );
}
