// A position, the values that each of its fields may take, and its form in the URL.

const progressive = DATA.caps.length > 0;
const FIELDS = ["players", "round", "seat", "beat", "held"];

// Each field's choices as [value, text], given the fields before it.
const CHOICES = {
  players: () => [[null, "–"], ...DATA.players.map((n) => [n, n])],
  round: ({ players }) =>
    players && progressive ? [...DATA.caps.map((_, i) => [i + 1, i + 1]), [0, "Play-off"]] : [[0, "–"]],
  seat: ({ players }) => (players ? range(1, players).map((n) => [n, n]) : [[null, "–"]]),
  beat: (setting) => [[null, "–"], ...(setting.seat === 1 ? [] : range(0, capOf(setting)).map((n) => [n, n]))],
  held: ({ players, seat, beat }) => {
    const most = !players || beat === null ? 1 : seat - 1;
    if (tiesAreAlike(beat)) return [[1, "No"], [2, "Yes"]].slice(0, most);
    return range(1, most).map((n) => [n, n === 1 ? "No" : `×${n}`]);
  },
};

// The position with each field that is no longer possible put back to its first choice.
function settled(position) {
  const next = { kept: [], dice: [], ...position };
  for (const field of FIELDS) {
    const allowed = CHOICES[field](next).map(([value]) => value);
    if (!allowed.includes(next[field])) next[field] = allowed[0];
  }
  return next;
}

function toHash(position) {
  const plain = settled({ players: position.players });
  const fields = FIELDS.filter((field) => position[field] !== (field === "players" ? null : plain[field]));
  const parts = fields.map((field) => `${field}=${position[field]}`);
  const dice = ["kept", "dice"].filter((field) => position[field].length);
  return "#" + [...parts, ...dice.map((field) => `${field}=${position[field].join("")}`)].join("&");
}

// The position in a URL's hash. Throws an Error that says what is wrong with it.
function fromHash(hash) {
  const given = {};
  for (const [name, text] of new URLSearchParams(hash.replace(/^#/, ""))) {
    if (name === "kept" || name === "dice") {
      if (!/^[1-6]*$/.test(text)) throw new Error("its dice are not faces from 1 to 6");
      given[name] = [...text].map(Number);
    } else if (FIELDS.includes(name) && /^\d{1,3}$/.test(text)) {
      given[name] = Number(text);
    } else {
      throw new Error("part of it cannot be read");
    }
  }
  const position = settled(given);
  const wrong = FIELDS.find((field) => field in given && given[field] !== position[field]);
  if (wrong) throw new Error(`${wrong} cannot be ${given[wrong]} there`);
  if (position.kept.length + position.dice.length > RULES.dice) throw new Error("it has too many dice");
  return position;
}
