// The smallest xlsx file, and the texts of one.

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relation = (type, target) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
   <Relationship Id="one" Type="${RELATIONS}/${type}" Target="${target}"/></Relationships>`;

export function writeWorkbook(terminal, name, rows) {
  const cell = (row) => (text, column) => `<c r="${"ABC"[column]}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheet = rows.map((cells, at) => `<row r="${at + 1}">${cells.map(cell(at + 1)).join("")}</row>`).join("");
  const parts = {
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">
      <sheets><sheet name="Rows" sheetId="1" r:id="one"/></sheets></workbook>`,
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${MAIN}"><sheetData>${sheet}</sheetData></worksheet>`,
  };
  const zip = `import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as file:
    for part in json.load(sys.stdin).items(): file.writestr(*part)`;
  return terminal.shell(`python3 -c '${zip}' ${name}`, { input: JSON.stringify(parts) });
}

export async function textsOfWorkbook(terminal, name) {
  const xml = await terminal.shell(
    `python3 -m zipfile -e ${name} parts && cat parts/xl/*.xml parts/xl/worksheets/*.xml`,
  );
  return [...xml.matchAll(/<t(?: [^>]*)?>([^<]*)</g)].map((found) => found[1]);
}
