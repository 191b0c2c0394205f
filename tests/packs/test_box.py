from quizmaster.packs.content import load_content
from quizmaster.packs.mixing import names_on


def test_the_box_passes_its_check(pack_command):
    status, out, _ = pack_command("check")
    assert status == 0, out
    assert "can't be heard" not in out


def test_every_card_of_the_box_loads_with_its_films():
    content = load_content()
    assert [card.number for card in content.cards] == list(range(1, 81))
    assert all(content.film(name).year for card in content.cards for name in names_on(card))
