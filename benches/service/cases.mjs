// What a case is. Its name is that of a call, and after a colon what sets it apart from the call's other cases.

import assert from "node:assert/strict";
import { inspect } from "node:util";

/**
 * Prepares one call, untimed, and gives its request, what its answer must be like, and what to do afterwards.
 * @typedef {((scene: any) => Promise<Prepared> | Prepared) & {inBrowser?: boolean}} Case
 * @typedef {[request: any, expected: unknown, cleanUp?: (answer: any) => unknown]} Prepared
 *
 * @typedef {object} Client
 * @property {string} name
 * @property {string[]} offered The calls that the product says it has.
 * @property {Record<string, Case>} cases
 * @property {(name: string, request: any) => Promise<{answer: unknown, took: number}>} call
 * @property {() => void} [close]
 */

/** Marks a case whose runs must start. For any other, the queue of runs is paused. @type {(prepare: Case) => Case} */
export const inBrowser = (prepare) => Object.assign(prepare, { inBrowser: true });

/**
 * An object names some of the answer's fields, a pattern matches its text, and a function approves of it.
 * @type {(answer: any, expected: any) => Promise<void>}
 */
export async function expect(answer, expected) {
  const isRight = async (answer, expected) => {
    if (expected instanceof RegExp) return expected.test(answer);
    if (typeof expected === "function") return Boolean(await expected(answer));
    if (typeof expected !== "object" || expected === null) return answer === expected;
    if (Array.isArray(expected) && answer?.length !== expected.length) return false;
    for (const [field, value] of Object.entries(expected)) if (!(await isRight(answer?.[field], value))) return false;
    return true;
  };
  if (!(await isRight(answer, expected)))
    assert.fail(`${JSON.stringify(answer)?.slice(0, 600)} is not like ${inspect(expected)}`);
}

/** A page with at least one item, all of which have these fields. @type {(fields: object) => object} */
export const pageOf = (fields) => ({
  items: async (items) => (await Promise.all(items.map((item) => expect(item, fields)))).length > 0,
});

/** A page that holds an item with this value in a field. @type {(field: string, value: unknown) => object} */
export const pageWith = (field, value) => ({ items: (items) => items.some((item) => item[field] === value) });

/** Gives what `work` answers, and its milliseconds. @type {(work: () => Promise<any>) => Promise<{answer: any, took: number}>} */
export async function clocked(work) {
  const began = performance.now();
  return { answer: await work(), took: performance.now() - began };
}
