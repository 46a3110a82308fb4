// The pages on teaching and running, each in an organization of its own on the README's server.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { WORKFLOWS } from "../../benches/lib/legwork.mjs";
import { record } from "./desk.mjs";
import { assertShows, teach, UUID, visit } from "./installation.mjs";
import { ROOT } from "./markdown.mjs";
import { GIVE_CODE, LOOK_UP, PASSWORD, SIGN_IN, startPortal } from "./portal.mjs";
import { serve } from "./servers.mjs";
import { eventually } from "./terminal.mjs";
import { textsOfWorkbook, writeWorkbook } from "./workbook.mjs";

/** RFC 6238's example. */
const TOTP = { key: "12345678901234567890", seed: "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ" };

function codeAt(time) {
  const period = Buffer.alloc(8);
  period.writeUInt32BE(Math.floor(time / 30_000), 4);
  const hash = createHmac("sha1", TOTP.key).update(period).digest();
  return `${hash.readUInt32BE(hash[19] & 15) & 0x7fffffff}`.padStart(6, "0").slice(-6);
}

const store = (client, portal) =>
  client.call("PUT", "/v1/secrets/portal_password", { value: PASSWORD, origins: [portal.origin] });

export async function runs(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine);
  assertShows(await terminal.run("legwork run"), "Run succeeded", "10010.00", "Saved as the workflow look_up_customer");
  assertShows(await terminal.shell("ls screenshots/look_up_customer_c_1001"), ".png");
  assert.deepEqual(portal.lookedUp(), ["C-1001"]);

  const live = await startPortal({ isLive: true });
  const run = await client.submit({ task: "Look up customer C-1001", url: live.origin, driver: "caller" });
  terminal.env.run = run.id;
  terminal.swaps['"element_id": 3'] = `"element_id": ${run.observation.match(/\[(\d+)\] textbox/)[1]}`;
  for (const action of ['"type"', '"extract"']) assert.equal(JSON.parse(await terminal.run(action)).last_error, null);
  const { status, output } = JSON.parse(await terminal.run('"finish"'));
  assert.deepEqual([status, output, live.lookedUp().at(-1)], ["succeeded", { plan: "Gold" }, "C-1001"]);

  const guarded = await startPortal({ user: "Username", asksCode: true });
  terminal.swaps["https://portal.example"] = guarded.origin;
  assertShows(await terminal.run("secrets set portal_password", { input: PASSWORD }), "{{portal_password}}");
  assertShows(await terminal.run("--kind totp", { input: TOTP.seed }), "{{portal_code}}");
  const began = Date.now();
  await client.demonstrate("Sign in", guarded.origin, [...SIGN_IN, ...GIVE_CODE]);
  assert.deepEqual(guarded.signIns(), [["clerk", PASSWORD]]);
  assertShows([began, began + 30_000, Date.now()].map(codeAt), guarded.at("/code")[0].fields.code);

  // A second code would mean a wait for the next period.
  const plain = await startPortal({ user: "Username" });
  await store(client, plain);
  const workflow = await teach(client, plain, [...SIGN_IN, ...LOOK_UP]);
  await client.invoke(workflow, { params: { username: "clerk", customer: "C-1002" } });
  [terminal.swaps.ID] = (await terminal.run("secrets logins")).match(UUID);
  await terminal.run("secrets sessions");
  assert.equal((await client.call("GET", "/v1/logins")).items[0].sessions, 4);
}

export async function recording(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine, { noun: "Member", isWatched: true });
  await record(terminal, portal, { field: "member", key: "4471", task: "Look up the plan of member 4471" });
  const [workflow] = (await client.call("GET", WORKFLOWS)).items;
  assert.deepEqual((await client.invoke(workflow, { params: { member: "4472" } })).output, { plan: "Silver" });
  assert.deepEqual(portal.lookedUp(), ["4471", "4472"]);
}

export async function importing(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine);
  const commands = [
    { command: "open", target: "/", value: "" },
    { command: "type", target: "id=customer", value: "C-1001" },
    { command: "click", target: "id=go", value: "" },
  ];
  const tests = [{ name: "Check out", commands }];
  terminal.write("checkout.side", JSON.stringify({ version: "2.0", url: portal.origin, tests }));
  assertShows(await terminal.run("legwork import"), "check_out");
  await terminal.shell("legwork invoke check_out customer=C-1002");
  assert.deepEqual(portal.lookedUp(), ["C-1002"]);

  const steps = [
    { type: "navigate", url: portal.origin },
    { type: "change", selectors: [["#customer"]], value: "C-1001" },
    { type: "click", selectors: [["#go"]], offsetX: 1, offsetY: 1 },
  ];
  terminal.write("checkout.json", JSON.stringify({ title: "Check out again", steps }));
  const [run] = JSON.parse(await terminal.run("checkout.json")).items;
  await client.invoke(await client.learn(run), { params: { customer: "C-1003" } });
  assert.deepEqual(portal.lookedUp(), ["C-1003"]);
}

export async function proof(page, { machine }) {
  const { terminal, client } = await visit(page, machine);
  const form = `<!doctype html><title>Orders</title><label>Name <input id=who></label><p id=note></p>
    <button onclick="fetch('/orders', {method: 'POST', body: who.value}).then(() => note.append('Order placed'))">
    Place order</button>`;
  const shop = await serve(({ path, body }) => (path === "/" ? form : { state: body === "Ann" ? "placed" : "held" }));
  const actions = [
    { action_type: "type", target: "#who", value: "Ann" },
    { action_type: "click", target: "button" },
  ];
  const workflow = await client.learn(await client.demonstrate('Place an order for "Ann"', shop.origin, actions));
  const order = (name) => client.invoke(workflow, { params: { [workflow.parameters[0].name]: name } });
  const held = await order("Bo");
  assert.equal(held.status, "needs_review");
  terminal.env.run = held.id;
  for (const run of [JSON.parse(await terminal.run("/resolve")), await order("Cy")])
    assert.deepEqual([run.status, run.outcome], ["succeeded", "credit_hold"]);
  assert.equal(`${shop.at("/orders").map(({ body }) => body)}`, "Ann,Bo,Cy");
}

export async function search(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine);
  for (const name of ["create_invoice", "delete_invoice", "look_up_customer"])
    await client.call("POST", WORKFLOWS, { name, actions: [{ action_type: "navigate", value: portal.origin }] });
  assert.equal(JSON.parse(await terminal.run("/search")).items[0].name, "delete_invoice");
}

export async function batches(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine, { user: "Username" });
  await store(client, portal);
  const workflow = await teach(client, portal, [...SIGN_IN, ...LOOK_UP]);
  await writeWorkbook(terminal, "customers.xlsx", [
    ["Customer", "Username"],
    ["C-1002", "auditor"],
  ]);
  await terminal.run("--rows customers.xlsx");
  assertShows(await textsOfWorkbook(terminal, "results.xlsx"), "C-1002", "10020.00");
  terminal.write("customers.csv", "Customer\nC-1003\nC-1004\n");
  await terminal.run("--rows customers.csv");
  assert.match(await terminal.shell("cat results.csv"), /C-1003,.*10030\.00.*\r?\nC-1004,.*10040\.00/);
  assert.deepEqual(portal.lookedUp(), ["C-1001", "C-1002", "C-1003", "C-1004"]);
  assert.equal(`${portal.signIns().map(([user]) => user)}`, "clerk,auditor,clerk");

  const rows = "Customer,Username\nC-1005,clerk\n";
  const upload = await client.send("POST", "/v1/files?name=rows.csv", rows, { "content-type": "text/csv" });
  const file = JSON.parse(upload.bytes);
  terminal.swaps['"workflow_id": "..."'] = `"workflow_id": "${workflow.id}"`;
  terminal.swaps['"file_id": "..."'] = `"file_id": "${file.id}"`;
  const schedule = JSON.parse(await terminal.run("/v1/schedules"));
  assert.deepEqual([schedule.workflow_id, schedule.file_id], [workflow.id, file.id]);
  assertAtNight(schedule.next_run_at);
}

/** On the night on which the clocks skip 2:30, it fires at 3. */
function assertAtNight(time) {
  assert.match(new Date(time).toLocaleTimeString("en-GB", { timeZone: "America/New_York" }), /^(02:30|03:00):00$/);
}

export async function faults(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine);
  await terminal.run("portals limit");
  const [{ origin, runs_per_minute }] = (await client.call("GET", "/v1/portals")).items;
  assert.deepEqual([origin, runs_per_minute], [portal.origin, 20]);
}

export async function api(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine);
  terminal.env.LEGWORK_CACHE = process.env.LEGWORK_CACHE ?? "";
  const builds = ["python", "typescript"].map((language) =>
    terminal.launch(`'${ROOT}openapi/${language}/build' '${ROOT}openapi/openapi.json' dist`),
  );
  assert.match(await terminal.runBlock("synthesize-from-run"), /\{\s+"balance": "10020.00"\s+\}\s*$/);
  assert.deepEqual(portal.lookedUp(), ["C-1001", "C-1002"]);

  for (const build of builds) await build.ends();
  terminal.write("snippet.py", terminal.take("from legwork_client").text);
  const python = `'${process.env.PYTHON}'`;
  await terminal.shell(`${python} -m pip install --quiet --no-index --no-deps --no-compile --target sdk dist/*.whl`);
  assert.equal(await terminal.shell(`PYTHONPATH=sdk ${python} snippet.py`), "succeeded {'balance': '10020.00'}\n");
  const token = `const token = "${await terminal.shell('echo -n "$LEGWORK_TOKEN"')}";\n`;
  terminal.write("snippet.mts", token + terminal.take('from "legwork-client"').text);
  terminal.write("package.json", "{}");
  await terminal.shell("npm install --silent --offline --no-audit --no-fund ./dist/*.tgz");
  await terminal.shell(`'${process.env.TSC}' --strict --module nodenext --target es2022 --skipLibCheck snippet.mts`);
  assert.equal(await terminal.shell("node snippet.mjs"), "succeeded { balance: '10020.00' }\n");
  assert.deepEqual(portal.lookedUp(), ["C-1002", "C-1002"]);

  const key = (await terminal.run("keys create 'nightly")).trim();
  assert.equal((await client.send("GET", "/v1/me", undefined, { authorization: `Bearer ${key}` })).status, 200);
  await writeWorkbook(terminal, "customers.xlsx", [["Customer"], ["C-1003"]]);
  assertAtNight((await terminal.run("schedules create")).match(/runs at (\S+)\./)[1]);
  const receiver = await serve(() => ({}));
  terminal.swaps["https://hooks.example"] = receiver.origin;
  assertShows(await terminal.run("webhooks create"), "whsec_");
  await terminal.shell("legwork invoke look_up_customer --rows customers.xlsx");
  const delivery = await eventually("the webhook is delivered", () => receiver.at("/legwork")[0]);
  assert.equal(JSON.parse(delivery.body).type, "batch.ended");
  await terminal.run("legwork completions");
  assertShows(await terminal.shell("declare -f _legwork"), "workflows");
}
