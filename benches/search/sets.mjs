// The catalogs and queries that search is judged on. Ranking was tuned on the queries marked `tuning` alone.
//
// - neighbours.json is model-written and model-labelled, by the model that wrote src/search/verbs.txt, so it flatters.
// - The email requests were written by crowd workers for MiniWoB++ (Liu, Guu, Pasupat, Shi and Liang; MIT licence).
// - The task templates and their instances are WebArena's, as revised in WebArena Verified (El Hattami and others).

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";

/** @typedef {{name: string, description: string, portal: string}} Described */
/** @typedef {{query: string, name: string, tuning: boolean}} Labelled */

const neighbours = JSON.parse(readFileSync(new URL("neighbours.json", import.meta.url), "utf8"));
/** @type {(path: string) => string} */
const packaged = (path) => readFileSync(join(process.env.TEXTS ?? "", path), "utf8");

/** Queries that fit no workflow of any set. @type {(tuning: boolean) => string[]} */
export const unrelatedQueries = (tuning) => neighbours.unrelated.filter((_, place) => (place % 2 === 0) === tuning);

/** @returns {{workflows: Described[], queries: Labelled[]}} */
export function nearNeighbours() {
  const [workflows, queries] = [[], []];
  for (const [place, { thing, portal, queries: byVerb }] of neighbours.groups.entries()) {
    for (const [verb, phrases] of Object.entries(byVerb)) {
      const name = `${verb} ${thing}`.replaceAll(" ", "_");
      const one = `${/^[aeio]/.test(thing) ? "an" : "a"} ${thing}`;
      const object = { export: `${thing}s to a CSV file`, import: `${thing}s from a CSV file` }[verb] ?? one;
      workflows.push({ name, description: `${verb} ${object}`, portal });
      queries.push(...phrases.map((query) => ({ query, name, tuning: place % 2 === 0 })));
    }
  }
  return { workflows, queries };
}

/** Four email workflows among the near neighbours. */
export function emailRequests() {
  const templates = runInNewContext(
    `${packaged("miniwob/html/common/special/email-inbox-nl/templates.js")}; TEMPLATES`,
  );
  const described = {
    forward: ["forward_email", "Forward an email from a sender to someone else"],
    reply: ["reply_to_email", "Reply to an email from a sender with a message"],
    important: ["mark_email_important", "Mark an email from a sender as important"],
    delete: ["delete_email", "Delete an email from a sender"],
  };
  const { workflows } = nearNeighbours();
  const queries = Object.entries(described).flatMap(([task, [name, description]]) => {
    workflows.push({ name, description, portal: "postbox" });
    return [...templates[task].train, ...templates[task].test].map((template, place) => ({
      query: template.replaceAll("NAME", "Cora").replaceAll("DEST", "Ivan").replaceAll("MSG", "See you at noon"),
      name,
      tuning: place % 2 === 0,
    }));
  });
  return { workflows, queries };
}

/** A workflow for each template, and its instances as queries, without their instructions for the answer's format. */
export function webTasks() {
  const tasks = JSON.parse(packaged("webarena_verified/assets/dataset/webarena-verified.json"));
  const [workflows, queries] = [[], []];
  for (const [place, template] of [...new Set(tasks.map((task) => task.intent_template_id))].entries()) {
    const instances = tasks.filter((task) => task.intent_template_id === template);
    const name = `task_${template}`;
    const wording = instances[0].intent_template.replace("{{retrieved_data_format_spec}}", "");
    workflows.push({ name, description: wording.replace(/[{}_]+/g, " "), portal: instances[0].sites[0] });
    for (const { intent, instantiation_dict: values } of instances) {
      queries.push({
        query: intent.replace(values.retrieved_data_format_spec ?? "", ""),
        name,
        tuning: place % 2 === 0,
      });
    }
  }
  return { workflows, queries };
}
