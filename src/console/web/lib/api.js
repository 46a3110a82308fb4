// Calls to the REST API.

import { credential, leave } from "./credential.js";
import { h } from "./dom.js";

export const WORKFLOWS = "/v1/learned-workflows";

/** What a reverse proxy answers while Legwork is away. */
const GATEWAY_ERRORS = [502, 504];

export class Problem extends Error {
  /** @param {{ status: number, code?: string, detail?: string, field?: string }} problem */
  constructor({ status, code, detail, field }) {
    super(detail ?? `the server answered ${status}`);
    this.status = status;
    this.code = code;
    this.field = field;
  }
}

/**
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {object} [body] Sent as JSON, unless it is a file.
 * @property {number} [revision] Refuses the change if the workflow is no longer at this revision.
 * @property {string | null} [token] Stands in for the kept credential; null sends none.
 * @property {AbortSignal} [signal]
 */

/** @type {(query: Query) => string} */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @type {(method: string, path: string, options?: Options) => Promise<Response>} */
export async function send(method, path, { query = {}, body, revision, token, signal } = {}) {
  const bearer = token === undefined ? credential()?.token : token;
  const headers = new Headers(bearer ? { authorization: `Bearer ${bearer}` } : {});
  if (revision !== undefined) headers.set("if-match", `"${revision}"`);
  if (body && !(body instanceof Blob)) headers.set("content-type", "application/json");
  const content = body instanceof Blob ? body : JSON.stringify(body);
  // Relative, so that the console also works under a proxy's prefix. Evidence stays out of the browser's cache.
  const request = new Request(`.${path}${queryString(query)}`, {
    method,
    headers,
    body: content,
    signal,
    cache: "no-store",
  });
  const response = await fetch(request).catch(() => null);
  const isAway = !response || GATEWAY_ERRORS.includes(response.status);
  if (!signal?.aborted) document.documentElement.toggleAttribute("data-offline", isAway);
  if (!response) throw new Problem({ status: 0, code: "unreachable", detail: "Legwork cannot be reached" });
  if (response.ok) return response;
  if (response.status === 401 && token === undefined) leave();
  throw new Problem({ ...(await response.json().catch(() => ({}))), status: response.status });
}

/** @type {(method: string, path: string, options?: Options) => Promise<any>} */
export async function call(method, path, options) {
  const response = await send(method, path, options);
  return response.status === 204 ? null : response.json();
}

/** @type {(path: string, query?: Query) => Promise<any>} */
export const get = (path, query) => call("GET", path, { query });

/** @type {(path: string, body?: object, query?: Query) => Promise<any>} */
export const post = (path, body, query) => call("POST", path, { body, query });

/** Saves an answer as a file. @type {(path: string, name: string, query?: Query) => Promise<void>} */
export async function download(path, name, query) {
  const bytes = await (await send("GET", path, { query })).blob();
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Each action in plain words. @type {(actions: Action[]) => Promise<string[]>} */
export const describe = async (actions) =>
  actions.length ? (await post("/v1/actions/describe", { actions })).steps : [];
