// Keeps a part of a page up to date.

import { fill, h, keepingFocus } from "./dom.js";

const POLL_MILLISECONDS = 2000;

export const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));

/**
 * An element that is drawn again only when its data differs, so that focus and selection last.
 * @template T
 * @param {(data: T) => Child} draw
 */
export function region(draw) {
  const element = h("div", "stack");
  let shown = "";
  /** @param {T} data */
  function show(data) {
    const next = JSON.stringify(data);
    if (next !== shown) keepingFocus(element, () => fill(element, draw(data)));
    shown = next;
  }
  return { element, show };
}

/**
 * Draws what `load` gives, and asks again for as long as the page is open.
 * @template T
 * @param {AbortSignal} signal
 * @param {() => Promise<T>} load
 * @param {(data: T, reload: () => Promise<void>) => Child} draw
 */
export async function live(signal, load, draw) {
  const { element, show } = region((/** @type {T} */ data) => draw(data, reload));
  let asked = 0;
  async function reload() {
    const turn = ++asked;
    const data = await load();
    if (turn === asked) show(data);
  }
  await reload();
  (async () => {
    // While the server is away, the last answer stays.
    for (await pause(); !signal.aborted; await pause()) if (!document.hidden) await reload().catch(() => {});
  })();
  return element;
}
