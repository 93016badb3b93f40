// Where Foundry's hooks meet the module.

import { Alone } from "./alone/alone.js";
import { drawApplyButtons, drawTokenButtons } from "./buttons.js";
import { offerCheck } from "./check/check.js";
import { removeScratch } from "./check/scratch.js";
import { Desk } from "./desk.js";
import { drawPanel, redrawPanels } from "./panel.js";
import { Questions } from "./questions.js";
import { Relay } from "./relay.js";
import { keepRemoved } from "./removed-items.js";
import { registerSettings } from "./settings.js";
import { Status } from "./status.js";
import { watchStrays } from "./strays.js";
import { ID, reporting } from "./text.js";
import { Writer } from "./writer.js";
import { isOurs } from "./writes.js";

Hooks.once("init", registerSettings);

// Before `ready`, so that the first drawing of the chat and of the players is not missed.
Hooks.once("setup", () => {
  const writer = new Writer();
  const desk = new Desk(writer);
  const relay = new Relay(desk);
  const questions = new Questions(relay);
  drawControls(relay, questions, writer.concerns);
  passQuestionsOn(writer, desk, relay, questions);
  if (!game.user.isGM) return;
  const alone = new Alone(writer);
  const status = new Status(writer, relay, questions, alone);
  Hooks.on("renderPlayers", (_, element) => status.draw(element));
  Hooks.once("ready", () => {
    watchActors(writer);
    watchTime(writer);
    watchStrays(relay, writer.concerns);
    // Cut off from Foundry, this tab sees no edit: another may as well have the seat.
    game.socket.on("disconnect", () => writer.stop());
    game.socket.on("connect", () => writer.start());
    writer.addEventListener("state", () => writer.writing && offerCheck(writer));
    writer.start();
    alone.start();
    void reporting(removeScratch);
  });
});

/**
 * @param {Relay} relay
 * @param {Questions} questions
 * @param {import("./concerns.js").Concerns} concerns
 */
function drawControls(relay, questions, concerns) {
  concerns.addEventListener("change", redrawPanels);
  questions.addEventListener("change", redrawPanels);
  Hooks.on("updateActor", (_, changed) => void (changed.flags?.[ID] && redrawPanels()));
  Hooks.on("renderActorSheetV2", (sheet, element) => {
    drawPanel(relay, questions, concerns, sheet.document, element);
  });
  // Older sheets, which most systems still have.
  Hooks.on("renderActorSheet", (sheet) => {
    drawPanel(relay, questions, concerns, sheet.actor, sheet.element[0]);
  });
  Hooks.on("renderTokenHUD", (hud, element) => {
    const actor = hud.object?.actor;
    if (actor) drawTokenButtons(relay, concerns, actor, element);
  });
  Hooks.on("renderChatMessageHTML", (message, element) => drawApplyButtons(relay, message, element));
}

/**
 * @param {Writer} writer
 * @param {Desk} desk
 * @param {Relay} relay
 * @param {Questions} questions
 */
function passQuestionsOn(writer, desk, relay, questions) {
  const announce = () =>
    void writer.inTurn(async () => {
      await desk.readQuestions();
      for (const user of game.users.filter(({ active }) => active)) {
        if (writer.writing || user.isSelf) relay.announce(desk.questionsFor(user), user);
      }
    });
  writer.addEventListener("questions", announce);
  writer.addEventListener("state", announce);
  Hooks.on("userConnected", () => writer.writing && announce());
  relay.addEventListener("announcement", (event) => {
    questions.update(/** @type {CustomEvent} */ (event).detail);
  });
  // With no GM here yet, the questions come when one connects.
  Hooks.once("ready", () => void relay.request({ type: "questions" }).catch(() => null));
}

/** @param {Writer} writer */
function watchActors(writer) {
  // An unlinked token's actor comes, goes and changes with its token, its scene and its base actor.
  /** @param {{uuid: string | null}} document */
  const shifted = ({ uuid }) => {
    for (const [key, sync] of writer.actors) {
      if (key.startsWith(`${uuid}.`) || key.endsWith(`.${uuid}`)) sync.touch();
    }
  };
  /** @type {(document: Json, options: object) => void} */
  const edited = (document, options) => {
    let actor = document;
    while (actor && !(actor instanceof Actor)) actor = actor.parent;
    if (!actor) return;
    if (!isOurs(options)) writer.actors.get(actor.uuid)?.touch();
    shifted(actor);
  };
  /** @type {(document: Json, changed: object, options: object) => void} */
  const updated = (document, _, options) => edited(document, options);
  for (const kind of /** @type {const} */ (["Actor", "Item", "ActiveEffect"])) {
    Hooks.on(`create${kind}`, edited);
    Hooks.on(`update${kind}`, updated);
    Hooks.on(`delete${kind}`, edited);
  }
  Hooks.on("deleteItem", (item) => {
    const actor = writer.actors.get(item.parent?.uuid ?? "")?.actor;
    if (actor && writer.writing) keepRemoved(actor, item, writer.campaign.time);
  });
  for (const kind of /** @type {const} */ (["Scene", "Token"])) {
    Hooks.on(`create${kind}`, shifted);
    Hooks.on(`delete${kind}`, shifted);
  }
  Hooks.on("updateToken", (token, changed) => {
    if (["name", "actorLink", "actorId", "delta"].some((key) => key in changed)) shifted(token);
  });
  // Pulp Cthulhu's doubled hit points change with no update of any actor.
  /** @param {{key: string}} setting */
  const switched = ({ key }) => {
    if (key.startsWith(`${game.system.id}.`)) for (const sync of writer.actors.values()) sync.touch();
  };
  Hooks.on("createSetting", switched);
  Hooks.on("updateSetting", switched);
  Hooks.on("createChatMessage", (message) => writer.overhear(message));
}

/** @param {Writer} writer */
function watchTime(writer) {
  Hooks.on("updateWorldTime", (_, __, options) => void (isOurs(options) || writer.clock.touch()));
  // A combat counts while someone is at its scene. No hook but the navigation's tells of others' views.
  for (const hook of /** @type {const} */ (["canvasReady", "updateScene", "renderSceneNavigation"])) {
    Hooks.on(hook, () => writer.clock.touch());
  }
  for (const kind of /** @type {const} */ (["Combat", "Combatant"])) {
    for (const action of /** @type {const} */ (["create", "update", "delete"])) {
      Hooks.on(`${action}${kind}`, () => writer.clock.touch());
    }
  }
}
