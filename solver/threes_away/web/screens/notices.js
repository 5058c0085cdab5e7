// Messages above the screen.

import { button, byId, element, focusOnAction, paragraph } from "./dom.js";

/**
 * Show a message. It stays until it is closed, or replaced by another with the same topic.
 * @type {(topic: string, text: string, more?: Part) => void}
 */
export function notify(topic, text, more) {
  dropNotice(topic);
  const close = () => {
    dropNotice(topic);
    focusOnAction();
  };
  const parts = [paragraph("", text), more, button(`close-${topic}`, "Close", close)];
  byId("notices").append(element("div", { id: `notice-${topic}`, role: "alert" }, ...parts));
}

/** @param {string} topic */
export const dropNotice = (topic) => document.getElementById(`notice-${topic}`)?.remove();
