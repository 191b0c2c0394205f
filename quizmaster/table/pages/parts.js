// The parts that pages are built from. The game says which actions are allowed; these only lay
// them out. A tap on any button, or a form that is sent, goes to the game as its `data-action`.

import { button, h, picture } from "./dom.js";

const LABELS = {
  yes: "Yes",
  no: "No",
  ready: "Ready",
  resume: "Resume",
  pause: "Pause",
  redo: "Redo",
  skip: "Skip this question",
  rematch: "Rematch",
  switch: "Other game",
  "last-round": "Last round",
  quit: "End the evening",
};
const MAIN = ["yes", "ready", "resume", "rematch"];
const CONFETTI = 48;

/** `aria-disabled`, not `disabled`: a waiting control keeps the focus, and the keyboard stays up. */
export const waiting = (you, action) => ({ "aria-disabled": !you.allowed.includes(action) });

export const headline = (text) =>
  h("h2.headline.fit", { tabindex: -1 }, h("span", { role: "status" }, text));

export const question = (view) => view.question && h("p.question.fit", {}, view.question);

/** Always there, so that nothing shifts under a finger. `own` labels a game's own actions. */
export function fixedButtons(you, actions, own = {}) {
  const labels = { ...LABELS, ...own, undo: ["Undo ", h("small.undoes", {}, you.undoes)] };
  const made = actions.map((action) =>
    button(MAIN.includes(action) ? ".main" : "", action, labels[action], waiting(you, action)),
  );
  return made.length ? h("div.buttons", { "data-key": actions[0] }, made) : null;
}

/** For those of `actions` that are allowed now. */
export function buttons(you, actions, own = {}) {
  const shown = actions.filter((action) => you.allowed.includes(action));
  return fixedButtons(you, shown, own);
}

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
    h("label", { for: `${action}-text` }, label),
    h("input", { id: `${action}-text`, type: "text", maxlength: 200, required: "", ...typing }),
    h("button.main", { type: "submit", ...waiting(you, action) }, send),
  );
}

export function celebration(...words) {
  const confetti = Array.from({ length: CONFETTI }, (_, index) =>
    h("i", { vars: { index, across: (index * 37) % 97, down: (index * index * 13) % 89 } }),
  );
  return h(
    "div.winner",
    {},
    picture(
      "div.beams",
      [0, 1, 2, 3, 4, 5].map((index) => h("i", { vars: { index } })),
    ),
    picture("div.confetti", confetti),
    picture("p.trophy", "🏆"),
    words,
  );
}

// For the shared screen.

/** The question in large letters, or `otherwise` until it has begun to be read. */
export function bigQuestion(text, otherwise) {
  const words = text || otherwise;
  return h("h2.question.fit", { "data-key": words, is: { waiting: !text } }, words);
}

// For the host's page.

export const section = (title, ...children) =>
  h("section.panel", { "data-key": title }, h("h2", {}, title), children);

export function tool(you, action, value, label, spoken) {
  return button(".small", action, label, { value, "aria-label": spoken, ...waiting(you, action) });
}

export function scoring(you, side, unit) {
  return [
    tool(you, "give", side, "+1", `+1: give ${side} a ${unit}`),
    tool(you, "take", side, "−1", `−1: take a ${unit} from ${side}`),
  ];
}

export function playerRow(you, name, tools) {
  const remove = tool(you, "leave", name, "Remove", `Remove ${name}`);
  return h("li.row", { "data-key": name }, h("span", {}, name), tools, remove);
}

export function lineUp(you, { colour, players }, teams, heading, ...rest) {
  const others = teams.map((each) => each.colour).filter((other) => other !== colour);
  const moves = (name) =>
    others.map((to) => tool(you, "move", `${to} ${name}`, `To ${to}`, `To ${to}: move ${name}`));
  const rows = players.map((name) => playerRow(you, name, moves(name)));
  return h(
    `div.line-up.${colour}`,
    { "data-key": colour },
    h("div.row", {}, heading),
    rows.length > 0 && h("ul", {}, rows),
    rest,
  );
}
