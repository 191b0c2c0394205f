// The shared screen. It only watches.

import * as consensus from "./consensus.js";
import { h, picture } from "./dom.js";
import * as movieMind from "./movie_mind.js";
import { gameTitle, Page } from "./page.js";

function invitation({ address, code, qr }) {
  return h(
    "section.invitation",
    { "aria-label": "Join" },
    h("img", { src: qr, alt: "QR code of the players’ link" }),
    h(
      "p",
      {},
      h("b", {}, address),
      h("span", {}, " code ", h("b.code", {}, code.replace(/.../, "$& "))),
    ),
  );
}

function masthead(view, progress, status) {
  return h(
    "div.masthead",
    {},
    h("h1", {}, gameTitle(view)),
    h("p.status", { role: "status", is: { long: status.length > 50 } }, status),
    h("p.progress", {}, progress),
  );
}

function winner(view) {
  const confetti = Array.from({ length: 24 }, (_, index) => h("i", { vars: { index } }));
  return h(
    "section.winner",
    {},
    picture("div.confetti", confetti),
    picture("p.trophy", "🏆"),
    h("h2", {}, view.winner),
  );
}

function question(text, otherwise) {
  return h(
    "h2.question",
    { "data-key": text ?? otherwise, is: { waiting: !text, long: text?.length > 110 } },
    text ?? otherwise,
  );
}

function drawMovieMind({ view, room }) {
  const waiting =
    view.stage === "scene" ? "Ten films hide in this scene. Ready?" : "Here it comes…";
  const asking = h(
    "section.asking",
    {},
    movieMind.marks(view),
    question(view.question, view.paused ? "Paused" : waiting),
    movieMind.hourglass(view),
  );
  return [
    masthead(view, `Round ${view.round} of ${view.rounds}`, movieMind.status(view)),
    h("div.stage", {}, view.winner ? winner(view) : [movieMind.scene(view), asking]),
    h("div.side", {}, movieMind.teams(view), movieMind.heard(view), invitation(room)),
  ];
}

function drawConsensus({ view, room }) {
  const asking = h("section.asking", {}, question(view.question, "Here are the films…"));
  const round = view.winner ? view.round - 1 : view.round;
  return [
    masthead(view, `Round ${round}`, consensus.status(view)),
    h(
      "div.stage",
      {},
      view.winner ? winner(view) : [asking, consensus.board(view), consensus.cards(view)],
    ),
    h("div.side", {}, consensus.track(view), invitation(room)),
  ];
}

function drawLobby({ view, room }) {
  return [
    masthead(view, "", "Setting up the game"),
    h("div.lobby", {}, picture("p.trophy", "🍿"), invitation(room)),
  ];
}

const GAMES = { "movie-mind": drawMovieMind, consensus: drawConsensus };

new Page("screen", (page) => (GAMES[page.view.game] ?? drawLobby)(page)).start();
