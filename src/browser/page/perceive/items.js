// Second pass: the tree as a list of controls and texts in reading order.

import { NO_ATTRIBUTES } from "./box.js";
import { isClickable } from "./clickable.js";
import { refusedFields, throughShadows } from "./hooks.js";
import { CONTROL, Item, REGION, TEST_IDS, TEXT } from "./item.js";
import { appearanceOf, captionOf, declaredName, iconName, tiedLabel } from "./names.js";
import { attributeOf, keysOf, NativeMap, queryAll, rawTextOf, rectOf } from "./natives.js";
import { markRegion } from "./regions.js";
import { CELL_ROLES, isField, isNativeField, TABLE_ROLES, TOGGLE_ROLES } from "./roles.js";
import { textItems } from "./runs.js";
import { Sections } from "./sections.js";
import { currentValueOf, holdsPassword, optionsOf, STATE, statesOf } from "./states.js";
import { layOutTable, nearestDescendants } from "./tables.js";
import { asLabel, clip, HAS_WORD, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, tidy } from "./words.js";

/** @import { Box, TextPart } from "./box.js" */
/** @import { Table } from "./tables.js" */
/** @import { Tree } from "./tree.js" */

const KEPT_ATTRIBUTE = new RegExp(
  "^(id|name|type|class|href|src|title|alt|placeholder|autocomplete|aria-label|rel|min|max|maxlength|accept|" +
    `looks|shows|multiple|formcontrolname|data-(automation-?id|action)|${TEST_IDS})$`,
);
/** Enough for a month and its year. */
const MAX_SHOWN_LENGTH = 20;
const SPINNER_CLASS = /(^|[\s_-])(spinner|loader|loading)($|[\s_-])/;

/** @param {Item} item */
export function keptAttributes({ box, attributes }) {
  if (attributes === NO_ATTRIBUTES) return null;
  /** @type {Record<string, string>} */
  const kept = {};
  for (const name of keysOf(attributes)) {
    const value = attributes[name] ?? "";
    const isKept = name === "value" ? TOGGLE_ROLES.has(box.role) : KEPT_ATTRIBUTE.test(name);
    if (isKept && value.length <= 2 * MAX_NAME_LENGTH) kept[name] = tidy(value);
  }
  if (kept.type) kept.type = kept.type.toLowerCase();
  if (box.tag === "input" && holdsPassword(box.element)) kept.type = "password";
  return kept;
}

/**
 * Whether a tab or menu item only wraps one link or button, which then stands for both.
 * @param {Box} box
 */
function soleControlIn(box) {
  if (box.controls !== 1 || box.fields > 0 || box.tag === "a" || box.tag === "button" || box.tag === "summary")
    return false;
  return !isField(box) && nearestDescendants(box, (inner) => inner.control)[0].texts === box.texts;
}

/**
 * A calendar's day shows a number that every month has, and may give its whole date as its title.
 * @param {Box} box
 * @param {string} caption
 */
function wholeDate(box, caption) {
  if (!/^\d\d?$/.test(caption)) return "";
  const title = tidy(box.closest(({ attributes }) => attributes.title, 1)?.attributes.title ?? "");
  return /\d{4}/.test(title) && title.includes(caption) ? title : "";
}

export class Lister {
  /** @type {Item[]} */ items = [];
  /** @type {Box[]} Boxes whose children may be rows. */
  parents = [];
  /** @type {TextPart[]} Inline text that is not yet an item. */
  run = [];
  /** @type {Table | undefined} */ lastTable = undefined;
  /** @type {Map<string, any> | undefined} */ labelsByTarget = undefined;
  sections = new Sections();
  focused = throughShadows((root) => root.activeElement);

  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    if (tree.root) this.visit(tree.root, false);
  }

  /**
   * @param {Box} box
   * @param {boolean} isQuiet Its text is already a control's name or value.
   */
  visit(box, isQuiet) {
    const isControl = box.control ? this.isUsable(box) : isClickable(box);
    const breaksRun =
      isControl ||
      (box.inline ? box.role === "heading" || CELL_ROLES.has(box.role) || box.tag === "label" : box.tag !== "br");
    if (breaksRun) this.endRun();
    if (box.tag === "br") this.run.push({ isText: true, node: box.element, text: " ", blank: true, box });
    box.column ??= box.parent?.column;
    box.start = this.items.length;
    this.sections.enter(box);
    if (TABLE_ROLES.has(box.role)) this.lastTable = layOutTable(box, this.lastTable);
    const control = isControl ? this.addControl(box) : undefined;
    if (!control && !isQuiet && box.texts === 0) this.addWordless(box);
    else if (box.role === "iframe") this.addFrame(box);

    const mayHold = control && box.texts > 1 && (control.role === "clickable" || control.role === "link");
    const isQuietInside = control ? !mayHold : isQuiet || box.onHover;
    for (const part of box.parts) {
      if (!part.isText) this.visit(part, isQuietInside);
      else if (!isQuietInside && (!part.blank || this.run.length > 0)) this.run.push(part);
    }

    if (breaksRun) this.endRun();
    if (mayHold) this.keepTextsIfSeveral(control);
    box.end = this.items.length;
    // A custom element is inline unless it is styled, whatever it holds.
    if (box.end - box.start > 0 && (!box.inline || box.tag.includes("-"))) this.parents.push(box);
    this.sections.leave(box);
    if (!control) markRegion(box);
  }

  /** @param {Box} box */
  isUsable(box) {
    // A combobox of ARIA 1.1 is a wrapper around the real field.
    if (box.role === "combobox" && box.fields > 0) return false;
    if (soleControlIn(box)) return false;
    // A widget's hidden copy of its value, kept for the form.
    const isCopy = box.attributes["aria-hidden"] === "true" && box.attributes.tabindex === "-1";
    if (isCopy && box.role === "textbox") return false;
    return !box.undisplayed || this.tree.labels.has(box.element) || box.element.type === "file";
  }

  endRun() {
    if (this.run.length === 0) return;
    for (const item of textItems(this.run)) {
      item.section = this.sections.titles;
      this.items.push(item);
    }
    this.run = [];
  }

  /** @param {Box} box */
  addControl(box) {
    const { element, attributes } = box;
    const item = new Item(CONTROL, box.control || box.role === "columnheader" ? box.role : "clickable", box);
    const labels = this.tree.labels.get(element);
    if (labels) item.label = tiedLabel(labels);
    if (isField(box)) {
      const caption = TOGGLE_ROLES.has(box.role) ? captionOf(box) : "";
      const hint = attributes.placeholder ?? attributes["aria-placeholder"] ?? attributes["data-placeholder"];
      item.name = declaredName(box) || item.label || caption || tidy(attributes.title || hint || "");
      if (!item.name && attributes.id) item.name = this.hiddenLabel(element, attributes.id);
      item.showsName = caption !== "";
      const value = currentValueOf(box);
      item.value = value && clip(value, MAX_TEXT_LENGTH);
      item.options = optionsOf(box);
      if (item.name === item.value && !isNativeField(box)) item.name = "";
      const standIn = box.tag === "select" ? box.next : labels?.[0];
      if (standIn && (box.undisplayed || item.rect.width <= 1)) item.measured = rectOf(standIn.element);
    } else {
      const caption = captionOf(box);
      const hasWords = HAS_WORD.test(caption);
      item.name =
        declaredName(box) || wholeDate(box, caption) || (hasWords ? caption : item.label || iconName(box, caption));
      item.showsName = hasWords;
      const appearance =
        item.role === "clickable" && (box.parts.length === 0 || box.tag === "text") ? appearanceOf(box) : "";
      if (appearance) item.attributes = { ...attributes, looks: appearance };
      if (hasWords && caption.length <= MAX_SHOWN_LENGTH && !item.name.includes(caption))
        item.attributes = { ...item.attributes, shows: caption };
    }
    item.states = statesOf(box) | (element === this.focused ? STATE.focused : 0);
    box.item = item;
    const wrapper = box.inControl ? box.parent?.closest((outer) => outer.control) : undefined;
    if (wrapper && soleControlIn(wrapper)) {
      wrapper.item = item;
      item.states |= statesOf(wrapper);
      if (item.role === "link") item.role = wrapper.role;
    }
    this.items.push(item);
    if (item.states & STATE.invalid && refusedFields.has(element)) this.addValidationMessage(box);
    return item;
  }

  /**
   * The text of a `label` that is tied to a field but not displayed.
   * @param {Element} element
   * @param {string} id
   */
  hiddenLabel(element, id) {
    this.labelsByTarget ??= new NativeMap(
      queryAll(document, "label[for]").map((label) => [attributeOf(label, "for"), label]),
    );
    const label = this.labelsByTarget.get(id);
    return label?.control === element ? asLabel(tidy(rawTextOf(label))) : "";
  }

  /**
   * The browser's own bubble, which is no part of the DOM.
   * @param {Box} box
   */
  addValidationMessage(box) {
    if (!box.element.validationMessage) return;
    const message = new Item(TEXT, "text", box);
    message.key = box.element.validity;
    message.name = tidy(box.element.validationMessage);
    message.states = STATE.error;
    message.attributes = NO_ATTRIBUTES;
    this.items.push(message);
  }

  /**
   * A frame, a picture that says something, or a sign of progress.
   * @param {Box} box
   */
  addWordless(box) {
    if (!box.painted || box.onHover) return;
    if (box.role === "iframe") return this.addFrame(box);
    const isBusy = box.role === "progressbar" || (box.classes && !box.controls && SPINNER_CLASS.test(box.classes));
    if (!isBusy && box.role !== "img") return;
    const name = declaredName(box) || clip(tidy(box.attributes.alt ?? box.attributes.title ?? ""), MAX_NAME_LENGTH);
    if (!isBusy && !name && box.tag !== "canvas") return;
    const item = new Item(TEXT, isBusy ? "progressbar" : "img", box);
    const isLoading = box.tag === "img" && !box.element.complete;
    if ((item.rect.width === 0 || item.rect.height === 0) && !isLoading) return;
    this.endRun();
    item.name = name;
    item.value = box.attributes["aria-valuenow"] ?? box.attributes.value ?? null;
    box.item = item;
    this.items.push(item);
  }

  /** @param {Box} box */
  addFrame(box) {
    const item = new Item(REGION, "iframe", box);
    if (!box.painted || item.rect.width <= 1 || item.rect.height <= 1) return;
    this.endRun();
    item.name = declaredName(box) || tidy(box.attributes.title ?? box.attributes.name ?? "");
    box.item = item;
    this.items.push(item);
  }

  /**
   * A clickable row or card keeps its texts, so that each can be read. One text alone is just the name.
   * @param {Item} control
   */
  keepTextsIfSeveral(control) {
    const { start } = control.box;
    const inner = this.items.slice(start + 1).filter((item) => item.showsName);
    const isEcho = inner.length === 1 && inner[0].kind === TEXT && inner[0] === this.items[this.items.length - 1];
    control.isHolder = inner.length > 0 && !isEcho;
    if (!isEcho) return;
    this.items.pop();
    for (let box = inner[0].box; box !== control.box && box.parent; box = box.parent) box.item = undefined;
    control.box.item = control;
  }
}
