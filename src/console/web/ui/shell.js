// The frame around every page: navigation, theme and keyboard shortcuts.

import { h } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { go } from "../lib/router.js";
import { isOperator, me, signOut } from "../lib/session.js";
import { button, iconButton, link, toasts } from "./buttons.js";
import { dialog } from "./dialogs.js";
import { icon } from "./icons.js";
import { actions, facts } from "./parts.js";

const OFFLINE = "Legwork cannot be reached. What this page shows may be out of date.";
const THEME = "legwork.theme";

/** @type {() => import("./icons.js").Icon[]} */
const sections = () =>
  isOperator()
    ? ["runs", "inbox", "workflows", "marketplace", "operator", "settings"]
    : ["runs", "inbox", "workflows", "marketplace", "settings"];

export const brand = () => h("div", "brand", h("span", "logo", icon("logo")), "Legwork");

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
}

/** Choosing the system's own theme goes back to following the system. */
function switchTheme() {
  if (localStorage.getItem(THEME)) localStorage.removeItem(THEME);
  else localStorage.setItem(THEME, matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark");
  applyTheme();
}

/** @type {(main: HTMLElement) => Child} */
export function shell(main) {
  const links = sections().map((name) => link([icon(name), label(name)], `/${name}`));
  function markCurrent() {
    const path = location.hash.replace("#/batches", "#/workflows") || "#/runs";
    for (const each of links) each.ariaCurrent = path.startsWith(each.hash) ? "page" : null;
  }
  markCurrent();
  addEventListener("hashchange", markCurrent);
  listenForShortcuts(main);
  const account = h("div", "account", h("strong", {}, me.organization), h("small", {}, `${me.name}, ${me.role}`));
  const tools = actions(
    iconButton("theme", "Switch between light and dark", switchTheme),
    iconButton("keyboard", "Keyboard shortcuts", showShortcuts),
    iconButton("leave", "Sign out", signOut),
  );
  return [
    h(
      "header",
      "sidebar",
      button("Skip to content", () => main.querySelector("h1")?.focus(), "skip"),
      brand(),
      h("nav", { "aria-label": "Sections" }, links),
      h("div", "foot", account, tools),
    ),
    main,
    h("div", { class: "offline", role: "alert" }, h("p", "toast bad", OFFLINE)),
    toasts,
  ];
}

function showShortcuts() {
  /** @type {(...names: string[]) => Child} */
  const keys = (...names) => names.map((name) => h("kbd", {}, name));
  /** @type {[string, Child][]} */
  const places = sections().map((name) => [label(name), keys("g", name[0])]);
  dialog("Keyboard shortcuts", (close) => [
    facts([...places, ["Search", keys("/")], ["Filmstrip", keys("←", "→", "Home", "End")], ["This list", keys("?")]]),
    actions(button("Close", close)),
  ]);
}

/** @param {HTMLElement} main */
function listenForShortcuts(main) {
  let previous = "";
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const section = previous === "g" && sections().find((name) => name[0] === event.key);
    previous = event.key;
    if (section) go(`/${section}`);
    else if (event.key === "?") showShortcuts();
    else if (event.key === "/") main.querySelector("search")?.querySelector("input")?.focus();
    else return;
    event.preventDefault();
  });
}
