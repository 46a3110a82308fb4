// Whether an element can take input, and at which point.

import { isTransient, PAINT_ONLY, skipToEnd } from "./animations.js";
import { shadowRootOf } from "./perceive/hooks.js";
import { hoverTriggerOf } from "./perceive/hover.js";
import { elementOf, idOf } from "./perceive/ids.js";
import { surfaceOf } from "./perceive/tree.js";
import { tidy } from "./perceive/words.js";

/** @typedef {{x: number, y: number}} Point */

const CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=link], [role=checkbox], [role=switch]";
/** Where in a box to try, as shares of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.04, 0.5],
  [0.96, 0.5],
];
/** A floating label or drawn box over a field is no taller than this, or than the field. */
const DECORATION_HEIGHT = 64;
/** How finely, in pixels, the view is searched for a gap between bars. */
const GAP_STEP = 12;

// Polyfills replace these with methods that give wrappers in place of elements.
const topElementAt = document.elementFromPoint.bind(document);
const queryPage = document.querySelectorAll.bind(document);
const newRange = document.createRange.bind(document);
const queryWithin = Element.prototype.querySelectorAll;

/** Thrown to end a command with an answer other than `ready`; `Answer` in `session.rs` lists them. */
export class Halt {
  /** @param {Record<string, unknown>} answer */
  constructor(answer) {
    this.answer = answer;
  }
}

/** @param {number} id */
export function liveElement(id) {
  const element = elementOf(id);
  if (!element?.isConnected) throw new Halt({ gone: null });
  return element;
}

/** An element and all around it as it is rendered, through slots and shadow roots. @param {Element} element */
export function lineage(element) {
  const chain = [];
  for (let /** @type {Element | null} */ link = element; link; ) {
    chain.push(link);
    /** @type {Node | null} */
    const parent = link.parentNode;
    link = parent instanceof ShadowRoot ? parent.host : (slotOf(link) ?? link.parentElement);
  }
  return chain;
}

/** Unlike `assignedSlot`, this sees into closed shadow roots. @param {Element} element */
function slotOf(element) {
  const root = element.parentElement && shadowRootOf(element.parentElement);
  return [...(root?.querySelectorAll("slot") ?? [])].find((slot) => slot.name === element.slot);
}

/**
 * The descendants that match, those in shadow roots included.
 * @param {Element | Document | ShadowRoot} root
 * @param {string} selector
 * @returns {Element[]}
 */
export function deepQuery(root, selector) {
  /** @type {(css: string) => Iterable<Element>} */
  const query =
    root === document ? queryPage : (root instanceof Element ? queryWithin : root.querySelectorAll).bind(root);
  const hosts = [...(root instanceof Element ? [root] : []), ...query("*")];
  const inner = hosts
    .flatMap((element) => shadowRootOf(element) ?? [])
    .flatMap((shadow) => deepQuery(shadow, selector));
  return [...query(selector), ...inner];
}

/** @param {Point} point */
export function elementAt({ x, y }) {
  let hit = topElementAt(x, y);
  for (;;) {
    const inner = hit && shadowRootOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || inner.getRootNode() !== shadowRootOf(/** @type {Element} */ (hit))) return hit;
    hit = inner;
  }
}

/** The boxes that an element is drawn in; its contents', if it has none. @param {Element} element */
function boxesOf(element) {
  const drawn = (/** @type {DOMRectList} */ boxes) => [...boxes].filter((box) => box.width > 0 && box.height > 0);
  const own = drawn(element.getClientRects());
  if (own.length > 0) return own;
  const contents = newRange();
  contents.selectNodeContents(element);
  return drawn(contents.getClientRects());
}

/** @param {Element} element */
export function isShown(element) {
  const style = getComputedStyle(element);
  const rendered = style.display === "contents" || element.checkVisibility();
  return rendered && style.visibility === "visible" && boxesOf(element).length > 0;
}

/**
 * Shown, and not made transparent, clipped away, folded flat or moved off the page, as closed lists and stand-ins are.
 * @param {Element} element
 * @param {Map<Element, boolean>} concealing Whether each element met so far hides what it holds.
 */
export function isInSight(element, concealing = new Map()) {
  const conceals = (/** @type {Element} */ link) => {
    if (!concealing.has(link)) {
      const { clip, clipPath, overflowY, opacity, display } = getComputedStyle(link);
      const isFlat = overflowY !== "visible" && link.clientHeight <= 1 && !/^(inline|contents)$/.test(display);
      const isClipped = /^rect\(([01]px,? ?){4}\)/.test(clip) || /^inset\((50|100)%/.test(clipPath);
      concealing.set(
        link,
        link !== document.body && link !== document.documentElement && (isFlat || isClipped || opacity === "0"),
      );
    }
    return concealing.get(link);
  };
  return isShown(element) && element.getBoundingClientRect().right + scrollX > 0 && !lineage(element).some(conceals);
}

/** What a person sees of an input that a widget keeps out of sight: the box around it. @param {Element} input */
export function faceOf(input) {
  const surface = surfaceOf(input);
  const hit = () => findPoint(surface, (top) => standsFor(top, input)).point;
  if (!surface.matches("input, textarea") || isInSight(surface) || hit()) return input;
  const around = lineage(input)
    .slice(1, 3)
    .find((link) => isInSight(link));
  const others = [...(around?.querySelectorAll("input, textarea, select") ?? [])].filter(
    (field) => field !== input && field.ariaHidden !== "true",
  );
  return around && others.length === 0 && !around.matches("body, form") ? around : input;
}

/** @param {Element} element */
export function isDisabled(element) {
  const disables = "button:disabled, [aria-disabled=true], [inert]";
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  return control.matches(":disabled") || lineage(control).some((link) => link.matches(disables));
}

/** @param {Element} element */
function isMoving(element) {
  const moves = (/** @type {Animation} */ animation) =>
    isTransient(animation) &&
    /** @type {KeyframeEffect} */ (animation.effect)
      .getKeyframes()
      .some((frame) => Object.keys(frame).some((name) => !PAINT_ONLY.test(name) && !/opacity|visibility/.test(name)));
  const moving = lineage(element).flatMap((link) => link.getAnimations().filter(moves));
  skipToEnd(moving);
  return moving.length > 0;
}

/** @param {Element} element */
export function renderedText(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: only this has line breaks and leaves hidden text out
  return element instanceof HTMLElement ? element.innerText : "";
}

/** @param {Element} element */
export function nameForMessage(element) {
  const text = tidy(renderedText(element)).slice(0, 60);
  const mark = element.id ? `#${element.id}` : element.classList.length > 0 ? `.${element.classList[0]}` : "";
  return `<${element.localName}${mark}>${text && ` "${text}"`}`;
}

/**
 * Whether input on `hit` is input on `element`.
 * @param {Element} hit
 * @param {Element} element
 */
function standsFor(hit, element) {
  const chain = lineage(hit);
  if (chain.includes(element)) return true;
  const control = chain.find((link) => link.matches(`${CONTROLS}, label`));
  if (control instanceof HTMLLabelElement && control.control) return control.control === element;
  const around = lineage(element);
  const leavesItToItsBox = element.matches("input") && getComputedStyle(element).pointerEvents === "none";
  if (leavesItToItsBox && around.slice(1, 3).includes(hit)) return hit.querySelectorAll(CONTROLS).length === 1;
  // Slotted text is hit as its host, and an icon that ignores the pointer as its button.
  if (around.includes(hit)) return shadowRootOf(hit) !== null || (hit.matches(CONTROLS) && !element.matches(CONTROLS));
  const isField = element.matches(
    "input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select",
  );
  const isSmall =
    hit.getBoundingClientRect().height <= Math.max(DECORATION_HEIGHT, element.getBoundingClientRect().height);
  const wrapper = around.slice(1, 3).find((link) => chain.includes(link));
  return isField && isSmall && !!wrapper && wrapper.querySelectorAll(CONTROLS).length === 1;
}

/**
 * A point where the element is on top, best away from the controls inside it; else what covers it, if it is in view.
 * @param {Element} surface
 * @param {(hit: Element) => boolean} accepts
 * @returns {{point?: Point, cover?: Element}}
 */
function findPoint(surface, accepts) {
  /** @type {{point?: Point, cover?: Element}} */
  const found = {};
  for (const box of boxesOf(surface).slice(0, 4)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: left + width * across, y: top + height * down };
      const hit = elementAt(point);
      if (!hit) continue;
      const chain = lineage(hit);
      if (!accepts(hit)) found.cover ??= hit;
      else if (chain.slice(0, Math.max(chain.indexOf(surface), 0)).some((link) => link.matches(CONTROLS)))
        found.point ??= point;
      else return { point };
    }
  }
  return found;
}

/**
 * Scrolls the element into reach and returns the point to use, or halts with what is in the way.
 * @param {Element} element
 * @param {{enabled?: boolean, still?: boolean}} needs
 */
export function reach(element, { enabled = true, still = true } = {}) {
  const surface = surfaceOf(element);
  if (!isShown(surface)) haltHidden(surface);
  if (enabled && isDisabled(element)) throw new Halt({ blocked: "the element is disabled" });
  if (still && isMoving(surface)) throw new Halt({ blocked: "the element is still moving" });
  const accepts = (/** @type {Element} */ hit) => standsFor(hit, element) || standsFor(hit, surface);
  let { point, cover } = findPoint(surface, accepts);
  // Each alignment gets it out from under a different sticky bar.
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (point) break;
    surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
    ({ point, cover } = findPoint(surface, accepts));
  }
  for (const height of !point && cover ? heightsBetweenBars(surface) : []) {
    const { top, bottom } = surface.getBoundingClientRect();
    scrollerOf(surface).scrollBy({ top: (top + bottom) / 2 - height, behavior: "instant" });
    point = findPoint(surface, accepts).point;
    if (point) break;
  }
  if (point) return { point, accepts };
  if (!cover || lineage(surface).includes(cover))
    haltHidden(surface, cover ? "does not take the pointer" : "is outside the page");
  throw new Halt({ blocked: `the element is covered by ${nameForMessage(cover)}` });
}

/**
 * The middle of each stretch of the view, above or below an element, that no fixed or sticky bar covers.
 * @param {Element} element
 */
function heightsBetweenBars(element) {
  const { left, right } = element.getBoundingClientRect();
  const around = lineage(element);
  const isBar = (/** @type {Element} */ link) =>
    !around.includes(link) && /fixed|sticky/.test(getComputedStyle(link).position);
  const heights = [];
  for (let [y, start] = [0, 0]; y < innerHeight + GAP_STEP; y += GAP_STEP) {
    const hit = elementAt({ x: (left + right) / 2, y });
    if (hit && !lineage(hit).some(isBar)) continue;
    if (y > start) heights.push((start + y - GAP_STEP) / 2);
    start = y + GAP_STEP;
  }
  return heights;
}

/**
 * Halts with the outermost thing to hover, if hovering would show the element.
 * @param {Element} element
 * @returns {never}
 */
function haltHidden(element, problem = "is not visible") {
  let trigger = hoverTriggerOf(element);
  for (let depth = 0; trigger && !isShown(trigger) && depth < 8; depth++) trigger = hoverTriggerOf(trigger);
  throw new Halt(trigger ? { hover: idOf(trigger) } : { blocked: `the element ${problem}` });
}

/**
 * Carries a point of a frame's viewport into this document's.
 * @param {Element} frame
 * @param {Point} inner
 */
export function pointThrough(frame, inner) {
  if (isMoving(frame)) throw new Halt({ blocked: "the element's frame is still moving" });
  const locate = () => {
    const box = frame.getBoundingClientRect();
    const scale = frame instanceof HTMLElement ? box.width / (frame.offsetWidth || 1) : 1;
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const left = frame.clientLeft + (Number.parseFloat(paddingLeft) || 0);
    const top = frame.clientTop + (Number.parseFloat(paddingTop) || 0);
    return { x: box.left + (left + inner.x) * scale, y: box.top + (top + inner.y) * scale };
  };
  if (elementAt(locate()) !== frame) frame.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (elementAt(locate()) !== frame)
    scrollerOf(frame).scrollBy({ top: locate().y - innerHeight / 2, behavior: "instant" });
  const hit = elementAt(locate());
  if (hit === frame) return locate();
  throw new Halt({
    blocked: `the element's frame is ${hit ? `covered by ${nameForMessage(hit)}` : "outside the page"}`,
  });
}

/** @param {Element} element */
export function scrollsItself(element) {
  const overflows = element.scrollHeight > element.clientHeight + 1 && element !== document.scrollingElement;
  return overflows && /auto|scroll/.test(getComputedStyle(element).overflowY);
}

/** @param {Element} element */
export function scrollerOf(element) {
  return lineage(element).find(scrollsItself) ?? document.scrollingElement ?? document.documentElement;
}
