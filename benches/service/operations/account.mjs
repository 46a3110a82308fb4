// Cases for the operations on the organization, its keys, its secrets and its webhooks.

import { pageWith } from "../cases.mjs";
import { newName } from "../props.mjs";

const WEBHOOKS = "/v1/webhooks";

/** @type {Record<string, import("../cases.mjs").Case>} */
export default {
  get_health: () => [{}, { status: "ok" }],
  get_readiness: () => [{}, { status: "ok" }],
  get_identity: ({ workflow }) => [{}, { organization_id: workflow.organization_id }],
  get_organization: () => [{}, { model_picks: false }],
  list_organizations: ({ workflow }) => [{}, pageWith("id", workflow.organization_id)],
  update_organization: () => [{ body: { name: "Claims" } }, { name: "Claims" }],
  create_key: () => [{ body: { name: "timed" } }, { key: /^lw_/ }],
  list_keys: async ({ make }) => [{}, pageWith("id", (await make.key()).id)],
  async revoke_key({ make, unlisted }) {
    const { id } = await make.key();
    return [{ path: { key_id: id } }, unlisted("/v1/keys", id)];
  },
  invite_member: () => [{ body: { name: "timed" } }, { role: "member" }],
  list_members: async ({ make }) => [{}, pageWith("id", (await make.member()).id)],
  async invite_member_again({ make }) {
    const { id } = await make.member();
    return [{ path: { user_id: id } }, { id }];
  },
  async update_member({ make }) {
    const { id } = await make.member();
    return [{ path: { user_id: id }, body: { role: "admin" } }, { role: "admin" }];
  },
  async remove_member({ make }) {
    const { id } = await make.member();
    return [{ path: { user_id: id } }, { id, schedules_stopped: 0 }];
  },
  list_audit_events: async ({ make }) => [{}, pageWith("subject_id", (await make.key()).id)],
  async push_code({ make }) {
    const { name } = await make.pushedCode();
    return [{ path: { secret_name: name }, body: { text: "Your code is 481516." } }, (answer) => !answer?.error];
  },
  create_console_ticket: () => [{}, { ticket: /.{20}/ }],
  sign_in_to_console: async ({ call }) => [
    { body: { ticket: (await call("POST", "/v1/console/tickets")).ticket } },
    { key: /^lw_/ },
  ],
  put_secret() {
    const name = newName();
    return [{ path: { secret_name: name }, body: { value: "hunter2", origins: ["https://portal.example"] } }, { name }];
  },
  list_secrets: async ({ make }) => [{}, pageWith("name", (await make.secret()).name)],
  async delete_secret({ make, unlisted }) {
    const { name } = await make.secret();
    return [{ path: { secret_name: name } }, unlisted("/v1/secrets", name)];
  },
  list_logins: ({ make }) => [{}, pageWith("id", make.login().id)],
  update_login: ({ make }) => [{ path: { login_id: make.login().id }, body: { sessions: 2 } }, { sessions: 2 }],
  limit_portal: () => [{ body: { origin: "https://capped.example", runs_per_minute: 20 } }, { runs_per_minute: 20 }],
  list_portals: () => [{}, pageWith("origin", "https://capped.example")],
  forget_login({ make, unlisted }) {
    const { id } = make.login();
    return [{ path: { login_id: id } }, unlisted("/v1/logins", id)];
  },
  create_webhook: ({ portalUrl, discard }) => [
    { body: { url: portalUrl, events: ["batch.paused"] } },
    { url: portalUrl },
    discard(WEBHOOKS),
  ],
  async list_webhooks({ make, discard }) {
    const webhook = await make.webhook();
    return [{}, pageWith("id", webhook.id), () => discard(WEBHOOKS)(webhook)];
  },
  async delete_webhook({ make, unlisted }) {
    const { id } = await make.webhook();
    return [{ path: { webhook_id: id } }, unlisted(WEBHOOKS, id)];
  },
};
