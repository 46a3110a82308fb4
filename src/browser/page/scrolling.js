// Finds what scrolls, and scrolls it.

import { noteInput } from "./activity.js";
import { deepQuery, elementAt, Halt, lineage, scrollerOf, scrollsItself } from "./reach.js";
import { awaitFrames } from "./timers.js";

/** What the wheel would scroll: an overlay in the middle of the view, else the page, else its largest scrolling part. */
function mainScroller() {
  const page = scrollerOf(document.documentElement);
  const middle = lineage(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }) ?? page);
  const overlay = middle.find((link) => getComputedStyle(link).position === "fixed");
  if (!overlay && page.scrollHeight > innerHeight + 1) return page;
  return middle.find(scrollsItself) ?? largestScrollerIn(overlay ?? page) ?? page;
}

/** @param {Element} element */
function largestScrollerIn(element) {
  const size = (/** @type {Element} */ area) => area.clientWidth * area.clientHeight;
  const areas = [element, ...deepQuery(element, "*")].filter(scrollsItself);
  return areas.sort((one, other) => size(other) - size(one))[0];
}

/**
 * Scrolls the element's own area, one within it, or the one around it.
 * @param {Element | null} element
 * @param {string} direction
 */
export function scrollArea(element, direction) {
  const isPage = !element || element === document.body || element === document.documentElement;
  const area = isPage ? mainScroller() : (largestScrollerIn(element) ?? scrollerOf(element));
  // A step leaves some of the old view in sight, so that no row of a virtual list is skipped.
  const step = Math.min(area.clientHeight, innerHeight) * 0.85;
  const top = new Map([
    ["up", -step],
    ["down", step],
    ["top", -area.scrollHeight],
    ["bottom", area.scrollHeight],
  ]).get(direction);
  if (top === undefined) throw new Halt({ invalid: "scroll takes up, down, top or bottom" });
  noteInput();
  area.scrollBy({ top, behavior: "instant" });
  awaitFrames();
}
