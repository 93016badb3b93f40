// The stand-in's dialogs, chat, sheet and token HUD: plain elements, with Foundry's hooks.

const { world } = parent;

export class DialogV2 {
  /** As in Foundry, the content is copied as markup, so it keeps no listener and no property. */
  static wait({ window: { title }, content, buttons, render }) {
    return new Promise((resolve) => {
      const element = Object.assign(document.createElement("dialog"), { open: true, title });
      element.style.position = "static";
      element.innerHTML = `<form>${content.innerHTML}</form>`;
      const close = (result = null) => {
        element.remove();
        resolve(result);
      };
      for (const { action, label, callback } of [...buttons, { label: "×", callback: () => null }]) {
        const button = Object.assign(document.createElement("button"), { type: "button" });
        button.textContent = label;
        button.dataset.action = action;
        // Foundry's buttons submit the form, so the browser checks its fields first.
        button.onclick = (event) => (label === "×" || button.form.checkValidity()) && close(callback(event, button));
        element.firstChild.append(button);
      }
      document.querySelector("#dialogs").append(element);
      render(new Event("render"), { element, close });
    });
  }
}

export class ChatMessage {
  static create(data) {
    return world.operate(() => {
      const message = { id: world.newId(), speaker: {}, whisper: [], rolls: [], flags: {}, ...data };
      world.messages.push(message);
      world.broadcast("createChatMessage", () => [message]);
    });
  }

  static remove(id) {
    return world.operate(() => void (world.messages = world.messages.filter((each) => each.id !== id)));
  }
}

const shown = new WeakMap();

function showMessage(message) {
  if (message.whisper.length && !message.whisper.includes(game.user.id)) return;
  const element = document.createElement("article");
  element.innerHTML = message.content;
  // Foundry enriches text too: inline rolls, references to documents, and addresses.
  if (/\[\[.+\]\]|@\w+\[.+\]|https?:\/\//.test(element.textContent)) element.append(document.createElement("a"));
  if (shown.has(message)) shown.get(message).replaceWith(element);
  else document.querySelector("#chat").append(element);
  shown.set(message, element);
  Hooks.callAll("renderChatMessageHTML", message, element);
}

export function openSheet(actor, { older = false } = {}) {
  const element = document.querySelector("#sheet");
  const render = () => {
    world.sheetsDrawn = (world.sheetsDrawn ?? 0) + 1;
    if (older) Hooks.callAll("renderActorSheet", { actor, element: [element] });
    else Hooks.callAll("renderActorSheetV2", { document: actor }, element);
  };
  actor.sheet = { rendered: true, render };
  render();
}

export function selectTokens(actors) {
  canvas.tokens.controlled = actors.map((actor) => ({ actor }));
  const hud = { object: canvas.tokens.controlled[0] };
  Hooks.callAll("renderTokenHUD", hud, document.querySelector("#hud"));
}

export function startInterface() {
  const notices = [];
  const notify = (markup) => notices.push(new DOMParser().parseFromString(markup, "text/html").body.textContent);
  window.canvas = { tokens: { controlled: [] } };
  window.ui = {
    notices,
    notifications: { info: notify, warn: notify, error: notify },
    players: { render: () => Hooks.callAll("renderPlayers", {}, document.querySelector("#players")) },
  };
  Hooks.on("createChatMessage", showMessage);
  Hooks.on("updateChatMessage", showMessage);
  Hooks.on("updateActor", (actor, _, options) => options.render === false || actor.sheet?.render());
}
