// Elements that only a handler or the cursor makes into controls.

import { NO_ATTRIBUTES } from "./box.js";
import { hoverable, listening, PRESS_EVENTS } from "./hooks.js";
import { keysOf, NativeSet, rectOf } from "./natives.js";
import { isMessage } from "./regions.js";
import { CELL_ROLES, DIALOG_ROLES, setOf } from "./roles.js";
import { MAX_CLICKABLE_LETTERS } from "./words.js";

/** @import { Box } from "./box.js" */

const MAX_CLICKABLE_CONTROLS = 8;
const MAX_ICON_SIZE = 300;

const HANDLER_ATTRIBUTE = new RegExp(
  "^(on(dblclick|contextmenu|mouse(down|up))|(data-)?ng-(dbl)?click|(x-on:|@|wire:|phx-)click.*|" +
    "hx-(get|post|put|patch|delete)|jsaction|data-(action|href|(bs-)?(toggle|dismiss))|aria-(haspopup|expanded|sort))$",
);
const HAND_CURSORS = setOf("pointer grab move");
const REACT_HANDLERS = ["onDoubleClick", "onMouseDown", "onPointerDown", "onContextMenu"];

/** What frameworks know about handlers that they attach higher up. */
export class Handlers {
  /** @type {Set<Element>} */ delegates = new NativeSet();
  /** The key under which React keeps each element's props. */
  reactProps = "";

  constructor() {
    this.addJQueryDelegates(document);
  }

  /**
   * @param {Box} box
   * @param {CSSStyleDeclaration} style
   */
  mark(box, style) {
    const { element, parent } = box;
    if (box.control) {
      if (listening.has(element)) this.addJQueryDelegates(element);
      return;
    }
    box.hand = parent?.hand || box.inControl || HAND_CURSORS.has(style.cursor);
    box.listens = listening.has(element) ? this.listensForItself(element) : this.hasOtherHandler(box);
    // Rows and cells listen to the pointer only to light up.
    const mayOpenMenu = box.role !== "row" && !CELL_ROLES.has(box.role);
    box.listens ||=
      mayOpenMenu && (hoverable.has(element) || "onmouseover" in box.attributes || "onmouseenter" in box.attributes);
  }

  /** @param {Element} element */
  listensForItself(element) {
    const reactRoot = keysOf(element).find((key) => key.startsWith("__reactContainer$"));
    if (reactRoot) this.reactProps = reactRoot.replace("Container", "Props");
    return !this.addJQueryDelegates(element) && !reactRoot;
  }

  /** @param {Box} box */
  hasOtherHandler({ element, attributes }) {
    // React sets `onclick` too. Svelte and Solid keep delegated handlers on the element.
    if (element.onclick || element.onmousedown || element.ondblclick || element.__click || element.$$click) return true;
    if (this.delegates.has(element)) return true;
    const props = this.reactProps && element[this.reactProps];
    if (props && REACT_HANDLERS.some((name) => props[name])) return true;
    if (attributes === NO_ATTRIBUTES) return false;
    if (attributes.draggable === "true" || attributes["data-bind"]?.includes("click")) return true;
    return keysOf(attributes).some((name) => name !== "class" && HANDLER_ATTRIBUTE.test(name));
  }

  /**
   * Notes the targets of `$(scope).on("click", selector, ...)`. True if it has no handler but those.
   * @param {Node} scope
   */
  addJQueryDelegates(scope) {
    const { jQuery } = /** @type {any} */ (window);
    try {
      const events = jQuery?._data(scope, "events") ?? {};
      const handlers = keysOf(events).flatMap((type) => (PRESS_EVENTS.has(type) ? events[type] : []));
      for (const { selector } of handlers) {
        if (selector) for (const element of jQuery.find(selector, scope)) this.delegates.add(element);
      }
      return handlers.length > 0 && handlers.every(({ selector }) => selector);
    } catch {
      // Not a jQuery that we know.
      return false;
    }
  }
}

/** @param {Box} box */
export function isPressable(box) {
  return box.listens || (box.hand && !box.inControl && !box.parent?.hand);
}

/**
 * Whether to list a box as a control. A container that listens for its items hands the signal on to them.
 * @param {Box} box
 */
export function isClickable(box) {
  const { tag, element } = box;
  if (!isPressable(box) || tag === "html" || tag === "body" || box.role === "iframe") return false;
  if ((tag === "label" && (element.control || !box.hand)) || (box.texts === 0 && /resiz/.test(box.classes)))
    return false;
  // Inside a control, only a part with a handler of its own counts: the cross on a tab.
  if (box.inControl && box.closest((outer) => outer.control)?.texts === box.texts) return false;
  // A toast listens only to be sent away.
  if (!box.inControl && isMessage(box)) return false;
  const inner = box.controls + box.pressables;
  if (inner === 0 && !box.inControl && handOnToItems(box)) return false;
  if (box.letters > MAX_CLICKABLE_LETTERS || box.hasTable || box.scrolls || DIALOG_ROLES.has(box.role)) return false;
  if (inner === 0) return box.texts > 0 || box.onHover || isIconSized(box);
  const isItem = box.hand || box.role === "row" || box.role === "listitem" || box.attributes.onclick !== undefined;
  return isItem && inner <= MAX_CLICKABLE_CONTROLS && hasTextOutsideControls(box);
}

/**
 * A large blank that listens is a container, unless it invites a press or a drop, or is a modal's backdrop.
 * @param {Box} box
 * @returns {boolean}
 */
function isIconSized(box) {
  const { width, height } = rectOf(box.element);
  if (width === 0 || height === 0) return box.children.some(isIconSized);
  const isInviting = box.hand || box.role === "img" || /drop/i.test(box.classes + box.attributes.id);
  return isInviting || Math.max(width, height) <= MAX_ICON_SIZE;
}

/**
 * @param {Box} box
 * @returns {boolean}
 */
function hasTextOutsideControls(box) {
  const isPlain = (/** @type {Box} */ child) => !child.control && child.tag !== "label" && !isPressable(child);
  return box.hasOwnText || box.children.some((child) => isPlain(child) && hasTextOutsideControls(child));
}

/**
 * @param {Box} box
 * @returns {boolean}
 */
function handOnToItems(box) {
  if (box.hasOwnText || box.role === "row" || box.role === "listitem") return false;
  const children = box.children.filter((child) => child.tag !== "thead" && child.tag !== "caption");
  const isList = children.some((child) => child.role === "listitem" || child.role === "row");
  if (!isList && children.length === 1) return handOnToItems(children[0]);
  const areAlike = children.length > 1 && children.every((child) => kindOf(child) === kindOf(children[0]));
  if (!isList && (!areAlike || box.hand || (children.length < 3 && !children[0].classes))) return false;
  for (const child of children) child.listens = true;
  return true;
}

/**
 * Equal for siblings made from one template.
 * @param {Box} box
 */
export function kindOf({ tag, classes }) {
  return classes
    ? `${tag}.${
        classes
          .replace(/\b(odd|even|alt|first|last|active|selected)\b/g, "")
          .trim()
          .split(" ")[0]
      }`
    : `${tag}.`;
}
