"""The cases in rulings.tsv are model-labelled."""

import csv
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quizmaster.cli.judge import Judge
from quizmaster.cli.main import main
from quizmaster.files import shipped
from quizmaster.language import Language, language
from quizmaster.packs.schema import Film
from quizmaster.titles.answers import read_answers
from quizmaster.titles.catalogue import Catalogue
from quizmaster.titles.pronounce import Pronouncer
from quizmaster.titles.words import read_number, spell, words_of
from tests.support.needs import wording_model
from tests.support.party import box, catalogue, classifier

RULINGS = Path(__file__).with_name("rulings.tsv")
CASES = list(csv.DictReader(RULINGS.read_text("utf-8").splitlines(), delimiter="\t"))
films = st.sampled_from(box().films)


def read_answer(said, known):
    return next(iter(read_answers(said, known)), None)


def judge():
    return Judge(catalogue(), classifier())


def test_the_command_gives_each_ruling_on_a_line(capsys, monkeypatch):
    monkeypatch.setenv("QUIZMASTER_MODELS", str(wording_model()[0].parent))
    assert main(["judge", "--file", str(RULINGS)]) == 0
    verdicts = zip(CASES, capsys.readouterr().out.splitlines(), strict=True)
    assert [
        {**case, "got": got} for case, got in verdicts if got not in case["verdict"].split("|")
    ] == []


def test_every_title_names_its_own_film_and_no_other():
    for film in box().films:
        for said in (film.title, f"um, final answer: {film.title.upper()}!"):
            assert read_answer(said, catalogue()).named.films == (film,), said


def test_every_alias_names_its_film():
    assert sum(len(film.aliases) for film in box().films) > 100
    for film in box().films:
        for alias in film.aliases:
            assert film in read_answer(alias, catalogue()).named.films, alias


@given(films, films)
def test_denying_or_hedging_is_never_right(film, other):
    for said in (
        f"not {film.title}",
        f"{film.title} or {other.title}",
        f"{other.title} or {film.title}",
    ):
        assert judge().rule(film.title, said, expert=False) == "none", said


NOT_OFFERED = (
    "Di doesn't think it's {}",
    "he didnt say {}",
    "nobody here thinks it's {}",
    "I don't believe the answer is {}",
    "we no longer think it's {}",
    "it's unlikely to be {}",
    "there's little chance that it's {}",
    "as if it would be {}",
    "I nearly said {}",
    "I was going to say {}",
    "the last one was {}",
    "{} was the last one",
    "{} is too old",
    "I take back {}",
    "{} wasn't it",
)


@given(films.map(lambda film: film.title))
@example("(500) Days of Summer")
@example("Oliver!")
@example("The Super Mario Bros. Movie")
@example("The Lord of the Rings: The Return of the King")
@settings(max_examples=20)
def test_a_title_that_is_not_offered_earns_no_star(title):
    for said in (way.format(title) for way in NOT_OFFERED):
        assert judge().rule(title, said, expert=False) != "right", said


@given(films, st.sampled_from(("what is {}?", "who is {}", "what is {}, final answer")))
@settings(max_examples=200)
def test_a_title_may_be_given_as_on_a_quiz_show(film, way):
    assert judge().rule(film.key, way.format(film.title), expert=True) == "right"


@given(
    st.sampled_from([film for film in box().films if not film.saga and film.year < 1980]),
    st.sampled_from(("the {} sequel", "{}, the 2023 one", "{}, the TV series")),
)
def test_words_that_point_to_another_film_earn_an_expert_no_star(film, way):
    assert judge().rule(film.key, way.format(film.title), expert=True) != "right"


def test_a_year_in_the_right_answer_says_which_film_it_is():
    assert judge().rule("The Lion King (1994)", "the Lion King remake", expert=True) != "right"
    assert judge().rule("The Lion King (1994)", "the old Lion King", expert=True) == "right"


@given(st.text(max_size=60))
def test_any_text_gets_a_verdict(text):
    assert judge().rule("Casablanca", text, expert=False) in ("wrong", "unclear", "none")


@given(st.integers(0, 99_999))
def test_numbers_read_back(number):
    assert read_number(spell(number).split()) == number


def test_fillers_are_those_of_the_catalogues_language(tmp_path):
    english = (shipped("content") / "languages" / "en.toml").read_text("utf-8")
    path = tmp_path / "xx.toml"
    path.write_text(
        english.replace("\nfinal_openers = [", '\nfinal_openers = ["dernier mot",'), "utf-8"
    )
    jaws = [Film(title="Jaws")]
    theirs, ours = (Catalogue(jaws, (), each) for each in (Language(path), language()))
    assert read_answer("dernier mot Jaws", theirs).final
    assert not read_answer("dernier mot Jaws", ours).final


def test_two_numbers_are_not_one():
    assert read_number(["four", "five"]) is None
    assert read_number([]) is None


def test_a_year_tells_apart_two_films_with_one_title():
    old, new = Film(title="Dune", year=1984), Film(title="Dune", year=2021)
    both = Catalogue([old, new], (), language())
    assert both.lookup(words_of("dune")).films == (old, new)
    assert both.guess(words_of("dune 1984")).films == (old,)


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("It's Rocky IV.", "It's Rocky four."),
        ("Rocky V, final?", "Rocky five, final?"),
        ("The Godfather Part II", "The Godfather Part two"),
        ("I heard Se7en.", "I heard Seven."),
        ("4: 1917.", "4: nineteen seventeen."),
        ("in the 1980s, for 1,500 dollars", "in the nineteen eighties, for 1,500 dollars"),
        ("M*A*S*H or Thelma & Louise", "Mash or Thelma and Louise"),
        ("American History X", "American History X"),
        ("Rocky Ⅳ, then Part ⅩⅢ", "Rocky four, then Part thirteen"),
        ("Alien³ and 9½ Weeks", "Alien three and 9 and a half Weeks"),
    ],
)
def test_the_voice_is_given_titles_as_they_are_said(line, spoken):
    assert Pronouncer(box().films)(line) == spoken


def test_the_command_rules_on_one_answer(capsys):
    assert main(["judge", "--expert", "Aliens", "alien"]) == 0
    assert capsys.readouterr().out == "wrong\n"


SMALL_WORDS = ("of", "the", "in", "and", "on", "to", "for", "with")
WORDY = [film for film in box().films if set(film.title.split()[1:-1]) & set(SMALL_WORDS)]


@given(
    st.sampled_from(WORDY), st.sampled_from("bcdfghjlmpqz"), st.data()
)  # "iv" and "ok" are words
def test_a_slip_of_the_thumb_in_a_small_word_is_never_wrong(film, letter, data):
    words = film.title.split()
    at = data.draw(st.sampled_from([n for n, word in enumerate(words) if word in SMALL_WORDS]))
    words[at] = words[at][:-1] + letter
    assert judge().rule(film.title, " ".join(words), expert=False) == "right"


@given(films, films)
def test_a_description_never_turns_one_film_into_another(film, other):
    for way in ("{} with {}", "{1}'s {0}", "{}, the {} one"):
        named = read_answer(way.format(other.title, film.stars[0]), catalogue())
        assert not (named and named.named and named.named.sure) or (
            named.named.name == other.title or (other.saga and named.named.saga == other.saga)
        )
