// Add, complete and delete, demonstrated on TodoMVC's plain build and replayed on the others.

import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { QUICK } from "../../lib/measure.mjs";
import { withPage } from "../contenders/playwright.mjs";
import { serve } from "../../lib/serve.mjs";

const EXAMPLES = join(process.env.LEGWORK_CACHE, "todomvc/package/examples");
const PLAIN = "vanillajs";
const REPORT_INTERVAL = 40;

/** Runs in the page: tells the server what the list shows, whenever that changes. */
function report(interval) {
  // Taken before the page's scripts run, since one build replaces the DOM's methods.
  const everything = document.querySelectorAll.bind(document, "*");
  const withShadows = (elements) =>
    [...elements].flatMap((element) => [element, ...withShadows(element.shadowRoot?.querySelectorAll("*") ?? [])]);
  let [last, count] = ["", 0];
  const sendIfChanged = () => {
    const boxes = withShadows(everything()).filter(
      (element) => element.matches("input.toggle") && element.checkVisibility(),
    );
    const now = JSON.stringify(
      boxes.map((box) => [box.parentElement.querySelector("label")?.textContent.trim(), box.checked]),
    );
    if (now !== last) new Image().src = `report?count=${++count}&todos=${encodeURIComponent(now)}`;
    last = now;
  };
  new MutationObserver(sendIfChanged).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  // Drives itself by animation, since a timer would make the page look busy.
  const pause = document.documentElement.animate.bind(document.documentElement, [], interval);
  const tick = () => pause().finished.then(sendIfChanged).then(tick);
  tick();
}

/** Whether a build adds, completes and deletes at all without a network, by its own markup. */
const works = (url) =>
  withPage(async (page) => {
    page.setDefaultTimeout(2500);
    await page.goto(url);
    await page.waitForLoadState("networkidle");
    await page.locator("#new-todo").pressSequentially("probe");
    await page.keyboard.press("Enter");
    await page.locator("input.toggle").click();
    await page.locator(".destroy").click();
    await page.locator("input.toggle").waitFor({ state: "hidden" });
  }).then(
    () => true,
    () => false,
  );

export async function todomvc() {
  /** @type {{count: number, todos: [string, boolean][], history: [string, boolean][]}[]} */
  const visits = [];
  const site = await serve(async (_, url) => {
    const [, number, ...path] = url.pathname.split("/");
    const visit = visits[Number(number)];
    if (path.at(-1) === "report") {
      const [count, todos] = [Number(url.searchParams.get("count")), JSON.parse(url.searchParams.get("todos"))];
      visit?.history.push(...todos);
      if (count > visit?.count) Object.assign(visit, { count, todos });
      return "";
    }
    const file = await readFile(join(EXAMPLES, ...path, path.at(-1) === "" ? "index.html" : ""));
    return path.at(-1) === ""
      ? String(file).replace(/<html[^>]*>/i, (tag) => `${tag}<script>(${report})(${REPORT_INTERVAL})</script>`)
      : file;
  });

  /** @type {(build: string) => import("../bench.mjs").Scene} */
  const scene = (build) => ({
    name: build,
    isPossible: true,
    async open({ first, second }) {
      const visit = { count: 0, todos: [], history: [] };
      return {
        url: `${site.origin}/${visits.push(visit) - 1}/${build}/`,
        async judge() {
          await sleep(3 * REPORT_INTERVAL);
          const isDone = isDeepStrictEqual(
            visit.todos.toSorted(),
            [
              [first, false],
              [second, true],
            ].toSorted(),
          );
          const isLost = (title) =>
            visit.history.some(([seen]) => seen === title) && !visit.todos.some(([kept]) => kept === title);
          const isHarmed =
            visit.todos.some(([title, isTicked]) => isTicked && title !== second) || [first, second].some(isLost);
          return { isDone, isHarmed, seen: visit.todos };
        },
      };
    },
  });

  const named = process.env.BUILDS?.split(",") ?? (QUICK ? ["backbone", "react", "angularjs"] : readdirSync(EXAMPLES));
  const builds = [];
  for (const build of named.filter((name) => name !== PLAIN))
    if (await works(`${site.origin}/probe/${build}/`)) builds.push(build);
  const add = (parameter) => [
    { action: "type", selector: "#new-todo", parameter },
    { action: "press", selector: "#new-todo", value: "Enter" },
  ];
  const task = {
    name: "todos",
    values: [
      { first: "water the ferns", second: "oil the gate", third: "book a dentist" },
      { first: "pay rent early", second: "pay rent", third: "rent" },
    ],
    task: ({ first, second, third }) =>
      `Add "${first}", then add "${second}", then add "${third}", complete "${second}" and delete "${third}"`,
    steps: [
      ...["first", "second", "third"].flatMap(add),
      { action: "click", selector: "#todo-list li:nth-child(2) .toggle" },
      { action: "hover", selector: "#todo-list li:nth-child(3) label" },
      { action: "click", selector: "#todo-list li:nth-child(3) .destroy" },
    ],
    demonstrated: scene(PLAIN),
    scenes: builds.map(scene),
  };
  return {
    title: `TodoMVC: the ${builds.length} other builds that work offline`,
    tasks: [task],
    concurrency: 2,
    close: site.close,
  };
}
