// What could still change a page that is at rest. With nothing, a run need not wait out its timeout.

import { cause, host } from "./activity.js";

/** A later timer fires after any step has given up. */
const ALARM_HORIZON_MS = 30000;

export const prospects = {
  /** Timers that input or a load has set. @type {Set<number>} */
  alarms: new Set(),
  /** Clocks, polls, and requests that count for no action. @type {Set<unknown>} */
  routines: new Set(),
  /** A socket, a stream or a worker may speak at any time. */
  hasChannel: false,
};

/**
 * @param {number} id
 * @param {number} delay
 * @param {boolean} repeats
 */
export function noteTimer(id, delay, repeats) {
  const isRoutine = cause.inBackground || (repeats && !cause.byInput);
  if (delay <= ALARM_HORIZON_MS) (isRoutine ? prospects.routines : prospects.alarms).add(id);
}

/** @param {number} id */
export function forgetTimer(id) {
  prospects.alarms.delete(id);
  prospects.routines.delete(id);
}

/** A sandboxed frame has no origin and so no service worker, and asking for one there throws. */
const hasServiceWorker = () => host.origin !== "null" && Boolean(host.navigator.serviceWorker?.controller);

/** As `Prospect` in `traffic.rs` has it. */
export function prospect() {
  if (prospects.alarms.size > 0 || document.querySelector("meta[http-equiv=refresh i]")) return "timer";
  const isInert =
    prospects.routines.size === 0 &&
    !prospects.hasChannel &&
    document.readyState === "complete" &&
    !hasServiceWorker() &&
    document.getAnimations().every((animation) => animation.playState !== "running");
  return isInert ? "nothing" : "background";
}

for (const name of ["Worker", "SharedWorker", "BroadcastChannel", "RTCPeerConnection"].filter((it) => host[it])) {
  host[name] = new Proxy(host[name], {
    construct(original, values, subclass) {
      prospects.hasChannel = true;
      return Reflect.construct(original, values, subclass);
    },
  });
}
