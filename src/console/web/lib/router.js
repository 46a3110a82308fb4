// Shows the page that the URL's fragment names.

import { fill, keepingFocus } from "./dom.js";

/** @typedef {[pattern: RegExp, page: (visit: Visit) => Promise<Child>]} Route The groups `id` and `tab` go to the page. */

/** @type {(isNew: boolean) => Promise<void>} */
let render;

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** Loads the current page again, in place. */
export const refresh = () => render(false);

/** @type {(main: HTMLElement, routes: Route[], failure: (error: unknown) => Child) => void} */
export function route(main, routes, failure) {
  let visit = new AbortController();
  render = async (isNew) => {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    main.ariaBusy = "true";
    const content = await load(routes, signal).catch(failure);
    if (signal.aborted) return;
    keepingFocus(main, () => fill(main, content));
    main.ariaBusy = "false";
    const heading = main.querySelector("h1");
    document.title = `${heading?.textContent} · Legwork`;
    if (!isNew) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    scrollTo(0, 0);
    if (!main.contains(document.activeElement)) heading?.focus({ preventScroll: true });
  };
  addEventListener("hashchange", () => render(true));
  render(true);
}

/** @type {(routes: Route[], signal: AbortSignal) => Promise<Child>} */
async function load(routes, signal) {
  const [path, query] = location.hash.slice(1).split("?");
  for (const [pattern, page] of routes) {
    const match = pattern.exec(path);
    if (match)
      return page({
        id: match.groups?.id ?? "",
        tab: match.groups?.tab ?? "",
        query: new URLSearchParams(query),
        signal,
      });
  }
  throw new Error("there is no such page");
}
