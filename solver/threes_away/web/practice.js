// Practice: positions from rounds that perfect players play with random dice.

let drill = null;
const tally = { asked: 0, right: 0, loss: 0 };
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

// Play one turn by the tables, adding each real choice to `found`. Gives the last move.
function playTurn(setting, found) {
  for (let kept = []; ; ) {
    const dice = range(1, RULES.dice - kept.length).map(() => anyOf(range(1, 6)));
    const moves = movesOf(setting, sumOf(kept), dice);
    if (moves.at(-1).loss > 0) found.push({ setting, kept, dice, moves });
    if (moves[0].result !== "throw") return moves[0];
    kept = [...kept, ...moves[0].keep];
  }
}

function playRound(players, found) {
  let setting = { players, seat: 1, beat: null, held: 1, round: position.players ? position.round : 0 };
  while (setting.seat <= players) {
    const { result, score } = playTurn(setting, found);
    if (result === "moon") return;
    const lead = result === "stop" ? { beat: score, held: score === setting.beat ? setting.held + 1 : 1 } : {};
    setting = { ...setting, ...lead, seat: setting.seat + 1 };
  }
}

function deal() {
  const found = [];
  for (let tries = 0; tries < 50 && !found.length; tries++) {
    if (DATA.players.length) playRound(position.players ?? anyOf(DATA.players), found);
    else playTurn(settled({ beat: anyOf(range(3, 10)) }), found);
  }
  const chosen = anyOf(found);
  drill = chosen && { ...chosen, picks: chosen.dice.map(() => null), checked: false };
  showPractice();
}

function check() {
  const { loss } = moveFor(drill.moves, drill.picks);
  tally.asked += 1;
  tally.right += loss === 0;
  tally.loss += loss;
  drill.checked = true;
  showPractice();
}

function whereText({ players, seat, beat, held, round }) {
  const tied = held > 1 ? (held > 2 ? `, held by ${held}` : ", tied") : "";
  const score = beat === null ? "No score to beat." : `${beat} to beat${tied}.`;
  return `${players ? `Seat ${seat} of ${players}. ` : ""}${round ? `Cap ${DATA.caps[round - 1]}. ` : ""}${score}`;
}

function showPractice() {
  $("practice-go").hidden = !drill;
  if (!drill) {
    $("practice-action").textContent = "These rules leave no choice to practise";
    return;
  }
  const { setting, kept, dice, moves, picks, checked } = drill;
  const [goal, move] = [goalOf(setting), moveFor(moves, picks)];
  const onPicks = (chosen) => {
    drill.picks = chosen;
    showPractice();
  };
  $("practice-where").textContent = whereText(setting);
  showAside($("practice-aside"), kept);
  showTray($("practice-tray"), dice, dice.length, picks, checked ? null : onPicks);
  showKeeps($("practice-keeps"), goal, checked ? moves : [], move, null);
  const verdict = move?.loss ? `✗ That costs ${lossText(goal, move.loss)}` : "✓ Best play";
  $("practice-action").textContent = checked ? verdict : "Which dice do you keep?";
  $("practice-verdict").textContent = checked ? `${actionText(setting, dice, moves)}.` : "Tap them, then check.";
  $("practice-score").textContent = tally.asked
    ? `${tally.right} of ${tally.asked} best. Mean loss: ${lossText(goal, tally.loss / tally.asked)}.`
    : "Positions come from rounds between perfect players.";
  $("practice-go").textContent = checked ? "Next position" : "Check my keep";
  $("practice-go").disabled = !move;
  $("practice-go").onclick = checked ? deal : check;
}
