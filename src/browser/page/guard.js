// Checks input as it lands. Between aiming and landing the page may change; input that would then go to another element
// is stopped before the page sees it, and the host tries again.

import { listen, noteInput, scriptsRun, watch } from "./activity.js";
import { fieldLostBefore } from "./entries.js";
import { shadowRootOf, throughShadows } from "./perceive/hooks.js";
import { isAsPerceived } from "./perceive/recall.js";
import { surfaceOf } from "./perceive/tree.js";
import { elementAt, Halt, isDisabled, isShown, lineage, reach } from "./reach.js";

/**
 * @typedef {object} Guard
 * @property {"single" | "double" | "right" | "hold" | "key" | "text" | "shield"} input
 * @property {(hit: Element) => boolean} accepts
 * @property {() => boolean} [hasMoved]
 * @property {(hit: Element) => boolean} [acceptsSecond] For the second half of a double click.
 * @property {"unseen" | "hit" | "missed"} [verdict]
 * @property {Element | null} [pressed] What the button went down on.
 * @property {boolean} [isOver]
 * @property {string} [lostField] Why a click that would have submitted a form was stopped.
 */

const POINTER_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"];
const OTHER_INPUT_EVENTS = ["pointermove", "drop", "change"];

/** @type {Guard | null} */
let guard = null;
/** The element that the action is for, until input has hit, and how the document's text stood when it was perceived. */
export const intent = { id: 0, textRevision: 0, isMet: false };

export function notePerceived() {
  guard = null;
  Object.assign(intent, { id: 0, textRevision: watch.textRevision, isMet: false });
}

/** A list that reuses its rows keeps an element and gives it another meaning. */
export function isIntentStale() {
  return !intent.isMet && intent.textRevision !== watch.textRevision && !isAsPerceived(intent.id);
}

/** @param {Guard} armed */
export function arm(armed) {
  // `document.open()` removes every listener.
  listenForInput();
  guard = { ...armed, verdict: "unseen" };
}

/** Lifts the guard. Input that this document never saw went to another frame. */
export function takeVerdict() {
  const verdict = scriptsRun ? (guard?.verdict ?? "hit") : "hit";
  const lostField = guard?.lostField;
  guard = null;
  if (lostField) {
    throw new Halt({
      not_taken: `the field "${lostField}" dropped its value when it was left, so the form was not sent`,
    });
  }
  return verdict === "unseen" ? "missed" : verdict;
}

export function focusedElement() {
  return throughShadows((root) => root.activeElement);
}

/** From the window, an event inside a closed shadow root seems to come from its host. @param {Event} event */
function trueTarget(event) {
  const [seen] = event.composedPath();
  if (!(seen instanceof Element)) return null;
  if (!shadowRootOf(seen)) return seen;
  return event instanceof MouseEvent ? elementAt({ x: event.clientX, y: event.clientY }) : focusedElement();
}

/**
 * @param {Guard} armed
 * @param {Event} event
 * @returns {boolean} Whether the event may go on.
 */
function admits(armed, event) {
  const byKeys = armed.input === "key" || armed.input === "text";
  if (armed.input === "shield") return false;
  if (armed.isOver && armed.input === "double" && event.type === "pointerdown") {
    const second = trueTarget(event);
    if (!second || !armed.acceptsSecond?.(second)) armed.input = "shield";
    return armed.input === "double";
  }
  if (armed.isOver || byKeys !== KEY_EVENTS.includes(event.type)) return true;
  if (armed.verdict === "missed") return false;
  const target = trueTarget(event);
  const onTarget = () => target !== null && armed.accepts(target);
  const isEdit = armed.input === "text" && event.type !== "keyup";
  if (armed.verdict === "unseen" || isEdit) {
    armed.verdict = onTarget() && !isIntentStale() ? "hit" : "missed";
    armed.pressed = target;
    intent.isMet ||= armed.verdict === "hit";
    return armed.verdict === "hit";
  }
  if (event.type !== "click") return true;
  // What follows a click that hit, such as a label's click on its control, is the page's own doing.
  armed.isOver = onTarget();
  if (armed.isOver && target) {
    armed.lostField = fieldLostBefore(target);
    return !armed.lostField;
  }
  // A widget that opens as the button goes down has had its input. An element that was pushed away has had only half.
  if (armed.hasMoved?.() && armed.pressed?.isConnected) completeClick(armed, armed.pressed, event);
  return false;
}

/**
 * Gives an element the rest of its click. Pressing it again would repeat what it does as the button goes down.
 * @param {Guard} armed
 * @param {Element} pressed
 * @param {Event} click
 */
function completeClick(armed, pressed, click) {
  armed.isOver = true;
  armed.lostField = fieldLostBefore(pressed);
  if (armed.lostField) return;
  for (const type of ["pointerup", "mouseup", "click"]) {
    pressed.dispatchEvent(new (type === "mouseup" ? MouseEvent : PointerEvent)(type, click));
  }
}

/** @param {Event} event */
function inspectInput(event) {
  if (!event.isTrusted) return;
  noteInput();
  if (!guard || OTHER_INPUT_EVENTS.includes(event.type) || admits(guard, event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function listenForInput() {
  for (const type of [...POINTER_EVENTS, ...KEY_EVENTS, ...OTHER_INPUT_EVENTS])
    listen.call(window, type, inspectInput, true);
}

listenForInput();

/**
 * @param {Element} element
 * @param {Guard["input"] | null} clicking Null to hover.
 */
export function aim(element, clicking) {
  const { point, accepts } = reach(element, { enabled: clicking !== null });
  if (clicking === null) return point;
  const surface = surfaceOf(element);
  const before = surface.getBoundingClientRect();
  const hasMoved = () => {
    const after = surface.getBoundingClientRect();
    // An icon that changes under the pointer has no size until its new picture has come, and is back once it is left.
    const isPicture = surface instanceof HTMLImageElement || getComputedStyle(surface).content.includes("url(");
    const isFlat = surface.checkVisibility() && after.width * after.height === 0;
    if (isPicture && (isFlat || elementAt(point) === surface)) return true;
    return surface.isConnected && isShown(surface) && (after.x !== before.x || after.y !== before.y);
  };
  // The first click may have the element drawn anew.
  const text = clicking === "double" ? element.textContent : null;
  const isRedrawn = (/** @type {Element} */ link) =>
    !element.isConnected && link.localName === element.localName && link.textContent === text;
  const acceptsSecond = (/** @type {Element} */ hit) => accepts(hit) || lineage(hit).some(isRedrawn);
  arm({ input: clicking, accepts: (hit) => accepts(hit) && !isDisabled(element), acceptsSecond, hasMoved });
  return point;
}

/** Whether the pointer has reached the element, or a tooltip has since opened over it. @param {Element} element */
export function isHovered(element) {
  return (
    [element, surfaceOf(element), element.parentElement].some((near) => near?.matches(":hover")) || !isShown(element)
  );
}

/**
 * The middle of a drop target. What is being dragged may well cover it.
 * @param {Element} element
 * @param {boolean} inView Scroll to it first.
 */
export function dropPoint(element, inView) {
  if (!isShown(element)) throw new Halt({ blocked: "the element to drop on is not visible" });
  if (inView) element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  const [left, top] = inView ? [Math.max(box.left, 0), Math.max(box.top, 0)] : [box.left, box.top];
  const [right, bottom] = inView
    ? [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)]
    : [box.right, box.bottom];
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}
