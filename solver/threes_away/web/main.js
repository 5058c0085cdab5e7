// The frame: sections, theme, keyboard, the card, and starting up.

let view = "advise";

function showView(name) {
  view = name;
  if (name !== "advise") $("notice").hidden = true;
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-current", button.dataset.view === name);
    $(button.dataset.view).hidden = button.dataset.view !== name;
  }
  if (name === "practice" && (!drill || (position.players && position.players !== drill.setting.players))) deal();
  if (name === "card") showCard(position.players ?? (Number($("card-players").value) || Math.min(4, DATA.players.at(-1))));
}

function showCard(players) {
  fillSelect($("card-players"), DATA.players.map((n) => [n, `${n} players`]), players);
  const row = (tag) => (cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const parts = DATA.cards[players].flatMap(([heading, lines, [header, ...rows]]) => [
    element("h2", {}, heading),
    ...lines.map((line) => element("p", {}, line)),
    ...(header ? [element("table", {}, row("th")(header), ...rows.map(row("td")))] : []),
  ]);
  $("card-body").replaceChildren(...parts);
}

function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement.dataset;
  system.onchange = () => (root.theme = system.matches ? "dark" : "light");
  system.onchange();
  $("theme").onclick = () => (root.theme = root.theme === "dark" ? "light" : "dark");
}

function onKey(event) {
  const { key, target } = event;
  if (view !== "advise" || event.ctrlKey || event.metaKey || event.altKey || target.tagName === "SELECT") return;
  if (/^[0-6]$/.test(key)) {
    addDie(Number(key) || RULES.zero_face);
    target.blur(); // so that Enter then accepts the keep, whatever was pressed before
  } else if (key === "Backspace") undo();
  else if (key.toLowerCase() === "n") newTurn();
  else if (key === "Enter" && target.tagName !== "BUTTON" && !$("accept").hidden) $("accept").click();
  else return;
  event.preventDefault();
}

async function start() {
  startTheme();
  try {
    await openTables();
  } catch {
    $("notice").textContent = "The tables cannot be opened: the file is damaged, or this browser is older than 2023.";
    $("notice").hidden = false;
    return;
  }
  for (const button of document.querySelectorAll("nav button")) {
    button.onclick = () => showView(button.dataset.view);
    button.hidden = button.dataset.view === "card" && !DATA.players.length;
  }
  $("card-players").onchange = ({ target }) => showCard(Number(target.value));
  $("rules-in-force").textContent = `${DATA.rules_text}.`;
  addEventListener("keydown", onKey);
  startAdvisor();
  showView("advise");
}

start();
