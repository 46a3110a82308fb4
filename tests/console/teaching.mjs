// A clerk teaches a login, a list, an upload and a confirm dialog in the live view, and then edits the workflow.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { textFile, travel } from "./user.mjs";

const PAGE = await readFile(new URL("../pages/console-documents.html", import.meta.url), "utf8");
const PASSWORD = "c0rrect-H0rse";
const received = { "/login": [], "/file": [] };
const portal = createServer(async (request, response) => {
  if (request.method !== "POST") return response.setHeader("content-type", "text/html").end(PAGE);
  const count = received[request.url].push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
  const headers = { "content-type": "application/json", "set-cookie": "in=1" };
  response.writeHead(200, headers).end(JSON.stringify({ receipt: `R-${7000 + count}` }));
});
await once(portal.listen(0, "127.0.0.1"), "listening");

const answers = [];

/** Only the filing form has a button at this place. */
const seeFilingForm = (page) =>
  page.waitForFunction(
    () => document.querySelector("canvas").getContext("2d").getImageData(50, 238, 1, 1).data[0] < 250,
  );

async function teach({ user }) {
  const { page, clickLive: click } = user;
  const steps = page.locator("ol.steps");
  page.on("response", (response) => response.url().includes("/live") || answers.push(response.text().catch(() => "")));
  await user.press("Teach your first task");
  await user.submit({ "Start page": `http://127.0.0.1:${portal.address().port}/` }, "Open it");
  await click(250, 58);
  await page.keyboard.type("clerk");
  await page.keyboard.press("Tab");
  await page.keyboard.type(`${PASSWORD}\n`);
  await steps.getByText("password", { exact: true }).waitFor();
  await seeFilingForm(page);

  await click(200, 298);
  await steps.getByText("Help").waitFor();
  await user.press("Undo a step");
  await steps.getByText("Help").waitFor({ state: "detached" });
  await click(250, 58);
  await page.keyboard.insertText("CL-2042");
  await click(250, 118);
  await user.field("Options").waitFor();
  await user.audit();
  await page.getByRole("option", { name: "Invoice" }).click();
  await steps.getByText("Invoice").waitFor();
  await click(180, 172);
  await user.field("The page asks for a file").setInputFiles(textFile("bill.txt", "First bill"));
  await user.press("Upload");
  await steps.getByText("bill.txt").waitFor();
  await click(200, 238);
  await user.see("File this document?");
  await user.audit();
  await user.press("Accept");
  await page.waitForFunction(() => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(40, 364, 60, 16);
    return data.some((value) => value < 100);
  });
  assert.deepEqual(received, {
    "/login": [{ user: "clerk", password: PASSWORD }],
    "/file": [{ claim: "CL-2042", kind: "Invoice", text: "First bill" }],
  });
  await user.press("Read a value");
  await click(60, 372);
  await steps.getByText(/receipt/i).waitFor();
  await user.audit();
  assert.ok(!(await page.locator("body").innerText()).includes(PASSWORD));

  await user.press("Finish");
  const task = `Sign in as clerk with ${PASSWORD} and file bill.txt as Invoice for claim CL-2042`;
  await user.submit({ "What did you do?": task, "Name of the secret": "documents_password" }, "Review it");
}

async function reviewAndRun(world) {
  const { user } = world;
  const { page } = user;
  await page.locator(".facts", { hasText: "Saves in the portalAccept the dialog" }).waitFor();
  await user.audit();
  await page.locator('input[data-path="rename_parameters.claim"]').fill("claim_number");
  await user.press("Save and try other values");
  await user.field("Document").setInputFiles(textFile("roof.txt", "A photo"));
  const id = /workflows\/([\da-f-]+)/.exec(page.url())[1];
  await user.submit({ User: "clerk", "Claim number": "CL-2999", Kind: "Photo" }, "Run");
  await page.locator(".card", { hasText: /What it would send.*CL-2999/ }).waitFor();
  assert.equal(received["/file"].length, 1);

  await user.open(`/workflows/${id}`);
  await user.field("Document").setInputFiles(textFile("roof.txt", "A photo"));
  await user.submit({ User: "clerk", "Claim number": "CL-3000", Kind: "Photo" }, "Run");
  await user.seeStatus("Succeeded");
  await page.locator(".facts", { hasText: "R-7002" }).waitFor();
  assert.deepEqual(received["/login"][1], { user: "clerk", password: PASSWORD });
  assert.deepEqual(received["/file"][1], { claim: "CL-3000", kind: "Photo", text: "A photo" });
  assert.ok(!(await Promise.all(answers)).join().includes(PASSWORD));
  world.id = id;
}

async function addABranch({ user, id }) {
  const { page } = user;
  await user.open(`/workflows/${id}/edit`);
  await user.press("Add a condition");
  const rows = page.locator("li[data-title^=Step]");
  const first = await rows.filter({ has: page.locator("option[value=if]:checked") }).getAttribute("data-title");
  const number = Number(first.split(" ")[1]);
  const [condition, inner] = [rows.nth(number - 1), rows.nth(number)];
  await condition.getByLabel("When").fill("{{kind}}");
  await condition.getByLabel("Compared with").fill("Letter");
  await user.press("Save changes");
  await user.see(`Step ${number + 1}: \`click\` needs a target`);
  assert.equal(await inner.getByLabel("Selector").getAttribute("aria-invalid"), "true");
  await user.audit();

  await user.press("Inbox", "link");
  await user.see("Leave without saving?");
  await user.press("Cancel");
  await inner.getByLabel("Action").selectOption("fail");
  await inner.getByLabel("Value").fill("Letters go by post");
  await user.press("Save changes");
  await user.arriveAt("workflows");
  await user.field("Document").setInputFiles(textFile("note.txt", "A letter"));
  await user.submit({ User: "clerk", "Claim number": "CL-3001", Kind: "Letter" }, "Run");
  await user.see("(fail): Letters go by post");
  await user.press("Inbox", "link");
  await user.see("Run 1");
  await user.audit();
}

await travel([teach, reviewAndRun, addABranch]);
