"""A small, repeatable part of the benchmark, so that hearing cannot get worse unnoticed."""

from dataclasses import replace

import pytest

from quizmaster.language import language
from quizmaster.packs.schema import Film
from quizmaster.titles.catalogue import Catalogue
from quizmaster.understanding.expectation import (
    ALWAYS,
    Expectation,
    ForAnswer,
    ForChoice,
    ForClue,
    ForNames,
    Option,
    Party,
)
from scripts.bench.rigs.accuracy import is_acted_on
from scripts.bench.rigs.rooms import quiet_room, simulated_room
from tests.support.hearing import (
    BUZZ,
    CONFERRING,
    READY,
    SOLO,
    TITLES,
    VOTE,
    WAITS,
    meanings,
    spaced,
    taken,
)

VOICES = ("flite:awb", "espeak:en-us", "flite:rms", "flite:slt")
CONFIRM = replace(CONFERRING, confirming=True, requests=("yes", "no", *CONFERRING.requests))
POINT = Expectation(
    ForClue((Option("Jaws", ("fin", "a grey fin by the pier")),)), ALWAYS, Party(language())
)
CHOICE = Expectation(ForChoice((Option("consensus", ("consensus",)),)), ALWAYS, Party(language()))
NAME = Expectation(
    ForNames(("Zorvana", "Maria", "Oliver", "Priyanka", "Tom")), ALWAYS, Party(language())
)
EVERY_WAIT = [
    (READY, "ready", "ready"),
    (SOLO, "accept", "accept"),
    (SOLO, "I think it's Gladiator", "Gladiator"),
    (CONFERRING, "Casablanca, final answer", "Casablanca"),
    (CONFIRM, "yes", "yes"),
    (BUZZ, "blue", "blue"),
    (BUZZ, "Carla", "blue"),
    (VOTE, "seven", "7"),
    (VOTE, "Jumanji", "3"),
    (replace(VOTE, in_play=replace(VOTE.in_play, correctable=True)), "no five", "5"),
    (POINT, "the fin", "Jaws"),
    (CHOICE, "consensus", "consensus"),
    (NAME, "Oliver", "Oliver"),
    (NAME, "Zorvana", "Zorvana"),
]


def test_a_cards_titles(listener, voices):
    for room, least in ((quiet_room(), 10), (simulated_room(voices), 8)):
        right = 0
        for seed, title in enumerate(TITLES):
            found = meanings(listener, room.hear(voices.say(VOICES[seed % 4], title), seed), SOLO)
            right += [meaning.value for meaning in found] == [title]
            assert all(meaning.value == title for meaning in found if meaning.sure)
        assert right >= least


@pytest.mark.parametrize("recogniser", ["listener", "vosk_alone", "whisper_alone"])
@pytest.mark.parametrize(
    ("wait", "said", "value"), EVERY_WAIT, ids=[case[1] for case in EVERY_WAIT]
)
def test_every_kind_of_wait(request, say, recogniser, wait, said, value):
    listener = request.getfixturevalue(recogniser)
    [meaning] = meanings(listener, quiet_room().hear(say(said), 0), wait)
    assert meaning.value == value
    # Whisper spells a name by its sound, so alone it may have to ask.
    assert meaning.sure or (
        recogniser == "whisper_alone" and said in ("Jumanji", "Oliver", "Zorvana")
    )


@pytest.mark.parametrize("said", ["accept", "undo", "Rocky", "Alien"])
def test_a_clear_short_phrase_needs_no_yes_even_with_no_pause_before_it(listener, say, said):
    assert taken(listener, spaced(say(said), 1), SOLO) == [said]


def test_two_things_in_one_breath(listener, say):
    [buzz] = meanings(listener, spaced(say("blue Casablanca"), 1), BUZZ)
    assert (buzz.value, buzz.answer.value, buzz.sure) == ("blue", "Casablanca", True)
    [answer] = meanings(
        listener,
        spaced(say("Jaws the fin"), 1),
        replace(SOLO, wait=ForAnswer(solo=True, clues=POINT.clues)),
    )
    assert (answer.value, answer.clue) == ("Jaws", "Jaws")


def test_wordings_that_are_not_on_the_list(listener, say):
    assert taken(listener, spaced(say("it must be Casablanca"), 1), SOLO) == ["Casablanca"]
    assert taken(listener, spaced(say("my name is Maria"), 1), NAME) == ["Maria"]


def test_a_wrong_answer_is_heard_as_itself(listener, say):
    for title in ("Titanic", "Toy Story 3", "Finding Dory"):
        assert taken(listener, spaced(say(title), 1), SOLO) == [title]


@pytest.mark.parametrize("title", ["Gladys Porter", "The Science of Sleep", "Finding Forrester"])
def test_a_film_that_is_not_in_the_catalogue_is_asked_about(listener, say, title):
    [meaning] = meanings(listener, spaced(say(f"final answer {title}"), 1), CONFERRING)
    assert meaning.final
    assert not meaning.sure


@pytest.mark.parametrize("wait", WAITS)
def test_table_talk_is_not_acted_on(listener, say, wait):
    lines = (
        "don't accept that",
        "not Jaws",
        "Gladiator or Casablanca",
        "we have two or three left",
    )
    sound = spaced(*(part for line in lines for part in (say(line), 2.5)))
    assert not [m for m in meanings(listener, sound, WAITS[wait]) if is_acted_on(m, WAITS[wait])]


def test_made_up_titles_in_a_users_pack(listener, say):
    films = (Film(title="Blorptastic Voyage"), Film(title="Xq", sounds_like=("zeek wah",)))
    pack, wait = Catalogue(films, (), language()), SOLO.with_films(films)
    sound = spaced(say("Blorptastic Voyage"), 1.5, say("zeek wah"), 1)
    assert taken(listener, sound, wait, pack) == ["Blorptastic Voyage", "Xq"]
