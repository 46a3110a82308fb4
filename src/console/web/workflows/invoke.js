// A form made from a workflow's parameters.

import { post, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, split } from "../lib/format.js";
import { go } from "../lib/router.js";
import { checkbox, field, form, input, select, textarea } from "../ui/forms.js";

/** Stores a chosen file, and gives its id. @type {(file: File) => Promise<string>} */
export const upload = async (file) => (await post("/v1/files", file, { name: file.name })).id;

/** @type {(parameter: Parameter, required: boolean) => HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} */
function controlFor({ name, type, secret }, required) {
  const path = `params.${name}`;
  if (secret) return input(path, { type: "password", required });
  if (type === "list" || type === "records") return textarea(path, "", { required, rows: 3 });
  if (type === "boolean")
    return Object.assign(
      select(path, [
        ["", ""],
        ["true", "Yes"],
        ["false", "No"],
      ]),
      { required },
    );
  // Numbers stay text, so that leading zeros and long ids arrive as they were typed.
  return input(path, { required, type: ["date", "time", "file"].includes(type) ? type : "text" });
}

/** @type {(parameter: Parameter) => Child} */
function hintFor({ type, pattern, required, secret_name, fields, default: usual }) {
  if (secret_name) return `Left empty, it is the secret “${secret_name}”, if that is stored in Settings.`;
  const hints = [
    usual ? `Left empty, it is “${usual}”. ` : !required && "Optional. ",
    fields && `A JSON array of objects with ${fields.map((field) => field.name).join(", ")}. `,
    type === "list" && "One value a line. ",
    pattern && ["Must match ", h("code", {}, pattern)],
  ];
  return hints.some(Boolean) && hints;
}

/**
 * @param {Parameter[]} parameters
 * @param {boolean} demands Whether the browser insists on the required ones.
 */
export function parameterFields(parameters, demands) {
  const controls = parameters.map((parameter) =>
    controlFor(parameter, demands && parameter.required && !parameter.secret && !parameter.default),
  );
  async function read() {
    /** @type {[string, unknown][]} */
    const given = [];
    for (const [index, { name, type }] of parameters.entries()) {
      const control = controls[index];
      const file = control instanceof HTMLInputElement && control.files?.[0];
      if (file) given.push([name, await upload(file)]);
      else if (control.value) given.push([name, type === "list" ? split(control.value) : control.value]);
    }
    return Object.fromEntries(given);
  }
  return {
    fields: parameters.map((parameter, index) => field(label(parameter.name), controls[index], hintFor(parameter))),
    read,
  };
}

/** @param {Workflow} workflow */
export function invokeForm(workflow) {
  const { fields, read } = parameterFields(workflow.parameters, true);
  const url = input("url", { type: "url" });
  const ask = checkbox("on_stuck", true);
  const trial = checkbox("trial", false);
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
