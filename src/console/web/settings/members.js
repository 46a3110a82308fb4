// The organization's members: inviting, changing and removing them.

import { call, get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, label, when } from "../lib/format.js";
import { refresh } from "../lib/router.js";
import { isAdmin, me, rolesWithinMine } from "../lib/session.js";
import { button, toast } from "../ui/buttons.js";
import { changed, formDialog, showOnce } from "../ui/dialogs.js";
import { field, input, select } from "../ui/forms.js";
import { actions, badge, card, muted } from "../ui/parts.js";
import { pagedTable } from "../ui/table.js";

const MEMBERS = "/v1/members";

/** @type {(chosen?: string) => [HTMLSelectElement, HTMLElement]} */
export function roleField(chosen) {
  const role = select("role", rolesWithinMine(), chosen);
  const hint = "An admin approves and publishes. An operator runs the queues and stores. An owner is both.";
  return [role, field("Role", role, hint)];
}

/** Everyone but the given member, as choices. @type {(id: string) => Promise<[string, string][]>} */
export async function membersBut(id) {
  /** @type {Page<Member>} */
  const { items } = await get(MEMBERS, { limit: 1000 });
  return items.filter((member) => member.id !== id).map((member) => [member.id, member.name]);
}

/** @param {Member & { invitation: { ticket: string } }} invited */
function showLink({ name, invitation }) {
  const link = `${location.origin}${location.pathname}#ticket=${invitation.ticket}`;
  showOnce(`Send this link to ${name}`, "Sign-in link, good once within a week", link);
  refresh();
}

function invite() {
  const name = input("name", { required: true });
  const [role, roleRow] = roleField();
  formDialog("Invite a member", [field("Name", name), roleRow], "Invite", async () =>
    showLink(await post(MEMBERS, { name: name.value, role: role.value })),
  );
}

/** @param {Member} member */
function edit(member) {
  const name = input("name", { required: true, value: member.name });
  const [role, roleRow] = roleField(member.role);
  const granted = member.provider_role && muted(`Your identity provider grants: ${label(member.provider_role)}.`);
  formDialog(`Change ${member.name}`, [field("Name", name), isAdmin() && [roleRow, granted]], "Save", () => {
    const body = { name: name.value, role: role.value === member.role || !isAdmin() ? undefined : role.value };
    return changed(call("PATCH", `${MEMBERS}/${member.id}`, { body }), "Saved.");
  });
}

/** @param {Member} member */
async function remove(member) {
  const successor = select(
    "hand_over_to",
    [...(await membersBut(member.id)), ["", "Nobody: stop their schedules"]],
    me.user_id,
  );
  const fields = [
    !member.removed_at && muted("Their keys, sign-ins and links stop working at once."),
    field(
      "Hand their work over to",
      successor,
      "Their schedules, private workflows and secrets. Webhooks go only to an admin, and are otherwise deleted.",
    ),
  ];
  async function submit() {
    const done = await call("DELETE", `${MEMBERS}/${member.id}`, { query: { hand_over_to: successor.value } });
    toast(
      `${member.name} is removed. ${count(done.schedules_handed_over, "schedule")} handed over, ${done.schedules_stopped} stopped.`,
    );
    refresh();
  }
  if (member.removed_at) formDialog(`Hand over the work of ${member.name}`, fields, "Hand over", submit);
  else formDialog(`Remove ${member.name}?`, fields, "Remove", submit, "danger");
}

/** @type {(member: Member) => Child} */
function memberButtons(member) {
  const isMine = isAdmin() && rolesWithinMine().includes(member.role);
  const link = async () => showLink(await post(`${MEMBERS}/${member.id}/invitation`));
  return actions(
    !member.removed_at && (isMine || member.id === me.user_id) && button("Change", () => edit(member), "small"),
    isMine && button(member.removed_at ? "Invite again" : "New link", link, "small"),
    isMine && button(member.removed_at ? "Hand over" : "Remove", () => remove(member), "small"),
  );
}

/** @type {Column<Member>[]} */
const COLUMNS = [
  ["Name", (member) => actions(h("strong", {}, member.name), member.id === me.user_id && badge("you")), "main"],
  ["Role", (member) => label(member.role)],
  ["Since", (member) => when(member.removed_at ?? member.created_at), "number"],
  ["", memberButtons, "number"],
];

export async function membersTab() {
  /** @type {(name: string, removed: boolean) => Promise<Child>} */
  async function list(name, removed) {
    /** @type {(cursor?: string) => Promise<Page<Member>>} */
    const load = (cursor) => get(MEMBERS, { removed, cursor });
    return pagedTable(name, COLUMNS, await load(), load);
  }
  const [present, removed] = await Promise.all([list("Members", false), isAdmin() && list("Removed members", true)]);
  return [
    card("Members", present, {
      about: "A member's runs and private workflows are seen by them and by admins.",
      buttons: isAdmin() && button("Invite", invite, "primary"),
    }),
    removed && card("Removed", removed),
  ];
}
