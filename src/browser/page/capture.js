// Readies the document for a screenshot without changing its DOM, which the page could notice.

import { listen, watch } from "./activity.js";
import { shadowRootOf } from "./perceive/hooks.js";
import { startFrame } from "./perceive/natives.js";
import { deepQuery, renderedText } from "./reach.js";

const BLANK_HIGHLIGHT = "legwork-blank";

/** What `shown` last listed, and how to undo what was done for the capture. */
export const capture = {
  /** @type {Text[]} */ texts: [],
  /** @type {Element[]} */ fields: [],
  /** @type {(() => void)[]} */ undo: [],
  holdsResizes: false,
  repaints: 0,
  /** What has been blanked, with the text that it had then. @type {Map<Node, string | null>} */
  blanked: new Map(),
  /** The document's revision when it was listed. @type {number | null} */
  revision: null,
};

// Changes to how the page looks that are not changes to its DOM.
for (const type of ["load", "scroll", "input", "focusin", "animationend", "transitionend"]) {
  listen.call(document, type, () => capture.repaints++, true);
}
// A capture beyond the viewport resizes it for a moment, which would close menus.
listen.call(window, "resize", (event) => capture.holdsResizes && event.stopImmediatePropagation(), true);

export function look() {
  const paintsItself = document.querySelector("canvas, video") !== null || document.fonts.status === "loading";
  if (paintsItself || document.getAnimations().some((animation) => animation.playState === "running"))
    capture.repaints++;
  const page = document.scrollingElement ?? document.documentElement;
  return {
    stamp: watch.revision + capture.repaints,
    width: Math.max(page?.scrollWidth ?? 0, innerWidth),
    height: Math.max(page?.scrollHeight ?? 0, innerHeight),
  };
}

/** The text and field values in the document, but for those that have been looked at for this capture. */
export function shown() {
  if (capture.revision === watch.revision) return { text: "", values: [] };
  capture.revision = watch.revision;
  const isBlanked = (/** @type {Node} */ node) => capture.blanked.get(node) === node.nodeValue;
  const elements = deepQuery(document, ":not(script, style)");
  const roots = [document, ...elements.flatMap((element) => shadowRootOf(element) ?? [])];
  capture.texts = roots.flatMap((root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    return texts.filter((text) => !isBlanked(text) && !text.parentElement?.matches("script, style"));
  });
  capture.fields = elements.filter((element) => !isBlanked(element) && element.matches("input, textarea, select, img"));
  const values = capture.fields.map((field) => {
    if (field instanceof HTMLSelectElement) return renderedText(field);
    if (field instanceof HTMLImageElement) return field.alt;
    const { value, placeholder } = /** @type {HTMLInputElement} */ (field);
    return value || placeholder;
  });
  return { text: capture.texts.map((text) => text.data).join(""), values };
}

/**
 * @param {[number, number][]} spans Offsets into the text that `shown` gave, in order.
 * @param {number[]} fields Positions among its values.
 */
export function blank(spans, fields) {
  const highlight = new Highlight();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`::highlight(${BLANK_HIGHLIGHT}) { color: #000; background-color: #000; text-shadow: none }`);
  /** @type {Set<Document | ShadowRoot>} */
  const roots = new Set();
  let offset = 0;
  for (const text of capture.texts) {
    for (const [start, end] of spans.filter(([start, end]) => start < offset + text.length && end > offset)) {
      const [startOffset, endOffset] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
      highlight.add(new StaticRange({ startContainer: text, startOffset, endContainer: text, endOffset }));
      capture.blanked.set(text, text.data);
      if (text.isConnected) roots.add(/** @type {Document | ShadowRoot} */ (text.getRootNode()));
    }
    offset += text.length;
  }
  CSS.highlights.set(BLANK_HIGHLIGHT, highlight);
  capture.undo.push(() => CSS.highlights.delete(BLANK_HIGHLIGHT));
  for (const root of roots) {
    root.adoptedStyleSheets.push(sheet);
    capture.undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
  }
  for (const index of fields) {
    capture.blanked.set(capture.fields[index], null);
    cover(capture.fields[index]);
  }
}

/** @param {Element | null} element */
export function cover(element) {
  const animation = element?.animate({ filter: "contrast(0)" }, { fill: "forwards" });
  capture.undo.push(() => animation?.cancel());
}

export function endCapture() {
  for (const undo of capture.undo.splice(0)) undo();
  Object.assign(capture, { texts: [], fields: [], blanked: new Map(), revision: null });
  // The viewport's return raises its event in the next frame.
  const release = () => {
    capture.holdsResizes = false;
  };
  if (capture.holdsResizes) startFrame(() => startFrame(release));
}
