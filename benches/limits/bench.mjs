import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printTable, QUICK } from "../lib/measure.mjs";
import { BATCHES } from "./batches.mjs";
import { PAGES, startSite } from "./pages.mjs";
import { RECORDINGS } from "./recordings.mjs";
import { REQUESTS } from "./requests.mjs";
import { MEMORY_CAP_MIB, TIME_CAP_SECONDS, trial } from "./trial.mjs";

const STAGES = ["Usual", "Ten times", "At the limit", "Just past", "Far past"];
const AT_THE_LIMIT = 2;
const AT_ONCE = 4;

// Each server that is started listens for this process's exit.
process.setMaxListeners(0);
const root = await mkdtemp(join(tmpdir(), "legwork-bench-"));
const site = await startSite();
const faults = [];

/** A cell of the table. @type {(tried: import("./trial.mjs").Case, size: number, refused?: boolean, atOnce?: number) => Promise<string>} */
async function measure(tried, size, refused, atOnce = 1) {
  const folder = join(root, tried.browses ? "running" : "queued");
  let { figures, refusal, fault } = await trial(tried, size, { folder, site }, atOnce);
  if (refusal && !(refused !== false && tried.names?.test(refusal))) fault = `refused: ${refusal.slice(0, 300)}`;
  if (!refusal && refused) fault ??= "not refused";
  if (fault) faults.push(`${tried.what}, ${atOnce} at ${size}: ${fault}`);
  const cell = fault ? "FAILED" : `${figures}${refusal && !refused ? ", refused" : ""}`;
  console.error(`${tried.what}, ${atOnce} at ${size}: ${fault ?? cell}`);
  return cell;
}

const picked = new RegExp(process.env.CASES ?? "", "i");
const [limits, shapes] = [[], []];
for (const tried of [...REQUESTS, ...BATCHES, ...RECORDINGS, ...PAGES].filter(({ what }) => picked.test(what))) {
  if (!tried.sizes) {
    shapes.push([tried.what, await measure(tried, 1), await measure(tried, 1, undefined, AT_ONCE)]);
    continue;
  }
  const row = [tried.what];
  for (const [stage, size] of tried.sizes.entries()) {
    const isLeftOut = QUICK && stage === AT_THE_LIMIT;
    row.push(isLeftOut ? "" : `${size.toLocaleString("en")}: ${await measure(tried, size, stage > AT_THE_LIMIT)}`);
  }
  row.push(QUICK ? "" : await measure(tried, tried.sizes[AT_THE_LIMIT], undefined, AT_ONCE));
  limits.push(row);
}
const caps = `under caps of ${MEMORY_CAP_MIB} MiB and ${TIME_CAP_SECONDS} s`;
printTable(
  `Time (the server's CPU time) and its peak memory, ${caps}`,
  ["", ...STAGES, `${AT_ONCE} at the limit at once`],
  limits,
);
printTable("Inputs that are small for the work that they ask", ["", "Alone", `${AT_ONCE} at once`], shapes);
await rm(root, { recursive: true, force: true, maxRetries: 20 });
for (const fault of faults) console.error(`FAILED: ${fault}`);
process.exit(faults.length > 0 ? 1 : 0);
