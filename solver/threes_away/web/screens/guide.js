// The Guide tab: the rules, and the cards and the chart that commands/page/ wrote as templates.

import { DATA } from "../data.js";
import { cardsInForce } from "../game/card.js";
import { guideFits } from "../game/house_rules.js";
import { look } from "../stored/preferences.js";
import { addressOf, subTabs } from "./address.js";
import { byId, element, menu, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { lesson } from "./lesson.js";

export const GUIDES = new Map([
  ["rules", "Rules"],
  ["card", "How to win"],
  ["average", "Low average"],
]);

const USUAL_CARD_SIZE = 4;

/** @type {number | null} */
let chosenCardSize = null;

const cardSizes = () => Object.keys(cardsInForce().cards).map(Number);

/** Return the number of players to show a card for: the one chosen here, or else in Advise. */
const cardSize = () =>
  Math.min(chosenCardSize ?? look().players ?? USUAL_CARD_SIZE, Math.max(...cardSizes()));

/**
 * Return a guide's template, or null if the page has none for the current rules.
 * @param {string} guide
 */
function templateOf(guide) {
  const name = {
    card: cardSizes().length > 0 && `${cardsInForce().template}-${cardSize()}`,
    average: guideFits(DATA.rules, "average") && "average",
  }[guide];
  const template = name && byId(`guide-${name}`);
  return template instanceof HTMLTemplateElement ? template : null;
}

function cardMenu() {
  /** @type {[number, string][]} */
  const choices = cardSizes().map((count) => [count, `${count} players`]);
  return menu("card-players", "A card to learn by heart, for", choices, cardSize(), (count) => {
    chosenCardSize = count;
    redraw();
  });
}

/** @type {(wanted: string) => Scene} */
export function guideScene(wanted) {
  const offered = [...GUIDES].filter(([each]) => each === "rules" || templateOf(each));
  const template = templateOf(wanted);
  const guide = template ? wanted : "rules";
  const text = element(
    "article",
    {},
    ...(template ? [template.content.cloneNode(true)] : lesson()),
  );
  // A wide table scrolls sideways, and a keyboard can scroll it only if it can take the focus.
  for (const table of text.querySelectorAll("table")) table.tabIndex = 0;
  const practice = element("a", { id: "to-practice", href: addressOf("practice") }, "Practice");
  return {
    body: [
      offered.length > 1 &&
        subTabs(
          "Guide",
          offered.map(([each, title]) => [each, title, addressOf(each)]),
          guide,
        ),
      !templateOf("card") &&
        paragraph("", "To learn how to win under these rules, use ", practice, "."),
      guide === "card" && cardMenu(),
      text,
    ],
  };
}
