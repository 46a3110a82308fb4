// Counts timers and animation frames as work.

import {
  beginWork,
  cause,
  deferred,
  dropWork,
  endWork,
  enter,
  hook,
  nextTask,
  pending,
  report,
  scriptsRun,
  startTimer,
} from "./activity.js";
import { now } from "./perceive/natives.js";
import { forgetTimer, noteTimer } from "./prospects.js";

/** @import { Work } from "./activity.js" */

/** Up to this delay a timer is a yield or a frame; up to the next, a debounce; past it, a clock or a toast. */
const QUICK_MS = 50;
const DEBOUNCE_MS = 1000;
/** A timer up to this long may be what brings an answer, so a run that concludes anything from silence waits for it. */
const DEFERRAL_MS = 6000;
/** How long a script may animate after input, or after a load, before it counts as animating for ever. */
const SCRIPTED_MOTION_MS = { byInput: 600, byLoad: 50 };
/** A timer that is this late belongs to a page that is too busy to wait for. */
const LATENESS_MS = 5000;

const sourceOf = Function.prototype.toString;
/** @type {Map<number, Work>} */
const timerWork = new Map();
/** @type {Map<number, Work>} */
const frameWork = new Map();

/**
 * @param {Function} callback
 * @param {number} delay
 */
function beginTimerWork(callback, delay) {
  if (cause.inBackground || delay > DEBOUNCE_MS || (delay === DEBOUNCE_MS && !cause.byInput)) return null;
  const source = sourceOf.call(callback).slice(0, 200);
  if (delay > QUICK_MS)
    return beginWork("timer", `${Math.round(delay / 250)} ${source}`, cause.byInput ? 2 : 1, delay + LATENESS_MS);
  const isFresh = now() - cause.progressAt < SCRIPTED_MOTION_MS[cause.byInput ? "byInput" : "byLoad"];
  // Promise libraries chain many yields through one function.
  const [kind, maxRounds] = delay <= 4 ? /** @type {const} */ (["yield", 20]) : /** @type {const} */ (["frame", 3]);
  return beginWork(kind, `${cause.progressAt} ${source}`, isFresh ? Infinity : maxRounds, LATENESS_MS);
}

/**
 * @param {string} name The scheduling function.
 * @param {Map<number, Work>} works
 * @param {(values: any[]) => number} delayOf
 */
function hookScheduler(name, works, delayOf) {
  const repeats = name === "setInterval";
  hook(window, name, (original, _, values) => {
    const [callback, ...rest] = values;
    if (typeof callback !== "function") return Reflect.apply(original, window, values);
    const delay = delayOf(values);
    // A poll sets its next timer from the background, and so is never the action's.
    const isDeferred = !repeats && delay > DEBOUNCE_MS && !cause.inBackground && cause.byInput;
    const track = () => {
      const work = repeats && delay > QUICK_MS ? null : beginTimerWork(callback, delay);
      if (work) works.set(id, work);
    };
    /** @this {unknown} @param {unknown[]} passed */
    function run(...passed) {
      const work = works.get(id) ?? null;
      works.delete(id);
      if (endWork(work) && delay > QUICK_MS) cause.progressAt = now();
      cause.isDeferred = isDeferred;
      if (works === timerWork && deferred.delete(id)) startTimer(() => report("changed"));
      if (repeats) track();
      else forgetTimer(key);
      return Reflect.apply(callback, this, passed);
    }
    const id = Reflect.apply(original, window, [run, ...rest]);
    // Frames and timers are numbered apart.
    const key = works === timerWork ? id : -id;
    track();
    noteTimer(key, delay, repeats);
    if (isDeferred && delay <= DEFERRAL_MS) deferred.add(id);
    return id;
  });
}

/**
 * @param {string} name The cancelling function.
 * @param {Map<number, Work>} works
 */
function hookCanceller(name, works) {
  hook(window, name, (original, _, values) => {
    const work = works.get(values[0]);
    works.delete(values[0]);
    if (works === timerWork) deferred.delete(values[0]);
    forgetTimer(works === timerWork ? values[0] : -values[0]);
    if (work) dropWork(work);
    return Reflect.apply(original, window, values);
  });
}

hookScheduler("setTimeout", timerWork, (values) => Number(values[1]) || 0);
hookScheduler("setInterval", timerWork, (values) => Number(values[1]) || 0);
hookScheduler("requestAnimationFrame", frameWork, () => 16);
const countedFrame = window.requestAnimationFrame.bind(window);
hookCanceller("clearTimeout", timerWork);
hookCanceller("clearInterval", timerWork);
hookCanceller("cancelAnimationFrame", frameWork);

// An observer's first report comes with the next frame, and a list may draw its rows only then.
for (const observer of [ResizeObserver, IntersectionObserver]) {
  hook(observer.prototype, "observe", (original, self, values) => {
    if (frameWork.size === 0) countedFrame(() => {});
    return Reflect.apply(original, self, values);
  });
}

// Frameworks render in slices that they chain through message ports.
hook(MessagePort.prototype, "postMessage", (original, self, values) => {
  const result = Reflect.apply(original, self, values);
  const work = beginWork("yield", `${cause.progressAt} port`, 200, LATENESS_MS);
  if (work) nextTask().then(() => endWork(work));
  else enter(true);
  return result;
});

/** Lets the page finish its first reaction to input: a mask places its caret, a framework puts a rejected value back. */
export async function firstReaction() {
  const until = now() + QUICK_MS;
  await nextTask();
  while (now() < until && [...pending].some((work) => work.kind === "yield" || work.kind === "frame")) {
    await new Promise((resolve) => startTimer(resolve, 1));
  }
}

/** Counts the next two frames as work: scroll listeners and observers run in the first, and render by the second. */
export function awaitFrames() {
  if (scriptsRun) countedFrame(() => countedFrame(() => {}));
}
