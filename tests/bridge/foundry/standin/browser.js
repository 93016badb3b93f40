// A tab's timers and sockets, watched so that tests wait for events and never for a length of time.

const { world } = parent;
const SHORT = 400;

const [realSetTimeout, realClearTimeout, RealWebSocket] = [setTimeout, clearTimeout, WebSocket];
const timers = new Map();
const sockets = new Set();

/** The long waits that were asked for. They end only when a test says `hurry`. */
export const waits = [];

window.setTimeout = (action, delay) => {
  const fire = () => timers.delete(id) && action();
  // However slow the machine, a chain of Foundry's operations is quicker than any timer.
  const fireWhenIdle = () => (world.busy ? realSetTimeout(fireWhenIdle) : fire());
  const id = realSetTimeout(delay < SHORT ? fireWhenIdle : () => null, delay);
  timers.set(id, { fire, short: delay < SHORT });
  if (delay >= SHORT) waits.push(delay);
  return id;
};

window.clearTimeout = (id) => {
  timers.delete(id);
  realClearTimeout(id);
};

window.WebSocket = class extends RealWebSocket {
  unanswered = 0;
  revision = -1;

  constructor(address) {
    if (world.mixedContent) throw new DOMException("An insecure WebSocket", "SecurityError");
    super(address);
    sockets.add(this);
    if (world.severed) this.close();
    this.addEventListener("close", () => sockets.delete(this));
    this.addEventListener("message", ({ data }) => {
      const { id, result, params } = JSON.parse(data);
      if (id) this.unanswered--;
      this.revision = Math.max(this.revision, (result ?? params)?.revision ?? -1);
    });
  }

  send(message) {
    this.unanswered++;
    super.send(message);
  }
};

export function hurry() {
  for (const { fire, short } of [...timers.values()]) if (!short) fire();
}

export function dropSockets() {
  for (const socket of sockets) socket.close();
}

export function isBusy(revision) {
  const working = (socket) =>
    socket.readyState !== socket.OPEN || socket.unanswered || socket.revision < revision;
  return [...timers.values()].some(({ short }) => short) || [...sockets].some(working);
}
