// Register the service worker, which caches a hosted page for offline use and fetches new versions.

import { button } from "./dom.js";
import { dropNotice, notify } from "./notices.js";

/** @param {MessageEvent} reply The version of the worker that now serves the page. */
function announceAnyUpdate({ data }) {
  const own = document.querySelector("meta[name=version]")?.getAttribute("content");
  const reload = button("reload", "Reload", () => location.reload());
  if (data === own) dropNotice("version");
  else notify("version", "A new version is ready.", reload);
}

export async function keepForOfflineUse() {
  const isSite = document.querySelector("link[rel=manifest]") && location.protocol !== "file:";
  if (!isSite) return;
  try {
    const workers = navigator.serviceWorker;
    // A new worker can take over before this script has begun, so ask now as well as on a change.
    const askForVersion = () => workers.controller?.postMessage("version");
    workers.onmessage = announceAnyUpdate;
    workers.oncontrollerchange = askForVersion;
    askForVersion();
    const registration = await workers.register("worker.js");
    const lookForUpdate = () => registration.update().catch(() => {});
    // An installed page can stay open for weeks, with no load at which to look for a new version.
    document.addEventListener("visibilitychange", lookForUpdate);
    lookForUpdate();
  } catch {
    if (navigator.serviceWorker?.controller) return;
    const cause = isSecureContext
      ? "this browser will not store it"
      : "it is not served over https";
    notify("offline", `This page will not open without a network, because ${cause}.`);
  }
}
