// Shows the page that the URL's fragment names.

import { fill, keepingFocus } from "./dom.js";

/** @typedef {[pattern: RegExp, page: (visit: Visit) => Promise<Child>]} Route The groups `id` and `tab` go to the page. */

/** @type {(isNew: boolean) => Promise<void>} */
let render;

/** An element with this attribute holds work that leaving the page would lose. */
export const UNSAVED = "data-unsaved";

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** Loads the current page again, in place. */
export const refresh = () => render(false);

/** @type {(main: HTMLElement, routes: Route[], failure: (error: unknown) => Child, askToLeave: (leave: () => void) => void) => void} */
export function route(main, routes, failure, askToLeave) {
  let visit = new AbortController();
  render = async (isNew) => {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    if (isNew) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    main.ariaBusy = "true";
    const content = await load(routes, signal).catch(failure);
    if (signal.aborted) return;
    keepingFocus(main, () => fill(main, content));
    main.ariaBusy = "false";
    const heading = main.querySelector("h1");
    document.title = `${heading?.textContent} · Legwork`;
    if (!isNew) return;
    scrollTo(0, 0);
    if (!main.contains(document.activeElement)) heading?.focus({ preventScroll: true });
  };
  const unsaved = () => main.querySelector(`[${UNSAVED}]`);
  addEventListener("hashchange", ({ oldURL, newURL }) => {
    if (!unsaved()) return render(true);
    history.replaceState(null, "", oldURL);
    askToLeave(() => {
      unsaved()?.removeAttribute(UNSAVED);
      location.assign(newURL);
    });
  });
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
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
