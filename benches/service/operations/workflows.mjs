// Cases for the operations on workflows, the marketplace and the graph.

import { WORKFLOWS } from "../../lib/legwork.mjs";
import { drained } from "../../lib/store.mjs";
import { pageOf, pageWith } from "../cases.mjs";
import { newDefinition } from "../props.mjs";

const of = ({ id }, more = {}) => ({ path: { id, ...more } });
const filtered = (query, name) => () => [{ query }, pageWith("name", name)];

/** @type {Record<string, import("../cases.mjs").Case>} */
export default {
  create_workflow: () => [{ body: newDefinition() }, { current_version: 1, portal: "portal.example" }],
  list_workflows: () => [{}, { items: { length: 50 } }],
  list_workflow_summaries: () => [{}, { items: { length: 50 } }],
  "list_workflows: by name": filtered({ name: "copy_1" }, "copy_1"),
  "list_workflows: by a rare tag": filtered({ tag: "rare" }, "copy_1"),
  "list_workflows: by a common tag": () => [{ query: { tag: "team7" } }, pageOf({ tags: ["team7"] })],
  "list_workflows: by portal": () => [{ query: { portal: "portal7.example" } }, pageOf({ portal: "portal7.example" })],
  "list_workflows: private": () => [{ query: { scope: "user" } }, pageOf({ scope: "user" })],
  "list_workflows: disabled": () => [{ query: { enabled: false } }, pageOf({ enabled: false })],
  "list_workflows: to approve": () => [
    { query: { visibility: "pending_approval" } },
    pageOf({ visibility: "pending_approval" }),
  ],
  get_workflow: ({ workflow }) => [of(workflow), { display_name: "Approve a claim" }],
  update_workflow: async ({ make }) => [
    { ...of(await make.workflow()), body: { description: "Edited" } },
    { description: "Edited", current_version: 2 },
  ],
  async delete_workflow({ make, gone }) {
    const workflow = await make.workflow();
    return [of(workflow), gone(`${WORKFLOWS}/${workflow.id}`)];
  },
  enable_workflow: async ({ make }) => [of(await make.workflow({ enabled: false })), { enabled: true }],
  disable_workflow: async ({ make }) => [of(await make.workflow()), { enabled: false }],
  approve_workflow: async ({ make }) => [of(await make.workflow({ scope: "org" })), { visibility: "approved" }],
  reject_workflow: async ({ make }) => [
    { ...of(await make.workflow({ scope: "org" })), body: { reason: "Wrong portal" } },
    { visibility: "rejected" },
  ],
  list_workflow_versions: ({ workflow }) => [of(workflow), pageWith("version_number", 1)],
  get_workflow_version: ({ workflow }) => [of(workflow, { version: 1 }), { display_name: "Approve claim" }],
  diff_workflow_versions: ({ workflow }) => [of(workflow), { changes: [{ path: "display_name" }] }],
  roll_back_workflow: async ({ make }) => [
    of(await make.editedWorkflow(), { version: 1 }),
    { description: null, current_version: 3 },
  ],
  list_workflow_stats: () => [{}, { items: { length: 50 } }],
  get_workflow_stats: ({ workflow, size }) => [of(workflow), { use_count: (uses) => uses > size.invocations }],
  list_invocations: ({ workflow }) => [of(workflow), pageOf({ workflow_id: workflow.id })],
  async report_invocation({ workflow, params, call }) {
    const { invocation_id } = await call("POST", `${WORKFLOWS}/${workflow.id}/invoke`, { params, execute: false });
    return [{ ...of(workflow, { invocation_id }), body: { success: true } }, { success: true }];
  },
  describe_actions: () => [{ body: { actions: newDefinition().actions } }, { steps: [/portal\.example/] }],
  search_workflows: ({ workflow }) => [{ body: { query: "approve a claim" } }, { items: { 0: { id: workflow.id } } }],
  "search_workflows: by common words": () => [
    { body: { query: "renew the lease" } },
    { items: { 0: { display_name: /^Renew the lease/ } } },
  ],

  list_listings: () => [{}, pageOf({ name: /./ })],
  "list_listings: by search": ({ workflow }) => [{ query: { search: "approve a claim" } }, pageWith("id", workflow.id)],
  get_listing: ({ workflow }) => [{ path: { source_workflow_id: workflow.id } }, { id: workflow.id }],
  async install_listing({ make }) {
    const { id } = await make.listing();
    return [{ path: { source_workflow_id: id } }, { marketplace_source_workflow_id: id }];
  },
  preview_listing: ({ workflow }) => [of(workflow), (preview) => JSON.stringify(preview).includes("Approve a claim")],
  publish_workflow: async ({ make }) => [of(await make.approvedWorkflow()), { marketplace_published: true }],
  unpublish_workflow: async ({ make }) => [of(await make.listing()), { marketplace_published: false }],
  get_upstream: async ({ make }) => [of(await make.fork()), { changes: [{ path: "description" }] }],
  pull_upstream: async ({ make }) => [{ ...of(await make.fork()), body: {} }, { description: "Repaired" }],

  async list_related_workflows({ call }) {
    const [copy] = (await call("GET", `${WORKFLOWS}?name=copy_7`)).items;
    return [of(copy), pageOf({ shared_tags: ["team7"] })];
  },
  async get_workflow_lineage(scene) {
    const fork = await scene.make.fork();
    await drained(scene, "graph_sync");
    return [of(fork), { items: [{ id: fork.marketplace_source_workflow_id, generation: -1 }] }];
  },
  list_workflows_touching_portal: () => [
    { query: { portal: "portal7.example" } },
    pageOf({ portal: "portal7.example" }),
  ],
};
