// Typing, choosing and keys that are actions in themselves.

import { report } from "../page/activity.js";
import { focusedElement } from "../page/guard.js";
import { shadowRootOf } from "../page/perceive/hooks.js";
import { nodeAt } from "../page/perceive/recall.js";
import { editing, finishEditing, noteEdit, startEditing } from "./editing.js";
import {
  actionOfPressing,
  aimedAt,
  amendStep,
  beginStep,
  freeze,
  lastStep,
  onRealInput,
  retractStep,
} from "./steps.js";

const MARK_KEY = "F2";
const ACTION_KEYS = /^(Enter|Escape|ArrowUp|ArrowDown)$/;
const KEYS_OUTSIDE_FIELDS = /^(Delete|ArrowLeft|ArrowRight)$/;
/** Chords that belong to editing or to the browser. */
const OTHER_CHORDS =
  /^(Control|Meta)(\+Shift)?\+([acfilnrtvwxyz\d+=-]|Tab|Page\w+|Arrow\w+|Backspace|Delete|Home|End)$|^Alt\+(Arrow\w+|d)$/i;
const PRESSED_BY_KEY = "a[href], button, summary, [role=button], [role=link], [role=checkbox], [role=switch]";

let isKeyDown = false;

/** @param {any} element */
function takesText(element) {
  if (element.localName === "input") return !/^(button|submit|reset|image|checkbox|radio|file)$/.test(element.type);
  return element.localName === "textarea" || element.localName === "select" || element.isContentEditable;
}

/** @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  return [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift", key].filter(Boolean).join("+");
}

onRealInput("keydown", (/** @type {KeyboardEvent} */ event) => {
  const element = focusedElement();
  const { key } = event;
  if (key === MARK_KEY) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return report({ marks: event.shiftKey });
  }
  if (!element || event.isComposing || /^(Shift|Control|Alt|Meta)/.test(key)) return;
  isKeyDown = true;
  const isField = takesText(element);
  // Alt with a letter types a character on a Mac, and AltGr does everywhere.
  const hasModifier =
    (event.ctrlKey || event.metaKey || (event.altKey && !isField)) && !event.getModifierState("AltGraph");
  const isAction = hasModifier
    ? !OTHER_CHORDS.test(chordOf(event))
    : ACTION_KEYS.test(key) ||
      (!isField && (KEYS_OUTSIDE_FIELDS.test(key) || (key === " " && element !== document.body)));
  if (!isAction || element.localName === "select") return isField ? startEditing(element) : undefined;
  noteEdit();
  finishEditing();
  const frozen = freeze();
  const id = nodeAt(element).control;
  const isPressable = element.matches(PRESSED_BY_KEY) || (element.localName === "input" && !isField);
  const presses =
    isPressable && !hasModifier && (key === " " || (key === "Enter" && actionOfPressing(element) === "click"));
  if (presses && id !== undefined) beginStep(actionOfPressing(element), id, frozen);
  // With nothing in focus, arrows only scroll.
  else if (id !== undefined || !key.startsWith("Arrow"))
    beginStep("press", id, frozen, { value: chordOf(event).replace(/ $/, "Space") });
});

onRealInput("keyup", () => {
  isKeyDown = false;
  noteEdit();
});

onRealInput("beforeinput", (/** @type {InputEvent} */ event) => {
  const element = editedIn(event);
  if (takesText(element)) startEditing(element);
});

onRealInput("input", (/** @type {Event} */ event) => {
  const element = editedIn(event);
  if (element.type === "file") return recordUpload(element);
  if (!takesText(element)) return;
  startEditing(element);
  // The key made a new line or stepped a number, so the field's text tells it all.
  if (isKeyDown && lastStep()?.action === "press" && lastStep().id === editing?.id) retractStep();
  noteEdit(true);
});

/**
 * From outside a closed shadow root, the event seems to come from its host.
 * @param {Event} event
 * @returns {any}
 */
function editedIn(event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  return shadowRootOf(target) ? (focusedElement() ?? target) : target;
}

/**
 * Stands for the click that opened the file chooser too.
 * @param {HTMLInputElement} input
 */
function recordUpload(input) {
  const names = [...(input.files ?? [])].map((file) => file.name);
  const details = { value: names.length === 1 ? names[0] : names };
  const last = lastStep();
  const frozen = freeze();
  const id = nodeAt(input).control;
  if (names.length === 0) return;
  if (last?.action !== "click") beginStep("upload", id, frozen, details);
  else amendStep(last, "upload", { ...details, frame: aimedAt(last.frozen, id ?? last.id) });
}
