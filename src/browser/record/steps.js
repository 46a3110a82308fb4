// Tells the host of each thing that a person does, with the document as it was before the page reacted.
// A step is reported as it begins and may be amended: a click becomes a double click, a drag or typing.

import { beginAction, hook, listen, report } from "../page/activity.js";
import { perceive } from "../page/perceive/perceive.js";
import { pulse } from "../page/pulse.js";

/** @typedef {{page: any, pulse: unknown}} Frozen */
/** @typedef {{serial: number, action: string, id: number | undefined, frozen: Frozen}} Step */

/** @type {Step[]} The last few, newest last. */
export let recent = [];
let stepCount = 0;

/** @returns {Frozen} */
export function freeze() {
  return { page: perceive({}), pulse: pulse() };
}

/**
 * @param {Frozen} frozen
 * @param {number | undefined} id
 */
export function isListed({ page }, id) {
  return page.nodes.some((/** @type {number[]} */ node) => node[0] === id);
}

/**
 * The host learns a step's elements as it learns a selector's matches.
 * @param {Frozen} frozen
 * @param {number | undefined} target
 * @param {number} [drop]
 */
export function aimedAt(frozen, target, drop) {
  const matches = [target, drop].map((id, place) => [place ? "drop" : "target", id === undefined ? [] : [id]]);
  return { ...frozen, page: { ...frozen.page, matches } };
}

/**
 * @param {string} action
 * @param {number | undefined} id
 * @param {Frozen} frozen
 * @param {object} [details]
 */
export function beginStep(action, id, frozen, details) {
  const step = { serial: ++stepCount, action, id, frozen };
  recent = [...recent.slice(-2), step];
  beginAction();
  report({ did: { serial: step.serial, action, frame: aimedAt(frozen, id), ...details } });
}

/**
 * @param {Step} step
 * @param {string} action
 * @param {object} [details]
 */
export function amendStep(step, action, details) {
  step.action = action;
  report({ did: { serial: step.serial, action, ...details } });
}

export function retractStep() {
  const step = recent.pop();
  if (step) report({ did: { serial: step.serial, action: null } });
}

export function lastStep() {
  return recent[recent.length - 1];
}

/**
 * @param {string} type
 * @param {(event: any) => void} handle
 */
export function onRealInput(type, handle) {
  listen.call(window, type, (/** @type {Event} */ event) => event.isTrusted && handle(event), true);
}

// The browser reports the page's own trip through history just as it does the Back button.
for (const name of ["back", "forward", "go"]) {
  hook(History.prototype, name, (original, self, values) => {
    report("travels");
    return Reflect.apply(original, self, values);
  });
}

/**
 * What pressing a control does.
 * @param {any} element
 */
export function actionOfPressing(element) {
  const kind = element?.localName === "input" ? element.type : element?.getAttribute?.("role");
  if (kind === "radio") return "check";
  if (kind !== "checkbox" && kind !== "switch") return "click";
  return element.checked || element.getAttribute("aria-checked") === "true" ? "uncheck" : "check";
}
