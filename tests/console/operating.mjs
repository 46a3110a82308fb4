// The operator's page, and the settings.

import assert from "node:assert/strict";
import { connect, WORKFLOWS } from "../../benches/lib/legwork.mjs";

async function retriesFailedJobs({ user, portal, owner }) {
  const actions = [{ action_type: "navigate", value: `${portal.url}gone` }];
  const workflow = await owner.call("POST", WORKFLOWS, { name: "check_the_portal", read_only: true, actions });
  const runs = await Promise.all([1, 2, 3].map(() => owner.invoke(workflow, {})));
  const statuses = async () =>
    Promise.all(runs.map(async ({ id }) => (await owner.call("GET", `/v1/runs/${id}`)).status));

  const { items } = await owner.call("GET", "/v1/jobs?status=failed");
  const alike = items.filter(({ errors }) => /^request_failed/.test(errors.at(-1).message)).length;
  const group = (size) =>
    user.page.locator(".cause summary", { hasText: `${size}Agent runThe portal answered with an error` });

  await user.open("/operator");
  await user.press("Pause Agent run");
  await user.page.getByRole("button", { name: "Resume Agent run" }).waitFor();
  await group(alike).click();
  await user.page.getByRole("cell", { name: "My organization" }).first().waitFor();
  await user.see("Holds the truth");
  await user.audit();
  await user.press("Retry");
  await group(alike - 1).waitFor();
  assert.deepEqual((await statuses()).toSorted(), ["failed", "failed", "queued"]);
  await user.confirm("Retry all");
  await user.see("2 jobs retried");
  assert.deepEqual(await statuses(), ["queued", "queued", "queued"]);
  await user.press("Repair");
  await user.see(/repairs? queued/);
}

async function managesTheSettings({ user, portal, owner, workflow }) {
  const listed = async (name) => (await owner.call("GET", `/v1/${name}`)).items;

  await user.open("/settings");
  await user.press("New key");
  await user.submit({ Name: "Nightly import" }, "Create");
  const script = connect(owner.url, await user.field("Key").inputValue());
  assert.equal((await script.call("GET", "/v1/me")).role, "member");
  await user.press("Done");
  await user.see("Nightly import");
  await user.audit();
  await user.confirm("Revoke");
  await assert.rejects(script.call("GET", "/v1/me"), /401/);

  await user.open("/settings/secrets");
  await user.press("New secret");
  await user.submit({ Name: "portal_password", Value: "correct horse", Origins: "https://portal.example" }, "Store");
  await user.page.getByRole("cell", { name: "portal_password" }).waitFor();
  assert.deepEqual((await listed("secrets"))[0].origins, ["https://portal.example"]);
  await user.audit();

  await user.open("/settings/schedules");
  await user.press("New schedule");
  await user.field("Workflow").selectOption(workflow.id);
  for (const [index, value] of ["CL-2041", "480.00"].entries())
    await user.page.locator("[name^=params]").nth(index).fill(value);
  await user.submit({ Cron: "0 6 29 2 *" }, "Create");
  await user.press("Pause");
  await user.page.getByRole("button", { name: "Resume" }).waitFor();
  const [{ cron, enabled }] = await listed("schedules");
  assert.deepEqual([cron, enabled], ["0 6 29 2 *", false]);
  await user.audit();

  await user.open("/settings/webhooks");
  await user.press("New webhook");
  await user.field("run.ended").uncheck();
  await user.submit({ URL: `${portal.url}hook` }, "Create");
  assert.match(await user.field("Secret").inputValue(), /^whsec_/);
  await user.press("Done");
  await user.see(`${portal.url}hook`);
  assert.equal((await listed("webhooks"))[0].events.length, 4);
  await user.audit();
  await user.confirm("Delete");
  assert.deepEqual(await listed("webhooks"), []);

  await user.open("/settings/organization");
  await user.audit();
}

export const JOURNEYS = [retriesFailedJobs, managesTheSettings];
