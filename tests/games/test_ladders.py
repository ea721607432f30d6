import re

import pytest

from wordhall.api import Message, User
from wordhall.words import SHRINK, TWIST, Lexicon


@pytest.fixture
def shrink(chat):
    chat.type("/as alice", "!wordshrink")
    chat.rig("wordshrink", solution=["lights", "sight", "hits", "sit"])
    return chat


@pytest.mark.parametrize(("game", "ladder"), [("WordShrink", SHRINK), ("WordTwist", TWIST)])
@pytest.mark.parametrize(("level", "length"), [("", 4), ("medium", 5), ("hard", 6), ("evil", 7)])
def test_the_puzzle_shows_its_ends_blanks_and_count(chat, game, ladder, level, length):
    shown = re.fullmatch(
        rf"\[#hall\] {game}: (.*)\n\[#hall\] \((\d+) possible solutions?\)", chat.type(f"!{game} {level}")
    )
    words = shown[1].split(" > ")
    chains = ladder.chains(Lexicon.bundled(), words[0], words[-1], length, familiar=True)
    assert int(shown[2]) == len(chains)
    assert words[1:-1] == ["-" * len(word) for word in chains[0][1:-1]]
    assert f"{game}: you got it!" in chat.type(" > ".join(chains[-1]))


@pytest.mark.parametrize(
    "answer",
    [
        "sight > hits",
        "lights > sight > hits",
        "sight>hits>sit",
        "LIGHTS -> Sight → hits -> sit!",
        "sight hits",
        "lights, sight, hits, sit.",
        "||**sight** > `hits`||",
        "\x0304sight\x0f > ｈｉｔｓ",
    ],
)
def test_the_forms_of_an_answer(shrink, answer):
    assert shrink.type(answer) == "[#hall] WordShrink: alice got it!\n[#hall] lights > sight > hits > sit"


def test_a_wrong_answer_is_told_which_step_fails(shrink):
    shrink.dialogue("""
        > sight > hips
        [#hall] alice: sight > hips fails: a step drops one letter and may rearrange the rest.
        > sihgt > hits
        [#hall] alice: Step 1 fails: the word after lights is not one I know.
        > sight > fukc
        [#hall] alice: Step 2 fails: the word after sight is not one I know.
        > sight > sigh
        [#hall] alice: sigh > sit fails: a step drops one letter and may rearrange the rest.
        > sight hips
        > sight > hits > its > sit
        > 3 > 2
        > /dm sight > hits
    """)


def test_twist_steps_and_repeats(chat):
    chat.type("!wordtwist medium cold warm")
    chat.dialogue("""
        > cord > ward > warp
        [#hall] you: cord > ward fails: a step changes exactly one letter in place.
        > cord > card > cord
        [#hall] you: cold > cord fails: cord comes twice.
        > wold > wald > ward
        [#hall] WordTwist: you got it!
        [#hall] cold > wold > wald > ward > warm
    """)


def test_later_answers_are_valid_but_do_not_win(shrink):
    shrink.type("/as carol", "light > hips", "/as dave", "hello there", "/as alice", "sight > hits", "/as bob")
    shrink.dialogue("""
        > sight > this
        [#hall] bob: Your solution is also valid.
        > sight hits
        [#hall] bob: That solution was already given.
        > cats > dogs
        > !stats wordshrink
        [#hall] bob at WordShrink: played 0, won 0, lost 0, win rate 0%.
        > !stats wordshrink alice
        [#hall] alice at WordShrink: played 1, won 1, lost 0, win rate 100%.
        > !stats wordshrink carol
        [#hall] carol at WordShrink: played 1, won 0, lost 1, win rate 0%.
        > !stats wordshrink dave
        [#hall] dave at WordShrink: played 0, …
        > !wordquit
        [#hall] bob: There is no game to quit.
    """)
    shrink.type("!worddle")
    assert shrink.type("gilts > gist") == ""


def test_a_hidden_word_wins_unprinted(shrink):
    assert shrink.type("hilts > shit").endswith("lights > hilts > **** > sit")


def test_there_is_no_clock_and_anyone_may_quit(shrink):
    assert shrink.type("/wait 200000") == ""
    assert shrink.type("/as bob", "!wordquit") == "[#hall] WordShrink: one solution was lights > sight > hits > sit"


@pytest.mark.parametrize("request_", ["!wordshrink", "!wordtwist hard", "!worddle"])
def test_an_open_puzzle_is_repeated_until_untried_for_ten_minutes(shrink, request_):
    shrink.type("/wait 599", "sight > hips", "/wait 599")
    assert "lights > ----- > ---- > sit" in shrink.type(request_)
    assert "one solution was" in shrink.type("/wait 1", request_)
    assert "got it" not in shrink.type("sight > hits")


def test_a_worddle_keeps_the_room(chat):
    assert "A Worddle is on" in chat.type("!worddle", "!wordtwist")
    assert "WordTwist:" in chat.type("/join #other", "!wordtwist")


def test_a_puzzle_of_your_own_is_not_recorded(chat):
    count = len(SHRINK.chains(Lexicon.bundled(), "lights", "sit", familiar=True))
    chat.dialogue(f"""
        > !wordshrink lights sit
        [#hall] WordShrink: lights > ----- > ---- > sit
        [#hall] ({count} possible solutions)
        > sight > hits
        …
        > !stats wordshrink
        [#hall] you at WordShrink: played 0, …
        > !wordtwist medium MASS, jade
        [#hall] WordTwist: mass > ---- > ---- > ---- > jade
        …
    """)


def test_a_pair_that_makes_no_puzzle_is_refused(chat):
    chat.dialogue("""
        > !wordshrink lights dog
        [#hall] you: There is no chain from lights to dog. …
        > !wordtwist easy cold warm
        [#hall] you: There is no chain of 4 words from cold to warm. …
        > !wordtwist cat zzq
        [#hall] you: The last word is not one that I can set.
        > !wordtwist shit spot
        [#hall] you: The first word is not one that I can set.
        > !wordshrink cats cat
        [#hall] you: A chain has 3 to 12 words, and that one has 2.
        > !wordtwist tricky
        [#hall] you: Name a level (easy, medium, hard, evil), or two words for a puzzle of your own.
    """)


def test_counting_stops_at_a_thousand(chat):
    assert "(1000+ possible solutions)" in chat.type("!wordtwist evil cat pat")


def test_one_solution_is_singular(open_chat, word_list):
    chat = open_chat(words=word_list("cat", "cot", "dot", "dog"))
    assert "(1 possible solution)" in chat.type("!wordtwist")


def test_a_puzzle_survives_a_restart(shrink):
    shrink.restart(after=100_000)
    assert "got it" in shrink.type("sight > hits")


def test_hints_reveal_up_to_half(shrink):
    shrink.dialogue("""
        > !hint
        [#hall] WordShrink: lights > s---- > ---- > sit
        …
        > !hint
        [#hall] WordShrink: lights > s---- > h--- > sit
        …
    """)
    assert "si--- > hi--" in shrink.type("!hint", "!hint")
    assert "half of it already" in shrink.type("!hint")
    assert "no ladder" in shrink.type("gilts > gist", "!hint")


@pytest.mark.parametrize("game", ["wordshrink", "wordtwist"])
def test_nobody_else_waits_for_the_indexes_of_a_first_ladder(open_chat, word_list, game):
    lexicon = Lexicon.bundled()
    chat = open_chat(words=word_list(*(word for word in lexicon if len(word) < 9 and lexicon.is_familiar(word))))
    lines = [Message(User(name, name), line, chat.terminal.room) for name, line in (("a", f"!{game}"), ("b", "!top10"))]
    assert chat.submit(*lines).startswith("[#hall] Nobody has scored") and chat.match(game)
