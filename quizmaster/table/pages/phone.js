// A player's phone, or the host's.

import * as consensus from "./consensus.js";
import * as controls from "./controls.js";
import { button, capital, h, picture } from "./dom.js";
import * as movieMind from "./movie_mind.js";
import { gameTitle, Page } from "./page.js";

const headline = (text) => h("h2.headline", { tabindex: -1 }, h("span", { role: "status" }, text));
const question = (view) => view.question && h("p.question", {}, view.question);
const trophy = (view) => view.winner && picture("p.trophy", "🏆");

function masthead(view, who, team) {
  return h(
    "div.masthead",
    {},
    h("h1", {}, gameTitle(view)),
    who && h(`p.you.${team ?? "plain"}`, {}, who),
  );
}

function movieMindPlayer(view, you) {
  const answering = view.answering === you.team;
  const racing = !view.answering && view.mayBuzz.includes(you.team);
  const pointing = you.allowed.includes("point");
  return [
    h("div.state", {}, headline(movieMind.status(view)), movieMind.hourglass(view)),
    trophy(view),
    movieMind.marks(view),
    question(view),
    controls.buttons(you, ["yes", "no", "ready", "resume"]),
    racing && controls.buzzer(you),
    answering && controls.textField(you, "answer", "Your final answer", "Answer"),
    controls.buttons(you, ["pass", "end-turn"]),
    pointing && view.mustPoint && h("p.hint", {}, "Also tap the clue that shows your film."),
    movieMind.heard(view),
    !view.winner && movieMind.scene(view, pointing),
    movieMind.teams(view),
  ];
}

function consensusPlayer(view, you) {
  const voting = !view.revealing && !view.winner;
  const voted = view.cards.some((card) => card.player === you.name && card.face === "down");
  const sealed =
    view.stage === "think"
      ? "Your vote is in. Change it, or call the reveal."
      : "Your vote is locked in.";
  const hint = voted ? sealed : "Tap a film. Nobody sees it until the reveal.";
  return [
    h("div.state", {}, headline(consensus.status(view))),
    trophy(view),
    question(view),
    !view.winner && consensus.cards(view),
    view.revealing && consensus.board(view),
    controls.buttons(you, ["resume"]),
    voting && h("div.lock-in", {}, h("p.hint", {}, hint), controls.revealButton(you)),
    voting && controls.ballot(view, you),
    consensus.track(view),
  ];
}

function drawPlayer({ view, you, room }) {
  if (!you) {
    return [
      masthead(view),
      h(
        "div.state",
        {},
        headline(view.seats.length ? "Who are you?" : "The game is being set up…"),
      ),
      controls.seatPicker(view),
      h("a.quiet", { href: `/screen#${room.code}` }, "Use this as the shared screen"),
    ];
  }
  const who =
    you.team && capital(you.team) !== you.name ? `${you.name} · ${capital(you.team)}` : you.name;
  const draw = view.game === "consensus" ? consensusPlayer : movieMindPlayer;
  return [
    masthead(view, who, you.team),
    draw(view, you),
    button(".quiet", "stand", "Leave this seat"),
  ];
}

function drawHost({ view, you }) {
  const quiz = view.game === "movie-mind";
  const status = view.game ? (quiz ? movieMind : consensus).status(view) : "Setting up the game";
  return [
    masthead(view, "Host"),
    h("div.state", {}, headline(status), movieMind.hourglass(view)),
    controls.buttons(you, ["accept", "reject", "undo", "pause", "resume"]),
    controls.buttons(you, ["yes", "no", "ready", "done", "rematch", "switch"]),
    movieMind.heard(view),
    question(view),
    view.game && (quiz ? movieMind.teams(view) : consensus.track(view)),
    controls.textField(you, "say", "Type anything that you could say", "Send"),
    controls.seatFreer(view),
  ];
}

const textField = () => document.getElementById("text");
let before = { moment: null, wanted: false };

/** Clears away what belonged to the last question. */
function moveOn(page) {
  if (textField()) textField().value = "";
  page.tell(null);
  scrollTo(0, 0);
}

function draw(page) {
  if (page.role === "host") return drawHost(page);
  const moment = page.you?.moment;
  const wanted = ["buzz", "answer", "vote"].some((action) => page.you?.allowed.includes(action));
  if (moment !== before.moment) moveOn(page);
  // A deaf player can't hear the cue.
  if (wanted && !before.wanted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  before = { moment, wanted };
  return drawPlayer(page);
}

const page = new Page(location.pathname === "/host" ? "host" : "player", draw);

/** Whether the game took it. */
async function act(action, value) {
  const { you } = page;
  if (action === "vote" && you.allowed.includes("vote")) controls.ownVote.set(you, null);
  const refusal = await page.link.send(action, value, you?.moment);
  page.tell(refusal);
  if (action === "vote" && !refusal) controls.ownVote.set(you, value);
  page.redraw();
  return !refusal;
}

const game = document.getElementById("game");
let justBuzzed = false;
let typingIn = null;

game.addEventListener("click", ({ target }) => {
  const { action, value } = target.closest("button[data-action]")?.dataset ?? {};
  if (!action) return;
  justBuzzed = action === "buzz";
  act(action, value && JSON.parse(value));
});

// The buzzer has gone by then, so its holder's focus moves on to the answer.
new MutationObserver(() => {
  if (justBuzzed && textField()) {
    justBuzzed = false;
    textField().focus();
  }
}).observe(game, { childList: true });

game.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = textField();
  const text = field.value;
  if ((await act(event.target.dataset.action, text)) && field.value === text) field.value = "";
});

game.addEventListener("input", ({ target }) => {
  const { allowed, moment } = page.you;
  if (typingIn === target || !allowed.includes("typing")) return;
  typingIn = target;
  page.link.send("typing", null, moment); // an answer begun in time may be finished
});

document.getElementById("announce").addEventListener("change", ({ target }) => {
  document.getElementById("captions").setAttribute("aria-live", target.checked ? "polite" : "off");
});

page.start();
