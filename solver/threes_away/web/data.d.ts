// There is no data.js: linker.py writes it as it links the modules.

export const DATA: {
  /** The module's rules, or those that the page starts with. */
  rules: Rules;

  // For the page alone, from commands/page/html.py.
  book: Rules;
  presets: Record<string, Partial<Rules>>;
  /** Each rule's values with their wording, and the goals that it bears on. */
  options: Record<keyof Rules, { choices: [Rules[keyof Rules], string][]; goals: string[] }>;
  plan: string;
  /** By the number of players: each seat's chance under the book's rules, and the card. */
  book_seats: Record<number, number[]>;
  cards: Record<number, { rows: SeatRule[]; extras: Extra[] } | undefined>;

  // For the exported module alone, from bundle.py and commands/export/module.py.
  tie_value: string; // for goal beat, unless another is given
  tables: Record<string, { first: number; situations: string[] }>;
  records: string;
  holds: string;
  totals: number[][];
  strategy: unknown;
};

/** As in players/card.py. */
type SeatRule = Record<"stand" | "slack" | "tie_slack" | "aim", number>;
type Extra = Record<"spares" | "dice" | "points" | "room", number>;
