// The types of an evening, as the ledger stores it. See docs/formats.md.

/** Who plays a game, in order, and the page's owner, who may sit it out or only keep score. */
interface Seating {
  players: string[];
  me: string | null;
}

/** One thing that happens in an evening. These are stored: see docs/formats.md. */
type Happening =
  | Seating
  | { dice: Faces; keep: Faces; hinted?: boolean }
  | { score: Outcome }
  | { order: number[] };

/** A happening, and what it does. */
interface Step {
  event: Happening;
  gameNumber: number;
  names: string[];
  me: string | null;
  before: Game;
  /** Before any round that it ends is settled. */
  played: Game;
  game: Game;
}

/** The part of an evening that Undo takes back. */
interface Progress {
  events: Happening[];
  /** The throw in hand, whole or in part. */
  dice: Faces;
  fingering: Fingering;
  /** The next game's players, if they have been changed. */
  next: Seating | null;
}

/** An evening as it is stored. */
interface Evening extends Progress {
  tab: "table" | "play";
  /** Those that differ from the book's. */
  rules: Partial<Rules>;
  /** As in 2026-12-25. Version 1 kept none. */
  day: string | null;
  /** In milliseconds from 1970. */
  began: number;
  stake: string;
  quiet: boolean;
  opponents: [name: string, habit: Habit][];
  ended: boolean;
}
