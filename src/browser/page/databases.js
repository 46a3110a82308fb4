// Reads an origin's IndexedDB for a saved login, as flat items that `seed.js` puts back.

import { toJson } from "./perceive/natives.js";

/** A store with more is the application's cache of data, and no part of a login. */
const MAX_STORE_RECORDS = 200;
const MAX_RECORD_LENGTH = 100_000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * A value as `[type, content]`. Throws for one that cannot leave the browser, such as a key that is not extractable.
 * @param {any} value
 * @returns {unknown}
 */
function flattened(value) {
  if (value === undefined) return ["undefined"];
  if (typeof value === "bigint" || typeof value === "number") return [typeof value, String(value)];
  if (value === null || typeof value !== "object") return ["plain", value];
  const type = Object.prototype.toString.call(value).slice(8, -1);
  if (type === "Date") return [type, value.getTime()];
  if (type === "Array" || type === "Set" || type === "Map") return [type, [...value].map(flattened)];
  if (type === "Object") return [type, Object.entries(value).map(flattened)];
  if (type === "ArrayBuffer" || type === "Uint8Array") return [type, [...new Uint8Array(value)]];
  throw new Error(`a ${type} cannot be saved`);
}

/** @type {(database: IDBDatabase, name: string) => Promise<[unknown, [string, string][]]>} */
async function readStore(database, name) {
  const store = database.transaction(name).objectStore(name);
  const indexes = [...store.indexNames].map((index) => store.index(index));
  const schema = {
    name,
    options: { keyPath: store.keyPath, autoIncrement: store.autoIncrement },
    indexes: indexes.map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry })),
  };
  const most = MAX_STORE_RECORDS + 1;
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys(null, most)),
    resultOf(store.getAll(null, most)),
  ]);
  /** @type {(key: IDBValidKey, place: number) => [string, string][]} */
  function item(key, place) {
    try {
      const text = toJson(flattened(values[place]));
      return text.length > MAX_RECORD_LENGTH ? [] : [[toJson([database.name, name, flattened(key)]), text]];
    } catch {
      return [];
    }
  }
  return [schema, keys.length < most ? keys.flatMap(item) : []];
}

/** `[database]` has its version and stores, and `[database, store, key]` a record. */
export async function databaseItems() {
  /** @type {[string, string][]} */
  const items = [];
  // A sandboxed frame or an error page has no storage.
  for (const { name = "" } of await Promise.resolve()
    .then(() => indexedDB.databases())
    .catch(() => [])) {
    const database = await resultOf(indexedDB.open(name));
    const read = Promise.all([...database.objectStoreNames].map((store) => readStore(database, store)));
    const stores = await read.finally(() => database.close());
    items.push([toJson([name]), toJson({ version: database.version, stores: stores.map(([schema]) => schema) })]);
    items.push(...stores.flatMap(([, records]) => records));
  }
  return Object.fromEntries(items);
}
