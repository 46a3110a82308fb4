// The browser's own functions, taken before any page script can replace them. A form also hides its properties
// behind fields of the same name (`<input name="id">`), so elements of unknown kind are read through these alone.

const NativeMap = Map;
const NativeSet = Set;
const NativeWeakRef = WeakRef;
const { keys: keysOf, getOwnPropertyDescriptor: propertyOf, defineProperty } = Object;
const { stringify } = JSON;
const styleOf = getComputedStyle.bind(window);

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

const firstChildOf = native(Node, "firstChild");
const nextSiblingOf = native(Node, "nextSibling");
const parentNodeOf = native(Node, "parentNode");
const nodeTypeOf = native(Node, "nodeType");
const rootOf = native(Node, "getRootNode");
const isConnected = native(Node, "isConnected");
const rawTextOf = native(Node, "textContent");
const tagOf = native(Element, "localName");
const attributeNamesOf = native(Element, "getAttributeNames");
const hasAttributes = native(Element, "hasAttributes");
const attributeOf = native(Element, "getAttribute");
const rectOf = native(Element, "getBoundingClientRect");
const isRendered = native(Element, "checkVisibility");
const matchesCss = native(Element, "matches");
const closestOf = native(Element, "closest");
const animationsOf = native(Element, "getAnimations");
const openShadowRootOf = native(Element, "shadowRoot");
const queryElement = native(Element, "querySelectorAll");
const queryFragment = native(DocumentFragment, "querySelectorAll");
const queryDocument = native(Document, "querySelectorAll");
const evaluateXPath = native(Document, "evaluate");
const rootElementOf = native(Document, "documentElement");
const titleOf = native(Document, "title");
const createRange = native(Document, "createRange");

/** A page's global variable of the same name replaces each of these. */
const [viewWidth, viewHeight, scrolledX, scrolledY] = ["innerWidth", "innerHeight", "scrollX", "scrollY"].map(
  (name) => /** @type {() => number} */ (propertyOf(window, name)?.get?.bind(window)),
);

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;
const DOCUMENT_NODE = 9;

/**
 * @param {Node} scope A document, shadow root or element.
 * @param {string} css
 * @returns {Element[]}
 */
function queryAll(scope, css) {
  const type = nodeTypeOf(scope);
  const query = type === ELEMENT_NODE ? queryElement : type === DOCUMENT_NODE ? queryDocument : queryFragment;
  return [...query(scope, css)];
}

/**
 * The parent element, or the host at the top of a shadow tree.
 * @param {Node} node
 * @returns {Element | null}
 */
function parentOf(node) {
  const parent = parentNodeOf(node);
  if (!parent || nodeTypeOf(parent) === DOCUMENT_NODE) return null;
  return nodeTypeOf(parent) === ELEMENT_NODE ? parent : (parent.host ?? null);
}

/**
 * `JSON.stringify` without the `toJSON` methods that old libraries put on every array or object.
 * @param {unknown} value
 * @returns {string}
 */
function toJson(value) {
  const patched = [Array.prototype, Object.prototype].map((type) => ({ type, patch: propertyOf(type, "toJSON") }));
  for (const { type, patch } of patched) if (patch) delete (/** @type {any} */ (type).toJSON);
  try {
    return stringify(value);
  } finally {
    for (const { type, patch } of patched) if (patch) defineProperty(type, "toJSON", patch);
  }
}
