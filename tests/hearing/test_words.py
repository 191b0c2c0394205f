"""The parts that need no sound."""

import math
import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizmaster.hearing.grammar import Ending, Grammar
from quizmaster.hearing.messages import Guess, Heard, Levels, Timing
from quizmaster.hearing.pronouncing import SoundAlikes, pronunciations
from quizmaster.tuning import USUAL
from quizmaster.understanding.phrasebook import phrasebook
from tests.support.hearing import CONFERRING, SOLO, VOTE, WAITS, understand
from tests.support.party import catalogue


def meant(wait, *guesses, seconds=0.6, quiet_before_s=math.inf, above_noise_db=math.inf):
    """`guesses` are (text, how far behind the best)."""
    grammar = Grammar(phrasebook(wait, catalogue()), USUAL.repair)
    ways = tuple(Guess(text, lag, grammar.match(text, thorough=True)) for text, lag in guesses)
    timing, levels = Timing(0, seconds, quiet_before_s), Levels(above_noise_db=above_noise_db)
    meaning = understand(Heard(ways[0].text, timing, ways, levels), wait)
    return meaning and (meaning.value, meaning.sure)


def test_the_phrasebook_has_every_film_and_ignores_the_question():
    book = phrasebook(SOLO, catalogue())
    assert {" ".join(form.words) for form in catalogue().forms} <= set(book.phrases)
    assert phrasebook(replace(SOLO, question="Which shark?"), catalogue()) is book
    assert pickle.loads(pickle.dumps(book)) == book


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("casablanca or", Ending.UNFINISHED),
        ("the silence of", Ending.UNFINISHED),
        ("casablanca", Ending.EXTENSIBLE),
        ("pass", Ending.COMPLETE),
        ("casablanca final answer", Ending.COMPLETE),
        ("well i give up final answer casablanca", Ending.COMPLETE),
        ("final answer toy story", Ending.UNFINISHED),
        ("final answer rocky", Ending.EXTENSIBLE),
        ("okay then final answer", Ending.ANNOUNCED),
        ("final answer um", Ending.ANNOUNCED),
        ("where did you put my glass", Ending.TALK),
    ],
)
def test_how_a_conferring_teams_words_end(text, ending):
    assert Grammar(phrasebook(CONFERRING, catalogue()), USUAL.repair).ending(text) is ending


def test_a_close_rival_makes_it_ask_but_a_homophone_does_not():
    assert meant(VOTE, ("five", 0), ("nine", 0.5)) == ("5", False)
    assert meant(VOTE, ("four", 0), ("for", 0.5)) == ("4", True)


def test_a_slip_is_put_right():
    assert (
        meant(SOLO, ("the silence of the lands", 0), seconds=1.4)[0] == "The Silence of the Lambs"
    )


@pytest.mark.parametrize("text", ["not the silence of the lambs", "don't accept", "no not jaws"])
def test_a_denial_is_never_put_right_into_what_it_denies(text):
    assert meant(SOLO, (text, 0)) is None


def test_a_number_in_the_flow_of_talk_or_in_a_long_mumble_is_no_vote():
    assert meant(VOTE, ("two", 0)) == ("2", True)
    assert meant(VOTE, ("two", 0), quiet_before_s=0.25) != ("2", True)
    assert meant(VOTE, ("two", 0), seconds=3) is None


@pytest.mark.parametrize(
    ("word", "phones"),
    [("shrek's", "SH R EH K S"), ("doubtfire", "D AW T F AY ER"), ("thx", "T IY EY CH EH K S")],
)
def test_words_that_no_dictionary_has(word, phones):
    assert " ".join(pronunciations(word)[0]) == phones


@pytest.fixture(scope="module")
def short_words_only():
    return SoundAlikes(lambda word: len(word) <= 4)


@given(st.from_regex("([bdfklmnprstvz][aeiou]){3,8}('s)?", fullmatch=True))
def test_a_sound_alike_uses_only_words_that_the_model_has(short_words_only, word):
    spellings = short_words_only.spellings(word)
    assert spellings
    for spelling in spellings:
        assert spelling
        assert all(piece.isalpha() and len(piece) <= 4 for piece in spelling.split())


def test_a_word_in_another_script_has_no_sound_alike(short_words_only):
    assert short_words_only.spellings("侍侍侍侍侍") == ()


WORDS = ["final", "answer", "jaws", "not", "or", "two", "accept", "blue", "[unk]", "the", "um"]


@given(st.sampled_from(list(WAITS)), st.lists(st.sampled_from(WORDS), max_size=6))
def test_nothing_is_sure_when_it_is_no_louder_than_the_room(wait, words):
    assert meant(WAITS[wait], ("repeat", 0), above_noise_db=30) == ("repeat", True)
    for text in ("repeat", " ".join(words)):
        found = meant(WAITS[wait], (text, 0), above_noise_db=5)
        assert found is None or not found[1]
