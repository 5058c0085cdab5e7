// Threes Away: the types of the module that `threes export` writes.

/** Faces as a list, as text such as "3 3 1 4 6", or as one number such as 33146. */
export type Dice = readonly number[] | string | number;

/** What is known of the turn and of the game around it. A null is the same as nothing. */
export interface Facts {
  /** The dice already aside. */
  kept?: Dice | null;
  /** Or just their points. */
  score?: number | null;
  /** Whether the last keep was skipped. */
  skipped?: boolean | null;
  /** The players in this round. */
  players?: number | null;
  /** The place in this round's order, from 1. */
  seat?: number | null;
  /** The best score so far. */
  beat?: number | null;
  /** How many hold that score. */
  held_by?: number | null;
  /** The same as a held_by of 2. */
  tied?: boolean | null;
  /** Unless given: money with pot, win with players, beat with beat, and else average. */
  goal?: "average" | "beat" | "win" | "money" | null;
  /** For goal beat: what a tie is worth, as in 0.5 or "1/3". */
  tie_value?: number | string | null;
  /** The round of a progressive game. */
  round?: number | null;
  /** The antes in the pot now. */
  pot?: number | null;
  /** In a play-off: how many are at the table. */
  at_table?: number | null;
}

export interface Move {
  /** The faces as they lie once set aside, lowest first. None at all is a skip. */
  keep: number[];
  /** The thrown dice to turn over. */
  turn_over: number[];
  /** The value for the goal, with best play after this keep. */
  value: number;
  /** The distance from the best value. */
  loss: number;
  /** All points aside after this keep. */
  score: number;
  result: "throw" | "stop" | "bust" | "moon";
}

export interface Advice extends Move {
  /** Every distinct keep, best first. */
  moves: Move[];
  /** What the answer assumes, or passes over. */
  note?: string;
}

export interface Options {
  /** The chance, from 0 to 1, of making the next worse move. */
  slip?: number;
  /** Gives a number from 0 up to 1. It is Math.random unless given. */
  random?: () => number;
}

/** The move from a throw, with all the others. A position that cannot be throws a RangeError. */
export function advise(dice: Dice, facts?: Facts): Advice;

/** One move, at any strength. It throws as advise does. */
export function choose(dice: Dice, facts?: Facts, options?: Options): Move;

/** The rules that the module was written for. */
export const rules: Readonly<{
  dice: number;
  zero_face: number;
  /** A module always has the usual die and no scoring, and the lowest score wins. */
  die: null;
  scoring: null;
  wins: "lowest";
  bottoms: "none" | "flip";
  called_bottoms: boolean;
  moon: "none" | "throw" | "build";
  progressive: "none" | "step" | "stretch";
  ties: "all" | "tied" | "split" | "earliest";
  zero_ante: boolean;
  replay_order: "same" | "reverse" | "random";
  keep_zeros: boolean;
  skip: boolean;
  rounds: number | null;
  first: "rotate" | "winner" | "same";
}>;
