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
 * Draws what `load` gives, and asks again for as long as the page is open and `goesOn` holds.
 * @template T
 * @param {AbortSignal} signal
 * @param {() => Promise<T>} load
 * @param {(data: T) => Child} draw
 * @param {(data: T) => boolean} [goesOn]
 */
export async function live(signal, load, draw, goesOn = () => true) {
  const { element, show } = region(draw);
  let data = await load();
  show(data);
  (async () => {
    for (await pause(); goesOn(data) && !signal.aborted; await pause()) {
      // While the server is away, the last answer stays.
      if (!document.hidden) data = await load().catch(() => data);
      show(data);
    }
  })();
  return element;
}
