// Teaching a task, replaying it, and helping runs that cannot go on.

import assert from "node:assert/strict";
import { WORKFLOWS } from "../../benches/lib/legwork.mjs";
import { HOSTILE } from "./user.mjs";

async function teachesATaskAndSavesIt(world) {
  const { user, portal, owner } = world;
  await user.open("/runs");
  await user.press("New run");
  await user.field("Driven by").selectOption("caller");
  await user.audit();
  await user.submit({ Task: "Approve claim CL-2042 for 1180.00", "Start page": portal.url }, "Start");
  const id = await user.arriveAt("runs");
  await user.takeOver("Claim number", "CL-2042");
  await user.audit();
  await user.takeOver("Review");
  await user.takeOver("Approved amount", "1180.00");
  await user.takeOver("Approve payment");
  assert.deepEqual(portal.received, [{ claim: "CL-2042", amount: "1180.00" }]);

  // Another client acts, and the page follows.
  await owner.act({ id }, { action_type: "extract", target: "output", value: "confirmation" });
  await user.page.locator(".facts", { hasText: "PAY-75554" }).waitFor();
  await user.press("Finish the run");
  await user.seeStatus("Succeeded");

  await user.page.getByRole("tab").first().click();
  await user.page.keyboard.press("ArrowRight");
  await user.page.getByRole("heading", { name: /Click the "Review" button/ }).waitFor();
  const [mark, shot] = [
    await user.page.locator(".view .mark").boundingBox(),
    await user.page.locator(".view img").boundingBox(),
  ];
  const { bounds } = (await owner.call("GET", `/v1/runs/${id}/steps`)).items[1];
  const scale = 1280 / shot.width;
  assert.ok(Math.hypot((mark.x - shot.x) * scale - bounds.x, (mark.y - shot.y) * scale - bounds.y) < 3);
  assert.match(await user.page.locator(".seen").innerText(), /\[\d+\] button "Review"/);
  await user.audit();

  await user.press("Save as workflow", "link");
  await user.field("Title").fill("Approve a claim");
  assert.deepEqual((await owner.call("GET", WORKFLOWS)).items, []);
  await user.audit();
  await user.press("Save workflow");
  world.workflow = await owner.call("GET", `${WORKFLOWS}/${await user.arriveAt("workflows")}`);
  assert.deepEqual([world.workflow.display_name, world.workflow.source_run_id], ["Approve a claim", id]);
}

/** Fills the workflow's form in the order of its parameters, and runs it. */
async function invoke(user, workflow, values) {
  await user.open(`/workflows/${workflow.id}`);
  for (const [index, value] of values.entries()) await user.page.locator("[name^=params]").nth(index).fill(value);
  await user.press("Run");
}

async function invokesItOnceAndOverAFile({ user, portal, workflow }) {
  await invoke(user, workflow, ["CL-2043", "lots"]);
  await user.page.locator("[aria-invalid=true]").waitFor();
  await user.audit();
  await invoke(user, workflow, ["CL-2043", "900.00"]);
  await user.seeStatus("Succeeded");
  assert.deepEqual(portal.received.at(-1), { claim: "CL-2043", amount: "900.00" });

  await user.open(`/workflows/${workflow.id}/batches`);
  await user.press("Upload a batch");
  const rows = `${workflow.parameters.map(({ name }) => name)}\nCL-2044,135.00\nCL-2045,300.00\n`;
  await user.field("Rows").setInputFiles({ name: "claims.csv", mimeType: "text/csv", buffer: Buffer.from(rows) });
  await user.press("Start batch");
  await user.seeStatus("Succeeded");
  await user.see("PAY-75665");
  await user.audit();
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("Download csv")]);
  assert.match((await (await download.createReadStream()).toArray()).join(""), /CL-2044.*PAY-75628/);
}

async function healsAStuckStepByHand({ user, portal, owner, workflow }) {
  portal.edit = (page) =>
    page.replace('class="primary">Approve payment', `>${HOSTILE.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}`);
  await invoke(user, workflow, ["CL-2041", "480.00"]);
  await user.page.locator(".comparison", { hasText: /Expected.*Approve payment.*Found/ }).waitFor();
  await user.audit();
  await user.takeOver("onerror");
  await user.seeStatus("Succeeded");
  assert.deepEqual(portal.received.at(-1), { claim: "CL-2041", amount: "480.00" });
  await user.see("<img src=x onerror=alert(1)>");
  portal.edit = (page) => page;

  await user.open(`/workflows/${workflow.id}/insights`);
  await user.page
    .getByRole("img", { name: /[1-4] succeeded/ })
    .first()
    .waitFor();
  await user.see("1 heal");
  await user.audit();
  await user.open(`/workflows/${workflow.id}/versions`);
  await user.audit();
  await user.confirm("Roll back");
  await user.seeStatus("Version 3");
  await user.open(`/workflows/${workflow.id}/versions?from=1&to=2`);
  await user.see("From version 1 to version 2");
  await user.see("Changed elements of step");
  assert.deepEqual((await owner.call("GET", `${WORKFLOWS}/${workflow.id}`)).actions, workflow.actions);
}

async function picksAFieldAndTheStepGivesTheValue({ user, portal, owner, workflow }) {
  portal.edit = (page) => page.replace('Approved amount<input name="amount">', "Quantum<input>");
  await invoke(user, workflow, ["CL-2045", "310.00"]);
  await user.takeOver("Quantum");
  await user.seeStatus("Succeeded");
  assert.deepEqual(portal.received.at(-1), { claim: "CL-2045", amount: "310.00" });
  portal.edit = (page) => page;
  await owner.call("POST", `${WORKFLOWS}/${workflow.id}/rollback/1`);
}

async function entersAOneTimeCode({ user, portal, owner }) {
  const actions = [
    { action_type: "navigate", value: portal.url },
    { action_type: "click", target: "tbody tr:first-child button" },
    { action_type: "type", target: "[name=amount]", value: "{{code}}" },
    { action_type: "click", target: "dialog .primary" },
  ];
  const parameters = [{ name: "code", secret: true, secret_name: "never_stored" }];
  await invoke(user, await owner.call("POST", WORKFLOWS, { name: "confirm_by_code", actions, parameters }), []);
  await user.submit({ "One-time code or password": "493817" }, "Continue");
  await user.seeStatus("Succeeded");
  assert.equal(portal.received.at(-1).amount, "493817");
  assert.doesNotMatch(await user.page.locator("main").innerText(), /493817/);
}

async function settlesARunThatMayHaveWritten({ user, portal, owner, workflow }) {
  portal.isBroken = true;
  const params = Object.fromEntries(workflow.parameters.map(({ name }, index) => [name, ["CL-2041", "1.00"][index]]));
  const run = await owner.invoke(workflow, { params });
  portal.isBroken = false;
  assert.equal(run.status, "needs_review");
  await user.open("/runs?status=needs_review");
  await user.see("CL-2041, 1.00");
  await user.page.locator(".row-link").click();
  await user.see("needs your review");
  await user.audit();
  await user.press("It did not");
  await user.seeStatus("Failed");
  await user.see("First owner found that it did not go through.");
  assert.equal(await user.page.getByText("Nothing on the page came near").count(), 0);
  await user.confirm("Erase");
  await assert.rejects(owner.call("POST", `/v1/runs/${run.id}/resolve`, { outcome: "retry" }), /409.*evidence_erased/);
  assert.equal((await owner.call("GET", `/v1/runs/${run.id}`)).status, "failed");
}

async function showsAHostileTaskAsText({ user, portal, owner }) {
  const run = await owner.submit({ task: HOSTILE, url: portal.url, driver: "caller" });
  await user.open("/runs");
  await user.audit();
  await user.press(HOSTILE, "link");
  await user.page.getByRole("heading", { name: HOSTILE, exact: true }).waitFor();
  await user.press("Cancel run");
  await user.seeStatus("Cancelled");
  assert.equal((await owner.call("GET", `/v1/runs/${run.id}`)).status, "cancelled");
}

export const JOURNEYS = [
  teachesATaskAndSavesIt,
  invokesItOnceAndOverAFile,
  healsAStuckStepByHand,
  picksAFieldAndTheStepGivesTheValue,
  entersAOneTimeCode,
  settlesARunThatMayHaveWritten,
  showsAHostileTaskAsText,
];
