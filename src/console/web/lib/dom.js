// Builds elements. A string is always a text node: nothing in the console parses markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onclick` and the like is a listener.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

/** @type {(child: Child) => (Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (typeof child === "number") return [child.toLocaleString()];
  return child ? [child] : [];
}

/** Replaces an element's content. @type {<E extends Element>(element: E, ...children: Child[]) => E} */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const given = typeof attributes === "string" ? { class: attributes } : attributes;
  return build(document.createElement(tag), given, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Sets styles by the object model, since the policy forbids the attribute. @type {<E extends HTMLElement>(element: E, styles: Partial<CSSStyleDeclaration>) => E} */
export function styled(element, styles) {
  Object.assign(element.style, styles);
  return element;
}

/** Runs `change`, then gives the focus back to what took the focused control's place. @type {(root: HTMLElement, change: () => void) => void} */
export function keepingFocus(root, change) {
  const focused = document.activeElement;
  const wasInside = focused && root.contains(focused);
  change();
  if (!wasInside || focused.isConnected) return;
  const twins = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(focused.localName));
  /** @type {(element: Element) => string | null} */
  const name = (element) => element.ariaLabel ?? element.getAttribute("name") ?? element.textContent;
  ([...twins].find((twin) => name(twin) === name(focused)) ?? root.querySelector("h1"))?.focus({ preventScroll: true });
}
