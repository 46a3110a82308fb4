// A control, text or region, as the passes after the first list it.

import { idOf } from "./ids.js";
import { rectOf } from "./natives.js";

/** @import { Box, TextPart } from "./box.js" */

export const CONTROL = 0;
export const TEXT = 1;
export const REGION = 2;

/** The attributes by which tests find elements, as part of a pattern. */
export const TEST_IDS = "data-(test.*|qa|cy)";

/** An item with more nodes than this is a part of the page's layout. */
export const MAX_ROW_ITEMS = 60;

/** One node of the snapshot. */
export class Item {
  name = "";
  label = "";
  /** Of a text that is part of an element, and whose name may be cut short. */
  wholeText = "";
  /** @type {string | null} */ value = null;
  /** @type {string[] | null} */ options = null;
  states = 0;
  /** @type {[number, number] | null} Its index among its look-alikes, and their number. */
  position = null;
  /** @type {DOMRect | undefined} */ measured = undefined;
  /** Its name is words on the screen. */
  showsName = false;
  /** A text that names a field or a value. */
  isLabel = false;
  /** @type {Item | undefined} What only the layout makes it the label of. */
  labelled = undefined;
  /** A control whose texts are listed after it. */
  isHolder = false;
  /** @type {TextPart[] | undefined} What a text is made of. */
  pieces = undefined;
  /** @type {Node} */ node;
  /** @type {object} */ key;

  /**
   * @param {number} kind
   * @param {string} role
   * @param {Box} box
   */
  constructor(kind, role, box) {
    this.kind = kind;
    this.role = role;
    this.box = box;
    this.node = box.element;
    this.key = box.element;
    this.section = box.section;
    this.attributes = box.attributes;
  }

  get id() {
    return idOf(this.node, this.key);
  }

  /** @returns {DOMRect} */
  get rect() {
    this.measured ??= rectOf(this.box.element);
    return /** @type {DOMRect} */ (this.measured);
  }
}
