import { call, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { isAdmin } from "../lib/session.js";
import { checkbox, field, form, input } from "../ui/forms.js";
import { card, pageHead, tabs } from "../ui/parts.js";
import { auditTab } from "./audit.js";
import { keysTab } from "./keys.js";
import { membersTab } from "./members.js";
import { schedulesCard } from "./schedules.js";
import { secretsTab } from "./secrets.js";
import { webhooksTab } from "./webhooks.js";

/** @param {Visit} visit */
export async function settingsPage({ tab, query, signal }) {
  const forAdmins = isAdmin()
    ? { webhooks: webhooksTab, audit_log: () => auditTab(query), organization: organizationTab }
    : {};
  const parts = Object.entries({
    keys: keysTab,
    members: membersTab,
    secrets: secretsTab,
    schedules: () => schedulesCard(signal),
    ...forAdmins,
  });
  const [current, draw] = parts.find(([key]) => key === tab) ?? parts[0];
  return [
    pageHead("Settings"),
    tabs(
      "Settings",
      parts.map(([key]) => [key, label(key)]),
      current,
      (key) => `/settings/${key}`,
    ),
    await draw(),
  ];
}

async function organizationTab() {
  /** @type {Organization} */
  const organization = await get("/v1/organization");
  const name = input("name", { value: organization.name, required: true });
  const picks = checkbox("model_picks", organization.model_picks);
  const hint =
    "When a step refuses, a model may choose among the nearest elements. It never chooses where a write goes.";
  async function save() {
    await call("PATCH", "/v1/organization", { body: { name: name.value, model_picks: picks.checked } });
    // The name is in the frame around the page too.
    location.reload();
  }
  return h(
    "div",
    "columns",
    card("Organization", form([field("Name", name), field("Let a model pick", picks, hint)], "Save", save)),
  );
}
