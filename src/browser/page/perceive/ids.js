// Ids that name a node for as long as it lives, without keeping it alive.

import { ELEMENT_NODE, isConnected, NativeWeakRef, nodeTypeOf, parentOf } from "./natives.js";

/** @type {WeakMap<object, number>} */
const idsByKey = new WeakMap();
/** @type {WeakRef<Node>[]} */
const nodesById = [];

/**
 * @param {Node} node
 * @param {object} [key] Tells apart two things listed for one node.
 * @returns {number}
 */
export function idOf(node, key = node) {
  let index = idsByKey.get(key);
  if (index === undefined) {
    index = nodesById.push(new NativeWeakRef(node)) - 1;
    idsByKey.set(key, index);
  }
  return index + 1;
}

/**
 * For a text that is only part of an element, that element.
 * @param {number} id
 * @returns {Element | null}
 */
export function elementOf(id) {
  const node = nodesById[id - 1]?.deref();
  if (!node || !isConnected(node)) return null;
  return nodeTypeOf(node) === ELEMENT_NODE ? /** @type {Element} */ (node) : parentOf(node);
}
