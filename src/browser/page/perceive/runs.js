// Inline text: joined where it reads as one sentence, split where it is a label and a value.

import { NO_ATTRIBUTES } from "./box.js";
import { Item, TEST_IDS, TEXT } from "./item.js";
import { createRange, keysOf, rectOf } from "./natives.js";
import { headingLevel } from "./sections.js";
import { isErrorText, STATE } from "./states.js";
import { clip, ENDS_AS_LABEL, HAS_LETTER, HAS_WORD, LETTERS, MAX_TEXT_LENGTH, tidy } from "./words.js";

/** @import { Box, TextPart } from "./box.js" */

export const LABEL_CLASS = /(^|[\s_-])(label|lbl|key|term|caption)($|[\s_-])|[a-z]Label/;
/** "Plan: Gold", but neither a time nor a URL. */
export const INLINE_LABEL = new RegExp(`^([${LETTERS}][^:：.!?]{0,39})(?:: |：) *(?=[^ ])`);
/** One for all measuring, since each live range slows every change to the DOM. */
const textRange = createRange(document);
const MERGED_ATTRIBUTE = new RegExp(`^(id|${TEST_IDS})$`);

/**
 * @param {TextPart[]} run
 * @returns {Item[]}
 */
export function textItems(run) {
  const items = [];
  /** @type {TextPart[]} */
  let pieces = [];
  let text = "";
  let hasLineBreak = false;
  let followsLabel = false;
  for (const part of run) {
    hasLineBreak ||= part.box.tag === "br";
    if (!part.blank) {
      const last = pieces[pieces.length - 1];
      // "Name: <b>Ada</b> Plan: <b>Gold</b>"
      const isNextLabel =
        followsLabel && last.box !== part.box && ENDS_AS_LABEL.test(part.text) && HAS_WORD.test(part.text);
      if (last && (isNextLabel || startsAnew(text, last, part, hasLineBreak))) {
        followsLabel = ENDS_AS_LABEL.test(last.text);
        items.push(textItem(pieces, text));
        pieces = [];
        text = "";
      }
      pieces.push(part);
      hasLineBreak = false;
    }
    text += part.text;
  }
  if (pieces.length > 0) items.push(textItem(pieces, text));
  return items;
}

/**
 * @param {string} text The run so far.
 * @param {TextPart} last
 * @param {TextPart} next
 * @param {boolean} hasLineBreak
 */
function startsAnew(text, last, next, hasLineBreak) {
  if (hasLineBreak)
    return last.box !== next.box || INLINE_LABEL.test(`${tidy(next.text)} .`) || ENDS_AS_LABEL.test(last.text);
  if (last.box === next.box || /^\s*[:：*]\s*$/.test(next.text)) return false;
  if (ENDS_AS_LABEL.test(last.text)) return HAS_LETTER.test(text);
  const common = last.box.commonAncestor(next.box);
  if (next.box !== common && ENDS_AS_LABEL.test(next.text)) return true;
  if (last.box !== common && LABEL_CLASS.test(last.box.classes)) return true;
  if (isBoldLabel(text, last, next)) return true;
  if (common.hasOwnText || common.tag === "p" || common.role === "heading" || last.text.trim().length < 2) return false;
  // Elements side by side with no sentence around them are separate values, if there is room between them.
  if (/\s$/.test(text.slice(-1)) || /^\s/.test(next.text)) return true;
  return rectOf(next.box.element).left - rectOf(last.box.element).right > 2;
}

/**
 * "<b>Deductible</b> $500", but not the part of a name that a search has marked in a list.
 * @param {string} text The run so far.
 * @param {TextPart} last
 * @param {TextPart} next
 */
function isBoldLabel(text, last, next) {
  const { tag, parent } = last.box;
  if ((tag !== "b" && tag !== "strong") || parent?.texts !== 2 || parent.column !== undefined || parent.tag === "li")
    return false;
  return (
    HAS_LETTER.test(text) &&
    text.length <= 40 &&
    /^\s+[^a-z\s][^!?]{0,60}$/.test(next.text) &&
    !/\.\s*$/.test(next.text)
  );
}

/**
 * @param {TextPart[]} pieces
 * @param {string} text
 */
function textItem(pieces, text) {
  const first = pieces[0];
  const last = pieces[pieces.length - 1];
  const box = first.box.commonAncestor(last.box);
  const block =
    box.closest((outer) => !outer.inline || outer.role === "heading" || outer.role === "columnheader") ?? box;
  const role = block.role === "columnheader" ? block.role : headingLevel(block) ? "heading" : "text";
  const item = new Item(TEXT, role, box);
  item.name = clip(tidy(text), MAX_TEXT_LENGTH);
  item.pieces = pieces;
  item.showsName = true;
  item.isLabel = Boolean(box.closest((outer) => outer.tag === "label" && outer.element.control, 3));
  if (!item.isLabel && box.column === undefined && isErrorText(box, item.name)) item.states = STATE.error;
  if (!standForWrappers(item, pieces.length)) {
    textRange.setStart(first.node, 0);
    textRange.setEnd(last.node, last.text.length);
    item.measured = textRange.getBoundingClientRect();
    item.wholeText = text;
    item.node = item.key = first.node;
  }
  return item;
}

/**
 * Makes a text stand for the elements that hold nothing else, and take their ids. False if there is none.
 * @param {Item} item
 * @param {number} texts
 */
function standForWrappers(item, texts) {
  /** @type {Box | undefined} */
  let box = item.box;
  for (; box && box.texts === texts && box.controls + box.pressables === 0 && !box.item; box = box.parent) {
    box.item = item;
    if (box === item.box || box.attributes === NO_ATTRIBUTES) continue;
    for (const name of keysOf(box.attributes)) {
      if (MERGED_ATTRIBUTE.test(name)) item.attributes = { [name]: box.attributes[name], ...item.attributes };
    }
  }
  // A slot has no box of its own to measure or click.
  return box !== item.box && item.box.tag !== "slot";
}
