// A workflow's side of the marketplace: pulling from its source, and publishing it.

import { get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, label } from "../lib/format.js";
import { isAdmin } from "../lib/session.js";
import { button, link } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { checkbox, field, form, select } from "../ui/forms.js";
import { card, chips, muted, notice } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { change, isUsable, mayChange } from "../workflows/state.js";
import { differences } from "../workflows/versions.js";

/** @param {Workflow} workflow */
export async function sharingTab(workflow) {
  const path = `${WORKFLOWS}/${workflow.id}`;
  const [upstream, preview] = await Promise.all([
    workflow.marketplace_source_workflow_id && get(`${path}/upstream`),
    mayChange(workflow) && get(`${path}/marketplace/preview`),
  ]);
  return [
    upstream && upstreamCard(workflow, upstream),
    preview
      ? publishingCard(workflow, preview)
      : card("Publishing", muted("Its author and admins see what publishing would expose.")),
  ];
}

/** @type {(workflow: Workflow, upstream: Upstream) => Child} */
function upstreamCard(workflow, upstream) {
  const { installed_version, published_version, conflicts, new_origins, new_secrets } = upstream;
  if (published_version === null)
    return card("Upstream", muted("The source is no longer published. This copy goes on working."));
  const buttons = link("See the listing", `/marketplace/${workflow.marketplace_source_workflow_id}`, "button small");
  if (!upstream.update_available)
    return card("Upstream", muted(`Up to date with the source's version ${installed_version}.`), { buttons });
  const side = select("on_conflict", [
    ["ours", "Keep our edit"],
    ["theirs", "Take theirs"],
  ]);
  const fields = [
    conflicts.length > 0 && field("Where both have edited", side, conflicts.join(", ")),
    new_origins.map((origin) => field(`Let it go to ${origin}`, Object.assign(checkbox(""), { required: true }))),
    new_secrets.length > 0 && h("p", {}, "It begins to ask for these secrets: ", chips(new_secrets)),
  ];
  const body = () => ({
    version: published_version,
    on_conflict: conflicts.length ? side.value : "refuse",
    accept_origins: new_origins,
  });
  const pull =
    mayChange(workflow) &&
    form(fields, "Pull the update", () => change(workflow, "upstream/pull", "The update is pulled.", body()));
  const about = `The source has gone from version ${installed_version} to ${published_version}.`;
  return card("An update is available", [differences(upstream.changes), pull], { about, buttons });
}

/** @type {(workflow: Workflow, preview: Preview) => Child} */
function publishingCard(workflow, { version, items, findings }) {
  const isPublished = workflow.marketplace_published;
  // Only a value from a run can be the portal's own word by chance.
  const isDue =
    isUsable(workflow) &&
    findings.every(({ kind }) => kind === "run_value") &&
    !(isPublished && workflow.marketplace_version === version);
  const warning = muted("Every organization on this server can then read and copy each text in the preview.");
  const not_personal = findings.map(({ path }) => path);
  /** @type {(path: string) => HTMLElement} */
  const vouch = (path) =>
    field(
      `“${items.find((item) => item.path === path)?.text}” is nobody's data`,
      Object.assign(checkbox(""), { required: true }),
    );
  const publish = () =>
    formDialog(`Publish version ${version}?`, [warning, not_personal.map(vouch)], "Publish", () =>
      change(workflow, "marketplace/publish", "Published.", { not_personal }),
    );
  const buttons = isAdmin() && [
    isPublished && button("Unpublish", () => change(workflow, "marketplace/unpublish", "The listing is withdrawn.")),
    isDue && button(`Publish version ${version}`, publish, "primary"),
  ];
  const about = isPublished
    ? `Version ${workflow.marketplace_version} is published, with ${count(workflow.marketplace_install_count, "install")}.`
    : "Not published. An admin can publish a workflow that is approved and enabled.";
  const found = findings.map(({ path, kind }) => h("li", {}, `${label(kind)} in `, h("code", {}, path)));
  /** @type {Column<Preview["items"][number]>[]} */
  const columns = [
    ["Text that would leave the organization", (item) => item.text, "main"],
    ["Where", (item) => h("code", {}, item.path)],
  ];
  return [
    found.length > 0 && notice("bad", "It cannot be published while it holds personal values", h("ul", {}, found)),
    card("What publishing exposes", table("Preview", columns, items), { about, buttons }),
  ];
}
