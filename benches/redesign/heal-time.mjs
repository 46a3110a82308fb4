// What a heal adds to a step on a page of 600 controls: the same run, with every label reworded and with none.

import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";
import { serve } from "../lib/serve.mjs";

const ROUNDS = QUICK ? 3 : 25;
const CONTROLS = 600;
const LABELS = [
  ["ZIP", "Postal code", "90210"],
  ["Last name", "Surname", "Rahimi"],
  ["Phone", "Telephone", "555-010-2030"],
  ["City", "Town", "Dunedin"],
  ["Email", "E-mail address", "noor@example.test"],
];

export async function healTime() {
  const site = await serve(async (_, url) => {
    const wording = url.pathname === "/reworded" ? 1 : 0;
    const others = Array.from(
      { length: CONTROLS - LABELS.length },
      (_, at) => `<label>Answer to question ${at + 2} <input></label>`,
    );
    const fields = LABELS.map(
      (texts, at) => `<p><label>${texts[wording]} <input id="field-${wording}-${at}"></label></p>`,
    );
    return `<!doctype html>${fields.join("")}${others.join("<br>")}`;
  });
  const server = await startLegwork();
  const typing = LABELS.map(([, , value], at) => ({ action_type: "type", target: `#field-0-${at}`, value }));
  const { parameters, actions } = await server.learn(
    await server.demonstrate("Fill in the form", `${site.origin}/`, typing),
  );
  const params = Object.fromEntries(parameters.map(({ name }, at) => [name, LABELS[at][2]]));
  const times = { unchanged: [], reworded: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [page, taken] of Object.entries(times)) {
      const copy = await server.call("POST", WORKFLOWS, { name: `${page}_${round}`, parameters, actions });
      taken.push(
        await timed(() => server.invoke(copy, { params, url: `${site.origin}/${page}`, screenshots: "on_failure" })),
      );
      const { success_count } = await server.call("GET", `${WORKFLOWS}/${copy.id}/stats`);
      const { current_version } = await server.call("GET", `${WORKFLOWS}/${copy.id}`);
      if (success_count !== 1 || current_version !== (page === "reworded" ? 2 : 1))
        throw new Error(`the ${page} run went wrong`);
    }
  }
  await server.stop();
  site.close();
  const added = (median(times.reworded) - median(times.unchanged)) / LABELS.length;
  printTable(
    `A run of ${LABELS.length} steps on ${CONTROLS} controls, in ms`,
    ["Unchanged", "Every step healed and saved", "Added to a step"],
    [[spread(times.unchanged), spread(times.reworded), added.toFixed(1)]],
  );
}
