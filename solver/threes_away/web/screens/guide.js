// The Guide tab: the rules, and the card and charts that commands/page/ wrote as templates.

import { DATA } from "../data.js";
import { usualTieValue } from "../game/game.js";
import { areSameRules, playAlike, shortRulesText } from "../game/house_rules.js";
import { isMatch, RULES, underRules } from "../game/rules.js";
import { addressOf, subTabs } from "./address.js";
import { byId, element, menu, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { lesson } from "./lesson.js";

export const GUIDES = new Map([
  ["rules", "Rules"],
  ["card", "Card"],
  ["chart", "Last seat"],
  ["average", "Average"],
]);

const CARD_SIZES = Object.keys(DATA.cards).map(Number);

let cardPlayers = Math.min(4, Math.max(...CARD_SIZES));

/**
 * A guide's template, if the page has one that holds under the rules in force.
 * @param {string} guide
 */
function templateOf(guide) {
  const made = DATA.rules;
  const holds = {
    card: playAlike(RULES, made, "win") && !isMatch(),
    chart:
      playAlike(RULES, made, "beat") &&
      usualTieValue() === underRules(made, usualTieValue) &&
      !isMatch(),
    average: playAlike(RULES, made, "average"),
  }[guide];
  const template = byId(`guide-${guide === "card" ? `card-${cardPlayers}` : guide}`);
  const isReadAlike = RULES.called_bottoms === made.called_bottoms;
  return holds && isReadAlike && template instanceof HTMLTemplateElement ? template : null;
}

function cardMenu() {
  /** @type {[number, string][]} */
  const choices = CARD_SIZES.map((count) => [count, `${count} players`]);
  return menu("card-players", "A card to learn by heart, for", choices, cardPlayers, (count) => {
    cardPlayers = count;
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
  // A wide table scrolls sideways, which a keyboard can do only where it can put the focus.
  for (const table of text.querySelectorAll("table")) table.tabIndex = 0;
  const hasOtherRules = !areSameRules(RULES, DATA.rules);
  const madeFor = `This page's cards and charts were made for other rules (${shortRulesText(DATA.rules)})`;
  const note = template
    ? "but this one is the same under yours"
    : "and only those that still hold are shown";
  return {
    body: [
      offered.length > 1 &&
        subTabs(
          "Guide",
          offered.map(([each, title]) => [each, title, addressOf(each)]),
          guide,
        ),
      hasOtherRules && paragraph("small", `${madeFor}, ${note}.`),
      guide === "card" && cardMenu(),
      text,
    ],
  };
}
