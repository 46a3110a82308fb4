// Sample data that the applications share.

export const CLERK = { login: "tvogt", name: "Tilda Vogt", email: "tvogt@example.test" };
export const PASSWORD = "sample-Heron-4417";

/** `count` made-up names, for lists that must be longer than a page. @param {number} count */
export function sampleNames(count) {
  const first = ["Alma", "Bruno", "Cleo", "Dario", "Edith", "Farid", "Gwen", "Hugo", "Ines", "Jonas", "Kaja"];
  const last = [
    "Dummett",
    "Exempel",
    "Fictor",
    "Mockridge",
    "Musterer",
    "Probst",
    "Sampleton",
    "Specimen",
    "Testa",
    "Trialon",
  ];
  return Array.from({ length: count }, (_, at) => `${first[at % first.length]} ${last[at % last.length]}`);
}

/** A test of a loop's records, in any order. @type {(wanted: object[]) => (records: unknown) => boolean} */
export function sameRecords(wanted) {
  const spell = (records) => JSON.stringify(records.map((record) => Object.entries(record).sort().join("\n")).sort());
  return (records) => Array.isArray(records) && spell(records) === spell(wanted);
}
