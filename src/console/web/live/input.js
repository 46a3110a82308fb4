// Passes a teacher's mouse and keys on to the worker's browser.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { reason } from "../lib/format.js";
import { toast } from "../ui/buttons.js";
import { HEIGHT, WIDTH } from "./stream.js";

/** @typedef {{ type: string } & Record<string, unknown>} Input */

const MOST_AT_ONCE = 500;
const [ALT, CONTROL, SHIFT] = [1, 2, 8];
/** By a mouse event's `button`. */
const BUTTONS = [1, 0, 2];
const IS_A_MAC = navigator.userAgent.includes("Mac");

/** Sends one request at a time, so that nothing overtakes. @type {(runId: string) => { send: (input: Input) => void, flushed: () => Promise<void> }} */
export function inputQueue(runId) {
  /** @type {Input[]} */
  const waiting = [];
  let sending = Promise.resolve();
  async function flush() {
    const inputs = waiting.splice(0, MOST_AT_ONCE);
    if (inputs.length) await post(`/v1/runs/${runId}/live`, { inputs }).catch((error) => toast(reason(error), "bad"));
  }
  /** @param {Input} input */
  function send(input) {
    if (input.type === "mouse_move" && waiting.at(-1)?.type === "mouse_move") waiting.pop();
    waiting.push(input);
    sending = sending.then(flush);
  }
  return { send, flushed: () => sending };
}

/** The worker is no Mac, so Command stands for Control. @param {MouseEvent | KeyboardEvent} event */
function modifiersOf(event) {
  // These only choose a character.
  const makesText = "key" in event && event.key.length === 1 && (IS_A_MAC || event.getModifierState("AltGraph"));
  if (makesText && (event.altKey || event.getModifierState("AltGraph"))) return 0;
  return (event.altKey ? ALT : 0) + (event.ctrlKey || event.metaKey ? CONTROL : 0) + (event.shiftKey ? SHIFT : 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(input: Input) => void} send
 * @param {() => string | undefined} takeTool What the next click does in place of clicking, if anything.
 * @param {() => void} leave Moves the focus out of the page.
 * @returns {HTMLElement} The box that holds the focus while keys go to the page.
 */
export function forwardInput(canvas, send, takeTool, leave) {
  const keys = h("textarea", { "aria-label": "Keys for the page. Shift and Escape leaves it.", spellcheck: "false" });
  /** @param {MouseEvent} event */
  function at(event) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [((event.clientX - left) * WIDTH) / width, ((event.clientY - top) * HEIGHT) / height];
    return { x, y, modifiers: modifiersOf(event) };
  }
  let held = 0;
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    keys.focus({ preventScroll: true });
    const tool = takeTool();
    if (tool) return send({ type: tool, ...at(event) });
    held = BUTTONS[event.button] ?? 0;
    if (held) send({ type: "mouse_down", ...at(event), button: held, clicks: Math.min(event.detail, 3) });
  });
  canvas.addEventListener("mouseup", (event) => {
    if (held) send({ type: "mouse_up", ...at(event), button: held, clicks: Math.min(event.detail, 3) });
    held = 0;
  });
  canvas.addEventListener("mousemove", (event) => send({ type: "mouse_move", ...at(event), button: held }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    send({ type: "wheel", ...at(event), delta_x: event.deltaX, delta_y: event.deltaY });
  });

  /** @type {(type: string) => (event: KeyboardEvent) => void} */
  const onKey = (type) => (event) => {
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey } = event;
    const pastes = ((ctrlKey || metaKey) && key.toLowerCase() === "v") || (shiftKey && key === "Insert");
    // Pasted and composed text arrives in the box, and is sent from there.
    if (pastes || event.isComposing || ["Dead", "Process", "Unidentified"].includes(key)) return;
    event.preventDefault();
    if (shiftKey && key === "Escape") return leave();
    send({ type, key, code, key_code: keyCode, modifiers: modifiersOf(event) });
  };
  keys.addEventListener("keydown", onKey("key_down"));
  keys.addEventListener("keyup", onKey("key_up"));
  function sendText() {
    if (keys.value) send({ type: "insert_text", text: keys.value });
    keys.value = "";
  }
  keys.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || sendText());
  keys.addEventListener("compositionend", sendText);
  return keys;
}
