// The browser's own functions, taken before any page script can replace them. A form also hides its properties
// behind fields of the same name (`<input name="id">`), so elements of unknown kind are read through these alone.

export const NativeMap = Map;
export const NativeSet = Set;
export const NativeWeakRef = WeakRef;
export const { keys: keysOf, getOwnPropertyDescriptor: propertyOf, defineProperty } = Object;
export const { stringify } = JSON;
export const styleOf = getComputedStyle.bind(window);
export const now = performance.now.bind(performance);
/** Not counted as the page's work. */
export const startFrame = window.requestAnimationFrame.bind(window);

/**
 * A method or getter as a plain function that takes its receiver first.
 * @param {{prototype: object}} type
 * @param {string} name
 * @returns {(receiver: any, ...rest: any[]) => any}
 */
function native(type, name) {
  const property = propertyOf(type.prototype, name);
  return Function.prototype.call.bind(property?.get ?? property?.value);
}

export const firstChildOf = native(Node, "firstChild");
export const nextSiblingOf = native(Node, "nextSibling");
const parentNodeOf = native(Node, "parentNode");
export const nodeTypeOf = native(Node, "nodeType");
export const rootOf = native(Node, "getRootNode");
export const isConnected = native(Node, "isConnected");
export const rawTextOf = native(Node, "textContent");
export const tagOf = native(Element, "localName");
export const attributeNamesOf = native(Element, "getAttributeNames");
export const hasAttributes = native(Element, "hasAttributes");
export const attributeOf = native(Element, "getAttribute");
export const rectOf = native(Element, "getBoundingClientRect");
export const isRendered = native(Element, "checkVisibility");
export const matchesCss = native(Element, "matches");
export const closestOf = native(Element, "closest");
export const animationsOf = native(Element, "getAnimations");
export const openShadowRootOf = native(Element, "shadowRoot");
const queryElement = native(Element, "querySelectorAll");
const queryFragment = native(DocumentFragment, "querySelectorAll");
const queryDocument = native(Document, "querySelectorAll");
export const evaluateXPath = native(Document, "evaluate");
export const rootElementOf = native(Document, "documentElement");
export const titleOf = native(Document, "title");
export const createRange = native(Document, "createRange");

/** A page's global variable of the same name replaces each of these. */
export const [viewWidth, viewHeight, scrolledX, scrolledY] = ["innerWidth", "innerHeight", "scrollX", "scrollY"].map(
  (name) => /** @type {() => number} */ (propertyOf(window, name)?.get?.bind(window)),
);

export const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;
const DOCUMENT_NODE = 9;

/**
 * @param {Node} scope A document, shadow root or element.
 * @param {string} css
 * @returns {Element[]}
 */
export function queryAll(scope, css) {
  const type = nodeTypeOf(scope);
  const query = type === ELEMENT_NODE ? queryElement : type === DOCUMENT_NODE ? queryDocument : queryFragment;
  return [...query(scope, css)];
}

/**
 * The parent element, or the host at the top of a shadow tree.
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = parentNodeOf(node);
  if (!parent || nodeTypeOf(parent) === DOCUMENT_NODE) return null;
  return nodeTypeOf(parent) === ELEMENT_NODE ? parent : (parent.host ?? null);
}

/**
 * `JSON.stringify` without the `toJSON` methods that old libraries put on every array or object.
 * @param {unknown} value
 * @returns {string}
 */
export function toJson(value) {
  const patched = [Array.prototype, Object.prototype].map((type) => ({ type, patch: propertyOf(type, "toJSON") }));
  for (const { type, patch } of patched) if (patch) delete (/** @type {any} */ (type).toJSON);
  try {
    return stringify(value);
  } finally {
    for (const { type, patch } of patched) if (patch) defineProperty(type, "toJSON", patch);
  }
}
