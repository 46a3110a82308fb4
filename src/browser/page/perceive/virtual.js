// Tables that draw only the rows and columns in view are read a screen at a time.

import { NativeMap, now, queryAll, rawTextOf, rectOf, startFrame, styleOf } from "./natives.js";
import { Scene } from "./scene.js";
import { cellTexts, rowNumberOf } from "./tables.js";
import { textOf, tidy } from "./words.js";

/** @import { Reading } from "./read.js" */
/** @import { Table } from "./tables.js" */

const MAX_SCROLLING_MS = 20000;
/** How long rows may take to be drawn after a scroll. */
const MAX_DRAWING_MS = 2000;
/** How long room below the last row must stay empty to be no place for more rows. */
const EMPTY_ROOM_MS = 500;

/**
 * The area that scrolls a table, if there is room in it for rows or columns that are not drawn.
 * @param {Table} table
 * @returns {Element | undefined}
 */
export function scrollerOfVirtual({ box, rows, columns }) {
  const first = rows[0]?.box;
  const scroller = first?.closest((outer) => outer.scrolls, first.depth - box.depth + 3)?.element;
  if (Number(box.attributes["aria-colcount"]) > columns.filter(Boolean).length + 1) return scroller ?? box.element;
  if (!scroller || rows.length < 2) return undefined;
  const [top, bottom] = [rectOf(first.element).top, rectOf(rows[rows.length - 1].box.element).bottom];
  const extent =
    box.element.contains(scroller) || box.element.offsetHeight < scroller.scrollHeight / 2
      ? scroller.scrollHeight
      : box.element.offsetHeight;
  const isOwnScroller =
    box.element.contains(scroller) || tidy(rawTextOf(scroller)).length <= tidy(rawTextOf(box.element)).length;
  const [rowHeight, start] = [(bottom - top) / rows.length, rectOf(scroller).top - scroller.scrollTop];
  // The room above the first row may be the header's, so it counts only once the area has been scrolled.
  const room = Math.max(extent - (bottom - start), scroller.scrollTop > 0 ? top - start : 0);
  return isOwnScroller && room > 0.9 * rowHeight ? scroller : undefined;
}

/**
 * @param {Element} element The table.
 * @param {Element} scroller
 * @returns {Promise<Reading>}
 */
export async function readByScrolling(element, scroller) {
  const deadline = now() + MAX_SCROLLING_MS;
  const isWide = (/** @type {Element} */ each) =>
    each.scrollWidth > each.clientWidth + 1 && /auto|scroll/.test(styleOf(each).overflowX);
  const slider = [scroller, ...queryAll(element, "*")].find(isWide) ?? scroller;
  const [left, top] = [slider.scrollLeft, scroller.scrollTop];
  /** @type {string[]} */
  const columns = [];
  /** @type {Map<number, string[]>} By the row's number or, without one, its distance from the top. */
  const rows = new NativeMap();
  for (const x of stops(() => slider.scrollWidth, slider.clientWidth)) {
    for (const y of stops(() => scroller.scrollHeight, scroller.clientHeight)) {
      if (now() > deadline)
        throw new Error(`the table is too long to scroll through in ${MAX_SCROLLING_MS / 1000} s; filter it first`);
      slider.scrollTo({ left: x, behavior: "instant" });
      scroller.scrollTo({ top: y, behavior: "instant" });
      const { table, items } = await drawnTable(element, scroller);
      fillIn(columns, table.columns);
      for (const row of table.rows) {
        const { top: rowTop, height } = rectOf(row.box.element);
        const key = rowNumberOf(row.box) || Math.round(rowTop - rectOf(scroller).top + scroller.scrollTop);
        // Offsets are rounded anew at each stop.
        const near = rowNumberOf(row.box) || height < 4 ? undefined : (rows.get(key - 1) ?? rows.get(key + 1));
        if (!near && !rows.has(key)) rows.set(key, []);
        if (row.box.texts + row.parts.length > 0) fillIn(near ?? rows.get(key) ?? [], cellTexts(row, items));
      }
    }
  }
  slider.scrollTo({ left, behavior: "instant" });
  scroller.scrollTo({ top, behavior: "instant" });
  return {
    table: {
      columns,
      rows: [...rows]
        .sort(([one], [other]) => one - other)
        .map(([, cells]) => cells)
        .filter((cells) => cells.length > 0),
    },
  };
}

/**
 * Scroll positions that overlap and end at the far edge, which may move as rows are measured.
 * @param {() => number} length
 * @param {number} visible
 */
function* stops(length, visible) {
  for (let position = 0; ; position = Math.min(position + Math.max(0.8 * visible, 20), length() - visible)) {
    yield position;
    if (position + visible >= length() - 1) return;
  }
}

/**
 * @param {string[]} known
 * @param {string[]} seen Empty where a column is not drawn.
 */
function fillIn(known, seen) {
  seen.forEach((text, place) => {
    known[place] = text || known[place] || "";
  });
}

/**
 * The table once its rows reach across the scrolling area and have stopped changing.
 * @param {Element} element
 * @param {Element} scroller
 */
async function drawnTable(element, scroller) {
  const start = now();
  let before = "";
  for (;;) {
    await new Promise(startFrame);
    const { tree, items } = new Scene();
    const box = tree.boxOf(element);
    const table = box?.table;
    if (!table) throw new Error("the table left the page while it was being read");
    const view = rectOf(scroller);
    const last = table.rows.findLast((row) => row.box.texts > 0);
    const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
    const { bottom, height } = last ? rectOf(last.box.element) : { bottom: -Infinity, height: 0 };
    const room = view.top + scroller.clientHeight - bottom;
    const roomAtEnd = now() - start > EMPTY_ROOM_MS ? scroller.clientHeight : height / 2;
    const isFilled =
      room <= (isAtEnd ? roomAtEnd : scroller.clientHeight / 10) && rectOf(table.rows[0].box.element).top < view.bottom;
    if (isFilled && textOf(box) === before) return { table, items };
    if (now() > start + MAX_DRAWING_MS) throw new Error("the table did not draw its rows after it was scrolled");
    before = textOf(box);
  }
}
