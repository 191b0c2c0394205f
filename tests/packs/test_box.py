import json

import pytest

from quizmaster.language import language
from quizmaster.packs.content import load_content, names_on
from quizmaster.titles.answers import read_answers
from quizmaster.titles.catalogue import Catalogue, verdict


def test_the_box_passes_its_check(pack_command):
    status, out, _ = pack_command("check")
    assert status == 0, out
    assert "can't be heard" not in out


def test_every_card_of_the_box_loads_with_its_films():
    content = load_content()
    assert [card.number for card in content.cards] == list(range(1, 81))
    assert all(content.film(name).year for card in content.cards for name in names_on(card))


@pytest.mark.parametrize(
    ("level", "numbers"), [("kids", range(101, 125)), ("buff", range(201, 225))]
)
def test_a_level_passes_its_check_and_is_all_that_it_exports(pack_command, level, numbers):
    status, out, _ = pack_command("check", "--level", level)
    assert status == 0 and "0 warnings" in out, out
    exported = json.loads(pack_command("export", "--json", "--level", level)[1])
    assert [card["number"] for card in exported["cards"]] == list(numbers)
    assert exported["opinions"] and not {"Jaws", "Gremlins"} & {
        f["title"] for f in exported["films"]
    }


def test_every_answer_of_the_levels_is_right_by_its_title_even_for_an_expert():
    content = load_content(levels=("kids", "buff"))
    catalogue = Catalogue(content.films, content.sagas, language())
    for film in {content.film(name) for card in content.cards for name in names_on(card)}:
        named = read_answers(f"final answer {film.title}", catalogue)[0].named
        assert verdict(named, film, expert=True) == "right", film.key
