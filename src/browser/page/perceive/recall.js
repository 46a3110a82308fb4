// Questions about what the last `perceive` listed.

import { CONTROL, TEXT } from "./item.js";
import { parentOf, toJson } from "./natives.js";
import { lastScene } from "./perceive.js";
import { Scene } from "./scene.js";

/** @import { Box } from "./box.js" */
/** @import { Item } from "./item.js" */

/**
 * False if a node now has another name or row than it had then, as when a list reuses its rows.
 * @param {number} id
 */
export function isAsPerceived(id) {
  const then = lastScene?.items.find((item) => item.id === id);
  if (!then) return true;
  const scene = new Scene();
  const now = scene.items.find((item) => item.key === then.key) ?? scene.itemOf(then.box.element);
  const identity = (/** @type {Item} */ { name, box }) => toJson([name, box.row?.texts]);
  return identity(now) === identity(then);
}

/**
 * The nodes that input on an element is meant for: the control around it, the text under the pointer, and the table
 * or group of values that holds it.
 * @param {Element} element
 * @param {{x: number, y: number}} [point]
 * @returns {{control?: number, text?: number, group?: number}}
 */
export function nodeAt(element, point) {
  if (!lastScene) return {};
  const { tree, items } = lastScene;
  /** @type {Box | undefined} */
  let box;
  for (let /** @type {Element | null} */ outer = element; outer && !box; outer = parentOf(outer))
    box = tree.boxOf(outer);
  const controlOf = (/** @type {Box | undefined} */ outer) => {
    const item = (outer?.tag === "label" && outer.element.control ? tree.boxOf(outer.element.control) : outer)?.item;
    return item?.kind === CONTROL ? item : undefined;
  };
  const isUnderPointer = (/** @type {Item} */ { rect }) =>
    point && rect.left <= point.x && point.x <= rect.right && rect.top <= point.y && point.y <= rect.bottom;
  const isRelated = (/** @type {Item} */ item) => item.box.holds(box) || box?.holds(item.box);
  const text =
    items.findLast((item) => item.kind === TEXT && isRelated(item) && isUnderPointer(item)) ??
    (box?.item?.kind === TEXT ? box.item : undefined);
  const group = box?.closest(({ region }) => region && /^(table|list|group)$/.test(region.role))?.region;
  return { control: controlOf(box?.closest(controlOf))?.id, text: text?.id, group: group?.id };
}
