import pytest

from tests.examples.conftest import HANGMAN
from wordhall.cli.config import load_config
from wordhall.cli.extra_games import with_extra_games
from wordhall.textfile import FileError

SOURCE = HANGMAN.read_text()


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
    ],
    ids=range(8),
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
    chat = open_chat(extra_games=[HANGMAN])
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
