// The titles of the dialog, form, fieldset and headed parts around each box.

import { captionOf, declaredName } from "./names.js";
import { NativeSet } from "./natives.js";
import { DIALOG_ROLES, setOf } from "./roles.js";
import { asLabel, MAX_NAME_LENGTH, textOf } from "./words.js";

/** @import { Box } from "./box.js" */

const MAX_SECTIONS = 3;
const TITLED_ROLES = setOf(
  "dialog alertdialog form group radiogroup region navigation complementary tabpanel search toolbar menu listbox table grid",
);
const HEADER_CLASS = /(^|[\s_-])(header|heading|head|title|titlebar)($|[\s_-])/;
const TITLE_CLASS =
  /(^|\s)(\w+[-_]+)*(card|descriptions|panel|section|modal|dialog|box|widget|form|group)[-_]+(title|header|heading)(\s|$)/;

export class Sections {
  /** @type {{title: string, scope: Box, level: number, isDialog: boolean}[]} */ open = [];
  /** @type {string[]} Shared by all boxes until it changes. */
  titles = [];

  /** @param {Box} box */
  enter(box) {
    const level = headingLevel(box);
    if (level) {
      const scope = scopeOfHeading(box);
      this.closeWhile((last) => last.scope === scope && last.level >= level);
    }
    box.section = this.titles;
    if (TITLED_ROLES.has(box.role) && !box.control) this.add(groupTitle(box), box, 0);
  }

  /** @param {Box} box */
  leave(box) {
    if (this.open.length > 0) this.closeWhile((last) => box.depth <= last.scope.depth);
    const level = headingLevel(box);
    if (level) this.add(asLabel(captionOf(box)), scopeOfHeading(box), level);
  }

  /**
   * @param {string} title
   * @param {Box} scope
   * @param {number} level 0 for a group's own title.
   */
  add(title, scope, level) {
    const isDialog = level === 0 && DIALOG_ROLES.has(scope.role);
    if (!title && !isDialog) return;
    this.open.push({ title, scope, level, isDialog });
    this.update();
  }

  /** @param {(last: Sections["open"][number]) => boolean} isOver */
  closeWhile(isOver) {
    const { length } = this.open;
    while (this.open.length > 0 && isOver(this.open[this.open.length - 1])) this.open.pop();
    if (this.open.length < length) this.update();
  }

  /** A dialog stands alone, wherever its markup lies. */
  update() {
    const start = this.open.findLastIndex((part) => part.isDialog);
    const titles = this.open.slice(Math.max(start, 0)).map((part) => part.title);
    this.titles = [...new NativeSet(titles)].filter(Boolean).slice(-MAX_SECTIONS);
  }
}

/**
 * 1 to 6 for a heading, 7 for what only its class makes a title, else 0.
 * @param {Box} box
 */
export function headingLevel(box) {
  if (box.texts === 0 || box.onHover) return 0;
  if (box.role === "heading") return Number(box.attributes["aria-level"] ?? box.tag[1]) || 2;
  return box.classes &&
    box.texts === 1 &&
    box.controls === 0 &&
    box.letters <= MAX_NAME_LENGTH &&
    TITLE_CLASS.test(box.classes)
    ? 7
    : 0;
}

/**
 * The box that a heading titles: its parent, or the parent of the header that wraps it.
 * @param {Box} heading
 */
function scopeOfHeading(heading) {
  const isWrapper = (/** @type {Box} */ box) => {
    if (TITLED_ROLES.has(box.role) || box.layer === box) return false;
    const isHeader = box.tag === "header" || box.tag === "hgroup" || HEADER_CLASS.test(box.classes);
    return isHeader || (box.texts === heading.texts && box.controls === heading.controls);
  };
  return heading.parent?.closest((box) => !box.parent || !isWrapper(box)) ?? heading;
}

/** @param {Box} box */
export function groupTitle(box) {
  const caption = box.children.find(({ tag }) => tag === "legend" || tag === "caption" || tag === "summary");
  return asLabel(declaredName(box) || (caption ? textOf(caption) : ""));
}
