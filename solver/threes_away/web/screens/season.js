// Choosing several evenings and settling them together: the parts of one night, or a whole season.

import { shareANight } from "../game/nights.js";
import { endNight, partsOfNight, tableEvenings } from "../stored/ledger.js";
import { addressOfEvening, linkButton, navigate } from "./address.js";
import { actionHeading, bold, box, button, element, mainButton, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { eveningText, eveningTitle } from "./ledger_words.js";
import { settleParts } from "./settle.js";
import { counted } from "./words.js";

/** @type {Set<string>} */
let chosenEveningIds = new Set();

/** @param {ListedEvening} evening */
const isChosenEvening = ({ id }) => chosenEveningIds.has(id);

/** @type {(view: "choose" | "together", evening: ListedEvening) => void} Start with its night chosen. */
export function openSeason(view, evening) {
  chosenEveningIds = new Set([evening, ...partsOfNight(evening)].map(({ id }) => id));
  navigate(addressOfEvening(view, evening.id));
}

/** @param {ListedEvening} evening The evening whose night is chosen at first. */
export const chooseEveningsButton = (evening) =>
  tableEvenings().length > 1 &&
  button("to-choose", "Settle several evenings", () => openSeason("choose", evening));

/** @type {(evening: ListedEvening) => Part} Offer the night's total, if the night has other parts. */
export function wholeNightOffer(evening) {
  const parts = partsOfNight(evening);
  if (parts.every(({ id }) => id === evening.id)) return null;
  const text =
    parts.length > 1
      ? `This night has ${parts.length} parts. The payments below are for this part only.`
      : "The games of this night were played in another part.";
  const settle = () => openSeason("together", evening);
  return box("offer", paragraph("", text), button("to-together", "Settle the whole night", settle));
}

/** @type {(evenings: ListedEvening[]) => Part} Return a button that ends their nights, if there are any. */
export function endEveningsButton(evenings) {
  const end = () => {
    for (const evening of evenings) endNight(evening);
    redraw();
  };
  return evenings.length > 0 && button("end", "End the evening", end);
}

/** @type {(id: string) => Scene} `id` is the evening in the address. */
export function chooseEveningsScene(id) {
  const evenings = tableEvenings();
  const count = evenings.filter(isChosenEvening).length;
  const rows = evenings.map((evening) => {
    const onchange = () => {
      if (!chosenEveningIds.delete(evening.id)) chosenEveningIds.add(evening.id);
      redraw();
    };
    const checked = isChosenEvening(evening);
    return element(
      "label",
      { className: "check choice" },
      element("input", { id: `choose-${evening.id}`, type: "checkbox", checked, onchange }),
      element("span", {}, bold(eveningTitle(evening)), eveningText(evening)),
    );
  });
  const hasAll = count === evenings.length;
  const toggleAll = () => {
    chosenEveningIds = new Set(hasAll ? [] : evenings.map((evening) => evening.id));
    redraw();
  };
  const heading = "Which evenings do you want to settle?";
  const settle = count > 0 && (() => navigate(addressOfEvening("together", id)));
  return {
    body: [actionHeading(heading), ...rows],
    dock: [
      box(
        "row",
        linkButton("cancel", "Cancel", "#view=evenings"),
        button("choose-all", hasAll ? "None" : "All", toggleAll),
        mainButton(`Settle ${counted(count, "evening")}`, settle),
      ),
    ],
    spoken: heading,
    phase: "choose",
  };
}

/** @type {(id: string) => Scene} `id` is the evening in the address. */
export function settleTogetherScene(id) {
  const all = tableEvenings();
  const evenings = all.filter(isChosenEvening);
  if (!evenings.length) return chooseEveningsScene(id); // a reload forgets the choice
  const titles = [...new Set([evenings[evenings.length - 1], evenings[0]])].map(eveningTitle);
  const night = all.filter((each) => shareANight(each, evenings[0]));
  const isOneNight = night.length === evenings.length && night.every(isChosenEvening);
  const heading = isOneNight ? "The whole night" : counted(evenings.length, "evening");
  const open = evenings.filter(({ ended }) => !ended);
  return {
    body: [
      actionHeading(heading),
      paragraph("small", titles[1] ? `From ${titles[0]} to ${titles[1]}` : titles[0]),
      ...settleParts(evenings),
      box(
        "row foot",
        linkButton("to-choose", "Choose other evenings", addressOfEvening("choose", id)),
      ),
    ],
    dock: [
      box(
        "row",
        endEveningsButton(open),
        mainButton("Done", () => navigate("#view=table")),
      ),
    ],
    spoken: heading,
    phase: `together ${open.length}`,
  };
}
