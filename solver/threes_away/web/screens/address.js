// The address bar, and navigation between views.

import { rulesInLinks } from "../game/house_rules.js";
import { RULES } from "../game/rules.js";
import { usesOwnRules } from "../stored/preferences.js";
import { button, element } from "./dom.js";

/** @type {(hash: string, isStep: boolean) => void} */
let followLink = () => {};

/** @param {typeof followLink} follow */
export function onNavigation(follow) {
  followLink = follow;
}

/** @type {(hash: string, isStep?: boolean) => void} */
export const navigate = (hash, isStep = true) => followLink(hash, isStep);

/**
 * Put a hash in the address bar. If `isStep`, add an entry to the history, so that Back undoes it.
 * @type {(hash: string, isStep: boolean) => void}
 */
export function setAddress(hash, isStep) {
  try {
    if (isStep && hash !== location.hash) history.pushState(null, "", hash);
    else history.replaceState(null, "", hash);
  } catch {
    // Some file previews forbid changes to the history. The page works without them.
  }
}

/**
 * Return the address of a view. It names the current rules unless they are the player's own.
 * @param {string} view
 */
export const addressOf = (view) =>
  `#view=${view}${usesOwnRules() ? "" : `&rules=${rulesInLinks(RULES)}`}`;

/** @type {(view: string, id: string) => string} */
export const addressOfEvening = (view, id) => `#view=${view}&evening=${id}`;

/** @param {string} hash */
export const wholeAddress = (hash) => location.href.split("#")[0] + hash;

/** @type {(id: string, label: string, hash: string) => HTMLElement} */
export const linkButton = (id, label, hash) => button(id, label, () => navigate(hash));

/** @type {(label: string, links: [id: string, title: string, hash: string][], current: string) => HTMLElement} */
export const subTabs = (label, links, current) =>
  element(
    "nav",
    { "aria-label": label },
    ...links.map(([id, title, href]) =>
      element("a", { id: `to-${id}`, href, "aria-current": id === current }, title),
    ),
  );
