// The exported module's one function. Its keywords are those of the Python `advise`.

useRecords(packedRecords().buffer);
const KEYWORDS = "kept score skipped goal beat held_by tied tie_value players seat round pot at_table".split(" ");

function check(condition, message) {
  if (!condition) throw new RangeError(message);
}

function wholeNumber(name, value, least, most) {
  check(Number.isInteger(value) && value >= least && value <= most, `${name} must be from ${least} to ${most}`);
  return value;
}

function facesIn(name, dice) {
  const faces = typeof dice === "string" ? [...dice.replace(/[\s,[\]]/g, "")].map(Number) : dice;
  check(Array.isArray(faces), `give ${name} as a list of faces`);
  return faces.map((face) => wholeNumber("a die", face, 0, 6) || RULES.zero_face);
}

function pointsAside(left, kept, score) {
  const aside = RULES.dice - left;
  check(left > 0 && aside >= 0, `throw from 1 to ${RULES.dice} dice`);
  if (kept !== null) {
    const faces = facesIn("kept", kept);
    check(faces.length === aside, `that is ${left + faces.length} dice in all, but the game has ${RULES.dice}`);
    check(score === null || score === sumOf(faces), "kept and score disagree");
    return sumOf(faces);
  }
  check(score !== null || aside === 0, "name the dice that are aside, with kept or score");
  check(DATA.totals[aside].includes(score ?? 0), `${aside} dice set aside cannot be worth ${score}`);
  return score ?? 0;
}

function tableForBeat(tieValue) {
  const number = (text) => String(text).split("/").map(Number).reduce((above, below) => above / below);
  const tieOf = (name) => (name === "beat" ? 0.5 : name.startsWith("beat/") ? number(name.slice(5)) : NaN);
  return Object.keys(DATA.tables).find((name) => Math.abs(tieOf(name) - number(tieValue)) < 1e-12) ?? "none";
}

function potSetting(facts, goal, beat, held) {
  const players = wholeNumber("players", facts.players, 2, 20);
  const number = wholeNumber("round", facts.round ?? 1, 1, 1000);
  check(number === 1 || RULES.progressive !== "none", "round is for progressive games");
  const round = RULES.progressive === "none" || facts.at_table != null ? 0 : number;
  const seat = facts.seat ?? (beat === null ? 1 : held >= players - 1 ? players : null);
  wholeNumber("seat", seat, 1, players);
  check(beat === null || held < seat, `seat ${seat} cannot face a score that is held by ${held}`);
  const setting = { players, seat, round, held, beat: beat > capOf({ players, round }) ? null : beat };
  check(seat === 1 || setting.beat !== null || capOf(setting) < TOP, `seat ${seat} has a score to beat`);
  check(facts.at_table == null || ["all", "tied"].includes(RULES.ties), "these rules have no play-offs");
  if (goal === "win") return setting;
  const atTable = facts.at_table ?? players;
  const zeroAntes = setting.beat === 0 && RULES.zero_ante ? held * atTable : 0;
  check(facts.pot != null || facts.at_table == null, "give the pot of a play-off");
  const pot = facts.pot == null ? players * number : facts.pot - zeroAntes;
  return { ...setting, table: `${tableOf(setting)}/${atTable}/${pot}` };
}

function settingOf(facts) {
  const beat = facts.beat == null ? null : wholeNumber("beat", facts.beat, 0, TOP);
  const held = wholeNumber("held_by", facts.held_by ?? (facts.tied ? 2 : 1), 1, 19);
  const goal = facts.goal ?? (facts.pot != null ? "money" : goalOf({ players: facts.players, beat }));
  check(["average", "beat", "win", "money"].includes(goal), "goal must be average, beat, win or money");
  check(goal === "beat" || facts.tie_value == null, "tie_value is for goal beat");
  if (goal === "win" || goal === "money") return potSetting(facts, goal, beat, held);
  const idle = ["players", "seat", "held_by", "tied", "round", "pot", "at_table"].find((name) => facts[name]);
  check(!idle, `goal ${goal} takes no ${idle}: give players, and goal win or money`);
  check(goal === "average" ? beat === null : beat !== null, `goal ${goal} and beat disagree`);
  return { players: null, beat, held: 1, table: goal === "beat" ? tableForBeat(facts.tie_value ?? 0.5) : goal };
}

// The keep of the strategy that was exported in place of best play.
function strategysKeep(setting, aside, dice, skipped) {
  const { throws, answers, answer_in } = DATA.strategy;
  const state = recordOf(setting) + startOf(dice.length, skipped) + aside;
  return answers[answer_in[state]].split(",")[throws[dice.length].indexOf([...dice].sort().join(""))];
}

/**
 * The keep from a throw: advise([3, 3, 1, 4, 6], {beat: 5}) gives {keep, value, result, moves}.
 * Throws a RangeError for a position that cannot be, or whose table is not in this file.
 */
export function advise(dice, facts = {}) {
  const unknown = Object.keys(facts).find((name) => !KEYWORDS.includes(name));
  check(!unknown, `there is no keyword ${unknown}; they are ${KEYWORDS.join(", ")}`);
  const [thrown, setting] = [facesIn("the dice", dice).map(asRead), settingOf(facts)];
  const aside = pointsAside(thrown.length, facts.kept ?? null, facts.score ?? null);
  check(recordOf(setting) !== undefined, `this file has no table for that; it has ${DATA.holds}`);
  const skipped = Boolean(facts.skipped);
  check(!skipped || (RULES.skip && thrown.length > 1), "no skip can have come before this throw");
  const moves = movesOf(setting, aside, thrown, skipped).map(({ keep, value, loss, score, result }) => {
    const picks = picksFor(thrown, keep);
    const turned = lowestFirst(picks.filter((pick, i) => pick === 7 - thrown[i]));
    return { keep, value, loss, score, result, turn_over: turned.map((face) => 7 - face) };
  });
  const chosen = DATA.strategy ? strategysKeep(setting, aside, thrown, skipped) : moves[0].keep.join("");
  return { ...(moves.find((move) => move.keep.join("") === chosen) ?? moves[0]), moves };
}

export const rules = Object.freeze({ ...RULES });
