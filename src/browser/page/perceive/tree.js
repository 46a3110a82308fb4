// First pass: the elements that are displayed, through shadow roots and slots, as a tree of boxes.

import { Box, MAX_DEPTH } from "./box.js";
import { Handlers, isPressable } from "./clickable.js";
import { shadowRootOf } from "./hooks.js";
import { hoverRuleFor } from "./hover.js";
import {
  animationsOf,
  ELEMENT_NODE,
  firstChildOf,
  isRendered,
  NativeMap,
  nextSiblingOf,
  nodeTypeOf,
  rectOf,
  rootElementOf,
  styleOf,
  tagOf,
  TEXT_NODE,
  viewHeight,
  viewWidth,
} from "./natives.js";
import { CONTROL_ROLES, DIALOG_ROLES, isField, isNativeField, roleOf, setOf, TABLE_ROLES } from "./roles.js";

/** @import { HoverRule } from "./hover.js" */

/** Past this many elements, only what is near the viewport is looked at. */
const MAX_BOXES = 60000;

const UNSEEN_TAGS = setOf("head script style template noscript link meta title desc defs symbol datalist wbr");
const LEAF_TAGS = setOf("input select textarea iframe frame img canvas video audio object progress meter");
const FULLY_VISIBLE = { opacityProperty: true, visibilityProperty: true };
const NOT_BLANK = /[^\s\u200b\ufeff\ue000-\uf8ff]/;

export class Tree {
  /** @type {Box[]} In reading order. */
  boxes = [];
  /** @type {Box[]} */ layers = [];
  /** @type {Map<Element, Box[]>} The displayed `label` elements of each field. */
  labels = new NativeMap();
  /** @type {Map<Node, HoverRule[]>} */ hoverRules = new NativeMap();
  /** @type {Map<Element, Box> | undefined} */ boxesByElement = undefined;
  handlers = new Handlers();
  truncated = false;

  constructor() {
    const element = rootElementOf(document);
    this.root = element ? this.grow(element, undefined) : undefined;
  }

  /** @param {Element} element */
  boxOf(element) {
    this.boxesByElement ??= new NativeMap(this.boxes.map((box) => [box.element, box]));
    return this.boxesByElement.get(element);
  }

  /**
   * @param {any} element
   * @param {Box | undefined} parent
   */
  grow(element, parent) {
    const tag = tagOf(element);
    if (UNSEEN_TAGS.has(tag) || (parent && this.isPastLimits(element, parent))) return undefined;
    const style = styleOf(element);
    const display = style.display;
    const box = new Box(element, tag, parent);
    if (parent) {
      box.onHover = parent.onHover;
      box.layer = parent.layer;
      box.inControl = parent.inControl || parent.control;
    }
    if (display === "contents") box.painted = parent?.painted ?? true;
    else if (!isRendered(element, FULLY_VISIBLE) && !this.keepsUnseen(box, style)) return undefined;
    box.inline = (display === "inline" || display === "contents") && tag !== "br" && tag !== "text";
    box.role = roleOf(box);
    if (!box.inline && !display.startsWith("table-") && !LEAF_TAGS.has(tag) && !this.place(box, style))
      return undefined;
    box.control = box.painted && (CONTROL_ROLES.has(box.role) || tag === "select");
    if (box.painted) this.handlers.mark(box, style);
    this.boxes.push(box);
    if (tag === "label" && element.control) {
      this.labels.set(element.control, [...(this.labels.get(element.control) ?? []), box]);
    }
    if (!LEAF_TAGS.has(tag)) this.growParts(box);
    return box;
  }

  /**
   * @param {Element} element
   * @param {Box} parent
   */
  isPastLimits(element, parent) {
    if (this.boxes.length < MAX_BOXES && parent.depth < MAX_DEPTH) return false;
    const { top, bottom } = rectOf(element);
    const isFar = bottom < -viewHeight() || top > 2 * viewHeight();
    const isPast = isFar || parent.depth >= MAX_DEPTH || this.boxes.length >= 2 * MAX_BOXES;
    this.truncated ||= isPast;
    return isPast;
  }

  /**
   * Whether an element that cannot be seen now is worth a box all the same.
   * @param {Box} box
   * @param {CSSStyleDeclaration} style
   */
  keepsUnseen(box, style) {
    const { element, tag } = box;
    if (box.onHover && style.display !== "none") return true;
    if (hoverRuleFor(element, style, this.hoverRules)) {
      box.onHover = true;
      return true;
    }
    const isLaidOut = isRendered(element);
    const isInvisible = !isLaidOut || style.visibility !== "visible";
    if (tag === "input" && /^(checkbox|radio|file)$/.test(element.type)) {
      box.undisplayed = isInvisible;
      return Boolean(box.parent?.painted);
    }
    box.painted = !isInvisible;
    if (isInvisible || style.opacity !== "0") return isLaidOut;
    // Transparent: a closed pop-up, unless it is fading in, waits in the flow to be scrolled to, or is a styled field.
    if (isNativeField(box) || animationsOf(element).length > 0) return true;
    return style.pointerEvents !== "none" && style.position !== "absolute" && style.position !== "fixed";
  }

  /**
   * Notes whether a block floats or scrolls. False if it is folded shut or moved off the page.
   * @param {Box} box
   * @param {CSSStyleDeclaration} style
   */
  place(box, style) {
    const { element } = box;
    const { position, overflowY } = style;
    const floats = position === "fixed" || position === "absolute";
    if (box.onHover || !box.parent) return true;
    if (overflowY !== "visible" && !(box.tag === "body" && styleOf(box.parent.element).overflowY === "visible")) {
      const { width, height } = rectOf(element);
      if ((width === 0 || height === 0) && !box.inControl) return false;
      box.scrolls = /auto|scroll/.test(overflowY) && element.scrollHeight > element.clientHeight + 1;
    }
    if (position === "fixed") {
      const { left, right, top, bottom, width, height } = rectOf(element);
      const isOutside = right <= 0 || bottom <= 0 || left >= viewWidth() || top >= viewHeight();
      if (isOutside && width > 0 && height > 0 && animationsOf(element).length === 0) return false;
    }
    if ((floats || DIALOG_ROLES.has(box.role)) && !box.inControl) {
      box.layer = box;
      this.layers.push(box);
    }
    return true;
  }

  /** @param {Box} box */
  growParts(box) {
    const { element, tag } = box;
    const assigned = tag === "slot" ? element.assignedNodes?.() : undefined;
    if (assigned?.length) {
      for (const node of assigned) this.addPart(box, node);
      return;
    }
    const isFolded = tag === "details" && !element.open;
    for (let node = firstChildOf(shadowRootOf(element) ?? element); node; node = nextSiblingOf(node)) {
      if (!isFolded || node.localName === "summary") this.addPart(box, node);
    }
  }

  /**
   * @param {Box} box
   * @param {any} node
   */
  addPart(box, node) {
    const type = nodeTypeOf(node);
    if (type === TEXT_NODE && box.painted) {
      const text = node.data;
      const blank = !NOT_BLANK.test(text);
      box.parts.push({ isText: true, node, text, blank, box });
      if (blank) return;
      box.hasOwnText = true;
      box.texts += 1;
      box.letters += text.length;
    } else if (type === ELEMENT_NODE) {
      const child = this.grow(node, box);
      if (!child) return;
      box.parts.push(child);
      if (box.lastChild) box.lastChild.next = child;
      box.lastChild = child;
      box.controls += child.controls + Number(child.control && !child.undisplayed);
      box.fields += child.fields + Number(child.control && isField(child));
      box.pressables += child.pressables + Number(isPressable(child));
      box.texts += child.texts;
      box.letters += child.letters;
      box.hasTable ||= child.hasTable || TABLE_ROLES.has(child.role);
    }
  }
}

/**
 * What takes the pointer for an element: the label that is drawn in place of a hidden input, else itself.
 * @param {any} element
 * @returns {Element}
 */
export function surfaceOf(element) {
  if (tagOf(element) !== "input") return element;
  const { width, height, right } = rectOf(element);
  const takesPointer = width > 1 && height > 1 && right > 0 && styleOf(element).pointerEvents !== "none";
  if (takesPointer && isRendered(element, { visibilityProperty: true })) return element;
  const standsIn = (/** @type {Element} */ label) =>
    isRendered(label, FULLY_VISIBLE) && styleOf(label).pointerEvents !== "none";
  return [...(element.labels ?? [])].find(standsIn) ?? element;
}
