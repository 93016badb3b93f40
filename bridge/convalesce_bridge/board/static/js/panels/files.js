// Files in and out: sheets, presets and exports to import, the campaign and its rules to save.

import { Refusal } from "../connection.js";
import { button, h, takesText } from "../dom.js";
import { packedBase64Of, saveFile } from "../files.js";
import { attempt, form } from "../forms/attempt.js";
import { confirmFirst, openDialog } from "../forms/dialog.js";
import { inputFor, ownField } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { openPreview } from "./preview.js";

/** @typedef {import("../game.js").Game} Game */

const MEGABYTES_AT_MOST = 256;
// The server hangs up on a message of 32 MB.
const MESSAGE_BYTES = 31 * 2 ** 20;

/** @param {Game} game */
export function acceptDroppedFiles(game) {
  const { body } = document;
  body.dataset.dropHint = t("Drop files to import them");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    body.classList.add("dropping");
  });
  addEventListener(
    "dragleave",
    (event) => event.relatedTarget || body.classList.remove("dropping"),
  );
  addEventListener("drop", (event) => {
    body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles(game, event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    if (takesText(event.target) || document.querySelector("dialog[open]")) return;
    // A spreadsheet offers a picture of its cells beside their text.
    const { files, text = "" } = {
      files: event.clipboardData?.files,
      text: event.clipboardData?.getData("text/plain"),
    };
    if (!text.trim() && !files?.length) return;
    event.preventDefault();
    openFiles(game, text.trim() ? text : files);
  });
}

/**
 * @param {Game} game
 * @param {FileList | string} [dropped] Files or pasted text. It is read at once, and a refusal
 *   leaves the dialog open.
 */
export function openFiles(game, dropped) {
  // Any file may be picked: plugins add importers, and the server names what it cannot read.
  const chooser = h("input", { type: "file", multiple: true, title: "" });
  const chosen = h("span");
  const nameChosen = () => {
    const names = [...(chooser.files ?? [])].map((file) => file.name);
    chosen.textContent = names.join(", ") || t("Choose files…");
  };
  chooser.addEventListener("change", nameChosen);
  nameChosen();
  const overwrite = inputFor(
    ownField(
      "overwrite",
      "switch",
      t(
        "For characters already here, let their sheets replace their present damage, blood and timers",
      ),
    ),
    false,
  );
  const submit = h("button", { class: "primary" }, t("Import"));
  const pasted = h("textarea", { rows: 4, spellcheck: "false" });
  const given = () => [
    ...(chooser.files ?? []),
    ...(pasted.value.trim() ? [new File([pasted.value], `${t("Pasted text")}.txt`)] : []),
  ];

  openDialog({ title: t("Files") }, ({ close }) => [
    form(
      {},
      () => importFiles(game, given(), overwrite.read()).then(close),
      h("label", { class: "field" }, t("Paste stat blocks, or cells from a spreadsheet"), pasted),
      h(
        "label",
        { class: "field" },
        t(
          "Or choose a spreadsheet, character sheets, a preset or a campaign’s export. You can also paste or drop them anywhere on the board.",
        ),
        h("span", { class: "chooser" }, icon("files"), chosen, chooser),
      ),
      overwrite.element,
      h("div", { class: "row submit" }, submit),
    ),
    h("h3", { class: "rule" }, t("Export")),
    h(
      "div",
      { class: "row", "data-refusals": true },
      saveButton(game, t("Save the campaign"), "export"),
      saveButton(game, t("Save the rules as a preset"), "preset"),
    ),
  ]);
  if (dropped) {
    if (typeof dropped === "string") pasted.value = dropped;
    else chooser.files = dropped;
    nameChosen();
    submit.click();
  }
}

/** @param {Game} game @param {File[]} chosen @param {boolean} overwrite */
async function importFiles(game, chosen, overwrite) {
  if (!chosen.length) throw new Refusal(t("Paste some text or choose a file first."));
  const bytes = chosen.reduce((sum, file) => sum + file.size, 0);
  if (bytes > MEGABYTES_AT_MOST * 2 ** 20) {
    throw new Refusal(t("The board imports {size} MB at most.", { size: MEGABYTES_AT_MOST }));
  }
  const files = await Promise.all(
    chosen.map(async (file) => ({ name: file.name, packed: await packedBase64Of(file) })),
  );
  if (files.reduce((sum, { packed }) => sum + packed.length, 0) > MESSAGE_BYTES) {
    throw new Refusal(
      t("That is too much to send at once, even compressed. Choose fewer or smaller files."),
    );
  }
  await send(game, { files, overwrite });
}

/** The server answers with what would be replaced, until exactly that has been agreed. */
async function send(/** @type {Game} */ game, /** @type {Args} */ request) {
  const { replaces, preview } = await game.import(request);
  if (preview) openPreview(game, request, preview);
  if (!replaces) return;
  confirmFirst({ title: t("Import this file?"), verb: t("Import") }, replaces, () =>
    send(game, { ...request, agreed: replaces }),
  );
}

/** @param {Game} game @param {string} label @param {"export" | "preset" | "house_rules"} part */
export function saveButton(game, label, part) {
  async function save() {
    const saved = (await game.call("export", { part }))[part];
    const [text, suffix] = part === "export" ? [JSON.stringify(saved), "json"] : [saved, "toml"];
    const name = part === "house_rules" ? `${game.name} - ${t("House rules")}` : game.name;
    saveFile(`${name}.${suffix}`, new Blob([text]));
  }
  return button(label, (pressed) => attempt(pressed, save));
}
