// A case for each operation of the OpenAPI document, under its id.

import account from "./account.mjs";
import batches from "./batches.mjs";
import jobs from "./jobs.mjs";
import runs from "./runs.mjs";
import workflows from "./workflows.mjs";

export const CASES = { ...account, ...workflows, ...runs, ...batches, ...jobs };

/** The served operations by id. @type {(scene: any) => Promise<Record<string, {method: string, template: string}>>} */
export async function operations({ call }) {
  const { paths } = await call("GET", "/openapi.json");
  const each = Object.entries(paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => [
      operationId,
      { method: method.toUpperCase(), template },
    ]),
  );
  return Object.fromEntries(each);
}
