// What the host is told of this document's work, animations and prospects.

import { cause, deferred, hasPendingWork, pending, report, startTimer, stopTimer, watch } from "./activity.js";
import { isAnimating } from "./animations.js";
import { now } from "./perceive/natives.js";
import { prospect } from "./prospects.js";

/** Work that has changed no text for two frames may be only decoration. */
const LULL_MS = 32;

/** The pending work that takes its time, if no request is open and nothing has happened for a moment. */
function lull() {
  const time = now();
  const works = [...pending].filter((work) => work.until > time);
  if (document.readyState === "loading" || works.some((work) => work.kind === "request")) return null;
  const left = Math.max(watch.stirredAt, cause.inputAt) + LULL_MS - time;
  if (left <= 0) return works.filter((work) => work.kind !== "yield").map((work) => work.key);
  watch.lullTimer = startTimer(() => watch.forIdle && report("changed"), left + 1);
  return null;
}

/** The document's state. The host is told when it next changes. */
export function pulse() {
  const isMoving = isAnimating();
  const busy = isMoving || hasPendingWork();
  watch.forIdle = busy;
  stopTimer(watch.lullTimer);
  return {
    busy,
    lull: busy && !isMoving ? lull() : null,
    deferring: deferred.size > 0,
    prospect: busy ? "timer" : prospect(),
    revision: watch.revision,
  };
}
