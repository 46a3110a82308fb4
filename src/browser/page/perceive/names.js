// What a control or region is called.

import { NativeSet, rawTextOf, rootOf, styleOf } from "./natives.js";
import { isField } from "./roles.js";
import { asLabel, clip, joinParts, MAX_NAME_LENGTH, textOf, tidy } from "./words.js";

/** @import { Box } from "./box.js" */

const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|la|pi|ti|ri|bx|ion|lucide|feather|[\w-]*?icons?)[-_]+([a-z][\w-]*)/gi;
const ICON_STYLE =
  /^(solid|regular|light|thin|duotone|brands|fw|xs|sm|md|lg|xl|spin|only|button|btn|white|left|right|space)$/;
const ICON_FONT = /material-(icons|symbols)/;
/** Words of class names that say how a control looks and not what it does. */
const STYLE_WORD =
  /^(btn|button|icon|ico|link|js|ui|ng|is|has|scope|binding|primary|secondary|default|danger|outline|small|large|active|pull|float|selected|focus|hover|state|corner|all|space|widget|(?!up|ok|no).{2}|[^xo]?)$/;

/**
 * The name that the markup gives outright.
 * @param {Box} box
 */
export function declaredName({ element, attributes }) {
  const ids = attributes["aria-labelledby"];
  if (ids) {
    const root = rootOf(element);
    const sources = ids.split(/\s+/).map((id) => root.getElementById?.(id));
    // A custom select names itself after its label and its own value.
    const isOwnValue = (/** @type {Node} */ source) => attributes.role === "combobox" && element.contains(source);
    const name = tidy(sources.map((source) => (source && !isOwnValue(source) ? rawTextOf(source) : "")).join(" "));
    if (name) return clip(name, MAX_NAME_LENGTH);
  }
  return clip(tidy(attributes["aria-label"] ?? ""), MAX_NAME_LENGTH);
}

/**
 * The text of the `label` elements that are tied to a field.
 * @param {Box[]} labels
 */
export function tiedLabel(labels) {
  const text = tidy(labels.map((label) => joinParts(label, (child) => !child.control)).join(" "));
  return asLabel(text || tidy(labels[0].children.map((child) => (child.control ? "" : tooltipOf(child))).join(" ")));
}

/**
 * The words on a button, link or item, less its icons and the controls nested in it.
 * @param {Box} box
 */
export function captionOf(box) {
  const { tag, element } = box;
  if (tag === "input") {
    if (element.type === "image" || isField(box)) return "";
    return tidy(element.value) || { submit: "Submit", reset: "Reset" }[/** @type {string} */ (element.type)] || "";
  }
  if (box.texts === 0) return "";
  const isWords = (/** @type {Box} */ child) =>
    child.attributes["aria-hidden"] !== "true" && !ICON_FONT.test(child.classes) && child.role !== "group";
  const caption = tidy(joinParts(box, (child) => isWords(child) && child.role !== "button" && child.role !== "menu"));
  return clip(caption || textOf(box), MAX_NAME_LENGTH);
}

/**
 * The name of a control that shows no words: from its title, its picture, or at worst its class.
 * @param {Box} box
 * @param {string} symbol What it shows instead, such as "×".
 */
export function iconName(box, symbol) {
  const boxes = [box];
  const { parent } = box;
  const isWrapped = parent && parent.parts.length === 1 && !box.attributes.title;
  for (let index = 0; index < boxes.length && boxes.length < 12; index++) boxes.push(...boxes[index].children);
  const firstOf = (/** @type {(box: Box) => string | undefined} */ source) => {
    for (const each of boxes) {
      const name = tidy(source(each) ?? "");
      if (name) return clip(name, MAX_NAME_LENGTH);
    }
    return "";
  };
  return (
    (isWrapped && tidy(parent.attributes.title ?? "")) ||
    firstOf(tooltipOf) ||
    symbol ||
    firstOf(iconWords) ||
    firstOf(classWords) ||
    firstOf(drawnName)
  );
}

/** @param {Box} box */
function tooltipOf({ tag, element, attributes }) {
  if (tag === "svg" && !attributes["aria-label"]) return element.querySelector("title")?.textContent;
  const tooltip =
    attributes["data-tooltip"] ?? attributes["data-bs-original-title"] ?? attributes["data-original-title"];
  return attributes["aria-label"] || attributes.alt || attributes.title || tooltip;
}

/** @param {Box} box */
function iconWords({ tag, attributes, classes }) {
  const tested = /^(\w+)Icon$/.exec(attributes["data-testid"] ?? "")?.[1];
  const named =
    attributes["data-icon"] ?? tested ?? (tag.endsWith("-icon") ? (attributes.name ?? attributes.icon) : undefined);
  const file = tag === "use" ? (attributes.href ?? attributes["xlink:href"]) : attributes.src;
  const fromClass = [...classes.matchAll(ICON_CLASS)].map((match) => match[1]).find((word) => !ICON_STYLE.test(word));
  return (named ?? fromClass ?? fileWords(file ?? "")).replace(/[-_]+/g, " ");
}

/** @param {string} url */
function fileWords(url) {
  if (/^(data|blob):/.test(url)) return "";
  const stem = /#([\w-]+)$/.exec(url)?.[1] ?? /([^/?.]*)[^/?]*(\?.*)?$/.exec(url)?.[1] ?? "";
  return stem.replace(/^(icon|ic|btn)[-_]|[-_]icon$/g, "").replace(/[-_]+/g, " ");
}

/** @param {Box} box */
function classWords({ classes, attributes }) {
  const tokens = (classes || (attributes.id ?? "")).split(/\s+/);
  // Many classes are a utility framework's, and a digit marks a generated one.
  if (tokens.length > 4) return "";
  const words = tokens.filter((token) => !/\d/.test(token)).flatMap((token) => token.split(/[-_]+|(?=[A-Z][a-z])/));
  return [...new NativeSet(words.map((word) => word.toLowerCase()))].filter((word) => !STYLE_WORD.test(word)).join(" ");
}

/**
 * What a style sheet draws in it: a picture's file, or generated text.
 * @param {Box} box
 */
function drawnName({ element }) {
  for (const pseudo of [null, "::before", "::after"]) {
    const { content, backgroundImage } = styleOf(element, pseudo);
    const url = /url\("([^"]*)"/.exec(content + backgroundImage)?.[1];
    const name = url ? fileWords(url) : tidy(/^"(.*)"$/.exec(content)?.[1] ?? "");
    if (name) return name;
  }
  return "";
}

const HUES = "red orange yellow lime green green cyan blue blue purple magenta pink".split(" ");

/**
 * All there is to say of a swatch or a drawn shape: "blue", "red circle".
 * @param {Box} box
 */
export function appearanceOf({ element, tag }) {
  const isShape = element instanceof SVGGraphicsElement && tag !== "svg" && tag !== "g";
  const style = styleOf(element);
  const [red, green, blue, alpha] = ((isShape ? style.fill : style.backgroundColor).match(/[\d.]+/g) ?? []).map(Number);
  const shape = isShape && tag !== "text" ? tag : "";
  if (blue === undefined || alpha === 0) return shape;
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const grey = most < 60 ? "black" : least > 220 ? "white" : "grey";
  return `${most - least < 40 ? grey : HUES[(Math.round((angle * 6) / Math.PI) + 12) % 12]} ${shape}`.trim();
}
