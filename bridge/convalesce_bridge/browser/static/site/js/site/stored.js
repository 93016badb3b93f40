// Every file that this browser keeps, to download or to delete.

import { SUFFIX } from "../../engine/storage.js";
import { button, fill, h } from "../dom.js";
import { openDialog } from "../forms/dialog.js";
import { language, t } from "../words.js";
import { download, orTell } from "./keeping.js";

/**
 * @param {import("../../engine/storage.js").Storage} storage
 * @param {string | null} open The path of the campaign that is being played.
 * @param {boolean} worksOffline
 * @param {(path: string) => void} downloaded
 * @param {() => void} erased
 */
export function openStored(storage, open, worksOffline, downloaded, erased) {
  const list = h("ul", { class: "stored" });
  const problem = h("p", { class: "caution", role: "alert" });
  const tell = (/** @type {string} */ why) => fill(problem, why);
  const refresh = () =>
    orTell(
      storage.list().then((files) => fill(list, files.map(rowOf))),
      tell,
    );

  /** @param {import("../../engine/storage.js").Listing} file */
  function rowOf({ path, bytes }) {
    const size = new Intl.NumberFormat(language(), { style: "unit", unit: "kilobyte" });
    const erase = async () => {
      const question = path.endsWith(SUFFIX)
        ? t("Delete {file} and its automatic backups for good? This cannot be undone.", { file: path })
        : t("Delete {file} for good? This cannot be undone.", { file: path });
      if (!(confirm(question) && (await orTell(storage.remove(path), tell)))) return;
      refresh();
      erased();
    };
    const save = async () => {
      if (await download(storage, path, tell)) downloaded(path);
    };
    return h(
      "li",
      { class: "row" },
      h("span", {}, path, " ", h("span", { class: "hint" }, size.format(Math.ceil(bytes / 1000)))),
      button(t("Download"), save, { class: "small" }),
      path !== open && button(t("Delete"), erase, { class: "quiet small" }),
    );
  }

  refresh();
  openDialog({ title: t("Storage") }, () => [
    h(
      "p",
      {},
      t(
        "Your campaigns never leave this browser, and clearing its data erases them. A downloaded copy opens here, or in the installed program.",
      ),
    ),
    h(
      "p",
      { class: "hint" },
      worksOffline
        ? t("This site now works offline.")
        : t("This site is not kept for offline use yet. That needs https, and one whole visit."),
    ),
    list,
    problem,
  ]);
}
