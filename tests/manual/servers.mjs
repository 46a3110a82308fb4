// Servers on loopback, which stand in for the hosts that the manual names.

import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";

const ports = new Set();

export const isOwnPort = (port) => ports.has(Number(port));

async function listen(server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  ports.add(server.address().port);
  return `127.0.0.1:${server.address().port}`;
}

/** An address for a program to listen on. */
export async function freeAddress() {
  const server = createServer();
  const address = await listen(server);
  await once(server.close(), "close");
  return address;
}

/** Remembers each request. `answer` gives a page as text, JSON as an object, or ends the response itself. */
export async function serve(answer, tls = undefined) {
  const received = [];
  const handle = async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const { pathname: path, searchParams: query } = new URL(request.url, "http://site");
    const { method, url, headers, socket } = request;
    const fields = Object.fromEntries(method === "GET" ? query : new URLSearchParams(body));
    received.push({ method, url, path, headers, body, fields, client: socket.getPeerCertificate?.().subject?.CN });
    const reply = answer(received.at(-1), response);
    if (response.writableEnded) return;
    const isPage = typeof reply === "string";
    response.setHeader("content-type", isPage ? "text/html; charset=utf-8" : "application/json");
    response.end(isPage ? reply : JSON.stringify(reply));
  };
  const address = await listen(tls ? createTlsServer(tls, handle) : createServer(handle));
  const at = (path) => received.filter((request) => request.path === path);
  return { address, origin: `${tls ? "https" : "http"}://${address}`, received, at };
}

/** The proxy of every command, for all hosts but loopback. It lets nothing through, and notes who was asked for. */
export const outside = { asked: [], url: "" };
const refuse = ({ url, socket }) => outside.asked.push(url) && socket.destroy();
outside.url = `http://${await listen(createServer(refuse).on("connect", refuse))}`;

/** Speaks Anthropic's Messages, and can look up a customer. It knows only what its prompt tells it. */
export const startModel = () =>
  serve(({ body }) => ({
    type: "message",
    role: "assistant",
    content: [{ type: "text", text: JSON.stringify(nextAction(JSON.parse(body).messages[0].content)) }],
    stop_reason: "end_turn",
    usage: { input_tokens: 100, output_tokens: 10 },
  }));

function nextAction(content) {
  const prompt = content[0].text ?? content;
  const element = (words) => Number(prompt.match(new RegExp(`\\[(\\d+)\\] ${words}`))?.[1]);
  const steps = [
    { action: "type", element_id: element("textbox"), text: prompt.match(/C-\d+/)?.[0] },
    { action: "click", element_id: element('button "Look up"') },
    { action: "extract", element_id: element('\\w+ "\\d+\\.00"'), text: "balance" },
  ];
  return steps[prompt.match(/^\d+\. .* -> /gm)?.length ?? 0] ?? { action: "finish" };
}

/** Enough of S3 to write, read and remove an object. */
export function startBucket() {
  const objects = new Map();
  return serve(({ method, path, body }, response) => {
    if (method === "PUT") objects.set(path, body);
    const removed = [...body.matchAll(/<Key>.*?<\/Key>/g)].map(([key]) => `<Deleted>${key}</Deleted>`);
    response.setHeader("etag", '"1"').setHeader("last-modified", new Date().toUTCString());
    if (method === "POST") response.end(`<DeleteResult>${removed.join("")}</DeleteResult>`);
    else response.end(method === "GET" ? objects.get(path) : "");
  });
}

/** An OpenID provider's configuration and keys, under any path. */
export async function startIdentityProvider() {
  const provider = await serve(({ path }) => {
    const issuer = provider.origin + path.replace("/.well-known/openid-configuration", "");
    if (path.endsWith("/keys")) return { keys: [] };
    const [jwks_uri, authorization_endpoint, token_endpoint] = ["keys", "auth", "token"].map((it) => `${issuer}/${it}`);
    return { issuer, jwks_uri, authorization_endpoint, token_endpoint };
  });
  return provider;
}
