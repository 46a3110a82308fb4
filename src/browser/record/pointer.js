// Clicks, drags and the hovering that opens a menu.

import { commands } from "../page/commands.js";
import { throughShadows } from "../page/perceive/hooks.js";
import { elementOf } from "../page/perceive/ids.js";
import { readShown } from "../page/perceive/read.js";
import { nodeAt } from "../page/perceive/recall.js";
import { lineage } from "../page/reach.js";
import { finishEditing } from "./editing.js";
import {
  actionOfPressing,
  aimedAt,
  amendStep,
  beginStep,
  freeze,
  isListed,
  lastStep,
  onRealInput,
  recent,
  retractStep,
} from "./steps.js";

/** @import { Frozen, Step } from "./steps.js" */

/** In pixels: a press that moves less is a click. */
const DRAG_DISTANCE = 12;
const OPENS_ON_HOVER =
  "[aria-haspopup], [aria-expanded], [onmouseover], [onmouseenter], li, nav *, [class*=menu], [class*=dropdown]";

/** @type {{x: number, y: number} | undefined} */
let pointer;
/** @type {{x: number, y: number, step: Step} | undefined} */
let press;
/** @type {{element: Element, id: number, frozen: Frozen}[]} Menu items that the pointer crossed since the last press. */
let crossed = [];

/** @param {{x: number, y: number}} point */
export function elementUnder({ x, y }) {
  return throughShadows((root) => root.elementFromPoint(x, y));
}

/**
 * Records the hover that a script answered by showing `id`. What a style sheet shows, a replay hovers by itself.
 * @param {Element} element
 * @param {number} id
 */
function recordHoverBefore(element, id) {
  const opener = crossed.findLast(({ frozen }) => !isListed(frozen, id));
  crossed = [];
  if (!opener) return;
  const isItsMenu = opener.element.matches("[aria-haspopup]") || lineage(element).includes(lineage(opener.element)[1]);
  if (isItsMenu) beginStep("hover", opener.id, opener.frozen);
}

onRealInput("pointermove", (/** @type {PointerEvent} */ { x, y }) => {
  pointer = { x, y };
});

onRealInput("pointerover", (/** @type {PointerEvent} */ event) => {
  const element = elementUnder(event);
  if (event.buttons || !element?.closest(OPENS_ON_HOVER)) return;
  const frozen = freeze();
  const { control, text } = nodeAt(element, event);
  const id = control ?? text;
  const own = id === undefined ? null : elementOf(id);
  if (own && id && crossed.at(-1)?.id !== id) crossed = [...crossed.slice(-5), { element: own, id, frozen }];
});

onRealInput("pointerdown", (/** @type {PointerEvent} */ event) => {
  press = undefined;
  finishEditing();
  const element = elementUnder(event);
  const opensOwnTab = event.button === 1 || ((event.ctrlKey || event.metaKey) && element?.closest("a[href]"));
  const isOnScrollbar = element && element.clientWidth > 0 && event.offsetX > element.clientWidth;
  if (!element || opensOwnTab || isOnScrollbar || event.button > 2) return;
  const frozen = freeze();
  const { control, text } = nodeAt(element, event);
  const id = control ?? text;
  if (id === undefined) return;
  recordHoverBefore(element, id);
  const target = elementOf(id);
  const isSameSelect = target?.localName === "select" && lastStep()?.id === id;
  if (!isSameSelect) beginStep(event.button === 2 ? "right_click" : actionOfPressing(target), id, frozen);
  press = { x: event.x, y: event.y, step: lastStep() };
});

/** @param {MouseEvent} event */
function endPress(event) {
  const began = press;
  press = undefined;
  if (!began || began.step !== lastStep() || Math.hypot(event.x - began.x, event.y - began.y) < DRAG_DISTANCE) return;
  const { step } = began;
  if (event.type !== "drop" && getSelection()?.type === "Range") return retractStep();
  const dragged = step.id === undefined ? null : elementOf(step.id);
  if (dragged?.matches("input, select, textarea")) return;
  const under = document.elementsFromPoint(event.x, event.y).find((element) => !dragged?.contains(element));
  const { control, text, group } = under ? nodeAt(under, event) : {};
  const drop = control ?? text ?? group;
  if (drop !== step.id && isListed(step.frozen, drop))
    amendStep(step, "drag", { frame: aimedAt(step.frozen, step.id, drop) });
}

onRealInput("pointerup", endPress);
onRealInput("drop", endPress);

onRealInput("dblclick", () => {
  const [first, second] = recent.slice(-2);
  if (first?.action !== "click" || second?.action !== "click" || first.id !== second.id) return;
  // Two quick presses of a button are two presses.
  if (elementOf(first.id ?? 0)?.matches("button, a[href], [role=button], [type=button], [type=submit]")) return;
  retractStep();
  if (!elementOf(first.id ?? 0)?.matches("input, textarea")) amendStep(first, "double_click");
});

/**
 * Marks the value under the pointer, or the whole table or group around it, to be extracted.
 * @param {boolean} isWhole
 */
function markUnderPointer(isWhole) {
  const element = pointer && elementUnder(pointer);
  if (!element) return;
  const frozen = freeze();
  const { control, text, group } = nodeAt(element, pointer);
  const id = isWhole ? group : (text ?? control);
  if (id === undefined) return;
  beginStep("extract", id, frozen, { reading: readShown(id) });
  elementOf(id)?.animate({ outline: ["3px solid #e8590c", "3px solid transparent"] }, 1500);
}

// Keys go to the focused frame, which need not be the one under the pointer.
onRealInput("pointerout", (/** @type {PointerEvent} */ { relatedTarget }) => {
  if (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) pointer = undefined;
});
Object.assign(commands, { markUnderPointer });
