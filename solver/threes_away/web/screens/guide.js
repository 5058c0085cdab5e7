// The Guide tab: the rules, the chart and the card. commands/page/ writes each as a template.

import { DATA } from "../data.js";
import { byId, element, menu } from "./dom.js";
import { redraw } from "./frame.js";

export const GUIDES = ["rules", "card", "chart", "average"];
const GUIDE_TITLES = ["Rules", "Card", "Last seat", "Average"];

let cardPlayers = Math.min(4, DATA.players.length + 1);

/** @param {string} guide */
const templateOf = (guide) =>
  /** @type {HTMLTemplateElement | null} */ (
    byId(`guide-${guide === "card" ? `card-${cardPlayers}` : guide}`)
  );

function cardMenu() {
  /** @type {[number, string][]} */
  const choices = DATA.players.map((count) => [count, `${count} players`]);
  return menu("card-players", "A card to learn by heart, for", choices, cardPlayers, (count) => {
    cardPlayers = count;
    redraw();
  });
}

/** @type {(guide: string) => Scene} */
export function guideScene(guide) {
  const links = GUIDES.map((each, place) => {
    const link = { id: `to-${each}`, href: `#view=${each}`, "aria-current": each === guide };
    return templateOf(each) && element("a", link, GUIDE_TITLES[place]);
  });
  const text = element("article", {}, templateOf(guide)?.content.cloneNode(true));
  // A wide table scrolls sideways, which a keyboard can do only where it can put the focus.
  for (const table of text.querySelectorAll("table")) table.tabIndex = 0;
  return {
    body: [
      element("nav", { "aria-label": "Guide" }, ...links),
      guide === "card" && cardMenu(),
      text,
    ],
  };
}
