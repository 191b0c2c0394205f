// The parts of Movie Mind that the shared screen and the phones both show.

import { button, capital, h, picture, unseen } from "./dom.js";

const MARKS = { right: "✓", wrong: "✗" };

export function status(view) {
  if (view.winner) return view.winner;
  if (view.paused) return "Paused";
  if (view.stage === "scene") return `${capital(view.turn)} team, study the scene`;
  if (view.stage === "set") return `${capital(view.turn)} team’s questions`;
  const race = view.stage === "bonus" ? "Bonus" : "Tie-break";
  if (view.answering) return `${race}: ${capital(view.answering)} buzzed first!`;
  return `${race}: ${view.mayBuzz.map(capital).join(" or ")} may buzz`;
}

/** The card as a picture. With `pointable`, each reference is a button. */
export function scene(view, pointable = false) {
  const { card, references } = view;
  const things = references.map(({ emoji, caption }, index) => {
    const pointed = index === view.pointed;
    const parts = [
      picture("span.art", h("span.emoji", {}, emoji || "🎞️")),
      h("span.caption", {}, pointed && [picture("span", "▸ "), unseen("Pointed at: ")], caption),
    ];
    const content = pointable
      ? button(".thing", "point", parts, { value: index, "aria-pressed": pointed })
      : h("div.thing", {}, parts);
    const glyphs = [...emoji.matchAll(/(?<!\u200d)\p{Extended_Pictographic}/gu)].length;
    return h("li", { is: { pointed }, vars: { index, glyphs: Math.max(1, glyphs) } }, content);
  });
  return h(
    "section.scene",
    { "data-key": card.number, vars: { hue: 190 + ((card.number * 47) % 170) } },
    h("h2", {}, h("span.card-number", {}, `Card ${card.number}`), " ", card.title),
    things.length ? h("ul.things", {}, things) : picture("p.no-scene", "🎬"),
  );
}

export function hourglass(view) {
  if (!view.clock) return null;
  return h(
    "div.hourglass",
    { role: "timer", is: { stopped: view.clock.since === null } },
    picture("span.glass", h("span.above"), h("span.below")),
    h("span.seconds"),
    unseen(" seconds left"),
  );
}

export function marks(view) {
  if (!view.marks.length) return null;
  const items = view.marks.map((mark, index) =>
    h(`li.${mark}`, {}, picture("span", MARKS[mark] ?? index + 1), unseen(`${index + 1}: ${mark}`)),
  );
  return h("ol.marks", { "aria-label": "This turn’s questions" }, items);
}

export function heard({ heard: ruling }) {
  if (!ruling) return null;
  const words = ruling.said
    ? `${capital(ruling.who)} said “${ruling.said}”`
    : `${capital(ruling.who)} gave no answer`;
  return h(
    "p.heard",
    { is: { right: ruling.right }, "data-key": words + ruling.right },
    h("strong", {}, picture("span", ruling.right ? "✓ " : "✗ "), ruling.right ? "Right" : "Wrong"),
    " ",
    h("span", {}, words),
  );
}

export function teams(view) {
  const active = view.answering ?? (view.stage === "scene" && view.turn);
  const items = view.teams.map(({ colour, players, stars }) =>
    h(
      `li.team.${colour}`,
      { is: { active: colour === active } },
      h("span.name", {}, colour === active && picture("span", "▸ "), capital(colour)),
      h("span.players", {}, players.join(", ")),
      h("span.stars", { "data-key": stars }, picture("span.star", "★"), stars, unseen(" stars")),
    ),
  );
  return h("ul.teams", { "aria-label": "Stars" }, items);
}
