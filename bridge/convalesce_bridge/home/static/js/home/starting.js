// The ways to get a campaign: a new one, a demo, or a file.

import { Refusal } from "../connection.js";
import { button, fill, h, uniqueId } from "../dom.js";
import { attemptAgain, form } from "../forms/attempt.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, ownField } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { nameOf } from "../views/languages.js";
import { t } from "../words.js";
import { action, hint, nameInput, submitRow, upload } from "./parts.js";

/** @typedef {import("./home.js").Home} Home */

/** @param {Home} home */
export function startingView(home) {
  const title = h("h2");
  const welcome = hint(t("Start a campaign for your game, or look around a demo first."));
  const demo = button(t("Try a demo"), () => openDemos(home));
  const section = h(
    "section",
    { class: "starting" },
    title,
    welcome,
    h(
      "div",
      { class: "row" },
      button([icon("add"), t("New campaign")], () => openNew(home), { class: "primary" }),
      demo,
      button([icon("files"), t("Bring in a file")], () => openFile(home)),
    ),
  );
  home.watch(() => {
    const first = !home.listing.campaigns.length;
    section.classList.toggle("first", first);
    title.textContent = first ? t("Who is hurt, and how they heal") : t("Your campaigns");
    welcome.hidden = !first;
    demo.hidden = !home.games.some((game) => game.demo);
  });
  return section;
}

/** @param {Home} home @param {{game: OfferedGame, file: Args}} [shared] A preset from a file. */
function openNew(home, shared) {
  const name = nameInput("");
  const choices = home.languages.map((value) => ({ value, label: nameOf(value) }));
  const field = ownField("language", "choice", t("Language"), { required: true, choices });
  const language = inputFor(field, home.language);
  const questions = questionsView();
  const games = gamePicker(shared ? [shared.game] : home.games, questions.ask);
  async function create() {
    const game = shared ? { file: shared.file } : { preset: games.chosen()?.name ?? "" };
    const params = { name: name.read(), language: language.read(), answers: questions.read() };
    const made = await home.call("create", { ...params, ...game });
    await enter(home, made.name);
  }
  const toFile = button(t("Use a preset that someone shared"), () => openFile(home), {
    class: "link",
  });
  openDialog({ title: t("New campaign"), wide: true }, ({ close }) =>
    form(
      {},
      () => create().then(close),
      name.element,
      games.element,
      !shared && h("p", { class: "hint" }, toFile),
      h("div", { class: "pair" }, language.element, questions.element),
      hint(t("Rules and options can be changed at any time, on the board.")),
      submitRow(t("Create")),
    ),
  );
}

/** It is listed first, in case it cannot be opened. @param {Home} home @param {string} name */
async function enter(home, name) {
  await home.refresh("");
  await home.open(name);
}

/** @param {OfferedGame[]} games @param {(game: OfferedGame) => void} choose */
function gamePicker(games, choose) {
  const group = uniqueId();
  const radios = games.map((game) =>
    h("input", { type: "radio", name: group, onchange: () => choose(game) }),
  );
  if (games.length === 1) {
    radios[0].checked = true;
    choose(games[0]);
  }
  const tiles = games.map(({ title, summary }, at) => {
    const about = uniqueId();
    radios[at].setAttribute("aria-label", title);
    radios[at].setAttribute("aria-describedby", about);
    const text = h("span", {}, h("strong", {}, title), h("small", { id: about }, summary));
    return h("label", {}, radios[at], text);
  });
  return {
    element: h(
      "fieldset",
      { class: "field", "data-field": "preset" },
      h("legend", {}, t("Game")),
      h("div", { class: "games" }, tiles),
    ),
    chosen: () => games[radios.findIndex((radio) => radio.checked)],
  };
}

/** What the chosen game asks. An answer stays when another game asks the same. */
function questionsView() {
  const element = h("div", { class: "asked" });
  /** @type {Map<string, import("../forms/inputs.js").Input>} */
  const made = new Map();
  /** @type {import("../forms/inputs.js").Input[]} */
  let inputs = [];
  return {
    element,
    /** @param {OfferedGame} game */
    ask({ asks }) {
      inputs = asks.map((field) => made.get(field.name) ?? inputFor(field, null));
      for (const input of inputs) {
        made.set(input.field.name, input);
        input.element.querySelector("input")?.setAttribute("placeholder", t("Optional"));
      }
      fill(
        element,
        inputs.map((input) => input.element),
      );
    },
    read: () =>
      Object.fromEntries(inputs.map(({ field, read }) => [field.name, `${read() ?? ""}`])),
  };
}

/** @param {Home} home */
function openDemos(home) {
  openDialog({ title: t("Try a demo") }, ({ close }) => {
    const row = (/** @type {OfferedGame} */ { name, title, summary }) => {
      const play = async () => enter(home, (await home.call("demo", { preset: name })).name);
      return h(
        "li",
        { class: "row", "data-refusals": true },
        h("div", {}, h("h3", {}, title), hint(summary)),
        action(t("Open"), () => play().then(close)),
      );
    };
    return [
      hint(t("A demo is a campaign that is already under way. Change anything you like.")),
      h("ul", { class: "rows" }, home.games.filter((game) => game.demo).map(row)),
    ];
  });
}

/** @param {Home} home @param {FileList} [dropped] */
function openFile(home, dropped) {
  // A browser words its own file button in its own language, which may not be the page's.
  const chooser = h("input", { type: "file", hidden: true });
  const choose = button(t("Choose a file"), () => chooser.click(), { class: "primary" });
  const take = (/** @type {File[]} */ files) => attemptAgain(choose, () => takeFiles(home, files));
  chooser.addEventListener("change", async () => {
    await take([...(chooser.files ?? [])]);
    chooser.value = ""; // The same file can then be chosen again, once it is mended.
  });
  openDialog({ title: t("Bring in a file") }, () => [
    h("p", {}, t("A campaign’s file, a backup, an export, or a preset that someone shared")),
    h("div", { class: "row", "data-refusals": true }, choose, chooser),
    hint(t("It becomes a new campaign, and replaces nothing. You can also drop it on this page.")),
  ]);
  if (dropped) take([...dropped]);
}

/** @param {Home} home @param {File[]} chosen */
async function takeFiles(home, chosen) {
  if (chosen.length > 1) throw new Refusal(t("Bring in one file at a time."));
  if (!chosen.length) return;
  const file = await upload(chosen[0]);
  if (/\.toml$/i.test(file.name)) {
    openNew(home, { game: await home.call("read_preset", { file }), file });
    return;
  }
  await home.call("check_upload", { file });
  const input = nameInput(await home.freeName(file.name.replace(/\.(json|campaign.*)$/i, "")));
  async function bringIn() {
    const { name } = await home.call("upload", { name: input.read(), file });
    await home.refresh(t("{name} is now among your campaigns.", { name }));
  }
  openDialog({ title: t("Bring in a file"), about: file.name }, ({ close }) =>
    form(
      {},
      () => bringIn().then(close),
      input.element,
      hint(t("Its players will need new links.")),
      submitRow(t("Bring it in")),
    ),
  );
}

/** @param {Home} home */
export function acceptDroppedFiles(home) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(home, event.dataTransfer.files);
  });
}
