// Animations that an action started: whether they still run, and skipping them to their end.

import { cause, enter, listen, reportIfIdle, watch } from "./activity.js";
import { now } from "./perceive/natives.js";
import { awaitFrames } from "./timers.js";

/** An animation that ends later than this is decoration. */
const ANIMATION_PATIENCE_MS = 1000;
export const PAINT_ONLY =
  /^(offset|computedOffset|easing|composite|fill|stroke|filter|background.*|outline.*|.*(color|shadow))$/i;

/** Whether an animation is about to end, and moves, reveals or hides something. @param {Animation} animation */
export function isTransient(animation) {
  const effect = animation.effect;
  if (animation.playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  const remaining = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
  if (animation.timeline !== document.timeline || remaining > ANIMATION_PATIENCE_MS) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => !PAINT_ONLY.test(property)));
}

/** Only animations that began right after counted work are the action's doing. */
export function isAnimating() {
  const CAUSED_WITHIN_MS = 100;
  const caused = (/** @type {Animation} */ animation) =>
    (animation.startTime === null ? now() : Number(animation.startTime)) < cause.progressAt + CAUSED_WITHIN_MS;
  const running = [...watch.roots]
    .flatMap((root) => root.getAnimations())
    .filter((one) => caused(one) && isTransient(one));
  for (const animation of running) listen.call(animation, "finish", reportIfIdle);
  skipToEnd(running);
  return running.length > 0;
}

/** The page gets the events of their end with the next frame, as if they had been quick. @param {Animation[]} animations */
export function skipToEnd(animations) {
  if (watch.isSeen || animations.length === 0) return;
  for (const animation of animations) if (animation.playbackRate > 0) animation.finish();
  watch.stirredAt = now();
  enter(false);
  awaitFrames();
}
