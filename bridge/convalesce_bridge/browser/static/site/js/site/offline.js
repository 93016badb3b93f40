// Keeping the site for when there is no network, and moving to a newer build.

import { button } from "../dom.js";
import { t } from "../words.js";

/** @param {import("./bar.js").Bar} bar */
export async function keepForOffline(bar) {
  // There is none over plain http, and a browser that denies storage refuses it.
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("offline.js").catch(() => null);
  if (!registration) return;
  workers.ready.then(() => (bar.worksOffline = true));

  const offerNewer = () => {
    if (!(registration.waiting && registration.active)) return;
    const upgrade = () => registration.waiting?.postMessage("take over");
    const told = t("A new version is ready. Your campaigns are kept.");
    bar.alert("upgrade", told, button(t("Use it now"), upgrade, { class: "small" }));
  };
  const watchNewer = () => registration.installing?.addEventListener("statechange", offerNewer);
  registration.addEventListener("updatefound", watchNewer);
  watchNewer();
  offerNewer();

  // In every tab, since an old engine must not meet new pages. All that was played is stored.
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controller) location.reload();
    controller = workers.controller;
  });
}
