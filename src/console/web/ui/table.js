import { fill, h } from "../lib/dom.js";
import { live } from "../lib/live.js";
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

/**
 * A paged table that keeps all the pages that it shows up to date.
 * @template T
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {Column<T>[]} columns
 * @param {(cursor?: string) => Promise<Page<T>>} load
 * @param {Child} [none] Stands for an empty list.
 */
export function liveTable(signal, name, columns, load, none) {
  let pages = 1;
  async function loadShown() {
    let { items, next_cursor } = await load();
    for (let loaded = 1; loaded < pages && next_cursor; loaded++) {
      const next = await load(next_cursor);
      [items, next_cursor] = [[...items, ...next.items], next.next_cursor];
    }
    return { items, next_cursor };
  }
  return live(signal, loadShown, ({ items, next_cursor }, reload) => {
    function showMore() {
      pages++;
      return reload();
    }
    if (!items.length) return none;
    return [table(name, columns, items), next_cursor && h("div", "actions more", button("Show more", showMore))];
  });
}
