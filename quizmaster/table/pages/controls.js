// A phone's buttons and fields. The game says which actions are allowed; these only lay them out.

import * as consensus from "./consensus.js";
import { button, h, picture, unseen } from "./dom.js";
import { memory } from "./link.js";

const LABELS = {
  yes: "Yes",
  no: "No",
  ready: "Ready",
  resume: "Resume",
  pause: "Pause",
  pass: "Pass",
  "end-turn": "End turn",
  accept: "Accept",
  reject: "Reject",
  undo: "Undo",
  rematch: "Rematch",
  switch: "Other game",
  done: "That’s everyone",
};
const MAIN = ["yes", "ready", "resume", "accept", "rematch"];

/** Buttons for those of `actions` that are allowed now. */
export function buttons(you, actions) {
  const shown = actions.filter((action) => you.allowed.includes(action));
  const made = shown.map((action) =>
    button(MAIN.includes(action) ? ".main" : "", action, LABELS[action]),
  );
  return made.length ? h("div.buttons", { "data-key": actions[0] }, made) : null;
}

/** `aria-disabled`, not `disabled`: a waiting control keeps the focus, and the keyboard stays up. */
const waiting = (you, action) => ({ "aria-disabled": !you.allowed.includes(action) });

export function textField(you, action, label, send) {
  const typing = {
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: false,
    enterkeyhint: "send",
  };
  return h(
    "form.field",
    { "data-action": action },
    h("label", { for: "text" }, label),
    h("input", { id: "text", type: "text", maxlength: 200, required: "", ...typing }),
    h("button.main", { type: "submit", ...waiting(you, action) }, send),
  );
}

export function buzzer(you) {
  return button(`.buzzer.${you.team}`, "buzz", "Buzz", waiting(you, "buzz"));
}

/** Always there, so that the ballot never shifts under a finger. */
export function revealButton(you) {
  return button(".main", "ready", LABELS.ready, waiting(you, "ready"));
}

/** No page is ever sent a secret vote, so each phone remembers its own. */
export const ownVote = {
  get(you) {
    const [ballot, vote] = JSON.parse(memory.get("vote") ?? "[]");
    return ballot === you.name + you.moment ? vote : null;
  },
  set(you, vote) {
    memory.set("vote", JSON.stringify([you.name + you.moment, vote]));
  },
};

export function ballot(view, you) {
  const cast = view.cards.some((card) => card.player === you.name && card.face === "down");
  const choice = (value, label) => {
    const mine = cast && ownVote.get(you) === value;
    const content = [label, mine && picture("span.tick", "✓")];
    const state = { value, "aria-pressed": mine, ...waiting(you, "vote") };
    return h("li", {}, button(".film", "vote", content, state));
  };
  const films = view.board.map((film, index) => choice(index + 1, consensus.film(film, index + 1)));
  const pass = choice("pass", [picture("span.number", "–"), h("span.title", {}, "Pass")]);
  return h("ul.ballot", { "aria-label": "Your secret vote" }, films, pass);
}

export function seatPicker(view) {
  const seats = view.seats.map(({ name, team, taken, shared }) => {
    const note = [team && (shared ? "team" : `${team} team`), taken && "taken"].filter(Boolean);
    const label = [name, " ", h("small", {}, note.join(", "))];
    return h(
      "li",
      {},
      button(`.seat.${team ?? "plain"}`, "sit", label, { value: name, "aria-disabled": taken }),
    );
  });
  return h("ul.seats", {}, seats);
}

export function seatFreer(view) {
  const taken = view.seats.filter((seat) => seat.taken);
  const made = taken.map(({ name }) =>
    button("", "free", [`Free ${name}`, unseen("’s seat")], { value: name }),
  );
  return made.length
    ? h("section.free", {}, h("h2", {}, "Lost or wrong phone?"), h("div.buttons", {}, made))
    : null;
}
