// The operations over plain HTTP, timed until the answer's last byte.

import { clocked } from "../cases.mjs";
import { CASES, operations } from "../operations/index.mjs";

/** @type {(scene: any) => Promise<import("../cases.mjs").Client>} */
export async function http(scene) {
  const served = await operations(scene);
  return {
    name: "HTTP",
    offered: Object.keys(served),
    cases: CASES,
    async call(name, { path, query, body, token = scene.token }) {
      const { method, template } = served[name.split(": ")[0]];
      const url = `${template.replace(/\{(\w+)\}/g, (_, slot) => path[slot])}?${new URLSearchParams(query)}`;
      const { answer, took } = await clocked(() => scene.send(method, url, body, { authorization: `Bearer ${token}` }));
      if (answer.status >= 400) throw new Error(`${answer.status} ${answer.bytes}`);
      return {
        answer: answer.type.includes("json") ? JSON.parse(answer.bytes) : answer.bytes.toString("latin1"),
        took,
      };
    },
  };
}
