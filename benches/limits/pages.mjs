// What a site can send to the browser.

import { once } from "node:events";
import { createServer } from "node:http";
import { list, MIB, saved, stream } from "./trial.mjs";

/** @type {Record<string, (size: number, page: number) => string>} */
const DOCUMENTS = {
  "/tall": (size) =>
    `<body style="margin:0"><div style="height:${size}px;background:linear-gradient(red,blue)">Top</div>`,
  "/elements": (size) =>
    `<body style="margin:0">${list(size - 2, (n) => `<a href=#${n} style=display:block>Link ${n}</a>`).join("")}`,
  "/deep": (size) =>
    `<p>Top</p><script>let at = document.body; for (let n = 0; n < ${size}; n++) (at = at.appendChild(document.createElement("div"))).append("x")</script>`,
  "/text": (size) => `<p>${"word ".repeat(size / 5)}`,
  "/growing": () =>
    `<p>Top</p><script>setInterval(() => document.body.insertAdjacentHTML("beforeend", "<p>More".repeat(200)), 10)</script>`,
  "/table": (size, page) => `<table><tr><th>Id<th>Name${list(10, (n) => `<tr><td>${page}-${n}<td>Ann`).join("")}</table>
    <nav>${page < size ? `<a rel=next href="/table?size=${size}&page=${page + 1}">Next</a>` : ""}</nav>`,
  "/link": (size) => `<a href="/file?size=${size}">Export</a>`,
};

/** Gives its address. */
export async function startSite() {
  const site = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://site");
    const [size, page] = [Number(searchParams.get("size")), Number(searchParams.get("page") ?? 1)];
    response.setHeader("content-type", pathname === "/file" ? "application/octet-stream" : "text/html");
    if (pathname === "/file" || pathname === "/endless") stream(size).pipe(response);
    else response.end(`<!doctype html>${DOCUMENTS[pathname]?.(size, page) ?? ""}`);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;
}

/**
 * Opens a page in a browser that is already running, and gives the run's error or what `then` finds.
 * @type {(path: string, then?: (legwork: any, run: any) => Promise<string | undefined>) => import("./trial.mjs").Case["prepare"]}
 */
const visiting = (path, then) => async (legwork, size) => {
  const open = (url) => legwork.submit({ task: "Look", url, driver: "caller" });
  await legwork.act(await open(legwork.site), { action_type: "finish" });
  return async () => {
    const run = await open(`${legwork.site}${path}?size=${size}`);
    const refusal = (run.error ?? run.last_error)?.message ?? (await then?.(legwork, run));
    if (run.status === "waiting") await legwork.call("POST", `/v1/runs/${run.id}/cancel`).catch(() => {});
    return refusal;
  };
};

/** @type {(action: object) => (legwork: any, run: any) => Promise<string | undefined>} */
const doing = (action) => (legwork, run) => legwork.act(run, action).then(() => undefined, String);

/** @type {(legwork: any, run: any) => Promise<string | undefined>} */
async function cutScreenshot(legwork, run) {
  await legwork.act(run, { action_type: "finish" });
  const [step] = (await legwork.call("GET", `/v1/runs/${run.id}/steps`)).items;
  const image = await fetch(legwork.url + step.screenshot_url, {
    headers: { authorization: `Bearer ${legwork.token}` },
  });
  const height = Buffer.from(await image.arrayBuffer()).readUInt32BE(20);
  return height < Number(step.url.split("=")[1]) ? `cut at ${height}` : undefined;
}

/** @type {(path: string, size: number) => import("./trial.mjs").Case["prepare"]} */
const visitingOne = (path, size) => (legwork) => visiting(path)(legwork, size);

/** @type {import("./trial.mjs").Case[]} */
const CASES = [
  {
    what: "A page's height in its screenshot, pixels",
    sizes: [800, 8000, 8192, 8193, 30_000_000],
    names: /^cut at 8192$/,
    prepare: visiting("/tall", cutScreenshot),
  },
  {
    what: "A download, bytes",
    sizes: [MIB, 10 * MIB, 100 * MIB, 100 * MIB + 1, 2 ** 40],
    names: /100 MiB/,
    prepare: visiting("/link", async (legwork, run) => {
      const refusal = await doing({ action_type: "click", target: "a" })(legwork, run);
      return refusal ?? doing({ action_type: "finish" })(legwork, run);
    }),
  },
  {
    what: "Elements of a page",
    sizes: [1000, 10_000, 59_000, 61_000, 300_000],
    names: /too large to read|LEGWORK_(LOAD_TIMEOUT|PAGE_MEMORY)/,
    prepare: visiting("/elements", async (_, run) => run.observation.match(/.*too large.*/)?.[0]),
  },
  {
    what: "Pages of a table",
    sizes: [5, 50, 500, 501, 1e9],
    names: /500 pages/,
    prepare: visiting("/table", doing({ action_type: "extract", target: "table", value: "rows" })),
  },
  { what: "A page nested 2,000 deep", prepare: visitingOne("/deep", 2000) },
  {
    what: "A page with a text of 20 MiB",
    names: /LEGWORK_(LOAD_TIMEOUT|PAGE_MEMORY)/,
    prepare: visitingOne("/text", 20 * MIB),
  },
  { what: "A page that never stops growing", prepare: visitingOne("/growing", 0) },
  { what: "A page that never ends", names: /30 s|crashed/, prepare: visitingOne("/endless", 2 ** 40) },
  {
    what: "A task of 5,000 quotations against an instruction of 1,900 lists",
    names: /model/,
    async prepare(legwork) {
      const instruction = `Add ${list(1900, () => "{{items}}").join(",")}`;
      await saved(legwork, { instruction, parameters: [{ name: "items", type: "list" }] });
      const task = `Add ${list(4990, () => '"a"').join(",")}`;
      return async () => (await legwork.submit({ task, url: legwork.site })).error?.message;
    },
  },
];

export const PAGES = CASES.map((tried) => ({ ...tried, browses: true }));
