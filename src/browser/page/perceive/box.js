// A displayed element, with all that the passes learn about it.

import { attributeNamesOf, attributeOf, hasAttributes } from "./natives.js";

/** @import { Item } from "./item.js" */
/** @import { Row } from "./rows.js" */
/** @import { Table } from "./tables.js" */

/** Keeps the recursion within the stack; the HTML parser itself stops nesting at 512. */
export const MAX_DEPTH = 600;

export const NO_ATTRIBUTES = Object.create(null);
/** @type {string[]} */
const NO_TITLES = [];

/** @typedef {{isText: true, node: Text, text: string, blank: boolean, box: Box}} TextPart */

export class Box {
  /** @type {false} */ isText = false;
  /** @type {(Box | TextPart)[]} */ parts = [];
  /** @type {Box | undefined} */ next = undefined;
  /** @type {Box | undefined} */ lastChild = undefined;
  depth = 0;
  role = "";
  inline = false;
  /** False under `visibility: hidden`, which a child may undo. */
  painted = true;
  onHover = false;
  /** A native input that is not displayed, and that a label may stand for. */
  undisplayed = false;
  /** A control by its tag or role. */
  control = false;
  inControl = false;
  /** A handler says that it can be pressed. */
  listens = false;
  /** The cursor over it says so. */
  hand = false;
  scrolls = false;
  covered = false;
  /** @type {Box | undefined} The nearest box that is positioned over the page's flow. */
  layer = undefined;

  // What it holds, itself left out. Texts inside controls count too.
  controls = 0;
  fields = 0;
  pressables = 0;
  texts = 0;
  letters = 0;
  hasOwnText = false;
  hasTable = false;

  // Set by later passes. Its items are `items[start..end]`.
  start = 0;
  end = 0;
  /** @type {string[]} */ section = NO_TITLES;
  /** @type {string | undefined} */ text = undefined;
  /** @type {Item | undefined} */ region = undefined;
  /** @type {string | undefined} Its header, possibly empty, if it lies in a table that has headers. */
  column = undefined;
  /** @type {Item | undefined} The control or text that stands for all of it. */
  item = undefined;
  /** @type {Row | undefined} The repeated item that it is, or lies in. */
  row = undefined;
  /** @type {Table | undefined} The table that it is, or is a row of. */
  table = undefined;

  /**
   * @param {any} element
   * @param {string} tag
   * @param {Box | undefined} parent
   */
  constructor(element, tag, parent) {
    this.element = element;
    this.tag = tag;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Record<string, string | undefined>} */ this.attributes = attributesOf(element);
    this.classes = this.attributes.class ?? "";
  }

  get children() {
    return /** @type {Box[]} */ (this.parts.filter((part) => !part.isText));
  }

  /** @returns {Box[]} Its children as they are laid out: a slot gives way to what is put in it. */
  get laidOutChildren() {
    return this.children.flatMap((child) => (child.tag === "slot" ? child.laidOutChildren : child));
  }

  /** @param {Box | undefined} other */
  holds(other) {
    let box = other;
    while (box && box.depth > this.depth) box = box.parent;
    return box === this;
  }

  /**
   * Itself or the nearest ancestor that passes, looking at most `levels` up.
   * @param {(box: Box) => unknown} test
   */
  closest(test, levels = MAX_DEPTH) {
    for (let /** @type {Box | undefined} */ box = this; box && this.depth - box.depth <= levels; box = box.parent) {
      if (test(box)) return box;
    }
    return undefined;
  }

  /** @param {Box} other */
  commonAncestor(other) {
    /** @type {any} */ let mine = this;
    /** @type {any} */ let theirs = other;
    while (mine !== theirs) {
      if (mine.depth >= theirs.depth) mine = mine.parent;
      else theirs = theirs.parent;
    }
    return /** @type {Box} */ (mine);
  }
}

/** @param {Element} element */
function attributesOf(element) {
  if (!hasAttributes(element)) return NO_ATTRIBUTES;
  /** @type {Record<string, string>} */
  const attributes = {};
  for (const name of attributeNamesOf(element)) attributes[name] = attributeOf(element, name);
  return attributes;
}
