// Read the exported module's tables, which bundle.py packs.

import { DATA } from "../data.js";
import { stateCount } from "./moves.js";
import { capOf, countedHolders } from "./setting.js";

function packedRecords() {
  const text = atob(DATA.records);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

const BYTES_FOR_A_STATE = 8 + 2;
const packed = packedRecords();
const allValues = new Float64Array(packed, 0, packed.byteLength / BYTES_FOR_A_STATE);
const allRanks = new Uint16Array(packed, allValues.byteLength);

/** @param {Setting} setting */
export const tableOf = (setting) =>
  `${setting.players}/${capOf(setting) === null ? 0 : setting.round}`;

/**
 * Return a setting's record, or undefined if no table has it. `number` is the record's index.
 * @type {(setting: Setting) => (Ranked & {number: number}) | undefined}
 */
export function recordOf(setting) {
  const { seat, beat } = setting;
  const table = DATA.tables[setting.table ?? tableOf(setting)];
  const index = table?.situations.indexOf(`${seat}/${beat ?? ""}/${countedHolders(setting)}`) ?? -1;
  if (index < 0) return undefined;
  const number = table.first + index;
  const [first, last] = [number * stateCount(), (number + 1) * stateCount()];
  return { number, values: allValues.subarray(first, last), ranks: allRanks.subarray(first, last) };
}
