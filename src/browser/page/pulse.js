// What the host is told of this document's work, animations and prospects.

import { cause, deferred, hasPendingWork, pending, report, startTimer, stopTimer, watch } from "./activity.js";
import { isAnimating } from "./animations.js";
import { now } from "./perceive/natives.js";
import { prospect } from "./prospects.js";

/** Work that has changed no text for two frames may be only decoration. */
const LULL_MS = 32;
const LULL_CHECK_MS = 8;

/** The pending work that takes its time, if the page is neither asking nor computing, and has not changed for a moment. */
function lull() {
  const time = now();
  const works = [...pending].filter((work) => work.until > time);
  const isActive = works.some((work) => work.kind === "request" || work.kind === "yield");
  if (document.readyState === "loading" || isActive) return null;
  if (time < Math.max(watch.stirredAt, cause.inputAt) + LULL_MS) return null;
  return works.filter((work) => work.kind !== "frame").map((work) => work.key);
}

/** No event marks the start of a lull. */
function reportNextLull() {
  const check = () => (lull() ? report("changed") : reportNextLull());
  watch.lullTimer = startTimer(() => watch.forIdle && check(), LULL_CHECK_MS);
}

/** The document's state. The host is told when it next changes. */
export function pulse() {
  const isMoving = isAnimating();
  const busy = isMoving || hasPendingWork();
  const timers = busy && !isMoving ? lull() : null;
  watch.forIdle = busy;
  stopTimer(watch.lullTimer);
  if (busy && !timers && !watch.isSeen) reportNextLull();
  return {
    busy,
    lull: timers,
    deferring: deferred.size > 0,
    prospect: busy ? "timer" : prospect(),
    revision: watch.revision,
  };
}
