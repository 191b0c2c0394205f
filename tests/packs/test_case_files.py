from quizmaster.cli.main import main


def test_cases_pasted_from_a_chat_are_read(save, capsys):
    path = save("```\nmode\ttitle\tsaid\nNormal.\tJaws\tJaws\nｅｘｐｅｒｔ\tJaws\tUp\n```\n")
    assert main(["judge", "--file", str(path)]) == 0
    assert capsys.readouterr().out.split() == ["right", "wrong"]


def test_an_unknown_mode_is_named(save, capsys):
    assert main(["judge", "--file", str(save("mode,title,said\nhard,Jaws,Jaws"))]) == 2
    assert "row 2: its mode is 'hard'" in capsys.readouterr().err
