// The pieces that pages are made of.

import { h } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { link } from "./buttons.js";
import { icon } from "./icons.js";

/** @type {Record<string, string>} */
const TONES = {
  succeeded: "good",
  healed: "good",
  active: "good",
  in_step: "good",
  read_only: "good",
  running: "info",
  published: "info",
  waiting: "warn",
  needs_review: "warn",
  pending_approval: "warn",
  paused: "warn",
  behind: "warn",
  unknown: "warn",
  may_write: "warn",
  may_have_written: "warn",
  may_have_gone_through: "warn",
  partly_failed: "warn",
  works: "good",
  failed: "bad",
  rejected: "bad",
  refused: "bad",
  no_workers: "bad",
};

/** @type {(status: string) => HTMLElement} */
export const badge = (status) => h("span", `badge ${TONES[status] ?? ""}`, label(status));

/** @type {(texts: string[]) => Child} */
export const chips = (texts) =>
  texts.length > 0 &&
  h(
    "span",
    "chips",
    texts.map((text) => h("span", "chip", text)),
  );

/** @type {(...children: Child[]) => HTMLElement} */
export const actions = (...children) => h("div", "actions", children);

/** @type {(...children: Child[]) => HTMLElement} */
export const muted = (...children) => h("p", "muted", children);

/**
 * @param {string} title
 * @param {{ back?: [string, string], badges?: Child, about?: Child, buttons?: Child }} [parts] `back` is a name and a path.
 */
export function pageHead(title, { back, badges, about, buttons } = {}) {
  const heading = h("div", "title", h("h1", { tabindex: -1 }, title), badges);
  const words = h(
    "div",
    "words",
    back && link([icon("back"), back[0]], back[1], "back"),
    heading,
    about && h("div", "about", about),
  );
  return h("header", "page-head", words, actions(buttons));
}

/** @type {(title: string, content: Child, parts?: { about?: Child, buttons?: Child }) => HTMLElement} */
export const card = (title, content, { about, buttons } = {}) =>
  h(
    "section",
    "card",
    h("header", {}, h("div", {}, h("h2", {}, title), about && muted(about)), actions(buttons)),
    content,
  );

/** @type {(tone: string, title: string, ...content: Child[]) => HTMLElement} */
export const notice = (tone, title, ...content) => h("section", `notice ${tone}`, h("h2", {}, title), content);

/** @type {(title: string, advice: Child, ...buttons: Child[]) => HTMLElement} */
export const empty = (title, advice, ...buttons) =>
  h("div", "empty", icon("inbox"), h("strong", {}, title), muted(advice), actions(buttons));

/** Leaves out a fact that has no value. @type {(pairs: [string, Child][]) => HTMLElement} */
export const facts = (pairs) =>
  h(
    "dl",
    "facts",
    pairs.map(([name, value]) => (value || value === 0) && [h("dt", {}, name), h("dd", {}, value)]),
  );

/** @type {(pairs: [string, Child][]) => HTMLElement} */
export const figures = (pairs) =>
  h(
    "dl",
    "figures",
    pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** @type {(name: string, choices: [key: string, title: string][], current: string, pathOf: (key: string) => string) => HTMLElement} */
export const tabs = (name, choices, current, pathOf) =>
  h(
    "nav",
    { class: "tabs", "aria-label": name },
    choices.map(([key, title]) =>
      h("a", { href: `#${pathOf(key)}`, "aria-current": key === current && "page" }, title),
    ),
  );

/** A box that may scroll, which the keyboard must be able to reach. @type {(name: string, className: string, ...content: Child[]) => HTMLElement} */
export const scroller = (name, className, ...content) =>
  h("div", { class: className, tabindex: 0, role: "group", "aria-label": name }, content);
