"""`wordhall run` as a process of its own, and socket clients that play every game to its end on InspIRCd."""

import pytest

from tests.irc.bots import BOARD, JUMBLE, LEXICON, UNTHROTTLED, connection, unscrambled, words_on, worth
from wordhall.words import SHRINK, TWIST, tiles

QUICK_GAMES = {
    "worddle": {"lobby": 2, "duration": 4, "warning": 1},
    "botgle": {"duration": 4},
    "wordle": {"lobby": 0.5},
    "scramble": {"clue": 0.2, "hints": [0.4], "pause": 0.2},
}
SQUARES = str.maketrans("GYB", "🟩🟨⬛")


@pytest.fixture
async def table(server, players, run_bot, tmp_path):
    """The operator alice and the ordinary bob, in both channels with the bot."""
    alice, bob = await players("alice", "bob", channels="#games,#Scramble")
    (tmp_path / "ca.pem").write_bytes(server.ca_file.read_bytes())
    rooms = {"channels": ["#games", "#Scramble"], "scramble": ["#Scramble"]}
    network = connection(server.tls_port, tls=True, ca_file="ca.pem", **rooms, **UNTHROTTLED)
    bot = await run_bot(irc={"test": network}, games=QUICK_GAMES)
    await alice.expect("^:wordhall!.* JOIN :?#Scramble")
    yield alice, bob
    assert await bot.stop() == 0
    await bob.expect("^:wordhall!.* QUIT .*Thanks for playing")


async def test_worddle(table):
    alice, bob = table
    alice.say("#games", "!worddle")
    bob.say("#games", "wordhall: worddle")
    board = (await alice.hears("#games", BOARD))[1]
    assert (await bob.hears("bob", BOARD))[1] == board
    shared, *own = words_on(board)[:3]
    alice.say("wordhall", " ".join([shared, *own]))
    bob.say("wordhall", shared.upper())
    await bob.hears("bob", shared)
    await alice.hears("#games", rf"alice: {worth(*own)} \(.*~{shared}~\) · bob: 0 points \(~{shared}~\)")


@pytest.mark.parametrize(("title", "ladder"), [("WordShrink", SHRINK), ("WordTwist", TWIST)], ids=["shrink", "twist"])
async def test_ladders(table, title, ladder):
    alice, bob = table
    alice.say("#games", f"!{title}")
    puzzle = await alice.hears("#games", rf"{title}: (\w+) > -+ > -+ > (\w+) \((\d+) possible solutions\)$")
    first, last, announced = puzzle.groups()
    solutions = ladder.chains(LEXICON, first, last, 4, familiar=True)
    assert int(announced) == len(solutions)
    bob.say("#games", " > ".join(solutions[0][1:-1]))
    await alice.hears("#games", f"{title}: bob got it!")
    await alice.hears("#games", " > ".join(solutions[0]))
    alice.say("#games", " > ".join(solutions[1]))
    await alice.hears("#games", r"alice: Your solution is also valid\.")


async def test_botgle(table):
    alice, bob = table
    alice.say("#games", "!botgle")
    await alice.hears("#games", "TIME FOR BOGGLE: ")
    first, *others = words_on((await alice.hears("#games", BOARD))[1])[:4]
    alice.say("#games", f"wordhall: {first}")
    await bob.hears("#games", f"alice took {first}")
    bob.say("#games", " ".join([first, *others]))
    await alice.hears("#games", f"(?=.*alice: {worth(first)})(?=.*bob: {worth(*others)})")


async def test_scramble(table):
    alice, bob = table
    jumbled = (await bob.hears("#Scramble", JUMBLE))[1]
    await bob.hears("#Scramble", "Clue: ")
    bob.say("#Scramble", unscrambled(jumbled))
    await bob.hears("#Scramble", "bob got ")
    await bob.hears("#Scramble", "Unscramble ---> ")
    bob.say("#Scramble", "!top10")
    await bob.hears("#Scramble", "bob: 1$")
    bob.say("#Scramble", "!stop")
    await bob.hears("#Scramble", "staff")
    await alice.do("MODE #Scramble +h bob")
    bob.say("#Scramble", "!stop")
    await alice.hears("#Scramble", "Scramble is stopped")


async def test_wordle(table):
    alice, bob = table
    bob.say("wordhall", "wordle")
    await bob.hears("bob", "Wordle")
    bob.say("wordhall", "give up")
    answer = (await bob.hears("bob", "The word was ([A-Z]{5})"))[1].lower()
    miss = "crane" if answer != "crane" else "slate"
    row = "".join(tiles(answer, miss)).translate(SQUARES)

    alice.say("#games", "!wordle")
    await alice.hears("#games", "Wordle .* for alice")
    alice.say("#games", miss)
    await alice.hears("#games", row)
    summary = await alice.expect(r"^:wordhall!\S+ NOTICE alice :(.*)")
    assert set(miss.upper()) <= set(summary[1].replace(",", " ").replace(".", " ").split())
    alice.say("wordhall", answer)
    await alice.hears("alice", f"{row} {miss.upper()} / 🟩🟩🟩🟩🟩 {answer.upper()}$")
    await bob.hears("#games", f"{row} / 🟩🟩🟩🟩🟩$")
    assert not [line for line in bob.seen if line.startswith(":wordhall!") and miss.upper() in line]
    alice.say("#games", "!wordle share")
    await alice.hears("#games", rf"Wordle \d+ 2/6 · {row} / 🟩🟩🟩🟩🟩$")


async def test_hard_mode_shows_onlookers_no_letter(table):
    alice, bob = table
    bob.say("wordhall", "wordle")
    bob.say("wordhall", "give up")
    answer = (await bob.hears("bob", "The word was ([A-Z]{5})"))[1].lower()
    near = next(word for word in LEXICON if len(word) == 5 and word != answer and word[0] == answer[0])
    for line in ("!wordle hard", near, "crane" if answer[0] != "c" else "slate"):
        alice.say("#games", line)
    await alice.hears("alice", rf"Hard mode: letter 1 must be {answer[0].upper()}\.$")
    await bob.hears("#games", "alice: Hard mode: that doesn't use all you've found")
    assert not [line for line in bob.seen if "must be" in line]


async def test_a_race_beside_a_coop_game(table):
    alice, bob = table
    for line in ("!wordle coop", "!wordle race"):
        alice.say("#games", line)
    await alice.hears("alice", "Go!")
    bob.say("#games", "aahed")
    await bob.hears("#games", r"Co-op Wordle: bob earned \d+ points?\. 5 guesses left")
    alice.say("wordhall", "abaft")
    await alice.hears("alice", "Wordle race: 5 guesses left.* ABAFT")
    alice.say("wordhall", "stop")
    await bob.hears("#games", r"Nobody solved it\. The word was [A-Z]{5}\.")
