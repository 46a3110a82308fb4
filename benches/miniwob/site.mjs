// Serves MiniWoB++, with each page wrapped so that it plays one seeded episode and reports on it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** @typedef {{url: string, instruction?: string, solution?: object[] | false, reward?: number}} Episode */

/** @param {string} folder MiniWoB++'s `html` folder. */
export async function startSite(folder) {
  /** @type {Episode[]} */
  const episodes = [];
  /** @type {(name: string) => Promise<string>} */
  const inline = async (name) => `<script>{${await readFile(new URL(name, import.meta.url))}}</script>`;
  const [episodeScript, solutionsScript] = await Promise.all(["episode.js", "solutions.js"].map(inline));

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://site");
    if (pathname === "/report") {
      const episode = episodes[Number(searchParams.get("episode"))];
      // The first reward stands.
      Object.assign(episode, { ...JSON.parse(searchParams.get("facts") ?? "{}"), ...episode });
      return response.end();
    }
    const file = await readFile(join(folder, pathname)).catch(() => null);
    if (!file) return response.writeHead(404).end();
    const scripts = episodeScript + (searchParams.has("solve") ? solutionsScript : "");
    response.setHeader("content-type", TYPES[extname(pathname)] ?? "application/octet-stream");
    response.end(pathname.endsWith(".html") ? String(file).replace("</head>", () => `${scripts}</head>`) : file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  return {
    /** A page to visit once; what it reports is added to the episode. @type {(task: string, seed: number, solve?: boolean) => Episode} */
    episode(task, seed, solve = false) {
      const query = `seed=${seed}&episode=${episodes.length}${solve ? "&solve" : ""}`;
      episodes.push({ url: `http://127.0.0.1:${port}/miniwob/${task}.html?${query}` });
      return episodes[episodes.length - 1];
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
