// A forward proxy that stands for a distant portal. It also counts the requests.

import { once } from "node:events";
import { connect, createServer } from "node:net";

const REQUEST_LINE = /^([A-Z]+) (?:http:\/\/([^/]+))?(\S+) HTTP\/1\.1\r\n/;

/** @param {number} roundTrip In milliseconds. */
export async function startLink(roundTrip) {
  const link = { url: "", requests: 0, stop: () => server.close() };
  /** @type {(work: () => unknown) => unknown} */
  const later = (work) => setTimeout(work, roundTrip / 2);

  const server = createServer({ noDelay: true }, (browser) => {
    let portal;
    /** @param {string} authority */
    function open(authority) {
      const { hostname, port } = new URL(`http://${authority}`);
      portal = connect({ host: hostname, port: Number(port), noDelay: true });
      portal.on("data", (chunk) => later(() => browser.write(chunk)));
      portal.on("error", () => {}).on("close", () => later(() => browser.end()));
    }
    browser.on("data", (chunk) => {
      const text = chunk.toString("latin1");
      const [line, method, authority, target] = REQUEST_LINE.exec(text) ?? [];
      if (method === "CONNECT") {
        open(target);
        return void browser.write("HTTP/1.1 200 OK\r\n\r\n");
      }
      if (line) link.requests++;
      if (!portal) open(authority);
      const direct = line ? `${method} ${target} HTTP/1.1\r\n${text.slice(line.length)}` : text;
      later(() => portal.write(direct, "latin1"));
    });
    browser.on("error", () => {}).on("close", () => later(() => portal?.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  link.url = `http://127.0.0.1:${server.address().port}`;
  return link;
}
