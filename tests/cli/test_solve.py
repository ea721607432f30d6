import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from wordhall.cli import main

WORDS = "cold cord card ward warm word worm lights sight hits this shit sit quit tie"
TINY = shlex.quote(str(Path(__file__).parents[1] / "languages" / "tiny"))


@pytest.fixture(autouse=True)
def word_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text(WORDS.replace(" ", "\n"))


def run(line):
    result = CliRunner().invoke(main, ["solve", *shlex.split(line)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def objects(line):
    return [json.loads(row) for row in run(f"{line} --json")]


def test_grid():
    assert objects("grid QITxxexxx 'xxx/xxx/xxx' --words list.txt") == [
        {"board": "qitxxexxx", "words": ["quit", "tie"], "points": 2},
        {"board": "xxxxxxxxx", "words": [], "points": 0},
    ]
    assert run("grid qitxxxxxx --words list.txt") == ["qitxxxxxx: 1 word, 1 point", "quit"]


def test_twist_lists_the_shortest_chains():
    assert objects("twist COLD Warm --words list.txt") == [
        {
            "count": 3,
            "solutions": [
                ["cold", "cord", "card", "ward", "warm"],
                ["cold", "cord", "word", "ward", "warm"],
                ["cold", "cord", "word", "worm", "warm"],
            ],
        }
    ]


def test_twist_of_a_given_length():
    assert run("twist cold word --length 5 --words list.txt") == ["cold > cord > card > ward > word", "1 solution"]


@pytest.mark.parametrize("line", ["twist cold hits", "twist cold sit", "twist cold xxxx", "shrink sit lights"])
def test_no_chain_is_an_answer(line):
    assert objects(f"{line} --words list.txt") == [{"count": 0, "solutions": []}]


def test_an_unknown_end_is_named():
    assert run("twist cold xxxx") == ["0 solutions: 'xxxx' is not in the word list"]


def test_hidden_words_are_starred_except_in_json():
    assert run("anagram STIH --words list.txt") == ["hits", "****", "this"]
    assert objects("anagram STIH --words list.txt") == [{"words": ["hits", "shit", "this"]}]
    assert run("shrink lights sit --words list.txt")[1] == "lights > sight > **** > sit"
    assert objects("shrink lights sit --words list.txt")[0]["solutions"][1] == ["lights", "sight", "shit", "sit"]
    assert run("grid shixxtxxx --words list.txt")[1] == "****"


def test_the_bundled_list_is_the_default():
    assert {"clambers", "scramble"} <= set(run("anagram remlabsc"))


def test_another_language():
    assert run(f"anagram ROÑES --language {TINY}") == ["señor"]
    assert run(f"twist niño PIÑA --language {TINY}") == ["niño > niña > piña", "1 solution"]
    assert run(f"tiles señor senor --language {TINY}") == ["🟩🟩⬛🟩🟩"]
    assert run("tiles señor senor --language en") == ["🟩🟩🟩🟩🟩"]
    assert objects(f"grid AÑOxxxxxx --language {TINY}") == [{"board": "añoxxxxxx", "words": ["año"], "points": 1}]
    assert run(f"anagram stih --language {TINY} --words list.txt") == ["hits", "shit", "this"]


def test_a_list_in_a_named_encoding(tmp_path):
    (tmp_path / "polish.txt").write_bytes("ślimak".encode("cp1250"))
    assert run("anagram ślimak --words polish.txt --encoding windows-1250") == ["slimak"]
    result = CliRunner().invoke(main, ["solve", "anagram", "cat", "--encoding", "utf-8"])
    assert (result.exit_code, "name one with --words" in result.stderr) == (2, True)


def test_tiles():
    assert run("tiles THOSE geese xxxxt") == ["⬛⬛⬛🟩🟩", "⬛⬛⬛⬛🟨"]
    assert objects("tiles those GEESE --words list.txt") == [
        {"answer": "those", "guess": "geese", "tiles": "⬛⬛⬛🟩🟩", "colours": "bbbgg"}
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grid abcdefghi abc", "'abc': a board has 9, 16 or 25 letters"),
        ("grid abcdefgh1", "only the letters a to z"),
        ("anagram ''", "letters a to z"),
        ("twist c0ld warm", "'c0ld' must be made of the letters a to z"),
        ("twist cold warm --length 1", "2 to 64, not 1"),
        ("twist cold warm --length 1000000", "2 to 64, not 1000000"),
        ("twist cat dog --length 9", "more than 200,000 chains"),
        ("tiles those geese cat", "'cat' has 3 letters, not five"),
        ("anagram cat --language xx", "--language: the language is one of "),
        ("anagram cat --words list.txt --encoding hex", "--encoding should be a text encoding"),
        ("anagram cat --words absent.txt", "absent.txt: no such file"),
    ],
)
def test_a_mistake_gets_one_line_and_no_output(line, cause):
    result = CliRunner().invoke(main, ["solve", *shlex.split(line)], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    [message] = result.stderr.splitlines()
    assert cause in message
