// An application's data as tables of records by key: reading them, and changing a copy as a task should.

import { run } from "./programs.mjs";

// Node 20 has no SQLite of its own, and Python is needed anyway.
const QUERY = `
import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1], timeout=30)
database.row_factory = sqlite3.Row
print(json.dumps({name: [dict(row) for row in database.execute(query)] for name, query in json.load(sys.stdin).items()}))
`;

/** Rows by their first field. A repeated key is kept apart, so that a double write shows. @param {object[]} rows */
export function byKey(rows) {
  const table = {};
  for (const row of rows) {
    let [[, key], ...fields] = Object.entries(row);
    while (Object.hasOwn(table, key)) key += " (twice)";
    table[key] = Object.fromEntries(fields);
  }
  return table;
}

/** @type {(database: string, queries: Record<string, string>) => Promise<import("./types.mjs").State>} */
export async function sqliteTables(database, queries) {
  const results = JSON.parse(await run(["python3", "-c", QUERY, database], { input: JSON.stringify(queries) }));
  return Object.fromEntries(Object.entries(results).map(([name, rows]) => [name, byKey(rows)]));
}

/** @type {(table: object, key: string, fields: object) => boolean} */
export const insert = (table, key, fields) => !(key in table) && Boolean(Object.assign(table, { [key]: fields }));

/** @type {(table: object, key: string, fields: object) => boolean} */
export const update = (table, key, fields) => key in table && Boolean(Object.assign(table[key], fields));

/** @type {(table: object, key: string) => boolean} */
export const remove = (table, key) => key in table && delete table[key];
