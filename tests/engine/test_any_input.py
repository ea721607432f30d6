"""Whatever is typed, nothing raises (the fixtures fail on a logged error) and no match is lost."""

from random import Random

import pytest
from sqlalchemy import text

from wordhall.api import Message, User
from wordhall.engine.codec import decode_note, encode
from wordhall.words import Grid, Lexicon

ODD = [
    "",
    " ",
    "x" * 10_000,
    "a " * 5_000,
    "a>" * 5_000,
    "y" * 50_000,
    "\0",
    "\x01ACTION hi\x01",
    "\x03",
    "\x1b[2J",
    "\r\nQUIT :bye",
    "\ud800",
    "🟩🟩🟩🟩🟩",
    "ßßßßß",
    "İİİİİ",
    "ﷺ" * 5_000,
    "-1",
    "9" * 10_000,
    "%s {0} ${x}",
    "'; DROP TABLE scores; --",
    ">",
    ",,,",
    "***",
    "||",
]


def start_everything(chat):
    chat.type("!economy on", "!give you 10", "!worddle", "!scramble", "!botgle", "!wordle", "/wait 15")
    chat.type("/join #other", "!wordshrink", "/join #hall")


def test_odd_lines_lose_nothing(chat):
    start_everything(chat)
    before = {row.kind for row in chat.rows()}
    user, room = chat.terminal.user, chat.terminal.room
    for odd in ODD:
        chat.type(odd, f"/dm {odd}", f"wordhall: {odd}", "/join #other", odd, "/join #hall")
        commands = ("pay", "pay you", "stats", "stats wordle", "help", "wordtwist cat", "balance")
        chat.submit(*(Message(user, f"!{command} {odd}", room) for command in commands), Message(user, odd, None))
    assert {row.kind for row in chat.rows()} == before
    assert chat.type("!balance") == "[#hall] you: 10 coins"


def test_odd_names_are_only_names(chat):
    for number, name in enumerate(ODD):
        said = chat.submit(Message(User(str(number), name), "!wordle practice", chat.terminal.room))
        assert "Type a five-letter word" in said
        assert len(said) < 200


def test_a_line_past_the_limit_is_refused(chat):
    assert "The limit is 16,000 characters" in chat.type("/dm " + "y" * 16_001)


def good_moves(chat):
    for row in chat.rows():
        match = decode_note(chat.engine.rulebook.match_kinds[row.kind], row.version, row.state)
        assert encode(match) == row.state
        assert match.wake_at == row.wake_at
        if letters := getattr(match, "letters", None):
            yield " ".join(Grid(letters).words(Lexicon.bundled())[:5])
        if solution := getattr(match, "solution", None):
            yield " > ".join(solution)
        if row.kind == "scramble" and match.round:
            yield match.round.word
        if row.kind == "wordle":
            yield match.board.answer


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_random_play(open_chat, seed):
    chat, rng = open_chat(seed=seed), Random(seed)
    start_everything(chat)
    commands = [command for command in chat.engine.rulebook.commands.values() if not command.name.startswith("set")]
    arguments = ["ann", "bob", "3", "wordle", "cat", "dog"]
    for _ in range(300):
        command = rng.choice(commands)
        typed = " ".join(
            [command.name, *(rng.choice(param.choices or arguments) for param in command.params if rng.random() < 0.7)]
        )
        line = rng.choice([f"!{typed}", f"!{typed}", "crane", "stop", *good_moves(chat)])
        moving = [
            f"/as {rng.choice(['ann', 'bob'])} staff",
            f"/join #{rng.choice('ab')}",
            f"/wait {rng.choice([1, 20, 200])}",
        ]
        assert "went wrong" not in chat.type(rng.choice(moving), rng.choice(["", "", "/dm ", "wordhall: "]) + line)
        if rng.random() < 0.02:
            chat.restart(after=rng.choice([5, 1000, 200_000]))
    sums = ("SELECT sum(amount) FROM ledger", "SELECT sum(points) FROM scores WHERE board = 'balance'")
    booked, held = chat.call(lambda batch: [batch.tables.connection.scalar(text(query)) for query in sums])
    assert booked == held
