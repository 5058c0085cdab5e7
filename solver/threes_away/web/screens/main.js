// Starting up, the tabs and the theme.

import { DATA } from "../data.js";
import { packedRecords, useRecords } from "../game/lookup.js";
import { adviseAddress, adviseScene, openLink } from "./advise.js";
import { actionHeading, byId } from "./dom.js";
import {
  dropNotice,
  guardAgainstDoubleTaps,
  notify,
  onKey,
  setAddress,
  showScene,
} from "./frame.js";
import { GUIDES, guideScene } from "./guide.js";
import { keepForOfflineUse } from "./offline.js";
import { playScene } from "./play.js";
import { openPractice, practiceScene } from "./practice.js";
import { Memory } from "./storage.js";
import { tableScene } from "./table.js";

const tooManyDice = () => ({ body: [actionHeading("Whole games need 8 dice or fewer")] });

/** @type {Map<string, () => Scene>} */
const VIEWS = new Map([
  ["advise", adviseScene],
  ["table", DATA.players.length ? tableScene : tooManyDice],
  ["play", DATA.players.length ? playScene : tooManyDice],
  ["practice", practiceScene],
]);
for (const guide of GUIDES) VIEWS.set(guide, () => guideScene(guide));

const lookMemory = new Memory("look", "theme and tab", ({ theme, view }) => ({ theme, view }));
const look = lookMemory.load() ?? { theme: null, view: "advise" };

/** @type {(view: string, isStep: boolean) => void} */
function showView(view, isStep) {
  look.view = view;
  lookMemory.save(look);
  if (view !== "advise") dropNotice("link");
  setAddress(view === "advise" ? adviseAddress() : `#view=${view}`, isStep);
  const tab = `tab-${GUIDES.includes(view) ? GUIDES[0] : view}`;
  for (const each of byId("tabs").children) each.setAttribute("aria-current", `${each.id === tab}`);
  showScene(VIEWS.get(view) ?? adviseScene);
}

/** @param {string} otherwise The view for an address that names nothing. */
function followAddress(otherwise) {
  const link = new URLSearchParams(location.hash.slice(1));
  const view = location.hash ? link.get("view") : otherwise;
  const isOtherView = view !== null && view !== "advise" && VIEWS.has(view);
  if (!isOtherView) openLink(view === "advise" ? new URLSearchParams() : link);
  showView(isOtherView ? view : "advise", false);
}

function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement.dataset;
  const showTheme = () => {
    root.theme = look.theme ?? (system.matches ? "dark" : "light");
  };
  showTheme();
  system.onchange = showTheme;
  byId("theme").onclick = () => {
    look.theme = root.theme === "dark" ? "light" : "dark";
    lookMemory.save(look);
    showTheme();
  };
}

async function startPage() {
  byId("no-script").remove();
  startTheme();
  try {
    const packed = new Blob([packedRecords()]).stream();
    useRecords(
      await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
    );
  } catch {
    const needs = "Safari 16.4, Firefox 113 or Chrome 108";
    notify(
      "tables",
      `The tables cannot be opened: the file is damaged, or the browser is older than ${needs}.`,
    );
    return;
  }
  openPractice();
  for (const tab of byId("tabs").children) {
    tab.addEventListener("click", () => showView(tab.id.slice("tab-".length), true));
  }
  guardAgainstDoubleTaps();
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => followAddress("advise"));
  followAddress(look.view);
  keepForOfflineUse();
}

startPage();
