// The console beside a scripted model, a real Neo4j, and a webhook's receiver behind TLS.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import { WORKFLOWS } from "../../benches/lib/legwork.mjs";
import { startPortal } from "./portal.mjs";
import { travel } from "./user.mjs";

const { CERTIFICATE } = process.env;
const portal = await startPortal();
const receiver = createServer({ cert: CERTIFICATE, key: CERTIFICATE }, async (request, response) => {
  receiver.emit("delivery", request.headers, Buffer.concat(await request.toArray()).toString());
  response.end();
});
await once(receiver.listen(0, "127.0.0.1"), "listening");

async function hearsOfAModelsRunByWebhook({ user }) {
  await user.open("/settings/webhooks");
  await user.press("New webhook");
  await user.submit({ URL: `https://127.0.0.1:${receiver.address().port}/hook` }, "Create");
  const key = Buffer.from((await user.field("Secret").inputValue()).replace("whsec_", ""), "base64");
  await user.press("Done");
  const delivery = once(receiver, "delivery");

  await user.open("/runs");
  await user.press("New run");
  await user.field("Driven by").selectOption("model");
  await user.submit({ Task: "Approve the first claim", "Start page": portal.url }, "Start");
  const id = await user.arriveAt("runs");
  await user.seeStatus("Succeeded");
  await user.see("3 model calls");
  await user.audit();
  assert.deepEqual(portal.received, [{ claim: "CL-2041", amount: "" }]);

  const [headers, body] = await delivery;
  const signed = createHmac("sha256", key).update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`);
  assert.equal(headers["webhook-signature"], `v1,${signed.digest("base64")}`);
  assert.ok(body.includes(id), body);
  await until(user, "/settings/webhooks", "Succeeded");
}

/** For a page that does not update by itself. */
async function until(user, path, text) {
  for (let tries = 0; tries < 300; tries++) {
    await user.open(path);
    if (await user.page.getByText(text).count()) return;
    await user.page.waitForTimeout(200);
  }
  assert.fail(`${path} never showed ${text}`);
}

async function repairsAGraphThatHasDrifted({ user, owner }) {
  const create = (name) =>
    owner.call("POST", WORKFLOWS, {
      name,
      tags: ["claims"],
      actions: [{ action_type: "navigate", value: portal.url }],
    });
  const { id } = await create("open_claims");
  await create("close_claims");
  await until(user, `/workflows/${id}/related`, "Close claims");
  await user.audit();

  // The job that would have copied it is lost.
  await owner.call("POST", "/v1/queues/graph_sync/pause");
  await create("audit_claims");
  for (const job of (await owner.call("GET", "/v1/jobs?kind=graph_sync&status=queued")).items)
    await owner.call("POST", `/v1/jobs/${job.id}/cancel`);
  await owner.call("POST", "/v1/queues/graph_sync/resume");
  await user.open("/operator");
  const neo4j = user.page.getByRole("row", { name: "Neo4j" });
  await neo4j.getByText("Behind").waitFor();
  assert.equal(await neo4j.locator("[data-heading=Missing]").innerText(), "1");
  await user.audit();
  await user.press("Repair");
  await until(user, `/workflows/${id}/related`, "Audit claims");
  await user.open("/operator");
  await neo4j.getByText("In step").waitFor();
}

await travel([hearsOfAModelsRunByWebhook, repairsAGraphThatHasDrifted]);
