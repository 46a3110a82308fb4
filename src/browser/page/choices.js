// Native selects, and widgets that show a list of options when they are clicked or typed in.

import { hasPendingWork, nextTask, noteInput, startTimer } from "./activity.js";
import { isAnimating, isTransient } from "./animations.js";
import { announceChange, controlOf, TYPED } from "./fields.js";
import { arm, focusedElement } from "./guard.js";
import { idOf } from "./perceive/ids.js";
import { now } from "./perceive/natives.js";
import { tidy } from "./perceive/words.js";
import { deepQuery, faceOf, Halt, isInSight, isShown, lineage, reach, renderedText } from "./reach.js";
import { awaitFrames, firstReaction } from "./timers.js";

/**
 * @typedef {object} Choice
 * @property {Element} control What the user sees.
 * @property {HTMLSelectElement | null} select The native select, shown or behind the widget.
 * @property {boolean} several
 * @property {Set<Element>} scenery Elements that read like an option before the list was opened.
 * @property {string[]} shownBefore
 * @property {{label: string, opened?: boolean, filtered?: boolean, option?: Element, seen?: Element[]}} step
 */

const OPTIONS = "[role=option], [role^=menuitem], [role=treeitem], [role=radio], option";
const LISTS = "[role=listbox], [role=menu], [role=tree]";
const MAX_LISTED_OPTIONS = 20;
const MAX_REDRAWING_MS = 2000;

/** @type {Choice} */
let choice;

/** @param {string | null} text */
function comparable(text) {
  return tidy((text ?? "").normalize("NFKC"));
}

/**
 * The items that a label names: by their text; failing that in any case; failing that by their value.
 * @template {Element} T
 * @param {T[]} items
 * @param {string} label
 */
function namedBy(items, label) {
  const wanted = comparable(label);
  const texts = items.map(optionText);
  const exact = items.filter((_, index) => texts[index] === wanted);
  if (exact.length > 0) return exact;
  const anyCase = items.filter((_, index) => texts[index].toLowerCase() === wanted.toLowerCase());
  return anyCase.length > 0
    ? anyCase
    : items.filter((item) => item instanceof HTMLOptionElement && item.value === label);
}

/** @param {Element} option */
function optionText(option) {
  return comparable(
    option instanceof HTMLOptionElement ? option.label : option.textContent || option.getAttribute("aria-label"),
  );
}

/**
 * @param {string} label
 * @param {Element[]} offered
 */
function noOption(label, offered) {
  const texts = offered.slice(0, MAX_LISTED_OPTIONS).map((option) => `"${optionText(option).slice(0, 60)}"`);
  const more = offered.length > texts.length ? ` and ${offered.length - texts.length} more` : "";
  return new Halt({
    no_option: `there is no option "${label}"${texts.length > 0 ? `; there are ${texts.join(", ")}${more}` : ""}`,
  });
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} label
 */
function nativeOption(select, label) {
  const named = namedBy([...select.options], label);
  const usable = named.filter((option) => !option.matches(":disabled"));
  if (named.length === 0) throw noOption(label, [...select.options]);
  if (usable.length === 0) throw new Halt({ blocked: `the option "${label}" is disabled` });
  if (new Set(usable.map((option) => option.value)).size > 1)
    throw new Halt({ invalid: `several options read "${label}"` });
  return usable[0];
}

/**
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement[]} options
 */
function setOptions(select, options) {
  const unchanged = [...select.options].every((option) => option.selected === options.includes(option));
  if (select.multiple) for (const option of select.options) option.selected = options.includes(option);
  else select.selectedIndex = options[0].index;
  if (!unchanged) announceChange(select);
}

/** The widget that a library has drawn in place of a select. @param {HTMLSelectElement} select */
function widgetFor(select) {
  const takesPointer = select.getBoundingClientRect().width > 2 && getComputedStyle(select).pointerEvents !== "none";
  if (isShown(select) && takesPointer && select.ariaHidden !== "true") return null;
  const WIDGET = "[role=combobox], [aria-haspopup], [tabindex], input[type=text], input[type=search]";
  const neighbours = [
    select.parentElement?.closest("[role=combobox], [role=listbox]"),
    select.nextElementSibling,
    select.previousElementSibling,
  ];
  const widget = neighbours.find(
    (near) => near && isShown(near) && (near.matches(WIDGET) || near.querySelector(WIDGET)),
  );
  return widget ?? null;
}

/**
 * Sets a native select and returns true, or prepares to drive a widget.
 * @param {Element} element
 * @param {string[]} labels
 * @param {boolean} mayBeValues They were typed, as recordings do with an option's value.
 */
export async function beginChoice(element, labels, mayBeValues) {
  const select = /** @type {HTMLSelectElement | null} */ (element.closest("select") ?? controlOf(element, "select"));
  // A component's host holds its label too.
  const opener = element.localName.includes("-") ? controlOf(element, "[aria-haspopup]:not(input)") : null;
  const control = select ? (widgetFor(select) ?? select) : (opener ?? faceOf(element));
  const several = select ? select.multiple : labels.length > 1;
  if (!several && labels.length !== 1) throw new Halt({ invalid: "this select takes exactly one option" });
  reach(control, { still: false });
  choice = { control, select, several, scenery: new Set(), shownBefore: [], step: { label: "" } };
  if (select && control === select) {
    await takeFocus(select);
    const options = labels.map((label) => nativeOption(select, label));
    const byValue = mayBeValues && [...select.options].find((option) => option.value === labels[0]);
    if (byValue && byValue.value !== options[0].value) {
      throw new Halt({
        invalid: `"${labels[0]}" is one option's label and another's value; use select with the label`,
      });
    }
    setOptions(select, options);
    return true;
  }
  if (select?.multiple)
    setOptions(
      select,
      labels.flatMap((label) => namedBy([...select.selectedOptions], label)),
    );
  return false;
}

/**
 * Leaving the field before a select may make the page fetch its options, or draw them anew.
 * @param {HTMLSelectElement} select
 */
async function takeFocus(select) {
  const leavesAField = focusedElement() !== select && Boolean(focusedElement()?.matches(TYPED));
  if (leavesAField) noteInput();
  select.focus({ preventScroll: true });
  if (leavesAField) await firstReaction();
  const until = now() + MAX_REDRAWING_MS;
  while (leavesAField && hasPendingWork() && now() < until) await new Promise((resolve) => startTimer(resolve, 5));
  if (!select.isConnected) throw new Halt({ gone: null });
}

/** @param {string[]} labels */
export async function confirmNativeChoice(labels) {
  await firstReaction();
  const chosen = [...(choice.select?.selectedOptions ?? [])];
  if (labels.every((label) => namedBy(chosen, label).length > 0) && chosen.length <= labels.length) return;
  throw new Halt({ not_taken: `the select went back to "${chosen.map(optionText).join(", ")}"` });
}

/** The control, with what is drawn close around it: a chosen value is often its sibling. */
function controlBox() {
  const height = Math.max(choice.control.getBoundingClientRect().height, 40) * 2;
  const isClose = (/** @type {Element} */ link) =>
    link.getBoundingClientRect().height <= height && link.querySelectorAll("[role=combobox], select").length <= 1;
  const chain = lineage(choice.control)
    .slice(0, 4)
    .filter((link) => link !== document.body && link !== document.documentElement);
  const far = chain.findIndex((link, index) => index > 0 && !isClose(link));
  return chain[(far < 0 ? chain.length : far) - 1] ?? choice.control;
}

/** The control's box and all that is drawn in it, through slots too. */
function controlParts() {
  const box = controlBox();
  const own = [box, ...deepQuery(box, "*")];
  const slotted = own.flatMap((part) =>
    part instanceof HTMLSlotElement ? part.assignedElements({ flatten: true }) : [],
  );
  return [...new Set([...own, ...slotted.flatMap((part) => [part, ...deepQuery(part, "*")])])];
}

/** The pieces of text that the control shows as its value, in lower case. */
function shownValues() {
  // A button may show a copy of the chosen option.
  const isCopy = (/** @type {Element} */ part) =>
    !part.closest(LISTS) && part.closest("[aria-haspopup]") === choice.control;
  const showsValue = (/** @type {Element} */ part) =>
    (!part.closest(`${LISTS}, ${OPTIONS}, select`) || isCopy(part)) && isShown(part);
  const texts = controlParts()
    .filter(showsValue)
    .flatMap((part) => {
      if (part instanceof HTMLInputElement) return [part.value];
      return [...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
    });
  return texts.map((text) => comparable(text).toLowerCase()).filter(Boolean);
}

/** The lists that the control is, holds or says that it controls. */
function ownLists() {
  const parts = [choice.control, ...deepQuery(choice.control, `[aria-controls], [aria-owns], ${LISTS}`)];
  const linked = parts.flatMap((part) => {
    const ids = `${part.getAttribute("aria-controls") ?? ""} ${part.getAttribute("aria-owns") ?? ""}`.split(" ");
    return ids.flatMap((id) => /** @type {Document} */ (part.getRootNode()).getElementById(id) ?? []);
  });
  return [...linked, ...parts.filter((part) => part.matches(`${LISTS}, [role=radiogroup]`))];
}

/** @param {string} selector */
function offered(selector) {
  const lists = ownLists();
  const isOffered = (/** @type {Element} */ item) =>
    !choice.scenery.has(item) || lineage(item).some((link) => lists.includes(link));
  const concealing = new Map();
  return deepQuery(document, selector).filter(
    (item) => isOffered(item) && !item.closest("select") && isInSight(item, concealing),
  );
}

/** @param {string} label */
function findOption(label) {
  const options = namedBy(offered(OPTIONS), label);
  if (options.length > 1 && !options[0].contains(options[1]))
    throw new Halt({ invalid: `several options read "${label}"` });
  if (options.length > 0) return options[0];
  // Without roles, the innermost element that has appeared with this text. In an option, only its first line names it.
  const isWhole = (/** @type {Element} */ item) => {
    const row = /** @type {HTMLElement | null} */ (item.closest(`${OPTIONS}, li`));
    return (
      !row || comparable(renderedText(row).trim().split("\n")[0]).toLowerCase() === comparable(label).toLowerCase()
    );
  };
  const named = namedBy(offered("li, a, button, div, span, label, td, p"), label).filter(isWhole);
  return named.find((item) => !named.some((other) => other !== item && item.contains(other)));
}

/** Starts on a label, and returns whether it is already chosen. @param {string} label */
function beginLabel(label) {
  if (ownLists().some(isInTransition)) throw new Halt({ blocked: "the list of options is still moving" });
  const { select, several } = choice;
  choice.shownBefore = shownValues();
  if (
    select
      ? namedBy([...select.selectedOptions], label).length > 0
      : several && choice.shownBefore.includes(comparable(label).toLowerCase())
  ) {
    return true;
  }
  const staysOpen = choicesStillShow();
  choice.step = { label, opened: staysOpen || isOpen() };
  if (staysOpen) return false;
  const around = lineage(choice.control);
  const floats = (/** @type {Element} */ link) =>
    !around.includes(link) && /absolute|fixed/.test(getComputedStyle(link).position);
  const concealing = new Map();
  const inSight = deepQuery(document, "*").filter((item) => isInSight(item, concealing));
  // A list that is already open, and that the control does not name, is among what floats over the page.
  const mayFloat = choice.step.opened && ownLists().length === 0;
  choice.scenery = new Set(mayFloat ? inSight.filter((item) => !lineage(item).some(floats)) : inSight);
  return false;
}

function isOpen() {
  const declaring = controlParts().filter((part) => part.ariaExpanded !== null);
  return declaring.length > 0
    ? declaring.some((part) => part.ariaExpanded === "true")
    : ownLists().some((list) => isInSight(list));
}

/** Whether the control is itself a list that never closes. */
function isPermanentList() {
  return choice.control.ariaExpanded === null && ownLists().includes(choice.control);
}

/** `Move` in `act/choose.rs` lists the answers. @param {string} label */
export async function nextChoiceMove(label) {
  await nextTask();
  if (!choice.control.isConnected) throw new Halt({ gone: null });
  if (choice.step.label !== label && beginLabel(label)) return "chosen";
  const { step, control } = choice;
  if (!step.opened) {
    step.opened = true;
    return { open: idOf(control) };
  }
  step.option = findOption(label);
  if (step.option) return { pick: idOf(step.option) };
  const suggested = control instanceof HTMLInputElement ? [...(control.list?.options ?? [])] : [];
  if (step.filtered && namedBy(suggested, label).length > 0) return "chosen";
  const options = [...offered(OPTIONS), ...suggested];
  step.seen = options.length > (step.seen?.length ?? 0) ? options : step.seen;
  const search = focusedElement();
  if (
    !step.filtered &&
    search instanceof HTMLInputElement &&
    search.matches(TYPED) &&
    !search.readOnly &&
    isSearchOf(search)
  ) {
    step.filtered = true;
    search.select();
    arm({ input: "text", accepts: (hit) => hit === search });
    return "filter";
  }
  if (!hasPendingWork() && !isAnimating()) turnPage();
  throw noOption(label, step.seen ?? []);
}

/** A long list draws only the options that are in view, and may open in its middle. */
function turnPage() {
  const overflows = (/** @type {Element} */ box) =>
    box.scrollHeight > box.clientHeight * 1.2 && getComputedStyle(box).overflowY !== "visible";
  const list = offered("div, ul, ol").find(overflows);
  if (!list) return;
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
  list.scrollTo({ top: isAtEnd ? 0 : list.scrollTop + list.clientHeight * 0.85, behavior: "instant" });
  awaitFrames();
}

/** @param {Element} input */
function isSearchOf(input) {
  return !choice.scenery.has(input) || lineage(input).includes(choice.control) || input.ariaExpanded === "true";
}

/** @param {string} label */
export async function confirmChoice(label) {
  await nextTask();
  const { select, step, shownBefore, control } = choice;
  const wanted = comparable(label).toLowerCase();
  const isMarked = step.option?.closest(OPTIONS)?.matches("[aria-selected=true], [aria-checked=true]") ?? false;
  const staysOpen = choice.several || isPermanentList() || !!step.option?.closest("[aria-multiselectable=true]");
  // A widget may show more or less than the label, such as a name with its code.
  const shows = (/** @type {string} */ value) =>
    value === wanted ||
    (!shownBefore.includes(value) && (value.includes(wanted) || (value.length > 1 && wanted.includes(value))));
  const took = select
    ? namedBy([...select.selectedOptions], label).length > 0
    : (staysOpen && isMarked) || ((staysOpen || !choicesStillShow()) && shownValues().some(shows));
  if (!took && control.isConnected)
    throw new Halt({ not_taken: `the control does not show "${label}" after it was picked` });
}

/** Whether the list has stayed open, as one does where several can be chosen. */
export function choicesStillShow() {
  const { option } = choice.step;
  if (!option || isPermanentList()) return false;
  if (controlParts().some((part) => part.ariaExpanded === "false") && !isOpen()) return false;
  // A picked option may leave a list that stays open.
  const others = offered(OPTIONS).filter((item) => !choice.scenery.has(item));
  const remaining = [option, ...others].find((item) => item.isConnected && isInSight(item));
  return !!remaining && !isInTransition(remaining);
}

/** @param {Element} element */
function isInTransition(element) {
  return lineage(element).some((link) => link.getAnimations().some(isTransient));
}
