// The connection to the game. It comes back by itself after a sleep, a drop or a restart.

const SILENCE_MS = 25000; // the server repeats itself every ten seconds
const RETRY_MS = 1000;
const NOT_CONNECTED = "Not connected. Try again in a moment.";

/** The browser's storage, or this page's memory where storage is forbidden. */
export const memory = {
  fallback: new Map(),
  get(name) {
    try {
      return localStorage.getItem(name) ?? this.fallback.get(name);
    } catch {
      return this.fallback.get(name);
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {
      this.fallback.set(name, value);
    }
  },
};

/** This phone's own secret, which is what holds its seat. */
function phoneSecret() {
  if (!memory.get("phone"))
    memory.set("phone", crypto.getRandomValues(new Uint32Array(4)).join(""));
  return memory.get("phone");
}

export class Link {
  #socket = null;
  #timer = null;
  #replies = new Map();
  #sent = 0;

  /** `listener` has a method for each type of message, and `lost`. */
  constructor(role, listener) {
    this.role = role;
    this.listener = listener;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.key) this.open(this.key); // a woken socket may only look alive
    });
  }

  open(key) {
    this.#close();
    this.key = key;
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () =>
      socket.send(JSON.stringify({ role: this.role, key, phone: phoneSecret() }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
    this.#after(SILENCE_MS, () => this.#lost());
  }

  /** Resolves to the reason why it was refused, or to null. */
  send(action, value, moment) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve(NOT_CONNECTED);
    const id = ++this.#sent;
    this.#socket.send(JSON.stringify({ id, action, value, moment }));
    return new Promise((resolve) => this.#replies.set(id, resolve));
  }

  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lost());
    if (message.type === "reply") {
      this.#replies.get(message.id)?.(message.refusal);
      this.#replies.delete(message.id);
      return;
    }
    if (message.type === "refused") {
      this.#close();
      this.key = null; // trying it again would count as guessing
    }
    this.listener[message.type](message);
  }

  #lost() {
    this.#close();
    this.listener.lost();
    this.#after(RETRY_MS, () => this.open(this.key));
  }

  #after(ms, call) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(call, ms);
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    for (const resolve of this.#replies.values()) resolve(NOT_CONNECTED);
    this.#replies.clear();
  }
}
