// The document as the host reads it. `wire.rs` decodes the compact form.

import { idOf } from "./ids.js";
import { TEXT } from "./item.js";
import { keptAttributes } from "./items.js";
import { NativeMap, NativeSet, scrolledX, scrolledY, titleOf, viewHeight, viewWidth } from "./natives.js";
import { Scene } from "./scene.js";
import { Finder } from "./selectors.js";
import { STATE } from "./states.js";
import { clip, MAX_NAME_LENGTH, tidy } from "./words.js";

/** @import { Item } from "./item.js" */

/** @type {Scene | undefined} */
export let lastScene;

/**
 * Values that many nodes share, each sent once.
 * @template {string | string[]} T
 */
class Shared {
  /** @type {Map<T, number>} */ indexes = new NativeMap();

  /** @param {T} empty */
  constructor(empty) {
    this.values = [empty];
  }

  /** @param {T | null | undefined} value */
  indexOf(value) {
    if (!value?.length) return 0;
    let index = this.indexes.get(value);
    if (index === undefined) {
      index = this.values.push(value) - 1;
      this.indexes.set(value, index);
    }
    return index;
  }
}

/** @param {Item} item */
function allStatesOf({ states, box, showsName, kind, pieces }) {
  const isOneText = showsName && (kind === TEXT ? pieces?.length : box.texts) === 1;
  return (
    states | (isOneText ? STATE.one_text : 0) | (box.covered ? STATE.covered : 0) | (box.onHover ? STATE.on_hover : 0)
  );
}

/** @param {Item} item */
function rowIdOf({ box: { row } }) {
  return row ? idOf(row.box.element) : null;
}

/** @param {{selectors?: string[]}} request */
export function perceive({ selectors = [] }) {
  const scene = new Scene();
  const finder = new Finder(scene);
  const matched = selectors.map((selector) => finder.find(selector).map((element) => scene.itemOf(element)));
  const lists = new Shared(/** @type {string[]} */ ([]));
  const words = new Shared(/** @type {string} */ (""));
  const { round } = Math;
  const [left, top] = [scrolledX(), scrolledY()];
  const listed = scene.listed();
  lastScene = scene;
  const nodes = listed.map(({ item, region }) => {
    const { box, rect } = item;
    return [
      item.id,
      item.kind,
      words.indexOf(item.role),
      item.name,
      words.indexOf(item.label),
      words.indexOf(box.tag),
      keptAttributes(item),
      lists.indexOf(item.section),
      lists.indexOf(box.row?.texts),
      words.indexOf(box.column),
      item.position,
      item.value,
      lists.indexOf(item.options),
      allStatesOf(item),
      region ? region.id : 0,
      0,
      [round(rect.left + left), round(rect.top + top), round(rect.width), round(rect.height)],
    ];
  });
  // Rows take their ids last, which keeps those that a model reads short and in order.
  listed.forEach(({ item }, index) => {
    nodes[index][15] = rowIdOf(item) ?? 0;
  });
  return {
    url: location.href,
    title: clip(tidy(titleOf(document)), MAX_NAME_LENGTH),
    viewport: [round(left), round(top), viewWidth(), viewHeight()],
    truncated: scene.tree.truncated,
    lists: lists.values,
    words: words.values,
    nodes,
    frames: scene.items.filter((item) => item.role === "iframe").map((item) => item.id),
    matches: selectors.map((selector, index) => [selector, [...new NativeSet(matched[index].map((item) => item.id))]]),
  };
}
