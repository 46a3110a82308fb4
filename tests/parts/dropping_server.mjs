// Takes each write, and then drops its connection or answers 408, over HTTP, TLS and HTTP/2.
// Arguments: a key file and a certificate file. Prints its three origins, and a line for each write.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import http2 from "node:http2";
import https from "node:https";
import { text } from "node:stream/consumers";

const [key, cert] = process.argv.slice(2).map((path) => readFileSync(path));
const PAGE = `<!doctype html><p id=said></p><button id=page>Page</button><button id=worker>Worker</button><script>
  const send = (url) => fetch(url, { method: "POST", body: url }).then((it) => it.status, () => "failed");
  const url = (who) => location.origin + "/pay" + location.search + "&" + who;
  const say = (status) => { said.textContent = "Ended " + status };
  const helper = new Worker(URL.createObjectURL(new Blob([\`onmessage = ({ data }) => (\${send})(data).then(postMessage)\`])));
  helper.onmessage = ({ data }) => say(data);
  page.onclick = () => { send(url("page")).then(say); for (let n = 0; n < 3; n++) fetch("/aside?" + n).catch(() => {}) };
  worker.onclick = () => helper.postMessage(url("worker"));
  // Leaves idle connections for a second copy to take.
  for (let n = 0; n < 4; n++) fetch("/aside?" + n);
</script>`;

/** @type {Map<number, import("node:net").Socket>} */
const sockets = new Map();

/** @param {any} request @param {any} response */
async function answer(request, response) {
  const socket = sockets.get(request.socket.remotePort);
  const fault = new URL(request.url, "http://server").searchParams.get("fault");
  if (request.url.startsWith("/aside")) {
    // Another request's connection ends while a slow write waits for its answer.
    if (request.headers.referer?.includes("slow") && request.httpVersion === "1.1")
      response.setHeader("connection", "close");
    return setTimeout(() => response.end(), 20);
  }
  if (request.method !== "POST") return response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
  console.log(`took ${await text(request)}`);
  if (fault === "reset") socket?.resetAndDestroy();
  else if (fault === "close") (request.stream?.session ?? request.socket).destroy();
  else if (fault === "408") response.writeHead(408).end();
  else setTimeout(() => response.end(), 500);
}

const origins = [];
for (const [scheme, server] of [
  ["http", http.createServer(answer)],
  ["https", https.createServer({ key, cert }, answer)],
  ["https", http2.createSecureServer({ key, cert }, answer)],
]) {
  server.on("connection", (socket) => sockets.set(socket.remotePort, socket)).on("sessionError", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  origins.push(`${scheme}://127.0.0.1:${server.address().port}`);
}
console.log(`origins ${origins.join(" ")}`);
