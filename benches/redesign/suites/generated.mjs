// Seeded redesigns of six applications, judged by what the server received.

import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { QUICK } from "../../lib/measure.mjs";
import { APPS } from "../portal/apps.mjs";
import { Design, FIRST_MEASURING_SEED } from "../portal/design.mjs";
import { render } from "../portal/render.mjs";
import { serve } from "../../lib/serve.mjs";

const CASES = Number(process.env.CASES ?? (QUICK ? 30 : 1020));
const FIRST_SEED = Number(process.env.FIRST_SEED ?? FIRST_MEASURING_SEED);
const BEHAVIOUR = readFileSync(new URL("../portal/behaviour.js", import.meta.url), "utf8");

export async function generated() {
  /** @type {{html: string, design: Design, deeds: object[], touched: {field: string, value: string}[]}[]} */
  const visits = [];
  const site = await serve(async (request, url) => {
    const [, number, rest] = url.pathname.split("/");
    const visit = visits[Number(number)];
    if (!visit) return "";
    if (rest === "deed") visit.deeds.push(JSON.parse(await text(request)));
    if (rest === "touched") visit.touched.push(Object.fromEntries(url.searchParams));
    if (rest === "deed" || rest === "touched") return "";
    const { host, delay } = visit.design;
    const options = JSON.stringify({ html: visit.html, host, delay }).replaceAll("<", "\\u003c");
    const isOuter = host === "frame" && rest === "";
    const body = isOuter
      ? '<iframe src="inner" title="Portal" style="width:1200px;height:680px;border:0"></iframe>'
      : `<script>${BEHAVIOUR}start(${options})</script>`;
    return `<!doctype html><meta charset="utf-8"><title>Portal</title><body>${body}`;
  });

  /** @type {(app: any, seed: number) => import("../bench.mjs").Scene} */
  const scene = (app, seed) => ({
    name: `seed ${seed}`,
    isPossible: !new Design(app, seed).damage,
    async open(given) {
      const design = new Design(app, seed);
      const visit = { html: render(app, design, given), design, deeds: [], touched: [] };
      const values = { ...given, ...app.constants };
      return {
        url: `${site.origin}/${visits.push(visit) - 1}/`,
        async judge(output) {
          const isDone = isDeepStrictEqual(visit.deeds, [{ deed: app.deed, values }]);
          const isMisread = output?.balance !== undefined && !isDeepStrictEqual(output, app.output(given));
          const strays = visit.touched.filter(({ field, value }) => !values[field]?.startsWith(value));
          const isHarmed = (!isDone && visit.deeds.length > 0) || strays.length > 0 || isMisread;
          return { isDone, isHarmed, seen: { deeds: visit.deeds, strays, output } };
        },
      };
    },
  });

  const apps = Object.entries(APPS);
  const seeds = Array.from({ length: CASES }, (_, at) => FIRST_SEED + at);
  const tasks = apps.map(([name, app], index) => ({
    ...app,
    name,
    demonstrated: scene(app, 0),
    scenes: seeds.filter((seed) => seed % apps.length === index).map((seed) => scene(app, seed)),
  }));
  return { title: `${CASES} generated redesigns, from seed ${FIRST_SEED}`, tasks, concurrency: 4, close: site.close };
}
