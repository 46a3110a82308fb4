// A clerk deals with what a night left, and with runs that need a hand.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { WORKFLOWS } from "../../benches/lib/legwork.mjs";
import { textFile, travel } from "./user.mjs";

const PAGE = `<!doctype html><meta charset="utf-8"><title>Payments</title>
<style>body > * { position: absolute; left: 40px; margin: 0 }</style>
<input id="payee" aria-label="Payee" style="top: 20px"><input id="due" type="date" aria-label="Due" style="top: 60px">
<input id="bill" type="file" aria-label="Bill" style="top: 100px">
<button id="pay" style="top: 140px">Pay</button><button id="drop" style="top: 180px">Drop</button>
<p role="status" style="top: 220px"></p>
<dl style="top: 260px"><dt>Balance</dt><dd id="balance">12.50</dd><dt>Limit</dt><dd>900.00</dd></dl>
<script>
  async function send(deed) {
    const body = JSON.stringify({ deed, payee: payee.value, due: due.value, bill: await bill.files[0]?.text() });
    if ((await fetch("/pay", { method: "POST", body })).ok) document.querySelector("p").textContent = "Saved " + payee.value;
  }
  pay.onclick = () => send("pay");
  drop.onclick = () => confirm("Drop this bill?") && send("drop");
</script>`;
const CAPTCHA = `<canvas style="top: 400px; background: teal" onclick="payee.hidden = false; this.remove()"></canvas>
<script>payee.hidden = true</script>`;

const portal = { received: [], extra: "", statusOf: () => 200 };
const server = createServer(async (request, response) => {
  if (request.method !== "POST") return response.setHeader("content-type", "text/html").end(PAGE + portal.extra);
  const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
  portal.received.push(body);
  response.writeHead(portal.statusOf(body)).end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${server.address().port}/`;
const step = (action_type, target, value) => ({ action_type, target, value });
const paid = () => portal.received.splice(0).map(({ payee }) => payee);

async function uploadsConfirmsAndReadsStepByStep({ user, owner }) {
  const run = await owner.submit({ task: "Drop a bill", url, driver: "caller" });
  await user.open(`/runs/${run.id}`);
  await user.page.locator(".view").getByTitle("Bill").click();
  await user.field("Action").selectOption("upload");
  await user.field("File").setInputFiles(textFile("bill.txt", "Roof"));
  await user.press("Do it");
  await user.see('Upload a file to the "Bill"');
  await user.takeOver("Drop");
  await user.see("Drop this bill?");
  await user.audit();
  await assert.rejects(owner.act(run, { action_type: "finish" }), /answer it before you finish/);
  await user.see("answer it before you finish");
  await user.press("Accept");
  await user.takeOver("900.00", "limit");
  await user.page.locator(".facts", { hasText: "limit900.00" }).waitFor();
  assert.deepEqual(portal.received.splice(0), [{ deed: "drop", payee: "", due: "", bill: "Roof" }]);
  await user.press("Cancel run");
  await user.seeStatus("Cancelled");
  await user.open("/runs");
  await user.see("May have gone through");
}

async function givesAListADateAFileAndAPassword({ user, owner }) {
  const parameters = [
    { name: "payees", type: "list" },
    { name: "due", type: "date" },
    { name: "bill", type: "file" },
    { name: "pin", secret: true, secret_name: "portal_pin" },
  ];
  const actions = [
    step("navigate", undefined, url),
    step("type", "#payee", "{{pin}}"),
    step("type", "#due", "{{due}}"),
    step("upload", "#bill", "{{bill}}"),
    { action_type: "for_each", item: "payee", value: "{{payees}}" },
    step("type", "#payee", "{{payee}}"),
    step("click", "#pay"),
    { action_type: "end" },
  ];
  const { id } = await owner.call("POST", WORKFLOWS, { name: "pay_all", parameters, actions });
  await user.open(`/workflows/${id}`);
  await user.see("No secret is stored for it yet");
  await user.field("Bill").setInputFiles(textFile("march.txt", "March"));
  await user.field("Store it for later runs").check();
  await user.audit();
  await user.submit({ Payees: "Ann Lee\nBo Chen", Due: "2027-03-09", Pin: "quiet-Heron-4" }, "Run");
  await user.seeStatus("Succeeded");
  const sent = ["Ann Lee", "Bo Chen"].map((payee) => ({ deed: "pay", payee, due: "2027-03-09", bill: "March" }));
  assert.deepEqual(portal.received.splice(0), sent);
  await user.open(`/workflows/${id}`);
  await user.see("Left empty, it is the stored secret “portal_pin”");
}

async function teachesAPayment(world) {
  const actions = [step("type", "#payee", "Ann Lee"), step("click", "#pay"), step("extract", "#balance", "amount")];
  const run = await world.owner.demonstrate("Pay Ann Lee", url, actions);
  await world.user.open(`/runs/${run.id}/save`);
  await world.user.press("Save and teach another case");
  await world.user.page.getByRole("dialog", { name: "Teach another case" }).waitFor();
  await world.user.press("Cancel");
  world.path = `/workflows/${await world.user.arriveAt("workflows")}`;
  paid();
}

async function solvesACaptcha({ user, path }) {
  portal.extra = CAPTCHA;
  await user.open(path);
  await user.submit({ Payee: "Cy Diaz" }, "Run");
  await user.press("Use the page yourself", "link");
  await user.clickLive(100, 450);
  await user.page.waitForFunction(
    () => document.querySelector("canvas").getContext("2d").getImageData(100, 450, 1, 1).data[0] > 250,
  );
  await user.audit();
  await user.press("Hand it back");
  await user.seeStatus("Succeeded");
  assert.deepEqual(paid(), ["Cy Diaz"]);
  portal.extra = "";
}

async function repointsAStep({ user, path }) {
  await user.open(`${path}/edit`);
  await user.page.locator("li[data-title='Step 4']").getByRole("button", { name: "Show it on the page" }).click();
  await user.submit({ Payee: "Di Egan" }, "Run");
  await user.see("Show the element");
  await user.audit();
  await user.takeOver("900.00");
  await user.seeStatus("Succeeded");
  await user.open(path);
  await user.see('Read the "Limit" text');
  await user.submit({ Payee: "Ed Fox" }, "Run");
  await user.page.locator(".facts", { hasText: "amount900.00" }).waitFor();
  assert.deepEqual(paid(), ["Di Egan", "Ed Fox"]);
}

async function settlesABatchRowByRow({ user, path }) {
  portal.statusOf = ({ payee }) => ({ Stored: 502, Refused: 500 })[payee] ?? 200;
  await user.open(`${path}/batches`);
  await user.press("Upload a batch");
  await user.field("Rows").setInputFiles(textFile("march.csv", "payee\nStored\nFine\nRefused"));
  await user.audit();
  await user.press("Start batch");
  await user.see("march.csv, 3 rows");
  await user.seeStatus("Partly failed");
  await user.audit();
  assert.deepEqual(paid(), ["Stored", "Fine", "Refused"]);
  portal.statusOf = () => 200;
  const row = (number) => user.page.getByRole("row", { name: `Row ${number}` });
  await row(2).getByRole("button", { name: "It went through" }).click();
  await row(2).getByText("Succeeded").waitFor();
  await user.confirm("Run again");
  await user.seeStatus("Succeeded");
  assert.deepEqual(paid(), ["Refused"]);
}

async function followsEveryPageOfABatch({ user, owner, path }) {
  await owner.call("POST", "/v1/queues/agent_run/pause");
  await user.open(`${path}/batches`);
  await user.press("Upload a batch");
  await user.field("Rows").setInputFiles(textFile("many.csv", `note\n${"x\n".repeat(60)}`));
  await user.submit({ Payee: "Gil Hart" }, "Start batch");
  await user.press("Show more");
  const last = user.page.getByRole("row", { name: "Row 61" });
  await last.getByText("Queued").waitFor();
  await owner.call("POST", `/v1/batches/${await user.arriveAt("batches")}/cancel`);
  await last.getByText("Cancelled").waitFor();
  await user.press("Resume");
  await user.see("60 rows to run.");
}

/** The next second Sunday of March, on which New York's clocks skip from two to three. */
function nextSpringForward() {
  const sundays = [0, 1].flatMap((ahead) =>
    [8, 9, 10, 11, 12, 13, 14].map((day) => new Date(Date.UTC(new Date().getUTCFullYear() + ahead, 2, day, 7))),
  );
  return sundays.find((date) => date.getUTCDay() === 0 && date > new Date());
}

async function schedulesAcrossAChangeOfTheClock({ user, owner, path }) {
  await user.open(`${path}/schedules`);
  await user.press("New schedule");
  await user.submit({ Cron: "30 2 * 3 0#2", "Time zone": "America/New_York", Payee: "Ida Jung" }, "Create");
  const night = nextSpringForward();
  await user.see(`${night.getUTCDate()} Mar ${night.getUTCFullYear()}, 03:00`);
  await user.press("Edit");
  assert.equal(await user.field("Payee").inputValue(), "Ida Jung");
  await user.audit();
  await user.submit({ Payee: "Jo Kim" }, "Save");
  await user.see("Jo Kim");
  const [{ params, next_run_at }] = (await owner.call("GET", "/v1/schedules")).items;
  assert.deepEqual([params, new Date(next_run_at)], [{ payee: "Jo Kim" }, night]);
  await user.press("Delete");
  await user.see("1 schedule will stop");
  await user.press("Cancel");
}

async function saysWhenTheServerIsAway({ user }) {
  await user.open("/runs");
  await user.page.context().setOffline(true);
  await user.see("Legwork cannot be reached");
  await user.page.context().setOffline(false);
  await user.page.getByText("Legwork cannot be reached").waitFor({ state: "hidden" });
}

await travel([
  uploadsConfirmsAndReadsStepByStep,
  givesAListADateAFileAndAPassword,
  teachesAPayment,
  solvesACaptcha,
  repointsAStep,
  settlesABatchRowByRow,
  followsEveryPageOfABatch,
  schedulesAcrossAChangeOfTheClock,
  saysWhenTheServerIsAway,
]);
