// Runs by itself, before a page's scripts, in the first document of each origin of a saved login.

/**
 * @param {string} origin
 * @param {{local: Record<string, string>, session: Record<string, string>, databases: Record<string, string>}} saved
 */
// biome-ignore lint/correctness/noUnusedVariables: `storage.rs` appends the call
const seedStorage = (origin, saved) => {
  if (window.origin !== origin) return;
  for (const [key, value] of Object.entries(saved.local)) localStorage.setItem(key, value);
  for (const [key, value] of Object.entries(saved.session)) sessionStorage.setItem(key, value);
  const items = Object.entries(saved.databases).map((item) => item.map((text) => JSON.parse(text)));
  for (const [[name, isRecord], schema] of items) {
    if (isRecord !== undefined) continue;
    // The page's own request to open it waits behind this one.
    const request = indexedDB.open(name, schema.version);
    request.onupgradeneeded = () => fillDatabase(request.result, schema.stores, items);
    request.onsuccess = () => request.result.close();
  }
};

/** @type {(database: IDBDatabase, stores: any[], items: any[][]) => void} */
const fillDatabase = (database, stores, items) => {
  for (const { name, options, indexes } of stores) {
    const store = database.createObjectStore(name, options);
    for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
    for (const [[itsDatabase, itsStore, key], value] of items) {
      if (itsDatabase !== database.name || itsStore !== name) continue;
      store.put(restored(value), options.keyPath === null ? restored(key) : undefined);
    }
  }
};

/** Undoes `flattened` of `databases.js`. @type {(flat: [string, any]) => any} */
const restored = ([type, content]) => {
  /** @type {Record<string, () => unknown>} */
  const makers = {
    number: () => Number(content),
    bigint: () => BigInt(content),
    Date: () => new Date(content),
    Array: () => content.map(restored),
    Set: () => new Set(content.map(restored)),
    Map: () => new Map(content.map(restored)),
    Object: () => Object.fromEntries(content.map(restored)),
    Uint8Array: () => new Uint8Array(content),
    ArrayBuffer: () => new Uint8Array(content).buffer,
  };
  return type in makers ? makers[type]() : content;
};
