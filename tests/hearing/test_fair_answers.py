"""Answers as people put them, in synthetic voices, from the sound to the star."""

from dataclasses import replace

import pytest

from quizmaster.audio.blocks import RATE
from quizmaster.hearing.messages import Breath, Heard, Timing
from quizmaster.tuning import USUAL
from quizmaster.understanding.meaning import Request
from quizmaster.understanding.sureness import with_answer_among_words
from tests.support.hearing import CONFERRING, SOLO, meanings, spaced, taken
from tests.support.party import catalogue, movie_mind, own_pack

FILMS = ("Gladiator", "Casablanca", "Toy Story", "Finding Nemo", "Psycho", "Titanic")


@pytest.fixture
def game(listener, say, tmp_path):
    """A turn whose first answer is Gladiator, and a way to speak to it, with pauses in seconds."""

    def start(size=1, **options):
        party = movie_mind(
            size, size, sources=own_pack(tmp_path, FILMS), microphone=True, aloud=True, **options
        )
        party.type("ready")
        party.hear_out()
        assert party.right_title == "Gladiator"
        listener.forget_room()

        def speak(*parts):
            sound = spaced(0.7, *(say(p) if isinstance(p, str) else p for p in parts), 2.5)
            said = []
            for at in range(0, len(sound), RATE // 10):
                listener.expect(party.ears.phrasebook)
                events = listener.feed(sound[at : at + RATE // 10], party.now)
                said += [party.wait(0.1), party.post(*events)]
            return " ".join(filter(None, [*said, party.hear_out()]))

        return party, speak

    return start


def stars(party):
    return sum(party.state.stars.values())


@pytest.mark.parametrize("voice", ["flite:rms", "flite:awb"])
@pytest.mark.parametrize(
    "words",
    [
        "That would be Casablanca",
        "It's got to be Casablanca",
        "We'll go with Casablanca",
        "Final answer, I reckon it's Casablanca",
    ],
)
def test_a_usual_lead_up_needs_no_question(listener, say, words, voice):
    assert taken(listener, spaced(0.5, say(words, voice), 1.5), SOLO) == ["Casablanca"]


@pytest.mark.parametrize(
    "words",
    [
        "My nephew swears it's Gladiator",
        "Gladiator, where he fights the tigers",
        "I haven't seen it, but I'll say Gladiator",
    ],
)
def test_a_title_among_unlisted_words_is_not_lost(listener, say, words):
    found = meanings(listener, spaced(0.5, say(words), 1.5), SOLO)
    assert found
    assert {meaning.value for meaning in found} == {"Gladiator"}


@pytest.mark.parametrize(
    "words",
    [
        "It can't be Gladiator",
        "Gladiator or Casablanca",
        "Final answer, not Gladiator",
        "Something like Gladiator",
        "No way is it Gladiator",
        "The one with Russell Crowe",
    ],
)
def test_words_that_offer_no_title_earn_nothing(listener, say, words):
    nudge = ["describes"]
    assert taken(listener, spaced(0.5, say(words), 1.5), SOLO) in ([], nudge)


def test_an_unlisted_description_needs_a_yes_only_where_a_list_could_make_one_of_talk(
    listener, vosk_alone, say
):
    sound = spaced(0.5, say("That's the old Casablanca movie"), 1.5)
    for each, sure in ((listener, True), (vosk_alone, False)):
        assert [(m.value, m.sure) for m in meanings(each, sound, SOLO)] == [("Casablanca", sure)]


@pytest.mark.parametrize(
    "words",
    [
        "That should count, we meant Gladiator",
        "That should count because we meant Gladiator",
        "Give them the point it was Gladiator",
        "Give it to them, they said Gladiator",
    ],
)
def test_an_objection_that_names_a_film_is_no_answer_to_the_next_question(game, words):
    party, speak = game(everyday=True)
    party.answer(right=False)
    party.hear_out()
    assert "Did you say Gladiator?" not in speak(words)
    speak("yes")
    assert (stars(party), len(party.state.rulings)) == (1, 1)


def test_a_conferring_team_that_mentions_a_title_is_left_alone(listener, say):
    sound = spaced(0.5, say("My brother made me watch Gladiator three times"), 1.5)
    assert meanings(listener, sound, CONFERRING) == []


def test_an_answer_may_follow_a_pause_after_what_it_is_not(game):
    party, speak = game()
    assert "Did you say Gladiator?" in speak("Not Casablanca", 0.5, "Gladiator")
    speak("yes")
    assert stars(party) == 1


def test_a_description_after_a_pause_does_not_drop_a_teams_title(game):
    party, speak = game(size=2, everyday=True)
    assert speak("Gladiator", 0.5, "the one with the tigers").count("Gladiator, final?") == 1
    speak("yes")
    assert stars(party) == 1


def test_a_hedged_title_is_given_time_for_its_rival(game):
    party, speak = game()
    speak("Is it Gladiator", 0.3, "or Casablanca")
    assert not party.state.rulings


@pytest.mark.parametrize("everyday", [True, False])
def test_a_pause_after_is_it_does_not_make_that_the_film_it(game, everyday):
    party, speak = game(everyday=everyday)
    reply = speak("Final answer, is it", 0.6, "Gladiator")
    if not everyday:  # nothing can judge the loose words
        assert "Gladiator" in reply and not party.state.rulings
        speak("yes")
    assert [ruling.right for ruling in party.state.rulings] == [True]


def test_a_correction_that_came_after_the_ruling_is_offered_the_star(game):
    party, speak = game()
    assert "Did you have it?" in speak("Casablanca", 0.35, "sorry, I mean Gladiator")
    speak("yes")
    assert (stars(party), len(party.state.rulings)) == (1, 1)


def test_a_star_for_the_first_of_two_titles_is_offered_back(game):
    party, speak = game()
    assert "take that star back" in speak("Gladiator", 0.35, "or maybe Titanic")
    speak("yes")
    assert stars(party) == 0


@pytest.mark.parametrize("more", ["no", "no doubt about it", "with Russell Crowe"])
def test_other_words_after_a_ruling_leave_it_and_the_next_question_alone(game, more):
    party, speak = game()
    assert "?" not in speak("Gladiator", 0.35, more).replace(party.state.asked.question.text, "")
    assert (stars(party), len(party.state.rulings)) == (1, 1)


def test_with_a_host_word_going_on_reopens_nothing(game):
    party, speak = game(rules={"host_word": "banana"})
    assert "Did you have it?" not in speak("Casablanca", 0.35, "sorry, I mean Gladiator")
    assert (stars(party), len(party.state.rulings)) == (0, 1)


@pytest.mark.parametrize(("likely", "asked"), [(("accept",), "accept"), ((), "Gladiator")])
def test_a_request_that_the_last_ruling_calls_for_outranks_a_title_in_it(likely, asked):
    text = "that should count, it's gladiator"
    heard, wanted = (
        Heard(text, Timing(0, 2), breath=Breath((text,), 0)),
        replace(SOLO, likely=likely),
    )
    doubtful = replace(Request("accept"), sure=False)
    found = with_answer_among_words(
        doubtful, heard, wanted, catalogue(), USUAL.sureness, judged=False
    )
    assert (found.value, found.sure) == (asked, False)
