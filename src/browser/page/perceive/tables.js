// Tables and ARIA grids: which header each cell lies under.

const MAX_COLUMNS = 1000;

/** @typedef {{box: Box, cells: (Box | undefined)[]}} TableRow A cell stands at every place that it spans. */
/** @typedef {{columns: string[], rows: TableRow[], footer: TableRow[]}} Table Without headers, `columns` is empty. */

/**
 * The nearest descendants that pass, without looking into nested tables.
 * @param {Box} box
 * @param {(box: Box) => boolean} test
 * @param {Box[]} found
 */
function nearestDescendants(box, test, found = []) {
  for (const part of box.parts) {
    if (part.isText) continue;
    if (test(part)) found.push(part);
    else if (!TABLE_ROLES.has(part.role) || !TABLE_ROLES.has(box.role)) nearestDescendants(part, test, found);
  }
  return found;
}

/**
 * @param {Box[]} rowBoxes
 * @returns {TableRow[]}
 */
function spreadCells(rowBoxes) {
  /** @type {TableRow[]} */
  const rows = rowBoxes.map((box) => ({ box, cells: [] }));
  rows.forEach(({ box, cells }, index) => {
    let place = 0;
    for (const cell of nearestDescendants(box, ({ role, tag }) => CELL_ROLES.has(role) || tag === "td" || tag === "th")) {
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
 * Gives each cell its column. A table that only lays out the page is left as plain boxes.
 * @param {Box} box
 * @param {Table | undefined} previous Grids with a fixed header keep it in a table of its own.
 * @returns {Table | undefined}
 */
function layOutTable(box, previous) {
  const all = spreadCells(nearestDescendants(box, ({ role }) => role === "row"));
  const isTitle = (/** @type {TableRow} */ { cells }) => cells.length > 1 && cells[0] === cells[cells.length - 1];
  let body = 0;
  /** @type {TableRow[]} */
  const headers = [];
  for (; body < all.length; body++) {
    if (isTitle(all[body]) && headers.length === 0) continue;
    if (isTitle(all[body]) || !isHeaderRow(all[body], all[body + 1], headers.length === 0)) break;
    headers.push(all[body]);
  }
  if (headers.length === 0 && box.hasTable) return previous;
  const data = headers.length > 0 ? all.slice(body) : all;
  let columns = columnTitles(headers);
  if (columns.length === 0 && previous?.rows.length === 0 && previous.columns.length === data[0]?.cells.length) {
    columns = previous.columns;
  } else if (columns.length === 0 && data[0]?.cells.every((cell) => cell?.attributes["data-label"])) {
    columns = data[0].cells.map((cell) => asLabel(tidy(cell?.attributes["data-label"] ?? "")));
  }
  /** @type {Table} */
  const table = { columns, rows: [], footer: [] };
  box.table = table;
  for (const row of data) {
    if (isTitle(row)) continue;
    row.box.table = table;
    (row.box.parent?.tag === "tfoot" ? table.footer : table.rows).push(row);
    row.cells.forEach((cell, place) => {
      if (cell && columns.length > 0) cell.column ??= columns[place] ?? "";
    });
  }
  for (const { cells } of headers) for (const cell of cells) if (cell && !cell.control) cell.role = "columnheader";
  return table;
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
