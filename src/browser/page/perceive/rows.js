// Repeated items: table rows, list items and cards.

import { kindOf } from "./clickable.js";
import { CONTROL, MAX_ROW_ITEMS, TEXT } from "./item.js";
import { isTitle } from "./labels.js";
import { captionOf } from "./names.js";
import { NativeMap, NativeSet } from "./natives.js";
import { addRegion, addTable } from "./regions.js";
import { CELL_ROLES, setOf, TABLE_ROLES, TOGGLE_ROLES } from "./roles.js";
import { holdsPassword, STATE } from "./states.js";
import { isWeek } from "./tables.js";
import { asLabel, clip, ENDS_AS_LABEL, HAS_WORD, MAX_NAME_LENGTH, textOf } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Item } from "./item.js" */
/** @import { Lister } from "./items.js" */
/** @import { TableRow } from "./tables.js" */
/** @import { Tree } from "./tree.js" */

const MAX_ROW_TEXTS = 24;
const ITEM_CLASS = /(^|[\s_-])(item|result|entry|record|card|tile|thread)(\s|$)/;
const LIST_CLASS = /(^|[\s_-])(list|results|items|cards|rows)(\s|$)/;
const LAYOUT_CLASS = /(^|[\s_-])(row|col|container|group|field|section|panel|flex|grid|wrapper)($|[\s_-])/;
const MENU_CLASS = /(^|[\s_-])(nav|navbar|menu|tabs|breadcrumbs?|pagination|pager|filters)($|[\s_-])/;
const MENU_ROLES = setOf("navigation menu menubar tablist listbox");

/** @typedef {{box: Box, texts: string[], isLone: boolean}} Row */

/**
 * Sets `row` on every box that is a repeated item or lies in one.
 * @param {Tree} tree
 * @param {Lister} lister
 * @param {Box[]} modals Two of them may be alike, and are no list.
 */
export function findRows(tree, { items, parents }, modals) {
  const isModal = (/** @type {Box} */ box) => modals.some(({ start, end }) => start === box.start && end === box.end);
  // Outer boxes first, since an item inside another has more to prove.
  for (let index = parents.length - 1; index >= 0; index--) {
    const parent = parents[index];
    if (CELL_ROLES.has(parent.role) && parent.end - parent.start < 4) continue;
    const candidates = parent.laidOutChildren.filter((box) => box.end > box.start && !CELL_ROLES.has(box.role));
    if (candidates.length === 0) continue;
    const isNested = Boolean(parent.closest((box) => box.row));
    const repeated = repeatedAmong(candidates, items);
    const rows = candidates.filter((box) => isRow(box, items, repeated.has(box), isNested) && !isModal(box));
    for (const box of rows) box.row = { box, texts: rowTexts(box, items), isLone: !box.table && rows.length === 1 };
    if (rows.length > 0 && !rows[0].table) markList(parent, rows, items);
  }
  for (const { region, table } of parents) if (region) table?.rows.forEach(joinPinnedParts);
  for (const box of tree.boxes) box.row ??= box.parent?.row;
}

/**
 * A grid with pinned columns draws one row as several.
 * @param {TableRow} row
 */
function joinPinnedParts({ box, parts }) {
  if (parts.length === 0) return;
  const texts = [box, ...parts].flatMap((part) => part.row?.texts ?? []);
  for (const part of [box, ...parts]) part.row = part === box ? { box, texts, isLone: false } : box.row;
}

/**
 * The boxes that have a sibling from the same template: with the same control, or the same kinds of content.
 * @param {Box[]} boxes
 * @param {Item[]} items
 */
function repeatedAmong(boxes, items) {
  /** @type {Set<Box>} */
  const repeated = new NativeSet();
  if (boxes.length < 2) return repeated;
  /** @type {Map<string, Box>} */
  const firstByTrait = new NativeMap();
  for (const box of boxes) {
    const size = box.end - box.start;
    if (box.table || box.tag === "p" || (box.inline && box.tag === "span") || size < 2 || size > MAX_ROW_ITEMS)
      continue;
    const content = items.slice(box.start, box.end);
    const controls = content.filter((item) => item.kind === CONTROL && (item.name || !item.label));
    const traits = controls.filter((item) => item.name).map((item) => `${item.role} ${item.name}`);
    // Fields under different labels are a form, and two texts are a label and its value.
    if (box.fields === 0 && (size > 2 || controls.length > 0)) traits.push(content.map((item) => item.role).join());
    if (box.fields > 0 && size > 2 && controls.length > 0)
      traits.push(content.map((item) => item.box.tag + item.label).join());
    if (box.controls + box.pressables > box.fields && box.classes && !LAYOUT_CLASS.test(box.classes))
      traits.push(kindOf(content[0].box));
    for (const trait of traits) {
      const key = `${kindOf(box)} ${trait}`;
      const first = firstByTrait.get(key) ?? box;
      firstByTrait.set(key, first);
      const [fewer, more] = [size, first.end - first.start].sort((one, other) => one - other);
      if (first !== box && more <= 2 * fewer + 2) repeated.add(first).add(box);
    }
  }
  return repeated;
}

/**
 * @param {Box} box
 * @param {Item[]} items
 * @param {boolean} isRepeated
 * @param {boolean} isNested
 */
function isRow(box, items, isRepeated, isNested) {
  if (TABLE_ROLES.has(box.role) || isWeek(box)) return false;
  if (box.table?.columns.length) return true;
  const size = box.end - box.start;
  if (size > MAX_ROW_ITEMS || box.hasTable || box.tag === "tbody" || box.tag === "thead") return false;
  const isListed = box.role === "listitem" || box.role === "article" || box.table !== undefined;
  const isLoneCard = size > 1 && box.controls + box.pressables > box.fields && isNamedAsItem(box);
  if (!isRepeated && !isListed && !isLoneCard) return false;
  const content = items.slice(box.start, box.end);
  const hasText = content.some((item) => item.kind === TEXT || (item.showsName && item.role !== "button"));
  // A list of bare links has nothing to tell about each but its name.
  if ((!hasText && box.fields === 0) || (size === 1 && content[0].role === "link")) return false;
  if (isNested)
    return (isRepeated || isListed) && content.some((item) => item.kind === TEXT) && box.controls + box.pressables > 0;
  if (box.controls + box.pressables > 0 && box.closest(isMenu, 3)) return false;
  const isForm = /^(form|fieldset)$/.test(box.tag) || (!isListed && content.some(({ role }) => role === "heading"));
  if (isForm && box.fields > 1) return false;
  // Labels with their fields or values, and nothing else, are part of a form.
  const mayBeForm = box.table || (!isListed && (box.fields > 0 || (size === 2 && content[0].isLabel)));
  return !(mayBeForm && content.every((item) => isPartOfForm(item, box.fields > 1)));
}

/**
 * A search that finds one result has no sibling to show that this is an item, so its class or its list's must.
 * @param {Box} box
 */
function isNamedAsItem({ classes, parent, start, end }) {
  const isOnlyContent = parent?.start === start && parent.end === end;
  return ITEM_CLASS.test(classes) || (isOnlyContent && LIST_CLASS.test(`${parent.classes} ${parent.attributes.id}`));
}

/**
 * A lone checkbox with its caption and a button is an item of a to-do list.
 * @param {Item} item
 * @param {boolean} hasManyFields
 */
function isPartOfForm(item, hasManyFields) {
  // Before fields that have names of their own, a text says whose they are.
  if (hasManyFields && item.labelled?.name) return false;
  if (item.kind === CONTROL && hasManyFields && item.role !== "link") return true;
  if (item.kind === CONTROL && !item.showsName) return !TOGGLE_ROLES.has(item.role) || item.label === "";
  return (
    item.isLabel ||
    ENDS_AS_LABEL.test(item.name) ||
    item.label !== "" ||
    isTitle(item) ||
    Boolean(item.states & STATE.error) ||
    !HAS_WORD.test(item.name)
  );
}

/** @param {Box} box */
function isMenu({ role, classes }) {
  return MENU_ROLES.has(role) || MENU_CLASS.test(classes);
}

/**
 * What the row shows. A button's caption says what can be done and not to what, unless it comes first.
 * @param {Box} box
 * @param {Item[]} items
 */
function rowTexts(box, items) {
  const texts = [];
  const values = [];
  for (let index = box.start; index < box.end && texts.length < MAX_ROW_TEXTS; index++) {
    const item = items[index];
    if (item.value && item.role === "textbox" && !holdsPassword(item.box.element))
      values.push(clip(item.value, MAX_NAME_LENGTH));
    if (!item.showsName || item.isHolder || item.box.onHover || (item.role === "button" && texts.length > 0)) continue;
    if (!HAS_WORD.test(item.name) || isInPopUpList(item, box)) continue;
    if (item.states & STATE.error && items[index - 1]?.kind === CONTROL && box.fields > 0) continue;
    texts.push(clip(item.kind === TEXT ? item.name : captionOf(item.box), MAX_NAME_LENGTH));
  }
  // A row that is being edited shows its data in fields.
  const isEdited = items.slice(box.start, box.end).every((item) => !item.showsName || item.role === "button");
  return isEdited && values.length > 0 ? values.slice(0, MAX_ROW_TEXTS) : texts;
}

/**
 * A menu or a list of suggestions that floats over a row says nothing about that row.
 * @param {Item} item
 * @param {Box} row
 */
function isInPopUpList({ box }, row) {
  if (!box.layer || box.layer.depth <= row.depth) return false;
  return Boolean(box.closest((outer) => outer.role === "list" || isMenu(outer), box.depth - row.depth - 1));
}

/**
 * Makes a region of the rows' parent, and gives them columns if a header is laid out over them.
 * @param {Box} parent
 * @param {Box[]} rows
 * @param {Item[]} items
 */
function markList(parent, rows, items) {
  const size = rows.reduce((sum, row) => sum + row.end - row.start, 0);
  if (parent.role === "list" || (rows.length > 1 && 2 * size > parent.end - parent.start)) addRegion(parent, "list");
  const outer = parent.parent;
  const candidates = [parent.children[0], outer && outer.parts.length < 10 ? outer.children[0] : undefined];
  const width = rows[rows.length - 1].children.length;
  const header = candidates.find((box) => box && /head/i.test(box.classes) && box.children.length === width);
  if (!header || width < 2) return;
  header.row = undefined;
  for (const item of items.slice(header.start, header.end)) if (item.kind === TEXT) item.role = "columnheader";
  for (const item of items.slice(header.start, parent.end)) if (item.label !== item.name) item.label = "";
  const columns = header.children.map((cell) => asLabel(textOf(cell)));
  const body = rows.filter((box) => box !== header).map((box) => ({ box, parts: [], cells: box.children }));
  parent.table = { box: parent, columns, rows: body };
  addTable(parent, parent.table);
  for (const { cells } of body)
    for (let place = 0; place < cells.length; place++) setColumn(cells[place], columns[place] ?? "");
}

/**
 * @param {Box} box
 * @param {string} column
 */
function setColumn(box, column) {
  box.column = column;
  for (const child of box.children) setColumn(child, column);
}
