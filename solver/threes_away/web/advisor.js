// The advisor: tap in a throw, see the best keep, accept it, go on.

let position = settled({});
let ownPicks = null; // a keep of the player's own, in place of the best
const earlier = [];

function goTo(next) {
  earlier.push(position);
  setPosition(next);
}

function setPosition(next) {
  [position, ownPicks] = [settled(next), null];
  $("notice").hidden = true;
  try {
    history.replaceState(null, "", toHash(position));
  } catch {
    // Some previews forbid it, and the advice does not depend on it.
  }
  showAdvisor();
}

function readUrl() {
  try {
    setPosition(fromHash(location.hash));
  } catch (error) {
    setPosition({});
    $("notice").textContent = `That link is broken: ${error.message}. Here is a fresh turn.`;
    $("notice").hidden = false;
  }
}

const diceLeft = () => RULES.dice - position.kept.length;
const turnIsOver = () => diceLeft() === 0 || isBust(position, diceLeft(), sumOf(position.kept));

function addDie(die) {
  if (!turnIsOver() && position.dice.length < diceLeft()) goTo({ ...position, dice: [...position.dice, die] });
}

function undo() {
  if (ownPicks) setPosition(position);
  else setPosition(earlier.pop() ?? { ...position, dice: position.dice.slice(0, -1) });
}

const newTurn = () => goTo({ ...position, kept: [], dice: [] });

function tryPicks(picks) {
  ownPicks = picks;
  showAdvisor();
}

function showAdvisor() {
  for (const field of FIELDS) fillSelect($(field), CHOICES[field](position), position[field]);
  $("round").parentElement.hidden = !progressive;
  showAside($("aside"), position.kept);
  const [goal, dice, over] = [goalOf(position), position.dice.map(asRead), turnIsOver()];
  const known = recordOf(position) !== undefined;
  const moves = known && !over && dice.length === diceLeft() ? movesOf(position, sumOf(position.kept), dice) : [];
  const picks = moves.length ? (ownPicks ?? picksFor(dice, moves[0].keep)) : null;
  const move = picks && moveFor(moves, picks);

  showTray($("tray"), dice, over ? 0 : diceLeft(), picks, tryPicks);
  showKeeps($("keeps"), goal, moves, move, (chosen) => tryPicks(picksFor(dice, chosen.keep)));
  $("answer").dataset.keep = moves[0]?.keep.join("") ?? "";
  $("answer").dataset.value = moves[0]?.value ?? "";
  $("action").textContent = moves.length ? actionText(position, dice, moves) : promptText(known, over);
  const value = moves[0]?.value ?? (known && !dice.length ? valueBeforeThrow() : undefined);
  $("worth").replaceChildren(...(value === undefined ? [] : worthText(position, value)));
  $("own").hidden = !picks || move === moves[0];
  $("own").textContent = move
    ? `Keeping ${keepText(move)} costs ${lossText(goal, move.loss)} (${valueText(goal, move.value)}).`
    : RULES.keep_zeros ? `Keep at least one die, and every ${RULES.zero_face}.` : "Tap at least one die to keep.";
  $("goal").textContent = `Goal: ${DATA.goals[goal]}. Rules: ${DATA.rules_text}.`;

  $("pad").hidden = over || moves.length > 0;
  $("accept").hidden = !$("pad").hidden;
  $("accept").disabled = !over && !move;
  $("accept").textContent = over ? "Next turn" : move ? acceptText(move) : "Keep";
  $("accept").onclick = over ? newTurn : () => goTo({ ...position, kept: [...position.kept, ...move.keep], dice: [] });
  $("undo").disabled = !(earlier.length || dice.length || ownPicks);
  $("restart").disabled = !(position.kept.length || dice.length);
}

function isMoon() {
  // Under "throw" the dice aside do not say how they got there, so the last step is consulted.
  const atOnce = moonIn(position) === "throw" && !earlier.at(-1)?.kept.length;
  return sumOf(position.kept) === TOP && (moonIn(position) === "build" || atOnce);
}

function valueBeforeThrow() {
  const state = isMoon() ? MOON : DATA.row_starts[diceLeft()] + sumOf(position.kept);
  return values[recordOf(position) + state];
}

function promptText(known, over) {
  const score = sumOf(position.kept);
  if (!known) return "Set the score to beat";
  if (isMoon()) return "The moon takes the pot";
  if (over) return score > limitOf(position) ? `You are bust, on ${score}` : `Your score is ${score}`;
  const wanted = diceLeft() - position.dice.length;
  if (position.dice.length) return `${wanted} more to tap in`;
  return wanted === 1 ? "Tap in the last die" : `Tap in the ${wanted} dice you threw`;
}

function acceptText(move) {
  const then = { throw: " and throw again", stop: " and stop" }[move.result] ?? "";
  return `Keep ${keepText(move)}${then}`;
}

function startAdvisor() {
  const key = (die) => element("button", { onclick: () => addDie(die), "aria-label": `Add a ${die}` }, face(die));
  $("pad").append(...range(1, 6).map(key));
  for (const field of FIELDS) {
    $(field).onchange = ({ target }) => {
      const changed = { ...position, [field]: target.value === "" ? null : Number(target.value) };
      // Choosing the players keeps a score that was already set, by seating you last.
      if (field === "players" && position.beat !== null && !(position.seat && position.seat <= changed.players)) {
        changed.seat = changed.players;
      }
      if (field === "players" && !position.players) delete changed.round;
      goTo(changed);
    };
  }
  $("undo").onclick = undo;
  $("restart").onclick = newTurn;
  addEventListener("hashchange", readUrl);
  readUrl();
}
