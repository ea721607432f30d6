"""`wordhall play` as another program sees it."""

import json
import subprocess
import sys

import pytest

AT = "2027-03-01T12:00:00Z"
PLAY = [sys.executable, "-m", "wordhall", "play"]


@pytest.fixture
def play(tmp_path):
    def play(typed, *options):
        done = subprocess.run([*PLAY, *options], input=typed, capture_output=True, cwd=tmp_path, timeout=60)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return play


@pytest.fixture
def answers(play):
    def answers(lines, *options):
        status, out, err = play("".join(f"{line}\n" for line in lines).encode(), "--json", *options)
        assert (status, err) == (0, "")
        return [json.loads(line)["messages"] for line in out.splitlines()]

    return answers


def test_each_line_is_answered_before_the_next_is_read(tmp_path):
    with subprocess.Popen([*PLAY, "--json", "--at", AT], stdin=-1, stdout=-1, cwd=tmp_path, text=True) as bot:

        def ask(line):
            print(line, file=bot.stdin, flush=True)
            return json.loads(bot.stdout.readline())["messages"]

        assert [ask(line) for line in ("", "hello", "/as Alice", "/join #games", "/server away")] == [[]] * 5
        assert [message["to"] for message in ask("!worddle")] == ["#games", "@Alice"]
        room, private = ask("/wait 15")
        assert room["grid"] == private["grid"]
        assert [len(row) for row in room["grid"]] == [4] * 4
        assert ask("/dm a") == [{"to": "@Alice", "text": "Too short: a."}]
        assert ask("/wait soon") == [{"to": "@Alice", "text": "Try /wait SECONDS"}]
    assert bot.returncode == 0


def test_a_seed_repeats(answers):
    lines = ["!wordtwist", "!botgle", "!scramble"]
    first, again, other = (answers(lines, "--db", ":memory:", "--at", AT, "--seed", seed) for seed in "112")
    assert first == again != other


def test_own_words_and_a_restart(play, answers, tmp_path):
    (tmp_path / "words.txt").write_text("CRANE\r\n")
    status, _, report = play(b"!wordle\n", "--json", "--words", "words.txt", "--at", AT)
    assert (status, report) == (0, "words.txt: lines, UTF-8; 1 word read, 0 skipped.\n")
    (back, solved), *_ = answers(["crane"], "--at", "2027-03-01T13:00:00Z")
    assert "I'm back" in back["text"]
    assert "Solved in 1" in solved["text"]


def test_odd_bytes_and_plain_output(play):
    assert play(b"\xff\xfe\x00\r\n!top10") == (0, "[#hall] Nobody has scored at Scramble in #hall yet.\n", "")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--db", "missing/a.db"], "the folder missing does not exist"),
        (["--db", "."], "unable to open"),
        (["--db", "mysql://me:secret@host/db"], "should be a file name"),
        (["--words", "missing.txt"], "missing.txt: no such file"),
        (["--at", "noon"], "such as 2027-03-01T12:00:00Z"),
    ],
)
def test_a_bad_option_gets_a_clear_error(play, options, why):
    status, _, err = play(b"", *options)
    assert status != 0
    assert why in err
    assert "Traceback" not in err
    assert "secret" not in err


def test_it_ends_quietly_when_nobody_reads(tmp_path):
    with subprocess.Popen(PLAY, stdin=-1, stdout=-1, stderr=-1, cwd=tmp_path) as bot:
        bot.stdout.close()
        bot.stdin.write(b"!help\n")
        bot.stdin.flush()
        assert (bot.wait(60), bot.stderr.read()) == (0, b"")
