"""Questions in the layouts of quiz sites and programs, where a slip gives a wrong answer."""

import json

import pytest

from tests.support.packs import notes, read

SHARK, HOUSE = "Which film has a shark?", "Which film lifts a house?"
ASKED = [(SHARK, "Jaws"), (HOUSE, "Up")]
THREE = ["Heat", "Jaws", "Up"]


def asked(path):
    return [(q.text, q.answer) for card in read(path).cards for q in card.questions]


def objects(make):
    return json.dumps([make(text, answer, THREE.index(answer)) for text, answer in ASKED])


LAYOUTS = {
    "a list counts from 0": objects(lambda q, _, n: {"question": q, "options": THREE, "answer": n}),
    "unless the last is 3": objects(
        lambda q, _, n: {"question": q, "options": THREE, "answer": n + 1}
    ),
    "answers and correct": objects(lambda q, _, n: {"question": q, "answers": THREE, "correct": n}),
    "flagged choices": objects(
        lambda q, a, _: {
            "question": {"text": q},
            "answers": [{"text": each, "correct": each == a} for each in THREE],
        }
    ),
    "not Open Trivia DB": objects(
        lambda q, _, n: {"question": q, "options": THREE, "correct_answer": "ABC"[n]}
    ),
    "index": f"Question,A,B,C,Movie,Correct Index\n{SHARK},M,Jaws,Up,X,1\n{HOUSE},M,Jaws,Up,X,2",
    "choices on lines": f'Question,Options,Answer\n{SHARK},"Up\nJaws",2\n{HOUSE},"Up\nM",1',
    "choices as a list": f"Question;Options;Answer\n{SHARK};['I, Robot', 'Jaws'];B\n{HOUSE};Up|M;A",
    "numbered": f"Question,Text,Answer\n1,{SHARK},Jaws\n2,{HOUSE},Up",
    "trivia question": f"No.,Trivia Question,Movie Title\n1,{SHARK},Jaws\n2,{HOUSE},Up",
    "hints": f"Hint,Answer\n{SHARK},Jaws\n{HOUSE},Up",
    "swapped": f"Question,Answer\nJaws,{SHARK}\nUp,{HOUSE}",
    "two tables": f"Question,Answer\n{SHARK},Jaws\n\nAnswer,Question\nUp,{HOUSE}",
    "a tag is no header": f"{SHARK}\tJaws\tquiz\n{HOUSE}\tUp\tfilm",
    "lines below": f'Question,Answer\n{SHARK},"Jaws\nIt made a fortune"\n{HOUSE},Up<br>By Pixar',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_right_answer_is_found(save, layout):
    assert asked(save(LAYOUTS[layout], "mine.txt")) == ASKED


def test_a_template_with_several_kinds_of_question(save):
    path = save(
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Image Link\n"
        "What to ask (required),Its kind,One (required),Two (optional),,Which,\n"
        f"{SHARK},Multiple Choice,Up,Jaws,,2,a.png\n"
        f"{HOUSE},Fill-in-the-Blank,Up,Upp,,,\n"
        "Which film has a rag doll?,Multiple Choice,9,300,1,1,\n"
        'Which have sharks?,Checkbox,Jaws,Up,Our Shark,"1,3",\n'
        "Which film is this still from?,Multiple Choice,Up,Jaws,,1,b.png\n"
    )
    assert asked(path) == [*ASKED, ("Which film has a rag doll?", "9")]
    told = dict(notes(path))
    for row, word in {
        2: "instructions",
        3: "picture",
        4: "Upp",
        6: "one answer",
        7: "picture",
    }.items():
        assert word in told[row]


def test_the_first_choice_is_told(save, pack_command):
    path = save(LAYOUTS["a list counts from 0"])
    out = pack_command("import", path, "-o", path.with_suffix(".toml"))[1]
    assert "An answer of 0 was taken to mean the first choice." in out


def test_rows_that_are_no_question_about_a_film(save):
    rows = ["Which of these is short?,Up,M", "Is it long?,Yes,No", "Which one?,N/A,", "7,Jaws,"]
    path = save("\n".join(["Question,Correct Answer,Incorrect Answer 1", f"{HOUSE},Up,M", *rows]))
    assert (asked(path), [row for row, _ in notes(path)]) == (ASKED[1:], [3, 4, 5, 6])


def test_a_title_may_be_broken_over_lines(save):
    path = save('Question,Answer\nA?,"Alien\n3"\nB?,"Our Long\nWalk"')
    assert [answer for _, answer in asked(path)] == ["Alien 3", "Our Long Walk"]


@pytest.mark.parametrize(
    "document",
    [
        {"Search": [{"Title": "Jaws", "Year": "1975"}]},
        [{"plays": 2, "movie": {"title": "Jaws", "year": 1975, "ids": {"a": 1}}}],
        ["Jaws (1975)"],
    ],
)
def test_films_as_json(save, document):
    assert [film.key for film in read(save(json.dumps(document))).films] == ["Jaws (1975)"]


@pytest.mark.parametrize(
    "cast", ["['Al Ours', \"Bo O'Neil\"]", '[{"id": 1, "name": "Al Ours"}, {"name": "Bo O\'Neil"}]']
)
def test_a_data_set_lists_its_cast_in_a_cell(save, cast):
    (film,) = read(save(f"original_title\tcast\nOurs\t{cast}")).films
    assert (film.title, film.stars) == ("Ours", ("Al Ours", "Bo O'Neil"))


def test_a_marred_pointer_is_no_title(save):
    rows = [f"{SHARK},Jaws,Up,1", f"{HOUSE},Jaws,Up,2", "Which one?,Jaws,Up,1 s"]
    path = save("\n".join(["Question,A,B,Correct", *rows]))
    assert (asked(path), "none of its choices" in dict(notes(path))[4]) == (ASKED, True)


def test_a_link_is_no_title(save):
    assert "is a link" in dict(notes(save("Title\nJaws\nhttps://a.example/up")))[3]


def test_a_scene_with_no_questions_is_told(save, pack_command):
    path = save("Card,Question,Answer,Clue\n7,,Jaws,a fin")
    assert "won't be played" in pack_command("import", path, "-o", path.with_suffix(".toml"))[1]
