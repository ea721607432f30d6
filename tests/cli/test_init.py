"""`wordhall init` at a terminal."""

import os
import pty
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from wordhall.cli import first_config, main
from wordhall.cli.config import load_config

FILE = Path("wordhall.toml")
TELEGRAM_TOKEN = "123456:" + "a" * 35


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(first_config, "has_terminal", lambda: True)

    def init(*answers, options=()):
        typed = "".join(f"{answer}\n" for answer in answers)
        return CliRunner().invoke(main, ["init", *options], input=typed, catch_exceptions=False)

    return init


def written():
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


def test_pressing_enter_gives_the_hall_in_english_and_a_check(init):
    result = init("", "", "", "")
    assert written() == {
        "database": "wordhall.db",
        "language": "en",
        "web": {"listen": "127.0.0.1:8080"},
        "games": {"scramble": {"doze": 3}},
    }
    assert (result.exit_code, "Warning" in result.output) == (0, False)
    assert result.output.endswith("wordhall.toml is fine.\n")


@pytest.mark.parametrize("channels", ["#a #b", "#a, #b", '["#a", "#b"]'])
def test_only_the_chosen_tables_are_written(init, channels):
    result = init("IRC and telegram, irc", "Español", "me@example.org", "irc.example.org", "", channels, TELEGRAM_TOKEN)
    assert list(written()) == ["database", "language", "dictionary", "dictionaries", "irc", "telegram", "games"]
    config = load_config(None)
    assert (config.language, config.irc["main"].channels) == ("es", ("#a", "#b"))
    assert "Connections: irc.main and telegram" in result.output


def test_every_platform_can_be_set_up_and_no_secret_is_shown(init):
    answers = {
        "web": [""],
        "irc": ["irc.example.org", "bot", "#a"],
        "matrix": ["https://example.org", "@bot:example.org", "hush", "#a:example.org"],
        "discord": ["hush"],
        "telegram": [TELEGRAM_TOKEN],
        "mastodon": ["https://example.org", "hush"],
        "bluesky": ["bot.example.org", "hush"],
        "x": ["client", "hush", "hush"],
    }
    result = init(" ".join(answers), "", "", *(answer for each in answers.values() for answer in each))
    assert result.output.endswith("wordhall.toml is fine.\n")
    assert answers.keys() <= written().keys()
    assert "hush" not in result.output
    assert FILE.stat().st_mode & 0o077 == 0


def test_a_wrong_answer_is_explained_and_asked_for_again(init):
    result = init(
        "slack", ",", "mastodon", "xx", "fr", "é", "", "example.org", " ", "\x1b[A", "https://a.example", "a b", "c"
    )
    errors = [line for line in result.output.splitlines() if line.startswith("Error")]
    causes = ["one or more of", "one or more of", "not 'xx'", "ASCII", "http", "one line", "one line", "unbroken"]
    assert [cause in error for cause, error in zip(causes, errors, strict=True)] == [True] * len(causes)
    assert written()["mastodon"]["main"] == {"url": "https://a.example", "token": "c"}


@pytest.mark.parametrize("password", ['a"b\\c', "x${HOME}y", "$${a}b", "pä😀 # '", '"\\n[web]'])
def test_a_password_is_read_back_as_it_was_typed(init, password):
    init("matrix", "", "", "https://example.org", "@bot:example.org", password, "")
    assert load_config(None).matrix["main"].password.get_secret_value() == password


def test_a_token_can_be_left_to_the_environment_and_check_says_what_to_set(init):
    result = init("discord", "", "", "")
    assert written()["discord"] == {"token": "${DISCORD_TOKEN}"}
    assert (result.exit_code, "the environment variable DISCORD_TOKEN should be set" in result.output) == (1, True)


def test_breaking_off_writes_nothing(init):
    assert (init("irc", "en").exit_code, FILE.exists()) == (1, False)


@pytest.mark.parametrize(
    ("name", "cause"), [("wordhall.toml", "already exists"), ("no/such.toml", "cannot be written")]
)
def test_no_question_is_asked_if_the_answers_have_no_place(init, name, cause):
    FILE.write_text("# mine")
    result = init("", "", "", "", options=["--config", name])
    assert (cause in result.output, "Where" in result.output, FILE.read_text()) == (True, False, "# mine")


@pytest.mark.parametrize("output_to_terminal", [True, False])
def test_it_asks_only_when_both_ends_are_a_real_terminal(tmp_path, output_to_terminal):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"web\npt\n\n\n")
    output = terminal if output_to_terminal else subprocess.DEVNULL
    command = [sys.executable, "-m", "wordhall", "init"]
    subprocess.run(command, cwd=tmp_path, stdin=terminal, stdout=output, check=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert load_config(tmp_path / FILE).language == ("pt" if output_to_terminal else "en")
