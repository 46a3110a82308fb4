// A site on loopback whose pages can load nothing from anywhere else.

import { once } from "node:events";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = { ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".png": "image/png" };
const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

/** @param {(request: import("node:http").IncomingMessage, url: URL) => Promise<string | Buffer>} answer A rejection is a 404. */
export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://site");
    const body = await answer(request, url).catch(() => undefined);
    const type = TYPES[extname(url.pathname)] ?? "text/html";
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": `${type}; charset=utf-8`,
      "content-security-policy": POLICY,
      "cache-control": "no-store",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
