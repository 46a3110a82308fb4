import { fill, h } from "../lib/dom.js";
import { button } from "./buttons.js";
import { actions, scroller } from "./parts.js";

/** @type {<T>(columns: Column<T>[], items: T[]) => HTMLElement[]} */
const rows = (columns, items) =>
  items.map((item) =>
    h(
      "tr",
      {},
      columns.map(([heading, cell, className]) => h("td", { class: className, "data-heading": heading }, cell(item))),
    ),
  );

/** A column without a heading holds buttons. @type {<T>(name: string, columns: Column<T>[], items: T[]) => HTMLElement} */
export function table(name, columns, items) {
  const headings = columns.map(([heading, , className]) =>
    h("th", { scope: "col", class: className }, heading || h("span", "unseen", "Actions")),
  );
  return scroller(
    name,
    "table",
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows(columns, items))),
  );
}

/**
 * Adds the later pages of a list to `container`, one for each press of the button that it gives.
 * @template T
 * @param {Element} container
 * @param {Page<T>} page The last one shown.
 * @param {(cursor: string) => Promise<Page<T>>} load
 * @param {(items: T[]) => HTMLElement[]} draw
 * @returns {Child}
 */
export function more(container, page, load, draw) {
  let cursor = page.next_cursor;
  const holder = actions();
  holder.classList.add("more");
  async function showMore() {
    const next = await load(cursor ?? "");
    container.append(...draw(next.items));
    container.classList.add("extended");
    cursor = next.next_cursor;
    if (!cursor) holder.remove();
  }
  return cursor && fill(holder, button("Show more", showMore));
}

/**
 * @template T
 * @param {string} name
 * @param {Column<T>[]} columns
 * @param {Page<T>} page
 * @param {(cursor: string) => Promise<Page<T>>} load
 * @returns {Child} Nothing for an empty list.
 */
export function pagedTable(name, columns, page, load) {
  if (!page.items.length) return null;
  const element = table(name, columns, page.items);
  return [element, more(element.getElementsByTagName("tbody")[0], page, load, (items) => rows(columns, items))];
}

/** Whether the user has asked for more rows than the first page, which a redraw would take away. */
export const isExtended = () => document.querySelector(".extended") !== null;
