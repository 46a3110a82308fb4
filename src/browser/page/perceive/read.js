// What an `extract` reads: a text, labelled fields or a table.

import { elementOf } from "./ids.js";
import { CONTROL } from "./item.js";
import { NativeMap, NativeSet, rawTextOf, styleOf, tagOf } from "./natives.js";
import { isField } from "./roles.js";
import { INLINE_LABEL } from "./runs.js";
import { Scene } from "./scene.js";
import { fieldText } from "./states.js";
import { cellTexts, nearestDescendants } from "./tables.js";
import { isMarkedAsLabel } from "./values.js";
import { readByScrolling, scrollerOfVirtual } from "./virtual.js";
import { asLabel, joinParts, MAX_CLICKABLE_LETTERS, tidy } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Item } from "./item.js" */
/** @import { Table } from "./tables.js" */

/**
 * @typedef {{text: string}
 *   | {fields: [string, string][]}
 *   | {table: {columns: string[], rows: string[][]}}} Reading
 */

/**
 * Scrolls through a table that draws only the rows in view.
 * @param {number} id
 * @returns {Reading | Promise<Reading> | null} Null if the node is gone.
 */
export function read(id) {
  const element = elementOf(id);
  if (!element) return null;
  const scene = new Scene();
  const box = scene.tree.boxOf(element);
  const table = box && tableIn(box);
  const scroller = table && scrollerOfVirtual(table);
  return scroller ? readByScrolling(table.box.element, scroller) : readShown(id, scene);
}

/**
 * @param {number} id
 * @returns {Reading | null}
 */
export function readShown(id, { tree, items } = new Scene()) {
  const element = elementOf(id);
  if (!element) return null;
  const part = items.find((item) => item.node !== element && item.box.element === element && item.id === id);
  if (part) return { text: tidy(part.wholeText) };
  const box = tree.boxOf(element);
  if (!box) return { text: tagOf(element) === "input" ? "" : tidy(rawTextOf(element)) };
  if (box.control && isField(box)) return { text: fieldText(box) };
  const table = tableIn(box);
  if (table) return readTable(table, items);
  const fields = rowAsFields(box, items) ?? fieldsIn(box, items) ?? [];
  const structured = readCards(box, items) ?? (fields.length > 1 ? { fields } : undefined);
  return structured ?? (box.table?.box === box && box.region ? readTable(box.table, items) : { text: linesOf(box) });
}

/**
 * @param {Box} box
 * @param {Item[]} items
 * @returns {[string, string][] | undefined}
 */
function rowAsFields({ table, row }, items) {
  const own = table?.rows.find((each) => each.box === row?.box);
  if (!own || !table?.columns.length) return undefined;
  const texts = cellTexts(own, items);
  return table.columns.flatMap((column, place) => (column || texts[place] ? [[column, texts[place] ?? ""]] : []));
}

/**
 * The text with a line for each block.
 * @param {Box} box
 */
function linesOf(box) {
  const isPreformatted = /^pre($|-)/.test(styleOf(box.element).whiteSpace);
  if (isPreformatted) return rawTextOf(box.element).toWellFormed().trim();
  const lines = joinParts(box, () => true, "\n").split("\n");
  return lines.map(tidy).filter(Boolean).join("\n") || (box.item?.name ?? "");
}

/**
 * The table with headers that a box is, is the body of, or only wraps with its title and pager.
 * @param {Box} box
 * @returns {Table | undefined}
 */
function tableIn(box) {
  const own = box.tag === "tbody" ? box.parent : box;
  if (own?.role !== "row" && own?.table?.columns.length) return own.table;
  const inner = nearestDescendants(box, (each) => Boolean(each.region && each.table?.columns.length));
  const filled = inner.length > 1 ? inner.filter((each) => each.table?.rows.length) : inner;
  const isWrapper = filled.length === 1 && box.letters - filled[0].letters < MAX_CLICKABLE_LETTERS / 2;
  return isWrapper ? filled[0].table : undefined;
}

/**
 * @param {Table} table
 * @param {Item[]} items
 * @returns {Reading}
 */
function readTable({ columns, rows }, items) {
  return { table: { columns, rows: rows.map((row) => cellTexts(row, items)) } };
}

/**
 * Its labelled values, unless it shows other text too, which would be lost.
 * @param {Box} box
 * @param {Item[]} items
 * @returns {[string, string][] | undefined}
 */
function fieldsIn(box, items) {
  /** @type {[string, string][]} */
  const fields = [];
  const content = items.slice(box.start, box.end);
  const stylingOf = (/** @type {Item} */ item) => `${item.box.tag} ${item.box.classes}`;
  // A text that looks like the labels is one whose value is empty.
  const labelStyles = new NativeSet(
    content.filter((item) => item.isLabel && (item.box.classes || item.box.tag === "td")).map(stylingOf),
  );
  for (const item of content) {
    const label = item.label || (item.kind === CONTROL && isField(item.box) ? item.name : "");
    if (item.kind === CONTROL && isField(item.box)) fields.push([label, fieldText(item.box)]);
    else if (label)
      fields.push([
        label,
        asLabel(INLINE_LABEL.exec(item.name)?.[1] ?? "") === label ? item.name.replace(INLINE_LABEL, "") : item.name,
      ]);
    else if (item.role !== "text" || item.isLabel) continue;
    else if (isMarkedAsLabel(item) || labelStyles.has(stylingOf(item))) fields.push([asLabel(item.name), ""]);
    else return undefined;
  }
  return fields;
}

/**
 * Cards of labelled values read as a table, with each card's heading as its title.
 * @param {Box} box
 * @param {Item[]} items
 * @returns {Reading | undefined}
 */
function readCards(box, items) {
  const cards = box.laidOutChildren.filter((child) => child.row?.box === child);
  const records = cards.map((card) => {
    const heading = items.slice(card.start, card.end).find((item) => item.role === "heading" && !item.isLabel);
    const fields = fieldsIn(card, items) ?? [];
    return new NativeMap(heading && fields.length > 0 ? [["Title", heading.name], ...fields] : fields);
  });
  if (records.length === 0 || records.some((record) => record.size < 2)) return undefined;
  const columns = [...new NativeSet(records.flatMap((record) => [...record.keys()]))];
  return { table: { columns, rows: records.map((record) => columns.map((column) => record.get(column) ?? "")) } };
}
