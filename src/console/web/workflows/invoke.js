// A form made from a workflow's parameters.

import { call, get, post, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, plain, split } from "../lib/format.js";
import { go } from "../lib/router.js";
import { checkbox, field, form, input, select, textarea } from "../ui/forms.js";

/** Stores a chosen file, and gives its id. @type {(file: File) => Promise<string>} */
export const upload = async (file) => (await post("/v1/files", file, { name: file.name })).id;

/** @type {(parameter: Parameter, required: boolean, text: string) => HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} */
function controlFor({ name, type, secret }, required, text) {
  const path = `params.${name}`;
  if (secret) return input(path, { type: "password", required });
  if (type === "list" || type === "records") return textarea(path, text, { required, rows: 3 });
  if (type === "boolean")
    return Object.assign(
      select(
        path,
        [
          ["", ""],
          ["true", "Yes"],
          ["false", "No"],
        ],
        text,
      ),
      { required },
    );
  // Numbers stay text, so that leading zeros and long ids arrive as they were typed.
  if (type === "file") return input(path, { required, type });
  const picker = input(path, { required, value: text, type: type === "date" || type === "time" ? type : "text" });
  // A picker cannot show every spelling, such as a schedule's "today".
  return picker.value === text ? picker : input(path, { required, value: text });
}

/** @type {(parameter: Parameter) => string} */
const storedName = ({ name, secret_name }) => secret_name ?? name;

/** @type {(parameter: Parameter, stored?: string[]) => Child} */
function hintFor(parameter, stored) {
  const { type, required, secret, fields, default: usual } = parameter;
  if (secret && stored && !stored.includes(storedName(parameter))) return "No secret is stored for it yet.";
  if (secret) return `Left empty, it is the stored secret “${storedName(parameter)}”.`;
  const hints = [
    usual ? `Left empty, it is “${usual}”. ` : !required && "Optional. ",
    fields && `A JSON array of objects with ${fields.map((field) => field.name).join(", ")}. `,
    type === "list" && "One value a line. ",
  ];
  return hints.some(Boolean) && hints;
}

/**
 * @typedef {object} Options
 * @property {boolean} [demands] Whether the browser insists on the required ones.
 * @property {Record<string, unknown>} [values] What the fields begin with.
 * @property {string[]} [stored] The names of the stored secrets.
 */

/**
 * @param {Parameter[]} parameters
 * @param {Options} [options]
 */
export function parameterFields(parameters, { demands = false, values = {}, stored } = {}) {
  const controls = parameters.map((parameter) => {
    const { name, type, required, secret } = parameter;
    const text = type === "list" ? [values[name] ?? []].flat().join("\n") : plain(values[name]);
    return controlFor(parameter, Boolean(demands && required && !secret && !parameter.default), text);
  });
  async function read() {
    /** @type {[string, unknown][]} */
    const given = [];
    for (const [index, { name, type }] of parameters.entries()) {
      const control = controls[index];
      const file = control instanceof HTMLInputElement && control.files?.[0];
      if (file) given.push([name, await upload(file)]);
      else if (type === "file" && name in values) given.push([name, values[name]]);
      else if (control.value) given.push([name, type === "list" ? split(control.value) : control.value]);
    }
    return Object.fromEntries(given);
  }
  const fields = parameters.map((each, index) => field(label(each.name), controls[index], hintFor(each, stored)));
  return { fields, read };
}

/** The fields of a workflow's parameters, each secret that is not stored with an offer to store it. @param {Workflow} workflow */
export async function runFields({ parameters, origins }) {
  /** @type {Page<Secret>} */
  const { items } = parameters.some(({ secret }) => secret) ? await get("/v1/secrets") : { items: [] };
  const stored = items.map(({ name }) => name);
  const { fields, read } = parameterFields(parameters, { demands: true, stored });
  const offers = parameters.map((each) =>
    each.secret && !stored.includes(storedName(each)) ? checkbox("store") : null,
  );
  async function readAndStore() {
    const params = await read();
    for (const [index, offer] of offers.entries()) {
      const value = params[parameters[index].name];
      if (!offer?.checked || !value) continue;
      const path = `/v1/secrets/${encodeURIComponent(storedName(parameters[index]))}`;
      await call("PUT", path, { body: { value, origins }, query: { replace: false } });
      offer.checked = false;
    }
    return params;
  }
  const hint = `Your colleagues' runs can then type it too, at ${origins.join(", ")}.`;
  return {
    fields: offers.map((offer, index) => [fields[index], offer && field("Store it for later runs", offer, hint)]),
    read: readAndStore,
  };
}

/** @type {(workflow: Workflow, isATrial: boolean) => Promise<Child>} */
export async function invokeForm(workflow, isATrial) {
  const { fields, read } = await runFields(workflow);
  const url = input("url", { type: "url" });
  const ask = checkbox("on_stuck", true);
  const trial = checkbox("trial", isATrial);
  const options = [
    field("Only try it", trial, "It stops at the first thing that it would save, and shows you that."),
    field("Ask me if it gets stuck", ask, "It then waits for you to pick an element or enter a code."),
    h(
      "details",
      {},
      h("summary", {}, "Start elsewhere"),
      field("Start page", url, "Replaces the workflow's own, as for a test portal."),
    ),
  ];
  return form([fields, options], "Run", async () => {
    const on_stuck = ask.checked && !trial.checked ? "wait" : "fail";
    const body = { params: await read(), url: url.value || undefined, on_stuck, trial: trial.checked };
    go(`/runs/${(await post(`${WORKFLOWS}/${workflow.id}/invoke`, body)).id}`);
  });
}
