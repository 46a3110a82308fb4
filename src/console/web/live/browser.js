// The worker's browser, for a person to use as their own.

import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { region } from "../lib/live.js";
import { button, iconButton } from "../ui/buttons.js";
import { input } from "../ui/forms.js";
import { actions, notice } from "../ui/parts.js";
import { forwardInput, inputQueue } from "./input.js";
import { prompt } from "./prompts.js";
import { picture, watch } from "./stream.js";

const WARNING_SECONDS = 120;

/**
 * @typedef {object} Options
 * @property {() => Promise<boolean>} goesOn Asked as each connection ends.
 * @property {string} afterClosing What the warning says will become of the run.
 * @property {(state: LiveState) => void} [onState]
 * @property {{ buttons: Child, take: () => string | undefined }} [tools] What a click may do in place of clicking.
 */

/**
 * @param {string} runId
 * @param {AbortSignal} signal
 * @param {Options} options
 */
export function liveBrowser(runId, signal, { goesOn, afterClosing, onState, tools }) {
  const { send, flushed } = inputQueue(runId);
  const { canvas, draw } = picture();
  let isOpen = false;

  const address = input("address", { type: "url", required: true, "aria-label": "Address" });
  const keys = forwardInput(
    canvas,
    (each) => isOpen && send(each),
    () => tools?.take(),
    () => address.focus(),
  );
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    send({ type: "navigate", text: address.value });
    keys.focus({ preventScroll: true });
  }
  const back = iconButton("back", "Go back", () => send({ type: "back" }));
  const tabs = region((/** @type {Pick<LiveState, "tabs" | "current_tab">} */ shown) => tabButtons(shown, send));
  const asked = region((/** @type {Parameters<typeof prompt>[0]} */ shown) => prompt(shown, send));
  const warning = region((/** @type {Trouble} */ shown) => trouble(shown, afterClosing, () => send({ type: "stay" })));

  /** @param {LiveState} state */
  function show(state) {
    const { dialog, list, file_chooser, current_tab, objection, can_stay } = state;
    const wasAsked = asked.element.hasChildNodes();
    isOpen = true;
    if (document.activeElement !== address) address.value = state.tabs[current_tab] ?? "";
    canvas.ariaBusy = String(state.is_loading);
    tabs.show({ tabs: state.tabs, current_tab });
    asked.show({ dialog, list, file_chooser });
    if (wasAsked !== asked.element.hasChildNodes())
      /** @type {HTMLElement} */ (asked.element.querySelector("input, select, button") ?? keys).focus();
    const minutes = state.seconds_left < WARNING_SECONDS ? Math.ceil(state.seconds_left / 60) : undefined;
    warning.show({ minutes, can_stay, objection });
    onState?.(state);
  }
  watch(runId, signal, { picture: draw, state: show }, goesOn);

  const element = h(
    "div",
    "card",
    h("form", { class: "address", onsubmit }, back, address, tools?.buttons),
    tabs.element,
    h("div", "screen", canvas, keys, asked.element),
  );
  return { element, warning: warning.element, send, flushed };
}

/** @type {(state: Pick<LiveState, "tabs" | "current_tab">, send: import("./prompts.js").Send) => Child} */
function tabButtons({ tabs, current_tab }, send) {
  const buttons = tabs.map((url, index) => {
    const tab = button(`Tab ${index + 1}`, () => send({ type: "switch_tab", index }), "small");
    return Object.assign(tab, { title: url, ariaPressed: String(index === current_tab) });
  });
  return tabs.length > 1 && actions(buttons);
}

/** @typedef {{ minutes?: number, can_stay?: boolean, objection: string | null }} Trouble */

/** @type {(trouble: Trouble, afterClosing: string, stay: () => void) => Child} */
function trouble({ minutes, can_stay, objection }, afterClosing, stay) {
  const closing =
    minutes !== undefined &&
    notice(
      "warn",
      `The browser closes within ${count(minutes, "minute")}`,
      h("p", {}, afterClosing),
      can_stay && actions(button("Keep it open", stay)),
    );
  return h("div", { role: "alert" }, closing, objection && h("p", "objection", objection));
}
