"""Lists, flashcards and quizzes as people type them."""

import pytest

from quizmaster.errors import BadInputError
from tests.support.packs import notes, read

FILMS = ["Jaws", "12 Angry Men", "Up"]


def keys(path):
    return [film.key for film in read(path).films]


@pytest.mark.parametrize(
    "line",
    [
        "{n}.{t}",
        "{n} {t}",
        "{n}) {t}",
        "[x] {t}",
        "☐ {t} ★★★",
        "- *{t}*",
        "[{t}](https://a.example/b)",
    ],
)
@pytest.mark.parametrize("head", ["", "Films\n"])
def test_a_title_loses_what_the_list_put_round_it(save, line, head):
    text = "\n".join(line.format(n=n, t=title) for n, title in enumerate(FILMS, 1))
    assert keys(save(head + text, "mine.txt")) == FILMS


def test_numbers_that_do_not_count_along_are_titles(save):
    titles = ["12 Angry Men", "28 Days Later", "3 Idiots", "Jaws"]
    assert keys(save("\n".join(titles), "mine.txt")) == titles


def test_a_remark_is_taken_off_and_told(save):
    path = save("Jaws - Steven Spielberg\nAlien (again)\nUp - 9/10\nOurs (Part One)", "mine.txt")
    assert keys(path) == ["Jaws", "Alien", "Up", "Ours (Part One)"]
    assert [row for row, text in notes(path) if "remark" in text] == [1, 2, 3]


def test_a_heading_halfway_down_loses_no_film(save):
    assert {"Jaws", "Up", "Alien"} <= {*keys(save("Jaws\nUp\nMovies\nAlien", "mine.txt"))}


def test_a_table_copied_from_a_site(save):
    path = save(
        "Name,Year,Type\n1. Jaws[3],(1975),\n2. Our Show,(2017– ),\n"
        "3. Up †,(I) (2009),Board game film\n4. Our Roots,(1977 TV Mini Series),"
    )
    assert keys(path) == ["Jaws (1975)", "Up (2009)"]
    assert ["TV series" in text for _, text in notes(path)] == [True, True]


def test_anki_may_hide_words_or_name_its_columns(save):
    path = save("#separator:tab\n{{c1::Up::film}} lifts a {{c2::house}}.\t\n", "mine.txt")
    (question,) = read(path).cards[0].questions
    assert (question.text, question.answer) == ("This film lifts a house.", "Up")
    assert keys(save("#separator:comma\n#columns:Title,Year\nJaws,1975")) == ["Jaws (1975)"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\\rtf1\\ansi\nJaws\\\nUp\\\nHeat}", "formatted document"),
        ("<html><p>Jaws</p>\n<p>Up</p>", "web page"),
        ("Which film has a fin?\nWhich film flies?\nJaws\nUp\nHeat\nAlien", "Add a header"),
    ],
)
def test_what_is_no_list_is_not_read_as_one(save, text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(save(text, "mine.txt"))


def test_a_film_list_with_plots_is_no_quiz(save):
    assert keys(save("Key,Title,Description\nk1,Jaws,A shark comes to town")) == ["Jaws"]
