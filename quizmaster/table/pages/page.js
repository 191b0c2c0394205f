// What the shared screen and the phones have in common: joining, redrawing, captions, the clock.

import { h, patch } from "./dom.js";
import { Link } from "./link.js";
import { Reveal } from "./reveal.js";

const TITLES = { "movie-mind": "Movie Mind", consensus: "Consensus" };
const LOST = "The game has stopped, or is out of reach. Trying again…";
const byId = (id) => document.getElementById(id);

export const gameTitle = (view) => TITLES[view.game] ?? "Quizmaster";

export class Page {
  view = null;
  you = null;
  room = null;
  #clockOffset = 0;
  #reveal = new Reveal(() => this.redraw());

  /** `draw` gives the children of <main> for this page as it stands. */
  constructor(role, draw) {
    this.role = role;
    this.draw = draw;
    this.link = new Link(role, {
      welcome: (room) => this.#welcome(room),
      view: (message) => this.#show(message),
      refused: ({ reason }) => this.#askForCode(reason),
      lost: () => this.tell(LOST),
    });
  }

  start() {
    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      this.link.open(byId("code").value.replace(/\D/g, ""));
    });
    addEventListener("hashchange", () => this.#openLink());
    setInterval(() => this.#runClock(), 200);
    this.#openLink();
  }

  /** Shows a problem, or clears it. */
  tell(problem) {
    byId("problem").textContent = problem ?? "";
  }

  redraw() {
    const focused = document.activeElement;
    this.view = this.#reveal.view;
    document.title = gameTitle(this.view);
    patch(byId("game"), this.draw(this));
    patch(
      byId("captions"),
      this.view.captions?.map(({ id, text }) => h("p", { "data-key": id }, text)) ?? [],
    );
    byId("captions").scrollTop = byId("captions").scrollHeight;
    this.#runClock();
    // When a button goes, a keyboard or screen reader must not be thrown to the top of the page.
    if (!focused.isConnected) document.querySelector(".headline")?.focus({ preventScroll: true });
  }

  #openLink() {
    const key = location.hash.slice(1, 65);
    if (key) this.link.open(key);
    else
      this.#askForCode(this.role === "host" ? "Use the whole link that the game printed." : null);
  }

  #askForCode(problem) {
    document.body.classList.remove("joined");
    byId("join").hidden = this.role === "host";
    this.tell(problem);
  }

  #welcome(room) {
    this.room = room;
    history.replaceState(null, "", `#${this.link.key}`); // so that a reload needs no typing
    this.tell(null);
  }

  #show({ view, you, now }) {
    this.#clockOffset = now - performance.now() / 1000;
    this.you = you;
    this.#reveal.take(view);
    document.body.classList.add("joined");
    byId("join").hidden = true;
    this.redraw();
  }

  #runClock() {
    const clock = this.view?.clock;
    const hourglass = document.querySelector(".hourglass");
    if (!clock || !hourglass) return;
    const now = performance.now() / 1000 + this.#clockOffset;
    const left = Math.max(
      0,
      clock.left - (clock.since === null ? 0 : Math.max(0, now - clock.since)),
    );
    hourglass.style.setProperty("--sand", (left / clock.full).toFixed(3));
    hourglass.querySelector(".seconds").textContent = Math.ceil(left);
  }
}
