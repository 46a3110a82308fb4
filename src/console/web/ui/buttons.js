// Buttons, and the messages that say what came of them.

import { h } from "../lib/dom.js";
import { reason } from "../lib/format.js";
import { icon } from "./icons.js";

const TOAST_MILLISECONDS = 6000;

export const toasts = h("div", { class: "toasts", role: "status" });

/** @type {(message: string, tone?: string) => void} */
export function toast(message, tone = "") {
  const element = h("p", `toast ${tone}`, message);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}

/** Runs `work` unless the control is still busy with it. Unlike `disabled`, this keeps the focus. @type {(control: HTMLElement, work: () => unknown) => Promise<void>} */
export async function busy(control, work) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  try {
    await work();
  } finally {
    control.ariaDisabled = null;
  }
}

/** @type {(content: Child, work: () => unknown, variant?: string) => HTMLButtonElement} */
export function button(content, work, variant = "") {
  const element = h("button", { type: "button", class: `button ${variant}` }, content);
  element.addEventListener("click", () => busy(element, work).catch((error) => toast(reason(error), "bad")));
  return element;
}

/** @type {(name: import("./icons.js").Icon, title: string, work: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, title, work) =>
  Object.assign(button(icon(name), work, "quiet square"), { title, ariaLabel: title });

/** @type {(content: Child, path: string, className?: string) => HTMLAnchorElement} */
export const link = (content, path, className) => h("a", { href: `#${path}`, class: className }, content);
