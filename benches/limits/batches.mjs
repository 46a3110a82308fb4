// The files of batches.

import { list, MIB, saved, sending } from "./trial.mjs";
import { odsRow, openDocument, repeated, workbook } from "./workbook.mjs";

const ONE_PARAMETER = { parameters: [{ name: "a" }] };

/** @type {(legwork: any, file: Buffer | string, fields?: object, query?: string) => Promise<any>} */
const batch = async (legwork, file, fields = ONE_PARAMETER, query = "") =>
  sending(legwork, `${await saved(legwork, fields)}/batches${query}`, file);

/** @type {(columns: number, rows: number) => string} */
const table = (columns, rows) =>
  `a${list(columns - 1, (n) => `,p${n}`).join("")}\n${`1${",1".repeat(columns - 1)}\n`.repeat(rows)}`;

/** Sends a file, and fetches its results. @type {(legwork: any, file: string, format: string) => Promise<any>} */
async function withResults(legwork, file, format) {
  const send = await batch(legwork, file);
  const latest = async () => (await legwork.call("GET", "/v1/batches")).items[0].id;
  return async () => (await send()) ?? sending(legwork, `/v1/batches/${await latest()}/results?format=${format}`)();
}

/** @type {(what: string, names: RegExp | undefined, more: () => object) => import("./trial.mjs").Case} */
const oddWorkbook = (what, names, more) => ({ what, names, prepare: (legwork) => batch(legwork, workbook(more())) });

/** @type {(what: string, names: RegExp, rows: () => import("./workbook.mjs").Piece[]) => import("./trial.mjs").Case} */
const oddOds = (what, names, rows) => ({ what, names, prepare: (legwork) => batch(legwork, openDocument(rows())) });

/** @type {import("./trial.mjs").Case[]} */
export const BATCHES = [
  {
    what: "Rows of a CSV file",
    sizes: [1000, 10_000, 100_000, 100_001, 3_000_000],
    names: /100000 rows/,
    prepare: (legwork, size) => batch(legwork, table(5, size)),
  },
  {
    what: "Columns of 10,000 rows, with their results",
    sizes: [10, 100, 500, 501, 1500],
    names: /500 columns/,
    prepare: (legwork, size) => withResults(legwork, table(size, 9999), "xlsx"),
  },
  {
    what: "An xlsx file, MiB unpacked",
    sizes: [1, 10, 255, 256, 4000],
    names: /256 MiB unpacked/,
    prepare: (legwork, size) => batch(legwork, workbook({ rows: [repeated("<row><c/></row> ", size)] })),
  },
  {
    what: "A CSV line of 30 million cells",
    names: /500 columns/,
    prepare: (legwork) => batch(legwork, `a\n${",".repeat(30e6)}1\n`),
  },
  {
    what: "A JSON file of 10 million empty rows",
    names: /limit is \d+|100000 rows/,
    prepare: (legwork) => batch(legwork, `[${"{},".repeat(10e6)}{}]`),
  },
  {
    what: "A JSON cell of 16 million numbers",
    names: /limit is \d+/,
    prepare: (legwork) => batch(legwork, `[{"a": [${"0,".repeat(16e6)}0]}]`),
  },
  {
    what: "A JSON cell of 4 million numbers",
    prepare: (legwork) => batch(legwork, `[{"a": [${"0,".repeat(4e6)}0]}]`),
  },
  {
    what: "A column name of 1 MiB over 100,000 rows, with their results",
    names: /256 MiB of text/,
    prepare: (legwork) => withResults(legwork, `a,${"n".repeat(MIB)}\n${"1,1\n".repeat(100_000)}`, "json"),
  },
  {
    what: "A common parameter of 50,000 characters for 100,000 rows",
    names: /256 MiB of text/,
    prepare: (legwork) =>
      batch(legwork, `n\n${"1\n".repeat(100_000)}`, ONE_PARAMETER, `?params=%7B%22a%22:%22${"x".repeat(50_000)}%22%7D`),
  },
  {
    what: "50,000 rows for a workflow of 2,000 actions",
    prepare(legwork) {
      const actions = list(2000, () => ({ action_type: "type", target: "#a", value: "{{a|upper}}" }));
      return batch(legwork, table(1, 50_000), { ...ONE_PARAMETER, actions }, `?url=${legwork.site}`);
    },
  },
  {
    what: "10,000 rows of 500 parameters",
    prepare: (legwork) => batch(legwork, table(500, 9999), { parameters: list(499, (n) => ({ name: `p${n}` })) }),
  },
  {
    what: "1,000 rows of 500 parameters, with 100 patterns",
    prepare(legwork) {
      const parameters = list(499, (n) => ({ name: `p${n}`, pattern: `^\\d{1,${1 + (n % 100)}}$` }));
      return batch(legwork, table(500, 1000), { parameters });
    },
  },
  oddWorkbook("An xlsx file that announces 4 billion shared texts", /limit of/, () => ({ stringCount: 4e9 })),
  oddWorkbook("An xlsx file of 50 million shared texts", /limit of/, () => ({ strings: [repeated("<si/>", 250)] })),
  oddWorkbook("An xlsx file of 50 million styles", /limit of/, () => ({
    styles: ["<cellXfs>", repeated("<xf/>", 250), "</cellXfs>"],
  })),
  oddWorkbook("An xlsx file of 10,000 sheets that share their cells", /limit of/, () => ({
    sheets: 10_000,
    rows: [repeated(`<row>${"<c><v>1</v></c>".repeat(50)}</row>`, 50)],
  })),
  oddWorkbook("90,000 cells that share a blank text of 10 MiB", /256 MiB of text/, () => ({
    strings: ['<si><t xml:space="preserve">', repeated(" ", 10), "</t></si>"],
    rows: ['<row><c t="s"><v>0</v></c></row>'.repeat(90_000)],
  })),
  oddWorkbook("90,000 cells that share a number format of 1 MiB", undefined, () => ({
    styles: [
      `<numFmts><numFmt numFmtId="164" formatCode="${"#".repeat(MIB)}"/></numFmts>`,
      '<cellXfs><xf numFmtId="164"/></cellXfs>',
    ],
    rows: ['<row><c s="0"><v>1</v></c></row>'.repeat(90_000)],
  })),
  oddWorkbook("An xlsx file of 80 million open tags", /200 levels/, () => ({ rows: [repeated("<a>", 250)] })),
  {
    what: "Repeats of a row in an ods file",
    sizes: [1000, 10_000, 99_999, 100_000, 4e9],
    names: /100000 rows/,
    prepare: (legwork, size) => batch(legwork, openDocument([odsRow("x", size)])),
  },
  oddOds("An ods cell repeated in 4 billion columns", /500 columns/, () => [odsRow("x", 1, 4e9)]),
  oddOds("An ods cell of 1 MiB repeated in 90,000 rows", /256 MiB of text/, () => [odsRow("x".repeat(MIB), 90_000)]),
  oddOds("An ods cell of 4 billion spaces", /in one cell/, () => [odsRow('<text:s text:c="4000000000"/>')]),
];
