// How far this browser can be trusted with a campaign, and getting a copy out of it.

import { explain } from "../../engine/words.js";
import { h } from "../dom.js";
import { language, t } from "../words.js";

const NEARLY_FULL_BYTES = 5_000_000;
const DOWNLOAD_PATIENCE_MS = 60_000;

// Browsers give a page no `navigator.storage` over plain http.

/** @returns {Promise<boolean>} Whether the browser promises not to clear the site by itself. */
export const askToKeep = async () => navigator.storage?.persist?.().catch(() => false) ?? false;

/** What the GM should know before playing, if anything. */
export async function storageWarning() {
  // Firefox and Safari refuse this in a private window. Chromium gives no sign of one.
  const isPrivate = await navigator.storage?.getDirectory?.().then(
    () => false,
    () => true,
  );
  if (isPrivate) {
    return t("This seems to be a private window, which forgets your campaigns when it closes.");
  }
  const estimate = await navigator.storage?.estimate?.().catch(() => null);
  const { quota = Infinity, usage = 0 } = estimate ?? {};
  const isNearlyFull = quota - usage < NEARLY_FULL_BYTES;
  return isNearlyFull ? t("This browser’s storage is nearly full. Free some space.") : null;
}

/**
 * @param {Promise<unknown>} work On the storage.
 * @param {(why: string) => void} refused @returns {Promise<boolean>} Whether it was done.
 */
export function orTell(work, refused) {
  return work.then(
    () => true,
    (error) => (refused(explain(error, language()).message), false),
  );
}

/**
 * It needs no engine, so it works even if that cannot start.
 * @param {import("../../engine/storage.js").Storage} storage @param {string} path
 * @param {(why: string) => void} refused
 */
export function download(storage, path, refused) {
  const saving = storage.get(path).then((data) => {
    const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
    h("a", { href, download: path.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE_MS);
  });
  return orTell(saving, refused);
}
