// A made-up claims portal, and the tasks that are taught on it. It remembers what it received.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const PAGE = await readFile(new URL("../pages/console-portal.html", import.meta.url), "utf8");

/** @param {number} [port] */
export async function startPortal(port = 0) {
  const portal = {
    url: "",
    /** The bodies of its POSTs. @type {Record<string, string>[]} */
    received: [],
    /** Changes the page, as a redesign would. @type {(page: string) => string} */
    edit: (page) => page,
    /** Whether it turns POSTs away with a server error. */
    isBroken: false,
    stop: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    if (request.url === "/gone") return response.writeHead(404).end("Not found");
    if (request.method !== "POST")
      return response.setHeader("content-type", "text/html; charset=utf-8").end(portal.edit(PAGE));
    portal.received.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    response.writeHead(portal.isBroken ? 500 : 204).end();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  portal.url = `http://127.0.0.1:${server.address().port}/`;
  return portal;
}

/** The task and the actions that approve a claim. @type {(claim: string, amount: string) => [string, object[]]} */
export const approval = (claim, amount) => [
  `Approve claim ${claim} for ${amount}`,
  [
    { action_type: "type", target: "[type=search]", value: claim },
    { action_type: "click", target: "tbody tr:not([hidden]) button" },
    { action_type: "type", target: "[name=amount]", value: amount },
    { action_type: "click", target: "dialog .primary" },
    { action_type: "extract", target: "output", value: "confirmation" },
  ],
];
