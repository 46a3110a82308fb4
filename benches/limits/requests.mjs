// Bodies, workflows and their calls, and an organization's share.

import { WORKFLOWS } from "../lib/legwork.mjs";
import { list, MIB, saved, sending, stream, workflow } from "./trial.mjs";

const ENDLESS = 2 ** 40;
const repeat = { for_each: { list: "items", item: "item" } };
const parameters = [
  { name: "items", type: "list", required: false },
  { name: "a", required: false },
];

/** @type {(value: string, more?: object) => object} */
const typing = (value, more = {}) => ({ action_type: "type", target: "#field", value, ...more });

/** Asks for the actions, filled in. @type {(legwork: any, actions: object[], params: object) => Promise<any>} */
const filling = async (legwork, actions, params) =>
  sending(legwork, `${await saved(legwork, { parameters, actions })}/invoke`, { params, execute: false });

/** @type {(legwork: any, patterns: string[]) => import("./trial.mjs").Attempt} */
const withPatterns = (legwork, patterns) =>
  sending(
    legwork,
    WORKFLOWS,
    workflow(legwork, { parameters: patterns.map((pattern, n) => ({ name: `p${n}`, pattern })) }),
  );

/** @type {import("./trial.mjs").Case[]} */
export const REQUESTS = [
  {
    what: "A JSON body, bytes",
    sizes: [40_000, 400_000, 4 * MIB, 4 * MIB + 1, ENDLESS],
    names: /4 MiB/,
    prepare: (legwork, size) =>
      sending(legwork, WORKFLOWS, size === ENDLESS ? stream(size) : JSON.stringify(workflow(legwork)).padEnd(size)),
  },
  {
    what: "An endless body for MCP",
    names: /4 MiB/,
    prepare: (legwork) => sending(legwork, "/mcp", stream(ENDLESS)),
  },
  {
    what: "Nesting of JSON, levels",
    sizes: [6, 60, 127, 128, 1_000_000],
    names: /127/,
    prepare(legwork, size) {
      const nested = "[".repeat(size - 1) + "]".repeat(size - 1);
      return sending(legwork, WORKFLOWS, `${JSON.stringify(workflow(legwork)).slice(0, -1)}, "note": ${nested}}`);
    },
  },
  {
    what: "An upload of unannounced length, bytes",
    sizes: [MIB, 10 * MIB, 100 * MIB, 100 * MIB + 1, ENDLESS],
    names: /100 MiB/,
    prepare: (legwork, size) => sending(legwork, "/v1/files", stream(size)),
  },
  {
    what: "Actions of a workflow, all replaced by an edit",
    sizes: [20, 200, 2000, 2001, 60_000],
    names: /limit is 2000/,
    async prepare(legwork, size) {
      const actions = (length, word) => list(length, (n) => typing(`${word} {{a}} ${n}`));
      const path = await saved(legwork, { parameters, actions: actions(Math.min(size, 2000), "a") });
      const edit = { actions: actions(size, "b") };
      return () => legwork.call("PATCH", path, edit).then(() => undefined, String);
    },
  },
  {
    what: "Turns of a loop of ten actions",
    sizes: [10, 100, 1000, 1001, 500_000],
    names: /limit is 1000/,
    prepare: (legwork, size) =>
      filling(
        legwork,
        list(10, () => typing("{{item}}", { repeat })),
        { items: list(size, () => "tea") },
      ),
  },
  {
    what: "A pattern, characters",
    sizes: [20, 200, 1000, 1001, 4_000_000],
    names: /limit is 1000/,
    prepare: (legwork, size) => withPatterns(legwork, ["[a-z]".repeat(size / 5).padEnd(size, "x")]),
  },
  {
    what: "A page of a list, items",
    sizes: [50, 500, 1000, 1001, 1e12],
    names: /1 to 1000/,
    async prepare(legwork, size) {
      await legwork.call(
        "POST",
        `${await saved(legwork)}/batches`,
        list(1000, (n) => ({ n })),
      );
      const { items } = await legwork.call("GET", "/v1/batches");
      return sending(legwork, `/v1/batches/${items[0].id}/results?limit=${size}`);
    },
  },
  {
    what: "3,000 requests at once, where 100 a second are allowed",
    settings: { LEGWORK_REQUEST_LIMIT: "100" },
    names: /LEGWORK_REQUEST_LIMIT/,
    prepare: (legwork) => async () => {
      const client = async () => {
        let refusal;
        for (let count = 0; count < 100; count++) refusal = (await sending(legwork, "/v1/me")()) ?? refusal;
        return refusal;
      };
      return (await Promise.all(list(30, client))).find(Boolean) ?? "none was refused";
    },
  },
  {
    what: "A batch of 100,000 rows, where 1,000 runs may be queued",
    settings: { LEGWORK_QUEUED_RUN_LIMIT: "1000" },
    names: /LEGWORK_QUEUED_RUN_LIMIT/,
    async prepare(legwork) {
      const attempt = sending(legwork, `${await saved(legwork)}/batches`, `n\n${"1\n".repeat(100_000)}`);
      return async () => (await attempt()) ?? "it was not refused";
    },
  },
  {
    what: "A short pattern that compiles to gigabytes",
    names: /limit of 4194304 bytes/,
    prepare: (legwork) => withPatterns(legwork, ["((\\w{100}){100}){100}"]),
  },
  {
    what: "100 patterns that each compile to megabytes",
    prepare: (legwork) =>
      withPatterns(
        legwork,
        list(100, (n) => `^\\w{1,70}${n}$`),
      ),
  },
  {
    what: "A value of 100,000 characters in 400,000 slots",
    names: /limit is 64 MiB/,
    prepare: (legwork) =>
      filling(
        legwork,
        list(20, () => typing("{{a}}".repeat(20_000))),
        { a: "x".repeat(100_000) },
      ),
  },
  {
    what: "A value of 100 characters in 400,000 slots of selectors",
    prepare: (legwork) =>
      filling(
        legwork,
        list(100, () => typing("x", { target: "{{a}}".repeat(4000) })),
        { a: "x".repeat(100) },
      ),
  },
  {
    what: "2,000 actions in a loop of 1,000 turns",
    names: /limit is 100000/,
    prepare: (legwork) =>
      filling(
        legwork,
        list(2000, () => ({ action_type: "back", repeat })),
        { items: list(1000, () => "tea") },
      ),
  },
  {
    what: "A long value through 5,000 formats, 100 times",
    names: /limit is 200/,
    async prepare(legwork) {
      const actions = list(100, (n) => typing(`{{a${"|upper".repeat(5000 + n)}}}`));
      const refusal = await sending(legwork, WORKFLOWS, workflow(legwork, { parameters, actions }))();
      return refusal ? async () => refusal : filling(legwork, actions, { a: "é".repeat(100_000) });
    },
  },
  {
    what: "A million empty elements in one action",
    names: /limit is 100\b/,
    prepare: (legwork) =>
      sending(legwork, WORKFLOWS, workflow(legwork, { actions: [typing("x", { elements: list(1e6, () => ({})) })] })),
  },
];
