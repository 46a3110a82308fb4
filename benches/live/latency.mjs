// Each key turns a page from black to white or back. The clock runs in the console, from the key to the drawn picture.

import { once } from "node:events";
import { createServer } from "node:http";
import { launch, openPage } from "../../tests/console/browser.mjs";
import { startLegwork } from "../lib/legwork.mjs";
import { median, printTable, QUICK, quantile } from "../lib/measure.mjs";

const ROUNDS = QUICK ? 5 : 60;
const PAGE = `<body onkeydown="this.style.background = this.style.background === 'black' ? 'white' : 'black'">
  <div style="margin: 40px; background: white">${"<p>A line of text, so that the picture is no smaller than a portal's. ".repeat(18)}</div>`;

const portal = createServer((_, response) => response.setHeader("content-type", "text/html").end(PAGE));
await once(portal.listen(0, "127.0.0.1"), "listening");
const [legwork, browser] = await Promise.all([startLegwork({ LEGWORK_EMBEDDING_MODEL: "none" }), launch()]);
const page = await openPage(browser, legwork.url, []);
await page.goto(`${legwork.url}/#ticket=${(await legwork.call("POST", "/v1/console/tickets")).ticket}`);
await page.getByRole("button", { name: "Teach your first task" }).click();
await page.getByLabel("Start page").fill(`http://127.0.0.1:${portal.address().port}/`);
await page.keyboard.press("Enter");
await page.locator("canvas[data-drawn]").click({ position: { x: 5, y: 5 } });

const times = [];
for (let round = 0; round < ROUNDS; round++) {
  // At no fixed place in the worker's cycle.
  await page.waitForTimeout(150 + ((round * 137) % 700));
  const timing = await page.evaluateHandle(() => {
    const canvas = document.querySelector("canvas");
    const isBlack = () => canvas.getContext("2d").getImageData(2, 2, 1, 1).data[0] < 128;
    const wasBlack = isBlack();
    const took = new Promise((resolve) => {
      const start = ({ timeStamp }) => {
        const watcher = new MutationObserver(() => {
          const now = performance.now();
          if (isBlack() === wasBlack) return;
          watcher.disconnect();
          resolve(now - timeStamp);
        });
        watcher.observe(canvas, { attributes: true });
      };
      addEventListener("keydown", start, { once: true, capture: true });
    });
    return { took };
  });
  await page.keyboard.press("a");
  times.push(await timing.evaluate(({ took }) => took));
}
printTable(
  "From a key to its picture, in ms (goal: 100)",
  ["Median", "95th percentile"],
  [[median(times), quantile(times, 0.95)].map((time) => time.toFixed(0))],
);
await browser.close();
await legwork.stop();
portal.close().closeAllConnections();
