// The pieces that the advisor and the practice share: dice, lists of keeps, and wording.

const $ = (id) => document.getElementById(id);
const range = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const KEEPS_SHOWN = 3;

function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name in made) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

function face(number) {
  const at = (cell) => `left:${26 + 24 * (cell % 3)}%;top:${26 + 24 * Math.floor(cell / 3)}%`;
  const pips = PIPS[number].map((cell) => element("i", { style: at(cell) }));
  return element("span", { className: "face", role: "img", "aria-label": `${number}` }, ...pips);
}

// Replace a group of buttons without losing the keyboard's place among them.
function refill(parent, children) {
  const focused = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  parent.children[focused]?.focus();
}

function fillSelect(select, options, value) {
  select.replaceChildren(...options.map(([key, text]) => new Option(text, key ?? "")));
  select.value = value ?? "";
  select.disabled = options.length < 2;
}

function showAside(parent, kept) {
  const label = element("span", {}, kept.length ? "Aside" : "Nothing aside yet");
  const score = kept.length ? [element("b", {}, `Score ${sumOf(kept)}`)] : [];
  parent.replaceChildren(label, ...kept.map(face), ...score);
}

// The throw, then empty slots. With `picks`, each die is a button that calls `onPicks`.
function showTray(parent, dice, slots, picks, onPicks) {
  const chosen = Boolean(picks?.some(Boolean));
  parent.classList.toggle("chosen", chosen);
  const thrown = dice.map((die, i) => {
    if (!picks) return element("div", {}, face(die), "\u00a0");
    const word = picks[i] === die ? "Keep" : picks[i] ? `Turn ${die}` : chosen ? "Throw" : "\u00a0";
    const onclick = () => onPicks(picks.map((pick, j) => (i === j ? nextPick(die, pick) : pick)));
    const label = `Die ${i + 1}, showing ${die}${picks[i] === 7 - die ? `, turned to ${7 - die}` : ""}`;
    const state = { "aria-pressed": Boolean(picks[i]), "aria-label": label, disabled: !onPicks };
    return element("button", { onclick, ...state }, face(picks[i] ?? die), word);
  });
  const empty = range(dice.length, slots - 1).map((i) => {
    const className = `face empty${i === dice.length ? " next" : ""}`;
    return element("div", { "aria-hidden": true }, element("span", { className }), "\u00a0");
  });
  refill(parent, [...thrown, ...empty]);
}

function showKeeps(parent, goal, moves, current, onMove) {
  const rows = moves.slice(0, KEEPS_SHOWN).map((move, place) => {
    const cost = place === 0 ? "best" : move.loss === 0 ? "as good" : `costs ${lossText(goal, move.loss)}`;
    const button = { onclick: () => onMove(move), "aria-pressed": move === current };
    return element(
      onMove ? "button" : "div",
      onMove ? button : {},
      element("span", { className: "dice" }, ...move.keep.map(face)),
      element("b", {}, valueText(goal, move.value)),
      element("span", { className: "cost" }, cost),
    );
  });
  refill(parent, rows);
}

function valueText(goal, value) {
  if (goal === "average") return value.toFixed(2);
  if (value > 0 && value < 0.0005) return "<0.1%";
  return value < 1 && value >= 0.9995 ? ">99.9%" : `${(100 * value).toFixed(1)}%`;
}

function lossText(goal, loss) {
  const [amount, places, unit] = goal === "average" ? [loss, 2, ""] : [100 * loss, 1, " pts"];
  return (amount > 0 && amount < 10 ** -places ? `<${10 ** -places}` : amount.toFixed(places)) + unit;
}

function worthText(setting, value) {
  const goal = goalOf(setting);
  const meaning = {
    average: " is your average score from here",
    beat: ` against ${setting.beat}, a tie counting half`,
    win: " chance of the pot",
  };
  return [element("b", {}, valueText(goal, value)), meaning[goal]];
}

// "Keep 3" could be read as three dice.
const keepText = ({ keep }) => (keep.length === 1 ? `the ${keep[0]}` : keep.join(" "));

function actionText(setting, dice, moves) {
  const [best] = moves;
  if (moves.every((move) => move.result === "bust")) return `You are bust: every keep is above ${limitOf(setting)}`;
  const picks = picksFor(dice, best.keep);
  const turned = dice.filter((die, i) => picks[i] === 7 - die);
  const turn = turned.length ? `Turn over ${turned.join(" ")}. ` : "";
  const others = ["", "die", "two", "three", "four"][best.left] ?? `${best.left} dice`;
  return turn + {
    moon: "The moon! Keep them all",
    bust: "Keep them all and go bust: nothing does better",
    stop: `Stop here, on a score of ${best.score}`,
    throw: `Keep ${keepText(best)} and throw the other ${others}`,
  }[best.result];
}
