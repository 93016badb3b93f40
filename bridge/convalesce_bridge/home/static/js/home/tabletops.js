// A campaign's tabletops, as they describe themselves. This file knows none of them.

import { button, fill, h, region, uniqueId } from "../dom.js";
import { attempt, form } from "../forms/attempt.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, ownField } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { ifRefused } from "./home.js";
import { action, linkRow, receive, submitRow } from "./parts.js";

const POLL_MS = 1500;

/**
 * @typedef {object} Desk What a card's buttons act on.
 * @property {(step: TabletopStep, answers: Args) => Promise<void>} take
 * @property {(step: TabletopStep) => void} prepare Show a step's form.
 */

/** @param {import("./home.js").Home} home @param {ListedCampaign} campaign */
export function openTabletops(home, { name: campaign }) {
  openDialog({ title: t("Tabletops"), about: campaign, wide: true }, ({ closed }) => {
    const body = h("div", { class: "tabletops", "data-refusals": true });
    /** @type {Map<string, (card: TabletopCard) => void>} */
    const drawn = new Map();
    async function load() {
      /** @type {{cards: TabletopCard[]}} */
      const { cards } = await home.call("tabletops", { campaign });
      for (const card of cards) {
        if (!drawn.has(card.name)) drawn.set(card.name, addCard(body, card, take));
        drawn.get(card.name)?.(card);
      }
    }
    /** @param {Args} params */
    async function take(params) {
      const notes = receive(await home.call("take_step", { campaign, ...params }));
      await load();
      return notes;
    }
    async function follow() {
      while (!closed.aborted) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        if (!closed.aborted) await load().catch(ifRefused);
      }
    }
    attempt(body, load).then(follow);
    return body;
  });
}

/**
 * A form that is being filled in stays as it is while the card's state changes.
 * @param {HTMLElement} parent @param {TabletopCard} first
 * @param {(params: Args) => Promise<string[]>} take
 */
function addCard(parent, { name, title }, take) {
  const id = uniqueId();
  const [badge, state, asking] = [h("span"), h("div", { class: "state" }), h("div")];
  const outcome = h("div", { class: "outcome-notes", role: "status" });
  /** @type {Desk} */
  const desk = {
    async take(step, answers) {
      fill(outcome);
      const notes = await take({ card: name, step: step.name, answers });
      fill(asking);
      fill(
        outcome,
        notes.map((note) => h("p", {}, note)),
      );
    },
    prepare(step) {
      fill(outcome);
      fill(
        asking,
        stepForm(step, desk, () => fill(asking)),
      );
      asking.querySelector("input")?.focus();
      asking.scrollIntoView({ block: "nearest" });
    },
  };
  const head = h("div", { class: "row" }, h("h3", { id }, title), badge);
  const attributes = { "aria-labelledby": id, "data-refusals": true };
  parent.append(h("section", attributes, head, state, asking, outcome));
  const drawBadge = region(badge, badgeView);
  const drawState = region(state, (/** @type {TabletopCard} */ card) => stateView(card, desk));
  return (/** @type {TabletopCard} */ card) => {
    drawBadge(card.state);
    drawState(card);
  };
}

/** @param {TabletopCard["state"]} state */
function badgeView(state) {
  if (state === "off") return h("span", { class: "badge" }, icon("info"), t("Not connected"));
  return state === "connected"
    ? h("span", { class: "badge info" }, icon("check"), t("Connected"))
    : h("span", { class: "badge danger" }, icon("danger"), t("Needs you"));
}

/** @param {TabletopCard} card @param {Desk} desk */
function stateView({ advice, link, steps }, desk) {
  const stepButton = (/** @type {TabletopStep} */ step) =>
    step.notice || step.blanks.length
      ? button(`${step.label}…`, () => desk.prepare(step), { "data-key": step.name })
      : action(step.label, () => desk.take(step, {}), { "data-key": step.name });
  return [
    advice.map((line) => h("p", {}, line)),
    link && linkRow(link, t("The GM’s link")),
    h("div", { class: "row" }, steps.map(stepButton)),
  ];
}

/** @param {TabletopStep} step @param {Desk} desk @param {() => void} cancel */
function stepForm(step, desk, cancel) {
  const inputs = step.blanks.map(inputOf);
  const answers = () => Object.fromEntries(inputs.map(({ name, read }) => [name, read()]));
  const submit = submitRow(step.label);
  submit.prepend(button(t("Cancel"), cancel, { class: "quiet" }));
  return form(
    { class: "step-form" },
    () => desk.take(step, answers()),
    step.notice && h("p", {}, step.notice),
    inputs.map(({ element }) => element),
    submit,
  );
}

/** @param {TabletopBlank} blank */
function inputOf({ name, label, choices, secret, default: initial }) {
  const field = ownField(name, choices.length ? "choice" : "text", label, {
    required: true,
    choices,
  });
  const { element, read } = inputFor(field, initial || null);
  const hidden = secret ? element.querySelector("input") : null;
  hidden?.setAttribute("type", "password");
  // The spaces around a password are part of it.
  return { name, element, read: () => hidden?.value ?? read() ?? "" };
}
