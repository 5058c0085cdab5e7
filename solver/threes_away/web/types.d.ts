// The shapes that the modules share. The words are those of docs/glossary.md.

type Faces = number[];
type Outcome = number | "bust" | "moon";
type Goal = "average" | "beat" | "win" | "match";
type MistakeKind =
  "stopped_too_soon" | "threw_on_too_long" | "kept_too_many" | "kept_too_few" | "wrong_dice";
type Habit = "twos" | "hasty" | "book" | "average" | "perfect";

/** For each die thrown, the face that it is kept on, or null. */
type Picks = (number | null)[];

type Rules = typeof import("./declarations.js").rules;

/** Where a turn stands between throws. */
interface State {
  left: number;
  points: number;
  kept: Faces;
  skipped: boolean;
  moon: boolean;
}

/** What a player faces as their turn begins. */
interface Setting {
  players: number | null;
  seat: number;
  beat: number | null;
  held: number;
  /** Of a match, or in the schedule of caps. 0 has no cap. */
  round: number;
  /** A match's totals, by seat. */
  totals?: number[];
  /** The name of a table, if not the one that the other fields imply. */
  table?: string;
}

/** A generator that may yield the share of its work that is done: see solve/work.js. */
type Work<Out> = Generator<number | undefined, Out, undefined>;

/** Best play in one setting: an entry for each state, numbered as in docs/formats.md. */
interface Ranked {
  values: ArrayLike<number>;
  ranks: ArrayLike<number>;
}

interface Move {
  keep: Faces;
  after: State;
  result: "throw" | "stop" | "bust" | "moon";
  value: number;
  loss: number;
}

/** A pot game or a match. Players are numbered from 0, in the first round's order. */
interface Game {
  roundsBegun: number;
  /** The player in each seat of this round. */
  order: number[];
  /** How each of this round's turns has ended so far. */
  outcomes: Outcome[];
  turn: State;
  /** Each player's antes won less paid, or their share of a match. */
  balances: number[];
  winners: number[];
  totals: number[];
  beat: number | null;
  /** The players who made the score to beat, or the one who made a moon. */
  holders: number[];
  pot: number;
  inPlayOff: boolean;
}

/** What a player has done to the throw in hand, short of keeping it. */
interface Fingering {
  picks?: Picks;
  /** The place of the die that the next tap replaces. */
  mending?: number;
  hint?: boolean;
}

/** A throw to decide on. */
interface Drill {
  setting: Setting;
  turn: State;
  dice: Faces;
}

/** What a tab shows. */
interface Scene {
  body: Part[];
  dock?: Part[];
  /** The score to beat, which stays in sight where the whole page scrolls. */
  facing?: string;
  /** For a screen reader. */
  spoken?: string;
  /** Changes when the controls take on a new meaning, so that a double tap can be ignored. */
  phase?: string;
  onDigit?: (digit: number) => void;
}

type Part = Node | string | false | null | undefined;
