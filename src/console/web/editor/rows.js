// A list in the editor, whose items can be added, moved and removed.

import { fill, h, styled } from "../lib/dom.js";
import { capitalized } from "../lib/format.js";
import { button, iconButton } from "../ui/buttons.js";
import { actions } from "../ui/parts.js";

/**
 * What one row shows, and the items that it stands for. Its controls are named by their paths inside the item.
 * @template T
 * @typedef {{ content: Child, read: () => T[] }} Row
 */

/**
 * @template T
 * @typedef {object} Options
 * @property {Record<string, T[]>} blanks What each button adds, by its title.
 * @property {(item: T) => boolean} [staysLast] New rows go before a last item of which this holds.
 * @property {(items: T[]) => number[]} [depths] How far each item is indented.
 */

/**
 * @template T
 * @param {string} path The list's name in the request.
 * @param {string} noun
 * @param {T[][]} groups The items of each row.
 * @param {(items: T[]) => Row<T>} draw
 * @param {Options<T>} options
 * @returns {Row<T>}
 */
export function rows(path, noun, groups, draw, { blanks, staysLast, depths }) {
  const list = h("ol", { class: "rows", onchange: renumber });
  /** @type {WeakMap<Element, () => T[]>} */
  const readers = new WeakMap();
  /** @type {(row: Element | null) => T[]} */
  const itemsOf = (row) => (row && readers.get(row)?.()) ?? [];
  const read = () => [...list.children].flatMap(itemsOf);

  /** Names each control by its place, so that the API's objection finds it. */
  function renumber() {
    const indents = depths?.(read()) ?? [];
    let index = 0;
    for (const row of /** @type {HTMLElement[]} */ ([...list.children])) {
      styled(row, { counterSet: `step ${index + 1}`, paddingLeft: `${(indents[index] ?? 0) * 20}px` });
      row.dataset.title = `${capitalized(noun)} ${index + 1}`;
      for (const control of row.querySelectorAll("input, select, textarea"))
        control.setAttribute("name", `${path}[${index}].${control.getAttribute("name")?.replace(/^.*?\]\./, "")}`);
      index += itemsOf(row).length;
    }
  }

  /** @param {() => unknown} change */
  const edit = (change) => () => {
    change();
    list.dispatchEvent(new Event("change", { bubbles: true }));
  };

  /** @param {T[]} items */
  function newRow(items) {
    const { content, read } = draw(items);
    const row = h("li");
    // The neighbour is moved, so that the pressed button keeps the focus.
    const up = edit(() => row.previousSibling && row.after(row.previousSibling));
    const down = edit(() => row.nextSibling && row.before(row.nextSibling));
    const remove = edit(() => row.remove());
    const buttons = actions(
      iconButton("up", `Move this ${noun} up`, up),
      iconButton("down", `Move this ${noun} down`, down),
      iconButton("close", `Remove this ${noun}`, remove),
    );
    readers.set(row, read);
    return fill(row, h("div", "row-fields", content), buttons);
  }

  /** @param {T[]} items */
  function add(items) {
    const [added, last] = [items.map((item) => newRow([item])), list.lastElementChild];
    if (last && staysLast?.(itemsOf(last)[0])) last.before(...added);
    else list.append(...added);
    /** @type {HTMLElement} */ (added[0].querySelector("input, select")).focus();
  }

  list.append(...groups.map(newRow));
  renumber();
  const adders = Object.entries(blanks).map(([title, items]) =>
    button(
      title,
      edit(() => add(items)),
      "small",
    ),
  );
  return { content: [list, actions(adders)], read };
}
