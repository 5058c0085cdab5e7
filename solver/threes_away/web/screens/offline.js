// On a site, the service worker keeps the page for use with no network, and fetches new versions.

import { button } from "./dom.js";
import { notify } from "./frame.js";

export async function keepForOfflineUse() {
  const isSite = document.querySelector("link[rel=manifest]") && location.protocol !== "file:";
  if (!isSite) return;
  try {
    const workers = navigator.serviceWorker;
    let hasVersion = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => {
      const reload = button("reload", "Reload", () => location.reload());
      if (hasVersion) notify("version", "A new version is ready.", reload);
      hasVersion = true;
    });
    const registration = await workers.register("worker.js");
    // An installed page can stay open for weeks, with no load at which to look for a new version.
    document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  } catch {
    if (navigator.serviceWorker?.controller) return;
    const cause = isSecureContext ? "this browser will not keep it" : "it is not served over https";
    notify("version", `This page will not open without a network, since ${cause}.`);
  }
}
