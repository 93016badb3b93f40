// Served in place of engine.js, since starting Python for each tab would take minutes in all.
// Every tab borrows one real engine, from the page that opened the stand-in, and sees only the
// campaigns of its own database.

const { world } = parent;
const lender = parent.opener.engine;

export class Engine extends EventTarget {
  ready = Promise.resolve();
  #stopped = new AbortController();
  #sockets = new Set();
  #calls = 0;
  #prefix;

  constructor({ database }) {
    super();
    if (world.refusesWorkers) throw new DOMException("Failed to construct 'Worker'", "SecurityError");
    this.#prefix = `${world.run}-${database.replace("convalesce-", "")}-`;
    world.engines.push(window.name);
    for (const event of ["stored", "trouble"]) {
      const relay = ({ detail }) => {
        const [own] = this.#own([detail]);
        if (own) this.dispatchEvent(new CustomEvent(event, { detail: own }));
      };
      lender.addEventListener(event, relay, { signal: this.#stopped.signal });
    }
    const client = world.clients.find((each) => each.window === window);
    const { isBusy } = client;
    client.isBusy = (revision) =>
      isBusy(revision) ||
      this.#calls > 0 ||
      [...this.#sockets].some((socket) => socket.readyState === 0 || socket.unanswered);
    client.dropSockets = () => this.#drop();
    client.shutDown = () => this.stop();
  }

  list = async () => this.#own(await this.#call("list"));
  run = (...values) => this.#call("run", ...values);
  get = (name) => this.#call("get", this.#prefix + name);
  put = (name, ...values) => this.#call("put", this.#prefix + name, ...values);

  async open(name, ...values) {
    const opened = await this.#call("open", this.#prefix + name, ...values);
    world.played = { name: this.#prefix + name, token: opened.token };
    return opened;
  }

  connect(name) {
    const real = lender.connect(this.#prefix + name);
    const socket = {
      unanswered: 0,
      get readyState() {
        return real.readyState;
      },
      send(text) {
        socket.unanswered++;
        real.send(text);
      },
      close: () => {
        this.#sockets.delete(socket);
        real.close();
      },
    };
    real.onopen = (event) => socket.onopen?.(event);
    real.onclose = (event) => {
      this.#sockets.delete(socket);
      socket.onclose?.(event);
    };
    real.onmessage = (event) => {
      if (JSON.parse(event.data).id) socket.unanswered--;
      socket.onmessage?.(event);
    };
    this.#sockets.add(socket);
    world.sockets = this.#sockets;
    if (world.severed) socket.close();
    return socket;
  }

  stop() {
    this.#stopped.abort();
    this.#drop();
  }

  #drop() {
    for (const socket of this.#sockets) socket.close();
  }

  #own(listed) {
    const own = listed.filter(({ name }) => name.startsWith(this.#prefix));
    return own.map((each) => ({ ...each, name: each.name.slice(this.#prefix.length) }));
  }

  async #call(method, ...values) {
    this.#stopped.signal.throwIfAborted();
    this.#calls++;
    try {
      return await lender[method](...values);
    } catch ({ message }) {
      throw new Error(message); // The lender's errors are of another window's class.
    } finally {
      this.#calls--;
    }
  }
}
