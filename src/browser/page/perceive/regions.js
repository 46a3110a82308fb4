// Boxes that are listed because of what they hold: dialogs, messages, tables, lists, scrolling areas, groups of values.

import { NO_ATTRIBUTES } from "./box.js";
import { Item, REGION } from "./item.js";
import { setOf, TABLE_ROLES } from "./roles.js";
import { groupTitle, headingLevel } from "./sections.js";
import { STATE } from "./states.js";
import { clip, MAX_CLICKABLE_LETTERS, MAX_LABEL_LENGTH, MAX_NAME_LENGTH } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Table } from "./tables.js" */

const REGION_ROLES = setOf("dialog alertdialog alert status log menu listbox");
const TOAST_CLASS = /(^|[\s_-])(toast|snackbar|notification|flash|alert|messagelist)(\s|$)/;

/**
 * @param {Box} box
 * @param {string} role
 */
export function addRegion(box, role) {
  if (!box.region) {
    box.region = new Item(REGION, role, box);
    box.region.name = groupTitle(box);
    // A box that is also a control or a text needs a second id.
    if (box.item?.node === box.element) box.region.key = box.element.classList;
  }
  return box.region;
}

/**
 * Its headers are what tells an untitled table from the others.
 * @param {Box} box
 * @param {Table} table
 */
export function addTable(box, { columns }) {
  const region = addRegion(box, "table");
  region.role = "table";
  region.label = clip(columns.filter(Boolean).join(", "), MAX_NAME_LENGTH);
}

/** @param {Box} box */
function isMarkedAsMessage({ role, attributes, classes }) {
  return (
    role === "alert" || role === "status" || (attributes["aria-live"] ?? "off") !== "off" || TOAST_CLASS.test(classes)
  );
}

/**
 * A message, or a wrapper around one and no other text.
 * @param {Box} box
 * @returns {boolean}
 */
export function isMessage(box) {
  if (box.texts === 0 || box.fields > 0) return false;
  return isMarkedAsMessage(box) || box.children.some((child) => child.texts === box.texts && isMessage(child));
}

/**
 * Called once a box's items are listed.
 * @param {Box} box
 */
export function markRegion(box) {
  if (box.onHover || !box.painted) return;
  const isEmpty = box.end === box.start;
  if (box.table && TABLE_ROLES.has(box.role)) {
    if (box.table.columns.length > 0 || (box.fields === 0 && box.table.rows.length > 1)) addTable(box, box.table);
  } else if (REGION_ROLES.has(box.role) && !isEmpty) addRegion(box, box.role);
  else if (box.attributes !== NO_ATTRIBUTES && !isEmpty && box.letters < MAX_CLICKABLE_LETTERS && box.fields === 0) {
    if (isMarkedAsMessage(box)) addRegion(box, "status");
  }
  if (box.scrolls) {
    const { scrollTop, scrollHeight, clientHeight } = box.element;
    const region = addRegion(box, "group");
    region.states |= STATE.scrollable;
    region.value = `${Math.round((100 * scrollTop) / (scrollHeight - clientHeight))}%`;
  }
}

/**
 * Makes a region of each box that holds neighbouring labelled values, so that they can be extracted together.
 * @param {Item[]} items
 */
export function groupLabelledValues(items) {
  /** @type {Item | undefined} */
  let last;
  for (const item of items) {
    if (item.isLabel) continue;
    const isValue = item.label !== "" && item.showsName && (item.box.row?.isLone ?? true);
    if (isValue && last?.section === item.section) {
      const common = last.box.commonAncestor(item.box);
      const holder = common.closest((box) => box.tag !== "tbody" && box.tag !== "tr") ?? common;
      if (holder.depth > 1) {
        const region = addRegion(holder, "group");
        if (region.label.length < MAX_LABEL_LENGTH) region.label = `${region.label || last.label}, ${item.label}`;
      }
    }
    last = isValue ? item : undefined;
  }
}

/**
 * A dialog without a name of its own goes by its first heading.
 * @param {Item} region
 * @param {Item[]} items
 */
export function nameDialog(region, items) {
  const { start, end } = region.box;
  const opening = items.slice(start, Math.min(end, start + 4));
  const title = opening.find((item) => item.role === "heading" || item.box.closest(headingLevel, 1));
  region.name ||= clip(title?.name ?? "", MAX_NAME_LENGTH);
}
