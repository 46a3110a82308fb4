// What the DOM does not tell afterwards: closed shadow roots, listeners, and fields that refused a submit.

import { NativeSet, openShadowRootOf } from "./natives.js";

export const PRESS_EVENTS = new NativeSet(
  "click dblclick contextmenu mousedown mouseup pointerdown pointerup dragstart drop".split(" "),
);

/** @type {WeakMap<Element, ShadowRoot>} */
const shadowRoots = new WeakMap();
/** @type {WeakSet<EventTarget>} */
export const listening = new WeakSet();
/** @type {WeakSet<EventTarget>} */
export const hoverable = new WeakSet();
/** @type {WeakSet<EventTarget>} */
export const refusedFields = new WeakSet();
/** @type {((root: ShadowRoot) => void) | undefined} */
let shadowListener;

addEventListener("invalid", (event) => refusedFields.add(event.composedPath()[0]), true);

const { apply } = Reflect;

Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
  apply(attach, host, options) {
    const root = apply(attach, host, options);
    shadowRoots.set(host, root);
    shadowListener?.(root);
    return root;
  },
});

EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
  apply(add, target, options) {
    apply(add, target, options);
    if (target && PRESS_EVENTS.has(options[0])) listening.add(target);
    else if (target && (options[0] === "mouseenter" || options[0] === "mouseover")) hoverable.add(target);
  },
});

/** @param {(root: ShadowRoot) => void} listener */
export function onShadowAttached(listener) {
  shadowListener = listener;
}

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
export function shadowRootOf(element) {
  return shadowRoots.get(element) ?? openShadowRootOf(element);
}

/**
 * Follows a look-up that stops at shadow hosts, such as `activeElement`, down to the element itself.
 * @param {(root: Document | ShadowRoot) => Element | null} lookUp
 * @returns {Element | null}
 */
export function throughShadows(lookUp) {
  let element = lookUp(document);
  for (;;) {
    const root = element && shadowRootOf(element);
    const inner = root && lookUp(root);
    if (!inner || inner === element) return element;
    element = inner;
  }
}
