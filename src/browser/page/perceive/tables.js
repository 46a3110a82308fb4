// Tables and ARIA grids: which header each cell lies under.

import { TEXT } from "./item.js";
import { captionOf, declaredName } from "./names.js";
import { NativeSet, styleOf } from "./natives.js";
import { CELL_ROLES, isField, TABLE_ROLES, TOGGLE_ROLES } from "./roles.js";
import { fieldText } from "./states.js";
import { asLabel, textOf, tidy } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Item } from "./item.js" */

const MAX_COLUMNS = 1000;

/** @typedef {{box: Box, parts: Box[], cells: (Box | undefined)[]}} TableRow A cell stands at every place that it spans. */
/** @typedef {{box: Box, columns: string[], rows: TableRow[]}} Table Without headers, `columns` is empty. */

/**
 * The nearest descendants that pass, without looking into nested tables.
 * @param {Box} box
 * @param {(box: Box) => boolean} test
 * @param {Box[]} found
 */
export function nearestDescendants(box, test, found = []) {
  for (const part of box.parts) {
    if (part.isText) continue;
    if (test(part)) found.push(part);
    else if (!TABLE_ROLES.has(part.role) || !TABLE_ROLES.has(box.role)) nearestDescendants(part, test, found);
  }
  return found;
}

/**
 * A grid that numbers its rows may hold them in any order, and each in several parts.
 * @param {Box[]} rowBoxes
 * @returns {TableRow[]}
 */
function inOrder(rowBoxes) {
  if (!rowBoxes.every(rowNumberOf)) return rowBoxes.map((box) => ({ box, parts: [], cells: [] }));
  /** @type {TableRow[]} */
  const rows = [];
  for (const box of rowBoxes.toSorted((one, other) => rowNumberOf(one) - rowNumberOf(other))) {
    const last = rows[rows.length - 1];
    if (last && rowNumberOf(last.box) === rowNumberOf(box)) last.parts.push(box);
    else rows.push({ box, parts: [], cells: [] });
  }
  return rows;
}

/**
 * 0 if it has none.
 * @param {Box} row
 */
export function rowNumberOf({ attributes }) {
  return Number(attributes["aria-rowindex"] ?? 0) || 0;
}

/**
 * @param {Box[]} rowBoxes
 * @returns {TableRow[]}
 */
function spreadCells(rowBoxes) {
  const rows = inOrder(rowBoxes);
  const isCell = (/** @type {Box} */ { role, tag }) => CELL_ROLES.has(role) || tag === "td" || tag === "th";
  rows.forEach(({ box, parts, cells }, index) => {
    let place = 0;
    const own = nearestDescendants(box, isCell);
    for (const part of parts) nearestDescendants(part, isCell, own);
    for (const cell of own) {
      place = Number(cell.attributes["aria-colindex"]) - 1 >= 0 ? Number(cell.attributes["aria-colindex"]) - 1 : place;
      while (cells[place]) place++;
      const { colspan, rowspan } = cell.attributes;
      const end = Math.min(place + (Number(colspan ?? cell.attributes["aria-colspan"]) || 1), MAX_COLUMNS);
      const below = Math.min(index + (Number(rowspan) || 1), rows.length);
      for (; place < end; place++) for (let row = index; row < below; row++) rows[row].cells[place] = cell;
    }
  });
  return rows;
}

/**
 * @param {TableRow} row
 * @param {TableRow | undefined} next
 * @param {boolean} isFirst
 */
function isHeaderRow({ box, cells }, next, isFirst) {
  if (box.parent?.tag === "thead") return true;
  const filled = /** @type {Box[]} */ (cells.filter((cell) => cell?.texts));
  const isHeader = (/** @type {Box} */ cell) => cell.tag === "th" || cell.role === "columnheader";
  if (filled.length > 0 && filled.every(isHeader)) return filled.length > 1 || cells.length === 1 || !box.fields;
  if (!isFirst || filled.length < 2 || box.fields > 1) return false;
  // Old pages mark the header only by its looks.
  const isBold = (/** @type {Box | undefined} */ cell) => {
    const inner = cell?.hasOwnText ? cell : (cell?.children[0] ?? cell);
    return inner !== undefined && Number(styleOf(inner.element).fontWeight) >= 600;
  };
  return /head/i.test(box.classes) || (next !== undefined && filled.every(isBold) && !next.cells.every(isBold));
}

/**
 * A calendar's day is known by its number alone: its row and column change from month to month.
 * @param {Box} box
 */
export function isWeek(box) {
  if (box.texts > 8 || box.parts.length < 7) return false;
  const { children } = box;
  return (children.length === 7 || children.length === 8) && /^\d\d?( \d\d?)*$/.test(textOf(box)) && isRunOfDays(box);
}

/** @param {Box} box */
function isRunOfDays(box) {
  const days = textOf(box).split(" ").slice(-7).map(Number);
  return days.every((day, index) => index === 0 || day === 1 || day === days[index - 1] + 1);
}

/**
 * Gives each cell its column. A table that only lays out the page is left as plain boxes.
 * @param {Box} box
 * @param {Table | undefined} previous Grids with a fixed header keep it in a table of its own.
 * @returns {Table | undefined}
 */
export function layOutTable(box, previous) {
  // Rows that only measure, make room or hold a "more" button are no rows.
  const isSpacer = (/** @type {Box} */ row) =>
    row.attributes["aria-hidden"] === "true" ||
    (row.texts + row.controls === 0 && !row.children.some((cell) => cell.lastChild));
  const all = spreadCells(nearestDescendants(box, ({ role }) => role === "row").filter((row) => !isSpacer(row)));
  // One line inside a table of records lays out a cell, such as its pager.
  if (all.length === 1 && box.parent?.closest(({ role }) => TABLE_ROLES.has(role))?.table?.columns.length)
    return previous;
  const spansTable = (/** @type {TableRow} */ { cells }) => cells.length > 1 && cells[0] === cells[cells.length - 1];
  let body = 0;
  /** @type {TableRow[]} */
  const headers = [];
  for (; body < all.length; body++) {
    if (spansTable(all[body]) && headers.length === 0) continue;
    if (spansTable(all[body]) || !isHeaderRow(all[body], all[body + 1], headers.length === 0)) break;
    headers.push(all[body]);
  }
  if ((headers.length === 0 && box.hasTable) || all.filter((row) => isWeek(row.box)).length >= 4) return previous;
  const data = headers.length > 0 ? all.slice(body) : all;
  if (headers.length > 0 && laysOutAForm(data)) return previous;
  let columns = columnTitles(headers);
  if (!columns.some(Boolean)) columns = [];
  const isContinued =
    columns.length === 0 && previous?.rows.length === 0 && previous.columns.length === data[0]?.cells.length;
  if (isContinued) columns = previous.columns;
  else if (columns.length === 0 && data[0]?.cells.every((cell) => cell?.attributes["data-label"])) {
    columns = data[0].cells.map((cell) => asLabel(tidy(cell?.attributes["data-label"] ?? "")));
  }
  /** @type {Table} */
  const table = { box, columns, rows: [] };
  box.table = table;
  if (isContinued) Object.assign(previous.box, { table, region: undefined });
  for (const { cells } of all.filter(spansTable)) if (cells[0]?.tag === "th") cells[0].role = "heading";
  for (const row of data) {
    if (spansTable(row)) continue;
    for (const part of [row.box, ...row.parts]) part.table = table;
    if (row.box.parent?.tag !== "tfoot") table.rows.push(row);
    row.cells.forEach((cell, place) => {
      if (cell && columns.length > 0) cell.column ??= columns[place] ?? "";
    });
  }
  for (const { cells } of headers) for (const cell of cells) if (cell && !cell.control) cell.role = "columnheader";
  return table;
}

/**
 * Labels beside their fields are a form, even under headers such as "Field" and "Value".
 * @param {TableRow[]} rows
 */
function laysOutAForm(rows) {
  const withFields = rows.filter(({ box }) => box.fields > 0);
  const labelsItsField = (/** @type {TableRow} */ { cells: [first, ...others] }) =>
    first?.fields === 0 &&
    others.length === 1 &&
    nearestDescendants(first, ({ tag, element }) => tag === "label" && Boolean(element.control)).length > 0;
  return withFields.length > 1 && 2 * withFields.filter(labelsItsField).length > withFields.length;
}

/**
 * A title under a spanning one is read with it: "2024 Total".
 * @param {TableRow[]} headers
 */
function columnTitles(headers) {
  const width = Math.max(0, ...headers.map(({ cells }) => cells.length));
  const titles = [];
  for (let place = 0; place < width; place++) {
    const cells = [...new NativeSet(headers.map((row) => row.cells[place]))];
    titles.push(tidy(cells.map((cell) => (cell ? asLabel(captionOf(cell) || declaredName(cell)) : "")).join(" ")));
  }
  return titles;
}

/**
 * A cell without text reads as its field's value or its picture's name.
 * @param {TableRow} row
 * @param {Item[]} items
 */
export function cellTexts({ cells }, items) {
  return [...cells].map((cell) => {
    if (!cell || cell.texts > 0) return cell ? textOf(cell) : "";
    // A checkbox under no header only picks the row.
    const isData = (/** @type {Item} */ item) =>
      item.kind === TEXT || (isField(item.box) && (cell.column !== "" || !TOGGLE_ROLES.has(item.role)));
    const content = items.slice(cell.start, cell.end).filter(isData);
    return content.map((item) => (item.kind === TEXT ? item.name : fieldText(item.box))).join(" ");
  });
}
