"""Whole games in Chromium against the real command, with axe run on every view."""

import json
import os
import re
import shutil
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import require
from tests.support.party import box, consensus, movie_mind, set_up
from tests.support.table import (
    CONSENSUS,
    MOVIE_MIND,
    PATIENCE,
    Seated,
    answer_to,
    serving,
    typed_game,
)

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE * 1000)

TELEVISION, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
VIOLATIONS = """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
    violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`)))"""
NOTE_THE_REVEAL = """() => {
    window.seen = new Set();
    new MutationObserver(() => {
        const up = document.querySelectorAll(".vote.up").length;
        if (up) seen.add(`${up} up, ${document.querySelector(".place").textContent}`);
    }).observe(document.body, {subtree: true, attributes: true});
}"""
CLIPPED = """() => [...document.querySelectorAll(".caption, .film, .vote, .lane, .invitation")]
    .filter((part) => {
        const [box, frame] = [part, part.closest(".things, .track, #game")]
            .map((each) => each.getBoundingClientRect());
        return box.bottom > frame.bottom + 1 || box.right > frame.right + 1
            || part.previousSibling?.matches?.(".art") && part.previousSibling.offsetHeight < 45
            || part.matches(".film") && part.scrollHeight > part.clientHeight + 1;
    }).map((part) => part.textContent)"""


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    require(path, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Each page is a device of its own. None may hit a script error or ask for an outside file."""
    contexts, problems = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            problems.append(request.url)

    def open_page(url, size=PHONE):
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", note_request)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def accessible(*pages):
    for page in pages:
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        assert page.evaluate(VIOLATIONS) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("TABLE_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{time.time_ns()}.png")


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, action, value=None):
    """By keyboard."""
    chosen = "" if value is None else f"[data-value='{json.dumps(value)}']"
    page.locator(f"button[data-action={action}]{chosen}:not([aria-disabled=true])").press("Enter")


def seated(visit, url, name):
    page = visit(url)
    button(page, name).click()
    expect(page.locator(".you")).to_contain_text(name)
    return page


def type_answer(phone, question, title=None):
    expect(phone.locator(".question")).to_have_text(question)
    field = phone.get_by_label("Your final answer")
    field.fill(title or answer_to(question))
    field.press("Enter")


def test_movie_mind_from_start_to_winner(visit):
    with typed_game(*MOVIE_MIND, "--pointing", "--seconds", "600") as game:
        links = game.wait_for("table")
        first = game.wait_for("listen")["who"]
        screen, host = visit(links["screen_url"], TELEVISION), visit(links["host_url"])
        phones = {
            "red": seated(visit, links["url"], "Ana"),
            "blue": seated(visit, links["url"], "Cy"),
        }
        other = phones["blue" if first == "red" else "red"]
        expect(screen.locator(".thing")).to_have_count(10)
        accessible(phones[first])
        expect(button(other, "Ready")).to_have_count(0)

        press(phones[first], "ready")
        question = game.wait_for("listen", '"answer"')["question"]
        expect(screen.locator(".question")).to_have_text(question)
        expect(screen.get_by_role("timer")).to_contain_text(re.compile(r"\d+ seconds"))
        type_answer(phones[first], question, "Zzyzx Road")
        game.wait_for("say", "which clue")
        accessible(screen, phones[first])
        press(phones[first], "point", 3)
        assert game.wait_for("ruling")["right"] is False
        expect(host.locator(".heard")).to_contain_text("Wrong")
        accessible(host)
        press(host, "accept")
        expect(screen.locator(f".team.{first} .stars")).to_have_text("★1 stars")
        press(host, "pause")
        expect(screen.locator(".status")).to_have_text("Paused")
        accessible(phones[first])
        press(host, "resume")

        press(phones[first], "end-turn")
        question = game.wait_for("listen", '"buzz"')["question"]
        expect(button(other, "Buzz")).to_be_enabled()
        accessible(other)
        press(other, "buzz")
        expect(other.get_by_label("Your final answer")).to_be_focused()
        type_answer(other, question)
        assert game.wait_for("ruling")["right"] is True

        for turn in range(5):
            phone = phones[game.wait_for("listen", '"ready"')["who"]]
            press(phone, "ready")
            press(phone, "end-turn")
            question = game.wait_for("listen", '"buzz"')["question"]
            expect(other.locator(".question")).to_have_text(question)
            press(other, "buzz")
            type_answer(other, question)
            expect(screen.locator(".team .stars", has_text=str(turn + 2))).to_have_count(1)
        winner = game.wait_for("end")["winners"][0]
        assert phones[winner] is other
        expect(screen.get_by_role("heading", name=f"{winner} wins")).to_be_visible()
        accessible(screen, other)


def test_consensus_with_phones_and_a_typed_player(visit):
    with typed_game(*CONSENSUS, "--track", "2") as game:
        links = game.wait_for("table")
        screen = visit(links["screen_url"], TELEVISION)
        phones = {name: seated(visit, links["url"], name) for name in ("Ana", "Ben", "Cy")}
        expect(screen.locator(".film")).to_have_count(10)

        def vote(name, number):
            press(phones[name], "vote", number)
            expect(phones[name].locator("[aria-pressed=true] .number")).to_have_text(str(number))

        for name, number in (("Ana", 2), ("Ana", 4), ("Ben", 4), ("Cy", 7)):
            vote(name, number)
        phones["Ana"].reload()
        expect(phones["Ana"].locator("[aria-pressed=true] .number")).to_have_text("4")
        expect(screen.locator(".vote.down")).to_have_count(3)
        accessible(screen, phones["Ana"])

        press(phones["Ben"], "ready")
        game.wait_for("listen", '"who": "Di"')
        expect(screen.locator(".status")).to_contain_text("Di, what")
        assert screen.locator(".vote.up").count() == 0
        screen.evaluate(NOTE_THE_REVEAL)
        game.type("four")
        expect(screen.locator(".progress")).to_have_text("Round 2")
        turned = ["1 up, 0 of 2", "2 up, 0 of 2", "3 up, 0 of 2", "4 up, 0 of 2", "4 up, 1 of 2"]
        assert screen.evaluate("[...seen]") == turned

        for name, number in (("Ana", 1), ("Ben", 9), ("Cy", 1)):
            vote(name, number)
        game.type("ready")
        game.type("pass")
        assert game.wait_for("end")["winners"] == ["Ana"]
        expect(screen.get_by_role("heading", name="Ana is The Greatest Mind")).to_be_visible()
        expect(phones["Ben"].locator(".headline")).to_contain_text("Greatest Mind")
        accessible(phones["Ben"])


def test_joining_by_code_with_awkward_names_and_returning_after_a_crash(visit):
    markup = "<img src=x onerror=alert(1)>"
    with typed_game("play", "consensus", "--players", f"{markup},{'W' * 40},Zoë") as game:
        links = game.wait_for("table")
        phone = visit(links["url"].partition("#")[0])
        phone.get_by_label("code").fill("no")
        button(phone, "Join").click()
        expect(phone.get_by_role("alert")).to_contain_text("isn't right")
        accessible(phone)
        phone.get_by_label("code").fill(" ".join(links["code"]))
        button(phone, "Join").click()
        expect(button(phone, markup)).to_be_visible()
        accessible(phone)
        button(phone, markup).click()
        press(phone, "vote", 5)
        expect(phone.locator("[aria-pressed=true]")).to_have_count(1)
        expect(phone.locator(".you")).to_have_text(markup)
        assert phone.locator("img").count() == 0
        game.process.kill()
    expect(phone.get_by_role("alert")).to_contain_text("Trying again")
    with typed_game("resume", table=None) as game:
        expect(phone.get_by_role("log")).to_contain_text("Welcome back")
        expect(phone.get_by_role("alert")).to_be_empty()
        expect(phone.locator("[aria-pressed=true] .number")).to_have_text("5")
        press(phone, "vote", 6)
        expect(phone.locator("[aria-pressed=true] .number")).to_have_text("6")


def test_the_lobby_the_wordiest_cards_and_a_full_table_fit_the_screen(visit):
    with serving() as server:
        server.publish(Seated(set_up()).views[-1])
        screen, phone = visit(server.screen_url, TELEVISION), visit(server.host_url)
        expect(screen.get_by_role("img", name="QR code")).to_be_visible()
        expect(phone.get_by_label("Type anything")).to_be_visible()
        accessible(screen, phone)

        quiz = Seated(movie_mind(2, 2, 2))
        quiz.party.host.on_settled.append(lambda: server.publish(quiz.views[-1]))
        by_length = sorted(box().cards, key=lambda card: max(len(r.clue) for r in card.references))
        for card in by_length[-8:]:
            quiz.party.type(f"card {card.number}")
            expect(screen.locator(".card-number")).to_have_text(f"Card {card.number}")
            assert screen.evaluate(CLIPPED) == []
        accessible(screen)

        names = ("Ana", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Maximilian Featherstonehaugh")
        table = Seated(consensus(names, aloud=True))
        table.party.hear_out()
        for number, name in zip((1, 1, 1, 2, 2, 5, 9, 10), names, strict=True):
            table.tap(name, "vote", number)
        table.tap("Ana", "ready")
        while not table.public["closed"]["result"]:
            table.party.wait(1)
        server.publish(table.views[-1])
        phone.goto(server.url)
        button(phone, "Ana").click()
        for page in (screen, phone):
            expect(page.locator(".film.top")).to_contain_text("3 votes")
        assert screen.evaluate(CLIPPED) == []
        accessible(screen, phone)
