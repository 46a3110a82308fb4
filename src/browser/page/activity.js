// Whether this document is still reacting to the last action.
//
// Work is a timer, a frame, a request or a load. It counts unless background work started it, or it repeats itself:
// that tells a debounce from a poll, and a slow answer from a stream.

import { onShadowAttached } from "./perceive/hooks.js";
import { now, toJson } from "./perceive/natives.js";

/**
 * A `yield` goes on with a computation at once; a `frame` comes within a few hundredths of a second.
 * @typedef {{kind: "load" | "request" | "timer" | "frame" | "yield", key: string, round: number, until: number}} Work
 */

/** How long a document that is being parsed counts as busy; then, how long its images and frames do. */
const PARSE_PATIENCE_MS = 10000;
const LOAD_PATIENCE_MS = 1500;
/** Changes that background work makes wake the host at most this often. */
const BACKGROUND_REPORT_MS = 50;

export const host = /** @type {any} */ (window);
const sendToHost = host.__legworkReport;
delete host.__legworkReport;
export const startTimer = window.setTimeout.bind(window);
export const stopTimer = window.clearTimeout.bind(window);
export const listen = EventTarget.prototype.addEventListener;
const postToPort = MessagePort.prototype.postMessage;

/** @type {Set<Work>} */
export const pending = new Set();
/** How many times in a row each kind of work has ended since the last input. @type {Map<string, number>} */
const rounds = new Map();
/** The long timers that the last action set, and that have not fired. @type {Set<number>} */
export const deferred = new Set();
/** `isDeferred`: the running background task comes from such a timer. */
export const cause = { byInput: false, inBackground: false, isDeferred: false, turn: 0, inputAt: 0, progressAt: 0 };
export const watch = {
  revision: 0,
  /** Goes up with the changes that can give an element another name. */
  textRevision: 0,
  /** When a text last changed, a request was answered, or an animation was skipped. */
  stirredAt: 0,
  lullTimer: 0,
  /** A person sees this page, so its animations take their time. */
  isSeen: false,
  forChange: false,
  forIdle: false,
  /** Where the last action may have started animations. @type {Set<Document | ShadowRoot>} */
  roots: new Set([document]),
};

/** False in a frame whose sandbox forbids scripts, where no listener or timer ever fires. */
export const scriptsRun = (() => {
  const probe = new EventTarget();
  let heard = false;
  listen.call(probe, "probe", () => {
    heard = true;
  });
  probe.dispatchEvent(new Event("probe"));
  return heard;
})();

/** Resolves once the tasks that are already queued have run. */
export const nextTask = (() => {
  const { port1, port2 } = new MessageChannel();
  /** @type {(() => void)[]} */
  const waiting = [];
  port1.onmessage = () => waiting.shift()?.();
  return () =>
    new Promise((resolve) => {
      if (!scriptsRun) return resolve(undefined);
      waiting.push(() => resolve(undefined));
      postToPort.call(port2, 0);
    });
})();

/** @param {unknown} message */
export function report(message) {
  sendToHost?.(toJson(message));
}

/**
 * Replaces a built-in method with one that looks the same to the page.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, values: any[]) => unknown} apply
 */
export function hook(owner, name, apply) {
  owner[name] = new Proxy(owner[name], { apply });
}

/** Marks the running task, and the promises that it settles, as background work or not. @param {boolean} inBackground */
export function enter(inBackground) {
  cause.inBackground = inBackground;
  cause.isDeferred = false;
  const turn = ++cause.turn;
  if (inBackground) nextTask().then(() => turn === cause.turn && enter(false));
}

/**
 * @param {Work["kind"]} kind
 * @param {string} key Equal for work that is a repeat.
 * @param {number} maxRounds
 * @param {number} patience
 * @returns {Work | null} Null if it does not count.
 */
export function beginWork(kind, key, maxRounds, patience) {
  const round = (rounds.get(key) ?? 0) + 1;
  if (cause.inBackground || round > maxRounds) return null;
  const work = { kind, key, round, until: now() + patience };
  pending.add(work);
  return work;
}

/** Call just before the page's own callback for this work runs. @param {Work | null} work */
export function endWork(work) {
  const counted = work !== null && dropWork(work) && (work.kind !== "request" || now() < work.until);
  if (counted) rounds.set(work.key, Math.max(work.round, rounds.get(work.key) ?? 0));
  enter(!counted);
  return counted;
}

/** @param {Work} work */
export function dropWork(work) {
  const wasPending = pending.delete(work);
  if (wasPending && watch.forIdle) queueMicrotask(reportIfIdle);
  return wasPending;
}

export function reportIfIdle() {
  if (!watch.forIdle || hasPendingWork()) return;
  watch.forIdle = false;
  report("changed");
}

export function hasPendingWork() {
  const time = now();
  for (const work of pending) if (work.until > time) return true;
  return false;
}

export function noteInput() {
  rounds.clear();
  cause.byInput = true;
  cause.inputAt = cause.progressAt = now();
  enter(false);
}

/** A request that an earlier action left unanswered is not this action's work. */
export function beginAction() {
  for (const work of pending) if (work.kind === "request") pending.delete(work);
  watch.roots = new Set([document]);
  deferred.clear();
}

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  if (records.length === 0) return;
  watch.revision++;
  if (records.some(({ type, attributeName }) => type !== "attributes" || attributeName === "aria-label")) {
    watch.textRevision++;
    watch.stirredAt = now();
  }
  if (!watch.forChange) return;
  watch.forChange = false;
  if (cause.inBackground) startTimer(() => report("changed"), BACKGROUND_REPORT_MS);
  else report("changed");
}

const EVERY_MUTATION = { subtree: true, childList: true, attributes: true, characterData: true };
const mutations = new MutationObserver(noteMutations);
const shadowMutations = new MutationObserver((records) => {
  for (const { target } of records) {
    const root = target.getRootNode();
    if (root instanceof ShadowRoot && !cause.inBackground) watch.roots.add(root);
  }
  noteMutations(records);
});
mutations.observe(document, EVERY_MUTATION);
onShadowAttached((root) => shadowMutations.observe(root, EVERY_MUTATION));

if (scriptsRun && document.readyState === "loading" && location.href !== "about:blank") {
  let loading = beginWork("load", "parse", 1, PARSE_PATIENCE_MS);
  listen.call(document, "readystatechange", () => {
    const ended = loading;
    enter(false);
    cause.progressAt = now();
    loading = document.readyState === "complete" ? null : beginWork("load", "load", 1, LOAD_PATIENCE_MS);
    if (ended) dropWork(ended);
  });
}
