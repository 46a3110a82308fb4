// Times, counts and names, as a person would write them.

import { h } from "./dom.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];
const relative = new Intl.RelativeTimeFormat("en");
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @type {(moment?: string | null) => Child} */
export function when(moment) {
  if (!moment) return "–";
  const date = new Date(moment);
  const seconds = (date.getTime() - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  const near = seconds > 1 ? "within a minute" : "just now";
  const words = unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : near;
  return h("time", { datetime: moment, title: exact.format(date) }, words);
}

/** @type {(seconds: number) => string} */
export function duration(seconds) {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `needs_review` as "Needs review". @type {(name: string) => string} */
export const label = (name) => capitalized(name.replaceAll("_", " "));

/** @type {(error: unknown) => string} */
export const reason = (error) => capitalized(error instanceof Error ? error.message : String(error));

/** @type {(value: unknown) => string} */
export const plain = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/** @type {(workflow: Pick<Definition, "name" | "display_name">) => string} */
export const titleOf = (workflow) => workflow.display_name || label(workflow.name);

/** A text with its `{{slots}}` and its selectors set apart. @type {(text: string) => Child} */
export const slotted = (text) =>
  text.split(/(\{\{[^{}]+\}\}|`[^`]+`)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === "{{*}}") return "…";
    return part.startsWith("`") ? h("code", {}, part.slice(1, -1)) : h("var", {}, part.slice(2, -2));
  });

/** @type {(text: string, separator?: string) => string[]} */
export const split = (text, separator = "\n") =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
