// Reading the tables. States are numbered as in docs/formats.md. Nothing here solves anything.
// The page and the exported module both define DATA, and then call useRecords.

const RULES = DATA.rules;
const TOP = 6 * RULES.dice;
const MOON = TOP + 1;
const STATES = DATA.row_starts.at(-1);
let ranks, values;

function packedRecords() {
  const text = atob(DATA.records);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function useRecords(bytes) {
  const count = bytes.byteLength / (DATA.value_bytes + 2);
  values = new (DATA.value_bytes === 8 ? Float64Array : Float32Array)(bytes, 0, count);
  ranks = new Uint16Array(bytes, count * DATA.value_bytes, count);
}

const pointsOf = (face) => (face === RULES.zero_face ? 0 : face);
const sumOf = (faces) => faces.reduce((sum, face) => sum + pointsOf(face), 0);
const lowestFirst = (faces) => [...faces].sort((a, b) => pointsOf(a) - pointsOf(b));
const asRead = (face) => (RULES.called_bottoms ? 7 - face : face);
const canFlip = RULES.bottoms === "flip";

// A setting is {players, seat, beat, held, round}. Round 0 has no cap, and null is "not given".
// It may also name its `table`.
const goalOf = ({ players, beat }) => (players ? "win" : beat === null ? "average" : "beat");
const moonIn = (setting) => (goalOf(setting) === "average" ? "none" : RULES.moon);
const capOf = ({ players, round }) => (players && round ? (DATA.caps[round - 1] ?? TOP) : TOP);
const limitOf = (setting) => setting.beat ?? capOf(setting);
const tableOf = (setting) =>
  setting.players ? `${setting.players}/${capOf(setting) < TOP ? setting.round : 0}` : goalOf(setting);
// Whether it is no matter how many more than one hold a score.
const tiesAreAlike = (beat) => beat > 0 && ["all", "earliest"].includes(RULES.ties);

// Where a setting's record starts, or undefined if the page has no such position.
function recordOf(setting) {
  const { players, seat, beat, held, round } = setting;
  const shared = beat === null ? 0 : tiesAreAlike(beat) ? Math.min(held, 2) : held;
  const table = DATA.tables[setting.table ?? tableOf(setting)];
  const index = table?.situations.indexOf(`${players ? seat : 1}/${beat ?? ""}/${shared}`) ?? -1;
  return index < 0 ? undefined : (table.first + index) * STATES;
}

function isBust(setting, left, score) {
  const buildingMoon = RULES.moon === "build" && score === 6 * (RULES.dice - left);
  return score > limitOf(setting) && !buildingMoon;
}

const startOf = (left, skipped) => (skipped ? DATA.skipped_starts : DATA.row_starts)[left];

// Every distinct legal keep, as faces lowest first.
function keepsOf(dice, skipped) {
  let keeps = [[]];
  for (const die of dice) {
    const bound = RULES.keep_zeros && die === RULES.zero_face;
    const sides = canFlip && !bound ? [die, 7 - die] : [die];
    const longer = keeps.flatMap((keep) => sides.map((side) => lowestFirst([...keep, side])));
    keeps = [...new Map([...(bound ? [] : keeps), ...longer].map((keep) => [keep.join(""), keep])).values()];
  }
  const fewest = skipped ? 2 : RULES.skip && dice.length > 1 ? 0 : 1;
  return keeps.filter((keep) => keep.length >= fewest);
}

// Every move from a throw, best first.
function movesOf(setting, aside, dice, skipped = false) {
  const record = recordOf(setting);
  const moonRule = moonIn(setting);
  const moonAllowed = moonRule === "build" || (moonRule === "throw" && dice.length === RULES.dice && !skipped);
  const moves = keepsOf(dice, skipped).map((keep) => {
    const [left, score] = [dice.length - keep.length, aside + sumOf(keep)];
    const moon = moonAllowed && score === TOP;
    const state = record + (moon ? MOON : startOf(left, !keep.length) + score);
    const result = moon ? "moon" : isBust(setting, left, score) ? "bust" : left ? "throw" : "stop";
    const order = keep.map(pointsOf).join("");
    return { keep, left, score, result, order, rank: ranks[state], value: values[state] };
  });
  moves.sort((a, b) => a.rank - b.rank || (a.order < b.order ? -1 : 1));
  return moves.map((move) => ({ ...move, loss: Math.abs(move.value - moves[0].value) }));
}

// Picks say, for each die thrown, the face that it is kept on, or null.
function picksFor(dice, keep) {
  const picks = dice.map(() => null);
  const place = (face, thrown) => {
    const index = dice.findIndex((die, i) => die === thrown && picks[i] === null);
    if (index >= 0) picks[index] = face;
    return index >= 0;
  };
  keep.filter((face) => !place(face, face)).forEach((face) => place(face, 7 - face));
  return picks;
}

function moveFor(moves, picks) {
  const keep = lowestFirst(picks.filter(Boolean)).join("");
  return moves.find((move) => move.keep.join("") === keep);
}

// What a tap on a die makes of its pick: kept, then turned over if the rules allow, then not kept.
function nextPick(die, pick) {
  return pick === null ? die : pick === die && canFlip ? 7 - die : null;
}
