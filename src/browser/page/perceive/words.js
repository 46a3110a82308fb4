// Text as a person reads it.

/** @import { Box } from "./box.js" */

export const MAX_NAME_LENGTH = 200;
export const MAX_LABEL_LENGTH = 80;
export const MAX_TEXT_LENGTH = 10000;
/** A pressable element that holds more than this is a container that listens for its children. */
export const MAX_CLICKABLE_LETTERS = 600;

const NEEDS_TIDYING = /[^!-~ ]|^ | $| {2}/;
/** Soft hyphens, zero-width spaces, direction marks, and the private characters that icon fonts draw. */
const UNREADABLE = /[\0\u00ad\u200b\u200e\u200f\ufeff\ue000-\uf8ff]/g;
/** The blocks that hold scripts rather than symbols. `\p{L}` would take milliseconds to compile in each new tab. */
export const LETTERS =
  "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7ff\uf900-\ufdff\ufe70-\ufefc\uff10-\uffdc";
export const HAS_LETTER = new RegExp(`[${LETTERS}]`);
export const HAS_WORD = new RegExp(`[0-9${LETTERS}]`);
export const ENDS_AS_LABEL = /[:：]\s*\*?\s*$/;

/** @param {string} text */
export function tidy(text) {
  if (!NEEDS_TIDYING.test(text)) return text;
  return text.toWellFormed().replace(UNREADABLE, "").replace(/\s+/g, " ").trim();
}

/**
 * Cuts between words, because half of a secret would not be recognized and redacted.
 * @param {string} text
 * @param {number} length
 */
export function clip(text, length) {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length);
  return `${text.slice(0, space > 0 ? space : length).toWellFormed()}…`;
}

/**
 * Without the colon, the mark of a required field and a column's sort arrow.
 * @param {string} text
 */
export function asLabel(text) {
  return clip(text, MAX_NAME_LENGTH).replace(/^\* ?|[\s:：*▲▼△▽▴▾↑↓↕⇅]+$/g, "");
}

/**
 * All that a box shows, on one line.
 * @param {Box} box
 * @returns {string}
 */
export function textOf(box) {
  box.text ??= tidy(joinParts(box, () => true));
  return box.text;
}

/**
 * @param {Box} box
 * @param {(child: Box) => boolean} counts
 * @param {string} [between] What separates two blocks.
 * @returns {string}
 */
export function joinParts(box, counts, between = " ") {
  let text = "";
  for (const part of box.parts) {
    if (part.isText) text += between === " " ? part.text : part.text.replace(/\s+/g, " ");
    else if (!counts(part)) text += " ";
    else if (part.inline) text += joinParts(part, counts, between);
    else text += between + joinParts(part, counts, between) + between;
  }
  return text;
}
