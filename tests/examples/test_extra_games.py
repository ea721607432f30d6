import pytest

from tests.examples.conftest import HANGMAN, RELEASED
from wordhall.cli.config import load_config
from wordhall.cli.extra_games import with_extra_games
from wordhall.textfile import FileError

SOURCE = RELEASED.read_text()


@pytest.fixture(autouse=True)
def with_hangman():
    """These tests write the line themselves."""


@pytest.fixture
def load(tmp_path):
    def load(source=SOURCE, tables="", encoding="utf-8"):
        (tmp_path / "mine.py").write_text(source, encoding=encoding)
        (tmp_path / "wordhall.toml").write_text(f'extra_games = ["mine.py"]\n{tables}')
        return load_config(tmp_path / "wordhall.toml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_beside_the_configuration_adds_a_game_and_its_table(load, encoding):
    config = load(tables="[games.hangman]\nlives = 3", encoding=encoding)
    game = with_extra_games(config.extra_games)[-1]
    assert (game.name, config.games.hangman.lives) == ("hangman", 3)
    assert type(config.games.hangman) is game.options


def test_the_example_takes_the_table_that_it_was_released_with(load):
    options = load(HANGMAN.read_text(), "[games.hangman]\nlives = 3\nidle = 30").games.hangman
    assert (options.lives, options.idle) == (3, 30)


def test_a_mistake_in_its_table_is_explained(load):
    with pytest.raises(FileError, match=r"games.hangman.live: unknown key; did you mean lives\?"):
        load(tables="[games.hangman]\nlive = 3")


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = 1\ndef (", "not valid Python", 2),
        ("x = 1\n\nimport nothing_of_that_name", "ModuleNotFoundError: No module named", 3),
        ("from wordhall.games import WORDLE", "should declare a game", None),
        (SOURCE.replace('    "hangman",', '    "Hang man",'), "small letters and digits", None),
        (SOURCE.replace('@command("hangman"', '@command("hang"'), "needs a command named hangman", None),
        (SOURCE.replace('"hangman"', '"help"'), "already a command named help", None),
        (SOURCE.replace('kind = "hangman"', 'kind = "wordle"'), "Gallows needs a `kind`", None),
        (SOURCE.replace('kind = "hangman"', ""), "Gallows needs a `kind`", None),
        (HANGMAN.read_text().replace("def allowed", "def alowed"), "Gallows needs the method allowed", None),
    ],
    ids=range(9),
)
def test_a_faulty_file_is_refused_in_one_line(load, source, cause, line):
    with pytest.raises(FileError, match=cause) as refusal:
        load(source)
    assert (refusal.value.path.name, refusal.value.line) == ("mine.py", line)


def test_a_missing_file_is_named(tmp_path):
    (tmp_path / "wordhall.toml").write_text('extra_games = ["gone.py"]')
    with pytest.raises(FileError, match=r"gone\.py"):
        load_config(tmp_path / "wordhall.toml")


@pytest.mark.faults
def test_the_bot_runs_on_after_a_game_is_taken_away(open_chat):
    chat = open_chat(extra_games=[RELEASED])
    chat.type("!hangman")
    chat.restart(extra_games=[])
    assert "hangman" not in chat.type("e", "/wait 700", "!help")


@pytest.mark.english_only
def test_one_line_lets_a_game_take_part_in_tournaments(open_chat, tmp_path):
    hook = "round=lambda turn, players: start.run(turn) or 90,"
    (tmp_path / "mine.py").write_text(SOURCE.replace("on_feeds=True,", hook))
    chat = open_chat(extra_games=[tmp_path / "mine.py"])
    chat.type(*(f"!set {game} off" for game in ("scramble", "wordshrink", "wordtwist", "worddle", "wordle")))
    assert "Hangman: 6 lives" in chat.type("!tournament 2", "/as bob", "!tournament", "/wait 70")
    word = chat.match("hangman").word
    assert "for the tournament's players" in chat.type("/as pest", word)
    assert "A tournament is on" in chat.type("/as bob", "!wordquit hangman")
    assert "bob: 5 (+5)" in chat.type(word)
    assert "Time is up" not in chat.type("/wait 99")
    assert "Time is up" in (said := chat.type("/wait 2")) and "Tournament: bob won!" in said


@pytest.mark.english_only
def test_an_operators_own_tournament_keeps_its_name(open_chat, tmp_path, load):
    source = SOURCE.replace('"hangman"', '"tournament"')
    assert load(source, "[games.tournament]\nlives = 3").games.tournament.lives == 3
    chat = open_chat(extra_games=[tmp_path / "mine.py"])
    assert "6 lives left" in chat.type("!tournament")
    assert "weekly" not in chat.type("!help tournament")


@pytest.fixture
def change_the_game(open_chat, tmp_path, word_list):
    """A bot in the middle of a game of Hangman, and a function that restarts it on an edited file."""
    (path := tmp_path / "mine.py").write_text(SOURCE)
    chat = open_chat(extra_games=[path], words=word_list("llama"))
    chat.type("!set hangman lives 20", "!set hangman idle 50", "!hangman")

    def change(old, new):
        assert old in SOURCE
        path.write_text(SOURCE.replace(old, new))
        chat.restart()
        return chat

    return change


@pytest.mark.parametrize("edit", [("le=25", "le=10"), ("lives", "chances")], ids=["narrower", "renamed"])
@pytest.mark.faults
def test_a_choice_of_staff_that_the_game_no_longer_takes_is_passed_over(change_the_game, edit):
    chat = change_the_game(*edit)
    assert f"Hangman: {'lives' if edit[0] == 'le=25' else 'chances'} 6, idle 50" in chat.type("!settings")


@pytest.mark.faults
def test_a_match_whose_upgrade_fails_is_set_aside(change_the_game):
    upgrade = 'kind = "hangman"\n    version = 2\n    upgrade = classmethod(lambda cls, stored, version: stored["no"])'
    chat = change_the_game('kind = "hangman"', upgrade)
    assert "20 lives left" in chat.type("!hangman")
    assert chat.count("notes WHERE kind = 'set aside hangman'") == 1


@pytest.mark.faults
def test_a_fault_in_sifting_chat_does_not_reach_the_platform(change_the_game):
    chat = change_the_game('kind = "hangman"', 'kind = "hangman"\n    minds = lambda self, line: 1 / 0')
    assert "l l - - -" in chat.type("hello there", "hello again", "l")
