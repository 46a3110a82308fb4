// Editing, approving, publishing and installing.

import assert from "node:assert/strict";
import { connect, WORKFLOWS } from "../../benches/lib/legwork.mjs";
import { HOSTILE } from "./user.mjs";

async function editsApprovesAndPublishes({ user, owner, stranger, workflow }) {
  const path = `${WORKFLOWS}/${workflow.id}`;
  await user.open(`/workflows/${workflow.id}/edit`);
  await user.field("Who may use it").selectOption("org");
  await owner.call("PATCH", path, { tags: ["claims"], description: "A colleague's" });
  await user.submit({ Description: "Approves a claim's payment." }, "Save changes");
  await user.see("has changed its description meanwhile");
  await user.press("Save changes");
  await user.see("Waiting for approval");
  const edited = await owner.call("GET", path);
  assert.deepEqual(
    [edited.description, edited.tags, edited.actions],
    ["Approves a claim's payment.", ["claims"], workflow.actions],
  );

  await user.open("/workflows?view=approval");
  await user.see("By First owner. No version");
  await user.audit();
  await user.press("Approve");
  await user.see("Nothing waits for approval");
  await user.page.keyboard.type("/approve claim\n");
  await user.page.getByRole("link", { name: "Approve a claim" }).waitFor();
  await user.audit();

  await user.open(`/workflows/${workflow.id}/related`);
  await user.see("come from Neo4j");
  await user.open(`/workflows/${workflow.id}/sharing`);
  await user.page.getByText("texts from the portal's pages").click();
  await user.page.getByRole("cell", { name: "Approve payment", exact: true }).first().waitFor();
  await user.audit();
  await user.press(`Publish version ${edited.current_version}`);
  await user.press("Publish");
  await user.seeStatus("Published");
  assert.equal(
    (await stranger.call("GET", `${WORKFLOWS}/marketplace/list/${workflow.id}`)).display_name,
    "Approve a claim",
  );
}

async function installsAHostileListingAndPullsAFix({ user, owner, stranger }) {
  const actions = [
    { action_type: "navigate", value: "https://portal.example/" },
    { action_type: "click", target: `text/${HOSTILE}` },
  ];
  const texts = { display_name: HOSTILE, description: HOSTILE, skill_prompt: HOSTILE };
  const source = await stranger.call("POST", WORKFLOWS, { name: "hostile", scope: "org", actions, ...texts });
  const path = `${WORKFLOWS}/${source.id}`;
  for (const verb of ["approve", "marketplace/publish"]) await stranger.call("POST", `${path}/${verb}`);

  await user.open("/marketplace");
  await user.audit();
  await user.press(HOSTILE, "link");
  await user.page.locator(".facts", { hasText: /May write.*https:\/\/portal.example/ }).waitFor();
  await user.page.locator(".steps li", { hasText: HOSTILE }).waitFor();
  await user.audit();
  await user.press("Install");
  const fork = await user.arriveAt("workflows");

  const origins = ["https://portal.example", "https://new.example"];
  await stranger.call("PATCH", path, { description: `Fixed ${HOSTILE}`, origins });
  await stranger.call("POST", `${path}/marketplace/publish`);
  await owner.call("PATCH", `${WORKFLOWS}/${fork}`, { description: "Ours, as of 2027-01-01" });
  await user.open(`/marketplace/${source.id}`);
  await user.press("Open your copy", "link");
  await user.press("Review it", "link");
  await user.page.locator(".comparison", { hasText: /OursOurs, as of.*TheirsFixed/ }).waitFor();
  await user.page.locator("ins", { hasText: `Fixed ${HOSTILE}` }).waitFor();
  await user.audit();
  await user.field("Let it go to https://new.example").check();
  await user.press("Pull the update");
  await user.see("Up to date");
  assert.deepEqual((await owner.call("GET", `${WORKFLOWS}/${fork}`)).origins.toSorted(), origins.toSorted());

  await owner.call("POST", `${WORKFLOWS}/${fork}/approve`);
  await user.open(`/workflows/${fork}/sharing`);
  await user.press("Publish version 3");
  await user.field("“Ours, as of 2027-01-01” is nobody's data").check();
  await user.press("Publish");
  await user.seeStatus("Published");
}

async function showsAnApproverWhatAMemberChanged({ user, owner }) {
  const { key } = await owner.call("POST", "/v1/keys", { name: "Clerk", user_id: crypto.randomUUID() });
  const member = connect(owner.url, key);
  const actions = (page) => [{ action_type: "navigate", value: `https://portal.example/${page}` }];
  const { id } = await member.call("POST", WORKFLOWS, { name: "open_it", actions: actions("claims") });
  await user.open(`/workflows/${id}/sharing`);
  await user.press("Share with colleagues");
  await user.press("Approve");
  await user.seeStatus("Shared");
  await member.call("PATCH", `${WORKFLOWS}/${id}`, { actions: actions("payouts") });
  await user.open("/workflows?view=approval");
  await user.see(`Changed by ${(await member.call("GET", "/v1/me")).name} since version 1 was approved`);
  await user.page.locator("ins", { hasText: "payouts" }).waitFor();
  await user.audit();
}

export const JOURNEYS = [
  editsApprovesAndPublishes,
  installsAHostileListingAndPullsAFix,
  showsAnApproverWhatAMemberChanged,
];
