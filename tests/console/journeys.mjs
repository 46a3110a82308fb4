// The console's journeys, in order: each builds on what the one before left. tests/it/console.rs runs this.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../../benches/lib/legwork.mjs";
import { launch } from "./browser.mjs";
import * as operating from "./operating.mjs";
import { startPortal } from "./portal.mjs";
import * as running from "./running.mjs";
import * as sharing from "./sharing.mjs";
import { HOSTILE, newUser } from "./user.mjs";

const { CONSOLE_LINK, OWNER_KEY, STRANGER_TOKEN } = process.env;
const { origin } = new URL(CONSOLE_LINK);
const [browser, portal] = await Promise.all([launch(), startPortal()]);
const user = await newUser(browser, origin);
const world = { user, portal, owner: connect(origin, OWNER_KEY), stranger: connect(origin, STRANGER_TOKEN) };

async function signsInByLink() {
  await user.page.goto(CONSOLE_LINK);
  await user.see("No runs yet");
  assert.equal(user.page.url(), `${origin}/`);
  assert.deepEqual(await user.page.context().cookies(), []);
  await user.audit();
  await user.page.keyboard.type("gw");
  await user.see("No workflows here yet");
}

async function keepsAMemberToTheirRights() {
  const { key } = await world.owner.call("POST", "/v1/keys", { name: "a member", user_id: crypto.randomUUID() });
  const member = await newUser(browser, origin);
  await member.page.goto(CONSOLE_LINK);
  await member.see("has been used or has expired");
  await member.submit({ "API key or JWT": "lw_wrong" }, "Sign in");
  await member.see("unknown or revoked");
  await member.audit();
  await member.submit({ "API key or JWT": key }, "Sign in");
  await member.see("No runs yet");
  assert.equal(await member.page.getByRole("link", { name: "Operator" }).count(), 0);
  await member.open("/operator");
  await member.see("Only an operator may do this");
  await member.audit();

  const { ticket } = await world.stranger.call("POST", "/v1/console/tickets");
  await member.page.goto(`${origin}/#ticket=${ticket}`);
  await member.see("Switch account?");
  await member.press("Cancel");
  await member.see("My organization");
  await member.press("Sign out");
  await member.submit({ "API key or JWT": STRANGER_TOKEN }, "Sign in");
  await member.see("Your organization");
  await member.page.close();
}

async function invitesAndRemovesAMember() {
  await user.open("/settings/members");
  await user.press("Invite");
  await user.submit({ Name: HOSTILE }, "Invite");
  const link = await user.field("Sign-in link, good once within a week").inputValue();
  await user.press("Done");
  const invited = await newUser(browser, origin);
  await invited.page.goto(link);
  await invited.see(`${HOSTILE}, member`);
  await invited.open("/settings/members");
  await invited.audit();
  assert.equal(await invited.page.getByRole("button", { name: "Remove" }).count(), 0);

  await user.page.getByRole("row", { name: "onerror" }).getByRole("button", { name: "Remove" }).click();
  await user.see("Hand their work over to");
  await user.audit();
  await user.press("Remove");
  await user.see("Invite again");
  await user.audit();
  await invited.page.reload();
  await invited.see("API key or JWT");
  await invited.page.close();
  await user.open("/settings/audit_log");
  await user.see("Member removed");
  await user.audit();
}

async function revokesItsKeyOnSigningOut() {
  const keys = async () =>
    (await world.owner.call("GET", "/v1/keys")).items.filter(({ name }) => name === "console sign-in");
  assert.equal((await keys()).length, 1);
  await user.press("Sign out");
  await user.see("API key or JWT");
  assert.deepEqual(await keys(), []);
  assert.equal(await user.page.evaluate(() => localStorage.length + sessionStorage.length), 0);
}

after(() => browser.close().then(portal.stop));
const journeys = [
  signsInByLink,
  ...running.JOURNEYS,
  ...sharing.JOURNEYS,
  ...operating.JOURNEYS,
  keepsAMemberToTheirRights,
  invitesAndRemovesAMember,
  revokesItsKeyOnSigningOut,
];
test("the console", async (context) => {
  for (const journey of journeys) {
    const began = performance.now();
    await journey(world).catch(async (cause) => {
      throw new Error(
        `${journey.name}: ${cause.stack}\nThe page says:\n${await user.page.locator("body").innerText()}`,
        {
          cause,
        },
      );
    });
    context.diagnostic(`${journey.name}: ${Math.round(performance.now() - began)} ms`);
  }
});
