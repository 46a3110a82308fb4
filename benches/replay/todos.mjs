// Ten steps on TodoMVC: four todos typed and entered, one completed, and the Active filter.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { browserUse } from "../redesign/contenders/python.mjs";
import { serve } from "../lib/serve.mjs";
import { firstRun, launchPlaywright, load, playwrightScript, race, replay, VIEWPORT } from "./race.mjs";

const BUILDS = join(process.env.LEGWORK_CACHE, "todomvc/package/examples");
const [FIELD, SECOND_BOX, FILTER] = ["#new-todo", "#todo-list li:nth-child(2) .toggle", 'a[href="#/active"]'];

/** Reports the list once the filter shows. It also empties the store, for the peers that reuse a page. */
const WITNESS = `<script>localStorage.clear(); new MutationObserver(() => {
  const titles = [...document.querySelectorAll("#todo-list li:not(.hidden) label")].map((label) => label.textContent);
  if (window.isReported || !document.querySelector('${FILTER}.selected')) return;
  window.isReported = true;
  const report = new XMLHttpRequest();
  report.open("GET", "/shown?" + titles, false);
  report.send();
}).observe(document, { subtree: true, childList: true, attributes: true });</script>`;

const titlesOf = (round) => ["Order", "Pack", "Ship", "Bill"].map((verb) => `${verb}-${round + 100}`);

async function start(legwork, build = "vanillajs") {
  const app = join(BUILDS, build);
  let shown = "";
  const site = await serve(async (_, { pathname, search }) => {
    if (pathname === "/shown") {
      shown = search.slice(1);
      return "";
    }
    if (pathname !== "/") return readFile(join(app, pathname));
    return (await readFile(join(app, "index.html"), "utf8")).replace("<head>", `<head>${WITNESS}`);
  });
  const url = `${site.origin}/`;
  const titles = ["Walk dog", "Buy milk", "Wash car", "Pay rent"];
  const entries = titles.flatMap((value) => [
    { action_type: "type", target: FIELD, value },
    { action_type: "press", target: FIELD, value: "Enter" },
  ]);
  const actions = [...entries, { action_type: "check", target: SECOND_BOX }, { action_type: "click", target: FILTER }];
  const task = ([a, b, c, d]) =>
    `Add the todos "${a}", "${b}", "${c}" and "${d}", complete "${b}", and show the active ones`;
  const workflow = await legwork.learn(await legwork.demonstrate(task(titles), url, actions));
  const params = (round) =>
    Object.fromEntries(
      workflow.parameters.map(({ name, type }) => [name, type === "list" ? titlesOf(round) : titlesOf(round)[1]]),
    );

  const browser = await launchPlaywright();
  const script = (capture) => async (page, round) => {
    await page.goto(url);
    const steps = titlesOf(round).flatMap((title) => [() => page.fill(FIELD, title), () => page.press(FIELD, "Enter")]);
    for (const step of [...steps, () => page.check(SECOND_BOX), () => page.click(FILTER)]) {
      if (capture) await page.screenshot({ fullPage: true });
      await step();
    }
    await page.waitForSelector(`${FILTER}.selected`);
    if (capture) await page.screenshot({ fullPage: true });
  };
  const ours = (screenshots) => (workflow, round) => replay(legwork, workflow, { params: params(round), screenshots });
  return {
    url,
    contenders: async (screenshots) => [
      { name: "Legwork", run: (round) => ours(screenshots)(workflow, round) },
      firstRun(legwork, workflow, ours(screenshots)),
      ...(await playwrightScript(browser, {}, script(screenshots === "every_step"))),
    ],
    judge: {
      prepare: async () => (shown = ""),
      isDone: (round) => shown === titlesOf(round).toSpliced(1, 1).join(),
    },
    close: () => browser.close().then(site.close),
  };
}

async function puppeteerReplay(url) {
  const { createRunner, PuppeteerRunnerExtension } = load("@puppeteer/replay");
  const options = { executablePath: process.env.LEGWORK_CHROMIUM, headless: "shell", args: ["--no-sandbox"] };
  const browser = await load("puppeteer-core").launch({ ...options, defaultViewport: VIEWPORT });
  const enter = ["keyDown", "keyUp"].map((type) => ({ type, key: "Enter" }));
  const click = (selector) => ({ type: "click", selectors: [[selector]], offsetX: 10, offsetY: 10, duration: 0 });
  async function run(round) {
    const context = await browser.createBrowserContext();
    const entries = titlesOf(round).flatMap((value) => [{ type: "change", selectors: [[FIELD]], value }, ...enter]);
    const done = { type: "waitForElement", selectors: [[`${FILTER}.selected`]] };
    const steps = [{ type: "navigate", url }, ...entries, click(SECOND_BOX), click(FILTER), done];
    await (
      await createRunner({ title: "todos", steps }, new PuppeteerRunnerExtension(browser, await context.newPage()))
    ).run();
    return () => context.close();
  }
  return { name: "Puppeteer Replay", run, close: () => browser.close() };
}

async function stagehand(url) {
  const { localBrowser, Stagehand } = await import(
    join(process.env.PEERS, "node_modules/@browserbasehq/stagehand/dist/index.mjs")
  );
  // It works through an extension, which the headless shell cannot load.
  const browser = await localBrowser.launch({
    executablePath: process.env.FULL_CHROMIUM,
    headless: true,
    chromiumSandbox: false,
  });
  await Stagehand.create({ browser, logging: { level: "off" } });
  const [page] = await browser.context.pages();
  async function run(round) {
    await page.goto(url);
    for (const title of titlesOf(round)) {
      await page.locator(FIELD).fill(title);
      await page.keyPress("Enter");
    }
    await page.locator(SECOND_BOX).click();
    await page.locator(FILTER).click();
    await page.waitForSelector(`${FILTER}.selected`);
    return () => page.goto(`${url}bower.json`);
  }
  return { name: "Stagehand (full Chromium, one page reused)", run, close: () => browser.close() };
}

export async function todos(legwork) {
  const { url, contenders, judge, close } = await start(legwork);
  const peers = [await puppeteerReplay(url), await stagehand(url)];
  await race("Ten steps, from the request to the result", [...(await contenders("on_failure")), ...peers], judge);
  await Promise.all([close(), ...peers.map((peer) => peer.close())]);
}

/** Builds that nothing was tuned on. */
export async function frameworks(legwork) {
  for (const build of ["react", "backbone", "knockoutjs"]) {
    const { contenders, judge, close } = await start(legwork, build);
    await race(`Ten steps on the ${build} build`, await contenders("on_failure"), judge);
    await close();
  }
}

export async function screenshots(legwork) {
  const { url, contenders, judge, close } = await start(legwork);
  // Its history holds the values, so it replays the first round's.
  const entries = titlesOf(0).flatMap((value) => [
    { action: "type", selector: FIELD, value },
    { action: "press", selector: FIELD, value: "Enter" },
  ]);
  const steps = [...entries, ...[SECOND_BOX, FILTER].map((selector) => ({ action: "click", selector }))];
  const peer = await browserUse();
  const rerun = await peer.learn({ name: "todos", steps }, url);
  const history = { name: "browser-use history (starts its browser)", rounds: 1, run: () => rerun(url) };
  await race("The same, with a PNG of every state", [...(await contenders("every_step")), history], judge);
  await Promise.all([close(), peer.close()]);
}
