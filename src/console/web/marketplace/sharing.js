// A workflow's side of the marketplace: pulling from its source, and publishing it.

import { call, describe, get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, label, plain, slotted } from "../lib/format.js";
import { isAdmin } from "../lib/session.js";
import { button, link } from "../ui/buttons.js";
import { changed, formDialog } from "../ui/dialogs.js";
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
    upstream && (await upstreamCard(workflow, upstream)),
    colleaguesCard(workflow),
    preview
      ? publishingCard(workflow, preview)
      : card("Publishing", muted("Its author and admins see what publishing would expose.")),
  ];
}

/** @type {(workflow: Workflow) => Child} */
function colleaguesCard(workflow) {
  const isShared = workflow.scope === "org";
  function toggle() {
    const options = { body: { scope: isShared ? "user" : "org" }, revision: workflow.revision };
    const done = isShared ? "It is private now." : "It now waits for an admin's approval.";
    return changed(call("PATCH", `${WORKFLOWS}/${workflow.id}`, options), done);
  }
  const about = isShared
    ? "Everyone in your organization sees it, and can run it while it is approved."
    : "Only its author can run it. Once it is shared, it runs when an admin has approved it.";
  const buttons = mayChange(workflow) && button(isShared ? "Make it private" : "Share with colleagues", toggle);
  return card("Colleagues", null, { about, buttons });
}

/** @type {(conflict: Conflict) => Promise<Child>} */
async function bothSides({ path, ours, theirs }) {
  const [, place, index] = /^(\w+)(?:\[(\d+)\])?/.exec(path) ?? [];
  /** @type {(title: string, value: unknown) => Promise<Child>} */
  async function side(title, value) {
    const parts = [value ?? []].flat();
    const lines = place === "actions" ? await describe(/** @type {Action[]} */ (parts)) : parts.map(plain);
    return h(
      "div",
      {},
      h("h3", {}, title),
      lines.length ? lines.map((line) => h("p", {}, slotted(line))) : muted("Removed"),
    );
  }
  const title = index ? `At step ${Number(index) + 1}` : label(path.replace("actions", "steps").replace(".", " "));
  return [h("p", {}, title), h("div", "comparison", await side("Ours", ours), await side("Theirs", theirs))];
}

/** @type {(workflow: Workflow, upstream: Upstream) => Promise<Child>} */
async function upstreamCard(workflow, upstream) {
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
    conflicts.length > 0 && [
      notice("warn", "Both have edited these places", await Promise.all(upstream.conflict_sides.map(bothSides))),
      field("Where both have edited", side, "Every other change of theirs is taken either way."),
    ],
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
  // Only a date, or a value from a run, can be the portal's own word by chance.
  const isBarred = findings.some(({ kind }) => !["run_value", "date"].includes(kind));
  const isDue = isUsable(workflow) && !isBarred && !(isPublished && workflow.marketplace_version === version);
  const warning = muted("Every organization on this server can then read and copy each text in the preview.");
  const not_personal = [...new Set(findings.map(({ path }) => path))];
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
  /** @type {(path: string) => Child} */
  const flags = (path) =>
    findings.filter((finding) => finding.path === path).map(({ kind }) => h("span", "badge bad", label(kind)));
  /** @type {Column<Preview["items"][number]>[]} */
  const columns = [
    ["Text that would leave the organization", (item) => [item.text, " ", flags(item.path)], "main"],
    ["Where", (item) => h("code", {}, item.path)],
  ];
  const {
    flagged = [],
    written = [],
    learned = [],
  } = Object.groupBy(items, ({ path }) => {
    if (not_personal.includes(path)) return "flagged";
    return /\.(elements|drop_element|expect|target|other_targets|reasoning)\b/.test(path) ? "learned" : "written";
  });
  const verdict = isBarred ? "It cannot be published while it holds personal values" : "These may be someone's data";
  const content = [
    h("h3", {}, "Written or typed by people"),
    table("Written texts", columns, written),
    learned.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${count(learned.length, "text")} from the portal's pages`),
        table("Learned texts", columns, learned),
      ),
  ];
  return [
    flagged.length > 0 && notice(isBarred ? "bad" : "warn", verdict, table("Findings", columns, flagged)),
    card("What publishing exposes", content, { about, buttons }),
  ];
}
