// Ids that name a node for as long as it lives, without keeping it alive.

/** @type {WeakMap<object, number>} */
const idsByKey = new WeakMap();
/** @type {WeakRef<Node>[]} */
const nodesById = [];
let firstNodeId = 1;

/**
 * @param {Node} node
 * @param {object} [key] Tells apart two things listed for one node.
 * @returns {number}
 */
function idOf(node, key = node) {
  let index = idsByKey.get(key);
  if (index === undefined) {
    index = nodesById.push(new NativeWeakRef(node)) - 1;
    idsByKey.set(key, index);
  }
  return firstNodeId + index;
}

/**
 * For a text that is only part of an element, that element.
 * @param {number} id
 * @returns {Element | null}
 */
function elementOf(id) {
  const node = nodesById[id - firstNodeId]?.deref();
  if (!node || !isConnected(node)) return null;
  return nodeTypeOf(node) === ELEMENT_NODE ? /** @type {Element} */ (node) : parentOf(node);
}
