// All passes over one document.

import { Box } from "./box.js";
import { CONTROL, Item, TEXT } from "./item.js";
import { Lister } from "./items.js";
import { labelDropDown, labelField, mayLabel } from "./labels.js";
import { findModals } from "./modals.js";
import { declaredName } from "./names.js";
import { NativeMap, NativeSet, rawTextOf, tagOf } from "./natives.js";
import { addRegion, groupLabelledValues, nameDialog } from "./regions.js";
import { CONTROL_ROLES, DIALOG_ROLES, isField, isNativeField, roleOf } from "./roles.js";
import { findRows } from "./rows.js";
import { optionsOf, STATE, statesOf } from "./states.js";
import { Tree } from "./tree.js";
import { isMarkedAsLabel, labelValue } from "./values.js";
import { asLabel, clip, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, textOf, tidy } from "./words.js";

export class Scene {
  tree = new Tree();

  constructor() {
    const modals = findModals(this.tree);
    const lister = new Lister(this.tree);
    this.items = lister.items;
    findLabels(this.items);
    findRows(this.tree, lister, modals);
    groupLabelledValues(this.items);
    for (const box of modals) addRegion(box, "dialog").states |= STATE.modal;
    for (const { region } of this.tree.layers)
      if (region && DIALOG_ROLES.has(region.role)) nameDialog(region, this.items);
    /** @type {Map<number, Item[]>} What is listed only on request, or is an empty region, by the index that it precedes. */
    this.extras = new NativeMap();
    for (const box of modals) if (box.start === box.end) this.insert(addRegion(box, "dialog"), box.start);
    /** @type {Map<Element, Item>} */
    this.requested = new NativeMap();
  }

  /**
   * @param {Item} item
   * @param {number} index
   */
  insert(item, index) {
    const before = this.extras.get(index);
    if (before) before.push(item);
    else this.extras.set(index, [item]);
    return item;
  }

  /**
   * The node for any element, which is added if it has none.
   * @param {Element} element
   * @returns {Item}
   */
  itemOf(element) {
    const item = this.requested.get(element) ?? this.findOrAdd(element);
    this.requested.set(element, item);
    return item;
  }

  /** @param {Element} element */
  findOrAdd(element) {
    const box = this.tree.boxOf(element);
    if (!box?.painted || (box.undisplayed && !box.item)) return this.insert(hiddenItem(element), this.items.length);
    if (box.item && (box.item.box === box || !box.table)) return box.item;
    // A recorder's selector often ends at the icon or the caption inside a button.
    const control = box.closest((outer) => outer.item?.kind === CONTROL);
    if (control?.item && (box.texts === 0 || box.texts === control.texts)) return control.item;
    const text = clip(textOf(box), MAX_TEXT_LENGTH);
    const content = this.items.slice(box.start, box.end);
    if (box.region || (content.length > 0 && !box.inline) || box.controls > 0) {
      const region = addRegion(box, "group");
      if (!box.scrolls) region.value = text;
      region.label ||= content[0]?.label && content.length < 4 ? content[0].label : "";
      return content.length > 0 ? region : this.insert(region, box.start);
    }
    const item = new Item(TEXT, "text", box);
    item.name = text;
    item.showsName = true;
    item.label = this.labelBefore(box);
    return this.insert(item, box.start);
  }

  /**
   * For part of a sentence, the words before it; for an empty box, the label that waits for its value.
   * @param {Box} box
   */
  labelBefore(box) {
    const pieces = this.items[box.start]?.pieces ?? [];
    const own = pieces.findIndex((piece) => box.holds(piece.box));
    if (own > 0) return asLabel(tidy(pieces[own - 1].text).replace(/^.*[.!?] /, ""));
    const before = this.items[box.start - (box.inline && box.texts === 0 ? 0 : 1)];
    if (own === 0) return this.items[box.start].label;
    return before && mayLabel(before) && isMarkedAsLabel(before) ? asLabel(before.name) : "";
  }

  /**
   * Every node in reading order, each region before what it holds.
   * @returns {{item: Item, region: Item | undefined}[]}
   */
  listed() {
    /** @type {{item: Item, region: Item | undefined}[]} */
    const nodes = [];
    /** @type {Set<Item>} */
    const opened = new NativeSet();
    /** @type {(box: Box | undefined) => Item | undefined} */
    const open = (box) => {
      const holder = box?.closest((outer) => outer.region);
      const region = holder?.region;
      if (region && !opened.has(region)) {
        opened.add(region);
        nodes.push({ item: region, region: open(holder.parent) });
      }
      return region;
    };
    const add = (/** @type {Item} */ item) => {
      const region = open(item.box);
      if (region !== item) nodes.push({ item, region });
    };
    for (let index = 0; index <= this.items.length; index++) {
      if (this.extras.size > 0) this.extras.get(index)?.forEach(add);
      if (index < this.items.length) add(this.items[index]);
    }
    numberLookAlikes(nodes.map(({ item }) => item));
    return nodes;
  }
}

/** @param {Element} element */
function hiddenItem(element) {
  const box = new Box(element, tagOf(element), undefined);
  box.role = roleOf(box);
  const isControl = CONTROL_ROLES.has(box.role) || box.tag === "select";
  const item = new Item(isControl ? CONTROL : TEXT, isControl ? box.role : "text", box);
  item.name = declaredName(box) || (isNativeField(box) ? "" : clip(tidy(rawTextOf(element)), MAX_NAME_LENGTH));
  item.options = optionsOf(box);
  item.states = STATE.hidden | (isControl ? statesOf(box) : 0);
  return item;
}

/**
 * Gives a position to items that nothing else tells apart.
 * @param {Item[]} items
 */
function numberLookAlikes(items) {
  const shown = items.filter((item) => !(item.states & STATE.hidden));
  // The first two keys cost nothing, and leave few items for the last.
  const groups = alike(shown, (item) => item.name)
    .flatMap((named) => alike(named, (item) => item.box.row?.texts[0] ?? ""))
    .flatMap((near) =>
      alike(near, ({ role, label, section, box }) =>
        [role, label, box.column, box.covered, section, box.row?.texts].join("\n"),
      ),
    );
  for (const group of groups) {
    group.forEach((item, index) => {
      item.position = [index, group.length];
    });
  }
}

/**
 * The groups of two or more items that have the same key.
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
function alike(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const byKey = new NativeMap();
  const groups = [];
  for (const item of items) {
    const key = keyOf(item);
    const group = byKey.get(key);
    if (!group) byKey.set(key, [item]);
    else if (group.push(item) === 2) groups.push(group);
  }
  return groups;
}

/** @param {Item[]} items */
function findLabels(items) {
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (item.label || item.box.onHover || item.box.column !== undefined) continue;
    if (item.kind === CONTROL && isField(item.box)) labelField(items, index);
    else if (item.showsName && item.role !== "button") labelValue(items, index);
    else if (item.showsName && item.states & (STATE.expanded | STATE.collapsed)) labelDropDown(items, index);
  }
}
