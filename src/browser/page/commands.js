// What the host may ask of a document. Each command answers with JSON in the shape of `Answer` in `session.rs`.

import { beginAction, enter, nextTask, watch } from "./activity.js";
import { blank, capture, cover, endCapture, look, shown } from "./capture.js";
import { beginChoice, choicesStillShow, confirmChoice, confirmNativeChoice, nextChoiceMove } from "./choices.js";
import { databaseItems } from "./databases.js";
import {
  confirmChecked,
  fieldValue,
  fieldValueWhenLeft,
  fileInputOf,
  focusField,
  focusForKeys,
  setField,
  takesDrop,
  toggleFor,
  watchDrag,
} from "./fields.js";
import {
  aim,
  arm,
  dropPoint,
  focusedElement,
  intent,
  isHovered,
  isIntentStale,
  notePerceived,
  takeVerdict,
} from "./guard.js";
import { elementOf } from "./perceive/ids.js";
import { toJson } from "./perceive/natives.js";
import { perceive } from "./perceive/perceive.js";
import { read } from "./perceive/read.js";
import { pulse } from "./pulse.js";
import { Halt, liveElement, pointThrough } from "./reach.js";
import { releaseMessage } from "./requests.js";
import { scrollArea } from "./scrolling.js";
import { firstReaction } from "./timers.js";

/** @import { Point } from "./reach.js" */

/**
 * A command that begins an action on the element whose id is its first argument.
 * @param {(element: Element, ...rest: any[]) => unknown} command
 */
function onElement(command) {
  return (/** @type {number} */ id, /** @type {unknown[]} */ ...rest) => {
    const element = liveElement(id);
    intent.id ||= id;
    if (isIntentStale()) throw new Halt({ gone: null });
    beginAction();
    // A native list or picker that an earlier click opened would take the input.
    const picker = focusedElement();
    if (picker instanceof HTMLElement && command !== focusForKeys && hasOpenPicker(picker)) picker.blur();
    return command(element, ...rest);
  };
}

/** @param {Element} element */
function hasOpenPicker(element) {
  return CSS.supports("selector(:open)") && element.matches("select:open, input:open");
}

/** Runs the main paths once on a blank page, so that a run finds this process's code compiled and its fonts loaded. */
async function warmUp() {
  document.body.innerHTML = `<h1>A</h1><form><label>B <input value="c"></label><button>D</button></form>
    <ul style="font-family: Helvetica, Arial, sans-serif"><li><a href="#">E</a><li><input type="checkbox"><b>F</b></ul>`;
  perceive({ selectors: ["input"] });
  const field = /** @type {HTMLInputElement} */ (document.querySelector("input"));
  await focusField(field, 1);
  document.execCommand("insertText", false, "g");
  aim(field, "single");
  takeVerdict();
  pulse();
  document.body.replaceChildren();
}

/** @param {"localStorage" | "sessionStorage"} name */
function storedIn(name) {
  // A sandboxed frame or an error page has no storage.
  try {
    return Object.fromEntries(Object.entries(window[name]));
  } catch {
    return {};
  }
}

/** @type {Record<string, (...values: any[]) => unknown>} */
export const commands = {
  async perceive(/** @type {string[]} */ selectors) {
    // What the last input queued, such as a render or a hash change, runs first.
    await nextTask();
    const page = perceive({ selectors });
    const state = pulse();
    watch.forChange = true;
    notePerceived();
    return { page, pulse: state };
  },
  async pulse() {
    await nextTask();
    return pulse();
  },
  async read(/** @type {number} */ id) {
    const reading = await read(id);
    if (!reading) throw new Halt({ gone: null });
    return reading;
  },
  warmUp,
  storage: async () => ({
    local: storedIn("localStorage"),
    session: storedIn("sessionStorage"),
    databases: await databaseItems(),
  }),

  aim: onElement(aim),
  throughFrame: onElement((frame, /** @type {Point} */ inner, /** @type {boolean} */ shield) => {
    const point = pointThrough(frame, inner);
    if (shield) arm({ input: "shield", accepts: () => false });
    return point;
  }),
  verdict: takeVerdict,
  isHovered: (/** @type {number} */ id) => isHovered(liveElement(id)),
  dropPoint: (/** @type {number} */ id, /** @type {boolean} */ inView) => dropPoint(liveElement(id), inView),
  scroll: (/** @type {number | null} */ id, /** @type {string} */ direction) =>
    scrollArea(id === null ? null : liveElement(id), direction),

  focusField: onElement(focusField),
  focusForKeys: onElement(focusForKeys),
  setField,
  firstReaction,
  fieldValue,
  fieldValueWhenLeft,
  async leave(/** @type {number} */ id) {
    /** @type {HTMLElement} */ (liveElement(id)).blur();
    await firstReaction();
  },
  releaseMessage,
  toggleFor: onElement(toggleFor),
  confirmChecked,
  fileInputOf: onElement(fileInputOf),
  watchDrag,
  takesDrop,

  beginChoice: onElement(beginChoice),
  confirmNativeChoice,
  nextChoiceMove,
  confirmChoice,
  choicesStillShow,

  look,
  shown,
  blank,
  cover: (/** @type {number} */ id) => cover(elementOf(id)),
  holdResizes() {
    capture.holdsResizes = true;
  },
  endCapture,
};

/**
 * @param {string} name
 * @param {any[]} values
 */
async function answer(name, values) {
  // The one command that answers with an object, for the protocol to hold.
  if (name === "element") return elementOf(values[0]);
  enter(false);
  try {
    return toJson({ ready: (await commands[name](...values)) ?? null });
  } catch (error) {
    return toJson(
      error instanceof Halt ? error.answer : { invalid: error instanceof Error ? error.message : String(error) },
    );
  }
}

Object.defineProperty(window, "__legwork", { value: answer });
