// The hand-written script for rows.mjs. It signs in once, and answers each list of members with their plans.

import { launchPlaywright, VIEWPORT } from "./race.mjs";

const [origin, password] = process.argv.slice(2);
const browser = await launchPlaywright();
const signedIn = await browser.newContext({ viewport: VIEWPORT });
const first = await signedIn.newPage();
await first.goto(origin);
await first.fill("[name=password]", password);
await first.click("button");
await first.waitForSelector("[name=member]");
const storageState = await signedIn.storageState();

process.on("message", async ({ members, concurrency, isolated }) => {
  const [plans, waiting] = [[], members.entries()];
  async function work() {
    const reused = isolated ? undefined : await signedIn.newPage();
    for (const [index, member] of waiting) {
      const page = reused ?? (await browser.newPage({ storageState, viewport: VIEWPORT }));
      await page.goto(origin, { waitUntil: "commit" });
      await page.fill("[name=member]", member);
      await page.click("button");
      plans[index] = await page.textContent("#plan");
      if (isolated) await page.close();
    }
    await reused?.close();
  }
  await Promise.all(Array.from({ length: concurrency }, work));
  process.send(plans);
});
process.on("disconnect", () => browser.close());
process.send("ready");
