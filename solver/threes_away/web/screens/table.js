// The Table tab: follow a real evening, advising on your own turns.

import { DATA } from "../data.js";
import { isForced, movesOf } from "../game/advice.js";
import { dueAfter, endsTurn, lastTurnIn, verdictsOf } from "../game/evening.js";
import {
  awaitsOrder,
  drillOf,
  IS_MATCH,
  nextOrder,
  settingOf,
  settlementOf,
} from "../game/game.js";
import { limitOf } from "../game/setting.js";
import { possibleScores, RULES, TOP } from "../game/turn.js";
import { boardOf, statusText, storyOf } from "./board.js";
import { numberPad } from "./dice.js";
import {
  actionHeading,
  box,
  button,
  checkbox,
  element,
  group,
  mainButton,
  paragraph,
} from "./dom.js";
import { redraw } from "./frame.js";
import { Hand, verdictLine } from "./hand.js";
import { NamesForm } from "./names_form.js";
import { Sitting } from "./sitting.js";
import { eveningFooter, summaryOf } from "./summary.js";
import { GAME, goalText, listed } from "./words.js";

const table = Sitting.opened("table", "evening");

/** What has been half said since the last step. */
const NOTHING_PENDING = {
  seating: /** @type {NamesForm | null} */ (null),
  order: /** @type {number[]} */ ([]),
  typedScore: "",
  givesOwnScore: false,
};
let pending = NOTHING_PENDING;

/** @param {Partial<typeof pending>} change */
function setPending(change) {
  pending = { ...pending, ...change };
  redraw();
}

/** @type {(event: Happening, dice?: Faces) => void} */
function record(event, dice = []) {
  table.add(event);
  setTableDice(dice);
}

/**
 * A throw that leaves nothing to decide is kept at once.
 * @param {Faces} dice
 */
function setTableDice(dice) {
  const { game } = table.last;
  const drill = drillOf(game, dice);
  const moves = dice.length === game.turn.left ? movesOf(drill) : [];
  pending = NOTHING_PENDING;
  if (isForced(moves)) record({ dice, keep: moves[0].keep });
  else table.commit({ dice });
}

function undoAtTable() {
  const { dice } = table.evening;
  const wasPending = pending !== NOTHING_PENDING;
  pending = NOTHING_PENDING;
  if (wasPending) return redraw();
  if (dice.length) return table.commit({ dice: dice.slice(0, -1) });
  const { event, before } = table.last;
  const drill = "keep" in event && drillOf(before, event.dice);
  const thrown = table.takeBack();
  table.commit({ dice: drill && isForced(movesOf(drill)) ? thrown.slice(0, -1) : thrown });
}

/**
 * @typedef {object} Prompt
 * @property {Part[]} parts
 * @property {Part} [pad]
 * @property {Part[]} buttons
 * @property {string} spoken
 * @property {string} [phase]
 * @property {Part[]} [more] Buttons for the foot of the page.
 * @property {(digit: number) => void} [onDigit]
 */

/** @param {string} text */
const asking = (text) => ({
  parts: [element("div", { id: "answer" }, actionHeading(text))],
  spoken: text,
});

/** @returns {Prompt} */
function ownTurnPrompt() {
  const { game } = table.last;
  const { dice, quiet } = table.evening;
  const setting = settingOf(game);
  const hand = new Hand(drillOf(game, dice), {
    advising: !quiet,
    onDice: setTableDice,
    onKeep: ({ keep }, nextDice) => record({ dice, keep }, nextDice),
  });
  const isUnbegun = !game.turn.kept.length && !game.turn.skipped && !dice.length;
  const giveScore = () => setPending({ givesOwnScore: true });
  return {
    parts: [hand.felt(), hand.answer(), hand.keeps(), paragraph("small goal", goalText(setting))],
    pad: hand.pad(),
    buttons: [
      isUnbegun
        ? button("own-score", "Give just my score", giveScore)
        : mainButton(hand.acceptLabel, hand.move && (() => hand.keep())),
    ],
    spoken: hand.isPartlyIn
      ? ""
      : `Your turn, in seat ${setting.seat} of ${setting.players}. ${hand.spoken}`,
    phase: hand.phase,
    onDigit: hand.onDigit,
  };
}

/** @type {(name: string) => Prompt} */
function scorePrompt(name) {
  const limit = limitOf(settingOf(table.last.game));
  const scores = possibleScores();
  const keys = scores.map((score) =>
    button(`score-${score}`, String(score), () => record({ score }), {
      className: score > limit ? "over" : "",
    }),
  );
  const typed = pending.typedScore;
  /** @param {number} digit */
  const onDigit = (digit) => {
    const typedScore = [typed + digit, `${digit}`].find((text) => scores.includes(Number(text)));
    setPending({ typedScore: typedScore ?? "" });
  };
  const canBust = !IS_MATCH && (table.last.game.beat !== null || limit < TOP);
  return {
    ...asking(`What did ${name === table.last.me ? "you" : name} score?`),
    pad: numberPad("The final score", keys),
    buttons: [
      RULES.moon !== "none" && button("moon", "Moon", () => record({ score: "moon" })),
      typed && mainButton(`Score ${Number(typed)}`, () => record({ score: Number(typed) })),
      !typed &&
        canBust &&
        button("bust", "Bust", () => record({ score: "bust" }), { className: "primary" }),
    ],
    onDigit,
  };
}

/** @returns {Prompt} */
function orderPrompt() {
  const { names, game } = table.last;
  const unplaced = settlementOf(game).playingOn.filter((player) => !pending.order.includes(player));
  /** @param {number} player */
  const place = (player) => {
    const [order, others] = [[...pending.order, player], unplaced.filter((p) => p !== player)];
    if (others.length > 1) setPending({ order });
    else record({ order: [...order, ...others] });
  };
  const placed = listed(pending.order.map((player) => names[player]));
  const keys = unplaced.map((player) =>
    button(`next-${player}`, names[player], () => place(player)),
  );
  return {
    ...asking(placed ? `Who throws after ${placed}?` : "Draw for the order. Who throws first?"),
    pad: group("row", "The players", keys),
    buttons: [],
    phase: placed,
  };
}

/** @returns {Prompt} */
function gameOverPrompt() {
  const { me } = table.last;
  const players = nextOrder(table.last.names, table.last.game);
  const reseat = () => setPending({ seating: new NamesForm(players, players.indexOf(me)) });
  return {
    ...asking(
      `${players[0] === me ? "You throw" : `${players[0]} throws`} first in the next ${GAME}`,
    ),
    buttons: [mainButton(`Next ${GAME}`, () => record({ players, me }))],
    more: [button("reseat", "Change the players", reseat)],
  };
}

/** @returns {Scene} */
function seatingScene() {
  const { ended, quiet } = table.evening;
  const me = table.steps.at(-1)?.me;
  const names = table.steps.at(-1)?.names ?? Array(Math.min(4, DATA.players.length + 1)).fill("");
  const seating = pending.seating ?? new NamesForm(names, Math.max(0, names.indexOf(me)));
  pending = { ...pending, seating };
  const start = () => {
    const seated = seating.read();
    if (!seated) return;
    pending = NOTHING_PENDING;
    if (ended) table.begin({ quiet }, seated.names, seated.me);
    else table.add({ players: seated.names, me: seated.me });
    table.commit();
  };
  const goBack = () => {
    pending = NOTHING_PENDING;
    table.commit({ ended: false });
  };
  const hasPast = table.steps.length > 0;
  const heading = !ended ? "Who plays next?" : hasPast ? "A new evening" : "Follow a real table";
  return {
    body: [
      ended && hasPast && summaryOf(table, "The last evening"),
      actionHeading(heading),
      ...seating.parts(),
      !ended && paragraph("small", "A balance goes with a name, so a new name starts from 0."),
      quietSwitch(),
    ],
    dock: [box("row", button("undo", "Undo", hasPast && goBack), mainButton("Start", start))],
    spoken: heading,
    phase: "seating",
  };
}

function quietSwitch() {
  const { quiet } = table.evening;
  const flip = () => table.commit({ quiet: !quiet });
  return checkbox("quiet", "Quiet: no advice, only a verdict after my turn", quiet, flip);
}

/** The verdicts on a turn of the owner's that has just ended. */
function verdictsOnLastTurn() {
  const { steps, last, evening } = table;
  if (!table.isMine(last) || !endsTurn(last)) return [];
  const verdicts = verdictsOf(lastTurnIn(steps), last.me).filter((verdict) => verdict.hadChoice);
  return verdicts.filter((verdict) => evening.quiet || verdict.made.loss > 0).map(verdictLine);
}

function tablePrompt() {
  const due = dueAfter(table.last);
  if (due === null) return awaitsOrder(table.last.game) ? orderPrompt() : gameOverPrompt();
  return due === table.last.me && !pending.givesOwnScore ? ownTurnPrompt() : scorePrompt(due);
}

/** @returns {Scene} */
export function tableScene() {
  if (table.evening.ended || pending.seating) return seatingScene();
  const prompt = tablePrompt();
  const story = storyOf([table.last]).join(" ");
  const verdicts = verdictsOnLastTurn();
  const news = [story, ...verdicts.map((line) => line.textContent), statusText(table.last)];
  return {
    body: [
      ...boardOf(table),
      story && paragraph("story", story),
      ...verdicts,
      ...prompt.parts,
      ...eveningFooter(table, ...(prompt.more ?? [])),
      quietSwitch(),
    ],
    dock: [prompt.pad, box("row", button("undo", "Undo", undoAtTable), ...prompt.buttons)],
    spoken: prompt.spoken && [...news, prompt.spoken].join(" "),
    phase: `${table.steps.length} ${pending.givesOwnScore} ${prompt.phase}`,
    onDigit: prompt.onDigit,
  };
}
