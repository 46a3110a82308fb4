// Counts a script's requests as work, tells the host why each is sent, and holds a socket's messages for its gate.

import { beginWork, cause, dropWork, endWork, enter, hook, host, listen, report, watch } from "./activity.js";
import { now } from "./perceive/natives.js";
import { prospects } from "./prospects.js";

/** @import { Work } from "./activity.js" */

/** A request that a page makes as it loads may be a long poll, which is never answered. */
const REQUEST_PATIENCE_MS = { byInput: 30000, byLoad: 4000 };
/** Not every message on a socket gets a reply. */
const SOCKET_PATIENCE_MS = 1000;

const STREAM_TYPES = /event-stream|ndjson|x-mixed-replace/;

/** A longer message that comes in is data, and no answer to compare. */
const MAX_HEARD_LENGTH = 100000;

/** As `Cause` in `traffic.rs` has it. @param {Work | null} work */
function causeOf(work) {
  if (cause.isDeferred) return "timer";
  if (!work) return "background";
  return cause.byInput ? "action" : "load";
}

/**
 * @param {string} method
 * @param {string} address
 * @param {unknown} body
 * @returns {() => boolean} To call when it is answered; says whether the request counted.
 */
function beginRequest(method, address, body) {
  const url = URL.parse(address, document.baseURI)?.href ?? "";
  // A poll's cursor or timestamp changes; the rest of it does not.
  const key = `${method} ${url.split("?")[0]} ${typeof body === "string" ? body.slice(0, 200) : ""}`.replace(
    /\d+/g,
    "",
  );
  const work = beginWork("request", key, cause.byInput ? 4 : 2, requestPatience());
  if (url.startsWith("http")) report({ sends: [method.toUpperCase(), url, causeOf(work)] });
  const open = {};
  prospects.routines.add(open);
  return () => {
    prospects.routines.delete(open);
    return endRequestWork(work);
  };
}

function requestPatience() {
  return REQUEST_PATIENCE_MS[cause.byInput ? "byInput" : "byLoad"];
}

/** @param {Work | null} work */
function endRequestWork(work) {
  const counted = endWork(work);
  if (counted) cause.progressAt = watch.stirredAt = now();
  return counted;
}

/**
 * A promise that settles like `promise`, just after `before` has run.
 * @template T
 * @param {Promise<T>} promise
 * @param {(value?: T) => unknown} before
 */
function announced(promise, before) {
  return promise.then(
    (value) => {
      before(value);
      return value;
    },
    (error) => {
      before();
      throw error;
    },
  );
}

hook(window, "fetch", (original, _, values) => {
  const [resource, options] = values;
  const request = resource instanceof Request ? resource : { method: "GET", url: String(resource) };
  const answered = beginRequest(String(options?.method ?? request.method), request.url, options?.body);
  /** @type {Promise<Response>} */
  const response = Reflect.apply(original, window, values);
  return announced(response, answered);
});

// A body that is read whole is awaited. One that is read as a stream may never end, and is not.
for (const name of ["json", "text", "blob", "arrayBuffer", "formData"]) {
  hook(Response.prototype, name, (original, self, values) => {
    const isStream = STREAM_TYPES.test(self.headers.get("content-type") ?? "");
    prospects.hasChannel ||= isStream;
    const work = isStream ? null : beginWork("request", "body", Infinity, requestPatience());
    return announced(Reflect.apply(original, self, values), () => endRequestWork(work));
  });
}
hook(ReadableStreamDefaultReader.prototype, "read", (original, self, values) => {
  prospects.hasChannel = true;
  return announced(Reflect.apply(original, self, values), () => enter(true));
});

/** @type {WeakMap<XMLHttpRequest, {method: string, url: string, answered?: () => boolean, counted?: boolean}>} */
const openRequests = new WeakMap();

/** @this {XMLHttpRequest} */
function requestProgressed() {
  const request = openRequests.get(this);
  if (!request || this.readyState < XMLHttpRequest.HEADERS_RECEIVED) return;
  const isStream = STREAM_TYPES.test(this.getResponseHeader("content-type") ?? "");
  if (this.readyState !== XMLHttpRequest.DONE && !isStream) return;
  prospects.hasChannel ||= isStream;
  request.counted ??= request.answered?.();
  enter(isStream || !request.counted);
}

hook(XMLHttpRequest.prototype, "open", (original, self, values) => {
  const earlier = openRequests.get(self);
  if (earlier?.counted === undefined) earlier?.answered?.();
  openRequests.set(self, { method: String(values[0]), url: String(values[1]) });
  // Capturing listeners run before the page's own.
  for (const type of ["readystatechange", "load", "loadend"]) listen.call(self, type, requestProgressed, true);
  return Reflect.apply(original, self, values);
});
hook(XMLHttpRequest.prototype, "send", (original, self, values) => {
  const request = openRequests.get(self);
  if (request) request.answered ??= beginRequest(request.method, request.url, values[0]);
  try {
    return Reflect.apply(original, self, values);
  } finally {
    if (self.readyState !== XMLHttpRequest.OPENED) requestProgressed.call(self);
  }
});

/** @type {WeakMap<EventTarget, Work>} */
const awaitedReplies = new WeakMap();

hook(WebSocket.prototype, "send", (original, self, values) => {
  const earlier = awaitedReplies.get(self);
  const work = beginWork("request", "socket", 4, SOCKET_PATIENCE_MS);
  if (work && earlier) dropWork(earlier);
  if (work) awaitedReplies.set(self, work);
  if (self.readyState !== WebSocket.OPEN) return Reflect.apply(original, self, values);
  const isText = typeof values[0] === "string";
  // The page may fill its buffer anew before the message leaves.
  const data = ArrayBuffer.isView(values[0]) ? structuredClone(values[0]) : values[0];
  heldMessages.set(++messageCount, { send: () => Reflect.apply(original, self, [data]) });
  report({ holds: [messageCount, self.url, isText ? data : null, causeOf(work)] });
});

/** In the order in which they must leave. @type {Map<number, {send: () => void, goes?: boolean}>} */
const heldMessages = new Map();
let messageCount = 0;

/**
 * @param {number} number
 * @param {boolean} goes
 */
export function releaseMessage(number, goes) {
  const judged = heldMessages.get(number);
  if (judged) judged.goes = goes;
  for (const [first, message] of heldMessages) {
    if (message.goes === undefined) return;
    heldMessages.delete(first);
    if (message.goes) message.send();
  }
}

hook(WebSocket.prototype, "close", (original, self, values) => {
  if (heldMessages.size === 0) return Reflect.apply(original, self, values);
  heldMessages.set(++messageCount, { send: () => Reflect.apply(original, self, values), goes: true });
});

// What a server pushes is background work, unless it is the reply to a message that counted.
for (const name of ["WebSocket", "EventSource"]) {
  host[name] = new Proxy(host[name], {
    construct(original, values, subclass) {
      const channel = Reflect.construct(original, values, subclass);
      prospects.hasChannel = true;
      listen.call(channel, "message", (/** @type {any} */ { data }) => {
        const isShort = typeof data === "string" && data.length <= MAX_HEARD_LENGTH;
        if (awaitedReplies.has(channel)) report({ heard: [channel.url, isShort ? data : null] });
        endRequestWork(awaitedReplies.get(channel) ?? null);
      });
      return channel;
    },
  });
}

// A link with a `download` attribute starts no navigation that the host would see, so it is told to expect a file.
if (host.navigation) {
  listen.call(
    host.navigation,
    "navigate",
    (/** @type {any} */ event) => event.downloadRequest !== null && report("download"),
  );
}
