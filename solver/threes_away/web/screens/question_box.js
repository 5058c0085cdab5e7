// A question that must be answered before something is lost or changed. It takes the whole screen.

import { actionHeading, box, button, element, paragraph } from "./dom.js";
import { redraw } from "./frame.js";

/** @typedef {[id: string, label: string, act: () => void]} Reply */

/** @type {{heading: string, lines: string[], replies: Reply[]} | null} */
let openQuestion = null;

/** @type {(heading: string, lines: string[], ...replies: Reply[]) => void} */
export function askFirst(heading, lines, ...replies) {
  openQuestion = { heading, lines, replies };
  redraw();
}

export function dropQuestion() {
  openQuestion = null;
}

/** @returns {Scene | null} */
export function questionScene() {
  if (!openQuestion) return null;
  const { heading, lines, replies } = openQuestion;
  /** @type {Reply} */
  const cancel = ["cancel", "Cancel", () => {}];
  const buttons = [cancel, ...replies].map(([id, label, act]) => {
    const reply = () => {
      dropQuestion();
      act();
      redraw();
    };
    return button(id, label, reply, { className: id === "yes" ? "primary" : "" });
  });
  return {
    body: [
      element("div", { id: "answer" }, actionHeading(heading)),
      ...lines.map((line) => paragraph("", line)),
    ],
    dock: [box("row", ...buttons)],
    spoken: [heading, ...lines].join(" "),
    phase: heading,
  };
}
