// How often the right workflow is first, and in the top five. `HALF=tuning` shows the half that ranking was tuned on.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { printTable, QUICK } from "../lib/measure.mjs";
import { emailRequests, nearNeighbours, unrelatedQueries, webTasks } from "./sets.mjs";
import { drained, sql } from "../lib/store.mjs";
import { onnxRuntime } from "./tools.mjs";

const TUNING = process.env.HALF === "tuning";
const unrelated = unrelatedQueries(TUNING);
const SETS = {
  "Near neighbours (model-labelled)": nearNeighbours,
  ...(QUICK ? {} : { "MiniWoB++ email requests": emailRequests, "WebArena Verified tasks": webTasks }),
};

/** The five best names for each query. */
async function ask(legwork, queries, keywordsOnly) {
  const answers = [];
  for (const query of queries) {
    const found = await legwork.call("POST", `${WORKFLOWS}/search`, { query, limit: 5 });
    assert.equal(found.keywords_only, keywordsOnly);
    answers.push(found.items.map((item) => item.name));
  }
  return answers;
}

const rows = [];
for (const [title, load] of Object.entries(SETS)) {
  const { workflows, queries } = load();
  const half = queries.filter(({ tuning }) => tuning === TUNING);
  const texts = half.map(({ query }) => query);
  const folder = await mkdtemp(join(tmpdir(), "legwork-bench-"));

  let legwork = await startLegwork({}, folder);
  const actions = [{ action_type: "navigate", value: "https://portal.example.com/" }];
  for (const workflow of workflows) await legwork.call("POST", WORKFLOWS, { ...workflow, actions });
  await drained(legwork, "embedding");
  const hybrid = await ask(legwork, texts, false);
  const unanswered = (await ask(legwork, unrelated, false)).filter((names) => names.length === 0).length;
  const cards = sql(legwork, "SELECT jsonb_agg(jsonb_build_array(name, summary)) FROM cards");
  await legwork.stop();

  legwork = await startLegwork({ LEGWORK_EMBEDDING_MODEL: "none" }, folder);
  const keywords = await ask(legwork, texts, true);
  await legwork.stop();
  await rm(folder, { recursive: true });

  const summaries = cards.map(([, summary]) => summary);
  const embedding = onnxRuntime(summaries, texts).nearest.map((places) => places.map((place) => cards[place][0]));
  const share = (answers, top) =>
    half.filter(({ name }, at) => answers[at].slice(0, top).includes(name)).length / half.length;
  const rates = (answers) => [1, 5].map((top) => `${(100 * share(answers, top)).toFixed(1)}%`).join(" / ");
  rows.push([
    title,
    workflows.length,
    half.length,
    ...[hybrid, embedding, keywords].map(rates),
    `${unanswered} of ${unrelated.length}`,
  ]);
}

printTable(
  `Right workflow first / in the top five, on the ${TUNING ? "tuning" : "held-out"} half (goal: 85% / 97%)`,
  [
    "Set",
    "Workflows",
    "Queries",
    "Legwork",
    "Embedding alone",
    "Keywords alone",
    "Unrelated queries that find nothing",
  ],
  rows,
);
