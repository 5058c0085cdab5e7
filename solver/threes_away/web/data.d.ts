// There is no data.js: linker.py writes it as it links the modules.

export const DATA: {
  rules: Rules;
  tie_value: string; // for goal beat, unless another is given

  // The tables, as bundle.py packs them.
  row_starts: number[];
  skipped_starts: Record<number, number>;
  tables: Record<string, { first: number; situations: string[] }>;
  value_bytes: 4 | 8;
  records: string;

  // For the page alone.
  rules_text: string;
  rules_line: string;
  changed_rules: Partial<Rules>;
  players: number[];
  capped_rounds: number;
  average_turn: [points: number, chance: number][];
  plan: string;

  // For the exported module alone.
  holds: string;
  totals: number[][];
  strategy: { throws: string[][]; answers: string[]; answer_in: number[] } | null;
};
