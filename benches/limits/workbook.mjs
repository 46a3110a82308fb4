// xlsx and ods files, written by hand so that they can be ones that no spreadsheet program would write.

import { constants, crc32, deflateRawSync } from "node:zlib";
import { list, MIB } from "./trial.mjs";

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** @typedef {string | {text: string, times: number}} Piece */

/** Whole mebibytes of one text, which are compressed only once. @type {(text: string, mebibytes: number) => Piece} */
export const repeated = (text, mebibytes) => ({ text: text.repeat(MIB / text.length), times: mebibytes });

/** @type {(fields: [bytes: number, value: number][]) => Buffer} */
const record = (fields) =>
  Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, Math.min(bytes, 6));
      return field;
    }),
  );

/** @type {(parts: Record<string, Piece[]>) => Buffer} */
function zip(parts) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [name, pieces] of Object.entries(parts)) {
    const blocks = [];
    let [checksum, size] = [0, 0];
    for (const { text, times } of pieces.map((piece) => (piece.times ? piece : { text: piece, times: 1 }))) {
      const bytes = Buffer.from(text);
      const block = deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
      for (let count = 0; count < times; count++) {
        blocks.push(block);
        [checksum, size] = [crc32(bytes, checksum), size + bytes.length];
      }
    }
    const data = Buffer.concat([...blocks, deflateRawSync("")]);
    // biome-ignore format: the fields of a zip's headers
    const common = record([[2, 20], [2, 0], [2, 8], [4, 0], [4, checksum], [4, data.length], [4, size % 2 ** 32], [2, name.length], [2, 0]]);
    const entry = Buffer.concat([Buffer.from("PK\x03\x04"), common, Buffer.from(name), data]);
    // biome-ignore format: as above
    directory.push(Buffer.from("PK\x01\x02\x14\x00"), common, record([[10, 0], [4, offset]]), Buffer.from(name));
    entries.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  // biome-ignore format: as above
  const end = record([[4, 0], [2, entries.length], [2, entries.length], [4, listing.length], [4, offset], [2, 0]]);
  return Buffer.concat([...entries, listing, Buffer.from("PK\x05\x06"), end]);
}

/**
 * A column `a` with one row, and more where it is given. Every sheet shows the same cells.
 * @param {{rows?: Piece[], strings?: Piece[], styles?: Piece[], sheets?: number, stringCount?: number}} more
 */
export function workbook({ rows = [], strings = [], styles = [], sheets = 1, stringCount = 1 }) {
  const relation = (kind, target) => [
    `<Relationships><Relationship Id="r" Type="${RELATIONS}/${kind}" Target="${target}"/></Relationships>`,
  ];
  const names = list(sheets, (n) => `<sheet name="S${n}" sheetId="${n + 1}" r:id="r"/>`).join("");
  const top = '<row><c t="str"><v>a</v></c></row><row><c t="str"><v>x</v></c></row>';
  return zip({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": [`<workbook xmlns:r="${RELATIONS}"><sheets>${names}</sheets></workbook>`],
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": [`<worksheet><sheetData>${top}`, ...rows, "</sheetData></worksheet>"],
    "xl/styles.xml": ["<styleSheet>", ...styles, "</styleSheet>"],
    "xl/sharedStrings.xml": [`<sst uniqueCount="${stringCount}">`, ...strings, "</sst>"],
  });
}

/** An ods file with a column `a`, one row, and more. @type {(rows: Piece[]) => Buffer} */
export function openDocument(rows) {
  const top = ["a", "x"].map((text) => odsRow(text)).join("");
  return zip({
    "content.xml": [`<office:spreadsheet><table:table>${top}`, ...rows, "</table:table></office:spreadsheet>"],
  });
}

/** One text, repeated down and across. @type {(text: string, rows?: number, columns?: number) => string} */
export const odsRow = (text, rows = 1, columns = 1) =>
  `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}">` +
  `<text:p>${text}</text:p></table:table-cell></table:table-row>`;
