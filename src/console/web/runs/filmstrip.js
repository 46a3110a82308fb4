// A run's states side by side, and the chosen one at full size.

import { fill, h, keepingFocus } from "../lib/dom.js";
import { capitalized, slotted } from "../lib/format.js";
import { region } from "../lib/live.js";
import { badge, empty, muted, scroller } from "../ui/parts.js";
import { screenshots } from "./screenshot.js";
import { takeover } from "./takeover.js";
import { hasEnded } from "./words.js";

/** @type {(frame: Frame) => import("./screenshot.js").Mark[]} */
const marksOf = (frame) => (frame.bounds ? [[h("span", `mark ${frame.has_failed ? "bad" : ""}`), frame.bounds]] : []);

/** @type {(frame: Frame) => Child} */
const badges = (frame) => [frame.healed && badge("healed"), frame.has_failed && badge("failed")];

/** A replay's frames go by the workflow's steps, as its errors do. @type {(run: Run, steps: Frame[]) => Frame[]} */
function framesOf(run, steps) {
  const last = hasEnded(run) ? "Final state" : "Current state";
  const isReplay = run.driver === "workflow";
  // A step is found to have failed only in the state after it.
  const failed = isReplay && run.error?.step ? steps.findLast((step) => step.workflow_step === run.error?.step) : null;
  return steps.map((step) => ({
    ...step,
    words: step.words || last,
    shown_number: isReplay ? (step.workflow_step ?? step.error?.step ?? undefined) : step.number,
    has_failed: failed ? step === failed : Boolean(step.error),
  }));
}

/** The first heal, or else the first act on an element. @type {(frames: Frame[]) => number | undefined} */
function mostTelling(frames) {
  const frame = frames.find((each) => each.healed) ?? frames.find((each) => each.bounds);
  return frame && frames.indexOf(frame);
}

/**
 * @param {AbortSignal} signal
 * @param {(action: object) => Promise<void>} act Gives a waiting run its next action.
 */
export function filmstrip(signal, act) {
  const screenshot = screenshots(signal);
  const strip = h("div", { class: "strip", role: "tablist", "aria-label": "Steps", onkeydown });
  const stage = region(drawStage);
  const panel = h("div", { role: "tabpanel", "aria-label": "Chosen step" }, stage.element);
  const element = h("div", "card film");
  /** @type {{ run: Run, frames: Frame[] }} */
  let shown;
  /** Until the user chooses, the newest frame is shown. @type {number | undefined} */
  let chosen;
  /** @type {string[]} */
  let drawn = [];
  let shownUrl = "";

  /** @type {(run: Run, given: Frame[]) => void} */
  function show(run, given) {
    const frames = framesOf(run, given);
    if (!shown && run.status === "succeeded") chosen = mostTelling(frames);
    shown = { run, frames };
    if (!frames.length) return void fill(element, nothingYet(run));
    if (strip.parentElement !== element) fill(element, strip, panel);
    const before = drawn;
    drawn = frames.map((frame) => JSON.stringify(frame));
    const kept = [...strip.children];
    if (drawn.join() !== before.join()) {
      keepingFocus(strip, () =>
        fill(
          strip,
          frames.map((frame, index) => (drawn[index] === before[index] ? kept[index] : thumbnail(frame, index))),
        ),
      );
      requestAnimationFrame(revealChosen);
    }
    showChosen();
  }

  const chosenIndex = () => Math.min(chosen ?? Infinity, shown.frames.length - 1);

  function revealChosen() {
    const tab = strip.children[chosenIndex()]?.getBoundingClientRect();
    if (tab) strip.scrollLeft += Math.max(0, tab.right + tab.width / 2 - strip.getBoundingClientRect().right);
  }

  function showChosen() {
    const [{ run, frames }, index] = [shown, chosenIndex()];
    for (const [at, tab] of [...strip.children].entries())
      Object.assign(tab, { ariaSelected: String(at === index), tabIndex: at === index ? 0 : -1 });
    const waiting = run.status === "waiting" && index === frames.length - 1 ? run : null;
    const scrolled = panel.querySelector(".view")?.scrollTop ?? 0;
    const hadFocus = panel.contains(document.activeElement);
    const isSamePage = frames[index].url === shownUrl;
    shownUrl = frames[index].url;
    stage.show({ frame: frames[index], waiting });
    if (!waiting) return;
    // Someone who acts step by step goes on where they were.
    const view = /** @type {HTMLElement} */ (panel.querySelector(".view"));
    if (isSamePage && !view.scrollTop) view.addEventListener("shown", () => view.scrollTo(0, scrolled), { once: true });
    if (hadFocus && !panel.contains(document.activeElement)) view.focus({ preventScroll: true });
  }

  /** @param {number} index */
  function choose(index) {
    const within = Math.max(0, index);
    chosen = within >= shown.frames.length - 1 ? undefined : within;
    showChosen();
    /** @type {HTMLElement} */ (strip.children[chosenIndex()]).focus();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const index = { ArrowLeft: chosenIndex() - 1, ArrowRight: chosenIndex() + 1, Home: 0, End: Infinity }[event.key];
    if (index === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(index);
  }

  /** @type {(frame: Frame, index: number) => HTMLElement} */
  const thumbnail = (frame, index) =>
    h(
      "button",
      { type: "button", role: "tab", class: "frame", onclick: () => choose(index) },
      h("span", "thumb", screenshot(frame, "", marksOf(frame))),
      h("span", "flags", badges(frame)),
      h("span", "caption", h("b", {}, frame.shown_number), h("span", {}, slotted(frame.words))),
    );

  /** @type {(data: { frame: Frame, waiting: Run | null }) => Child} */
  function drawStage({ frame, waiting }) {
    const help = waiting && takeover(waiting, act);
    const shot = screenshot(frame, "The page at this step", help?.marks ?? marksOf(frame));
    const view = h(
      "div",
      "window",
      h("p", "address", frame.url || "The address was not recorded"),
      scroller("Screenshot", "view", shot),
    );
    const seen =
      frame.observation &&
      h(
        "details",
        { open: !help },
        h("summary", {}, "What the agent saw"),
        scroller("What the agent saw", "seen", frame.observation),
      );
    return h("div", "stage", view, h("div", "details", help?.form ?? details(frame), seen));
  }

  return { element, show };
}

/** @type {(frame: Frame) => Child} */
const details = (frame) => [
  h(
    "div",
    {},
    h("p", "eyebrow", frame.shown_number ? `Step ${frame.shown_number}` : "", badges(frame)),
    h("h2", {}, slotted(frame.words)),
  ),
  frame.action?.reasoning && muted(frame.action.reasoning),
  frame.healed && muted("The element had changed, and was found again by what it is."),
  frame.error && h("p", "objection", slotted(capitalized(frame.error.message))),
  frame.changes.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, "Changed since the step before"),
      h(
        "ul",
        "changes",
        frame.changes.map((change) => h("li", {}, change)),
      ),
    ),
];

/** @type {(run: Run) => Child} */
function nothingYet(run) {
  if (run.evidence_erased) return empty("The evidence is erased", "This run's steps, screenshots and output are gone.");
  if (hasEnded(run)) return empty("No steps", "The run ended before it saw a page.");
  return empty(
    run.status === "queued" ? "Waiting for a worker" : "Opening the page",
    "Each step appears here as it happens.",
  );
}
