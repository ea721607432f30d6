import asyncio
import re

import pytest

from wordhall.api import Autostart, Definition
from wordhall.words import Lexicon

WORDS = ("planet", "garden", "window", "rocket")


def test_a_round_from_start_to_end(chat):
    chat.scramble()
    chat.dialogue("""
        > /wait 19
        > /wait 1
        [#hall] Clue: To mix up in a hurry
        > /wait 9
        > /wait 1
        [#hall] Hint: s - - - - - - -
        > /wait 10
        [#hall] Hint: s c - - - - - -
        > /wait 10
        [#hall] Hint: s c r - - - - -
        > /wait 9
        > /wait 1
        [#hall] Time's up! The word was SCRAMBLE.
        > scramble
        > /wait 14
        > /wait 1
        [#hall] Unscramble ---> …
    """)


def test_never_more_than_half_is_revealed(chat):
    chat.scramble("wagon", "ongwa", None)
    assert chat.type("/wait 59") == "[#hall] Hint: w - - - -\n[#hall] Hint: w a - - -"


def test_deals_are_familiar_jumbled_and_celebrated_in_many_ways(chat):
    lexicon, cheers = Lexicon.bundled(), set()
    said = chat.type("!scramble")
    for _ in range(30):
        letters = re.fullmatch(r"\[#hall\] Unscramble ---> ((?:[a-z] ){4,8}[a-z])", said)[1].replace(" ", "")
        word = chat.match("scramble").round.word
        assert lexicon.is_familiar(word) and lexicon.clue(word)
        assert sorted(letters) == sorted(word) and letters not in lexicon
        cheers.add(chat.type(word).partition(" you got")[0])
        said = chat.type("/wait 15")
    assert len(cheers) > 8


def test_the_first_right_guess_scores(chat):
    chat.scramble()
    chat.dialogue("""
        > /as bob
        > scrabble
        > /as dave
        > whatever
        > /as alice
        > scarmble
        > is it scramble
        > Clambers!
        [#hall] … alice got CLAMBERS (I had SCRAMBLE). That makes 1 point. Ratings: alice 1605? (+105), bob …
        > scramble
        > /wait 14
        > !stats scramble
        [#hall] alice at Scramble: played 1, won 1, lost 0, win rate 100%.
        > !stats scramble bob
        [#hall] bob at Scramble: played 1, won 0, lost 1, win rate 0%.
        > !stats scramble dave
        [#hall] dave at Scramble: played 0, …
    """)


def test_no_timer_of_an_earlier_round_fires_in_a_later_one(chat):
    chat.scramble()
    chat.type("/wait 4", "scramble", "/wait 15")
    assert chat.type("/wait 19") == ""


def test_top10_is_per_room_and_permanent(chat):
    assert "Nobody has scored" in chat.type("!top10")
    for name in [*(f"p{number}" for number in range(11)), "p7", "p7", "p2"]:
        chat.scramble()
        chat.type(f"/as {name}", "scramble", "/wait 15")
    chat.restart(after=10**7)
    rows = chat.type("!top10").splitlines()[1:]
    assert rows[:2] == ["[#hall] p7: 3", "[#hall] p2: 2"]
    assert len(rows) == 10
    assert "Nobody has scored" in chat.type("/join #other", "!top10")


def test_only_staff_start_and_stop_and_there_is_one_loop(chat):
    chat.dialogue("""
        > /as bob
        > !scramble
        [#hall] bob: That command is for staff.
        > /as op staff
        > !scramble
        [#hall] Unscramble ---> …
        > !scramble
        [#hall] op: Scramble is already running.
        > /as bob
        > !stop
        [#hall] bob: That command is for staff.
    """)
    assert chat.type("/wait 75").count("Unscramble") == 1
    word = chat.match("scramble").round.word
    assert "stopped" in chat.type("/as op staff", "!stop")
    assert chat.type(word, "/wait 500") == ""


def test_it_starts_by_itself_until_staff_stop_it(chat):
    start = Autostart(chat.terminal.room, "scramble")
    assert chat.submit(start, start).count("Unscramble") == 1
    chat.type("!stop")
    assert chat.restart() + chat.submit(start) == ""
    chat.type("!scramble")
    assert (chat.restart() + chat.submit(start)).count("Unscramble") == 1


def test_a_restart_voids_the_round_and_deals_one_word(chat):
    chat.scramble()
    chat.type("scrabble")
    said = chat.restart(after=5000)
    assert "doesn't count" in said
    assert said.count("Unscramble") == 1
    assert "played 0" in chat.type("!stats scramble")


def test_a_lagging_bot_skips_to_what_is_due(chat):
    chat.scramble()
    chat.clock.time += 45
    assert chat.type("/wait 0") == "[#hall] Clue: To mix up in a hurry\n[#hall] Hint: s c - - - - - -"
    chat.clock.time += 1000
    assert chat.type("scramble") == "[#hall] Time's up! The word was SCRAMBLE."


def test_no_word_returns_until_the_pool_is_used_up(open_chat, word_list):
    chat, dealt = open_chat(words=word_list(*WORDS)), []
    chat.type("!scramble")
    for _ in range(12):
        dealt.append(chat.match("scramble").round.word)
        chat.restart()
    assert [sorted(dealt[start : start + 4]) for start in (0, 4, 8)] == [sorted(WORDS)] * 3


@pytest.mark.parametrize("line", ["hello", "!top10"])
def test_it_dozes_in_a_silent_room(open_chat, line):
    chat = open_chat(games={"scramble": {"doze": 2}})
    said = chat.type("!scramble", "/wait 5000")
    assert said.count("Unscramble") == 2
    assert said.endswith("I'll wait until somebody speaks.")
    assert chat.restart() == ""
    assert "Unscramble" in chat.type(line)


def test_chat_keeps_it_awake(open_chat):
    chat = open_chat(games={"scramble": {"doze": 1}})
    assert chat.type("!scramble", "hmm", "/wait 75", "hmm", "/wait 5000").count("Unscramble") == 3


class Senses:
    def __init__(self, *texts):
        self.texts = texts

    async def define(self, word, language):
        return [Definition(text.format(word), "Somewhere") for text in self.texts]


@pytest.fixture
def planet(open_chat, word_list):
    return open_chat(words=word_list("planet"), dictionary=["wordnet"])


@pytest.mark.parametrize(
    ("senses", "clue"),
    [
        (["One of the {}s that circle a star"], "One of the *** that circle a star (Somewhere)"),
        (["A {}", "A shit world", "A wandering star"], "A wandering star (Somewhere)"),
        (["A {}"], Lexicon.bundled().clue("planet")),
        ([], Lexicon.bundled().clue("planet")),
    ],
)
def test_the_clue_is_a_masked_definition_or_else_the_bundled_one(planet, senses, clue):
    planet.engine.dictionary = Senses(*senses)
    assert planet.type("!scramble", "/wait 20").endswith(f"Clue: {clue}")


def test_a_dictionary_that_never_answers_delays_nothing(planet):
    class Silent:
        async def define(self, word, language):
            await asyncio.Event().wait()

    planet.engine.dictionary = Silent()
    assert "Unscramble" in planet.type("!scramble")
    planet.run(planet.engine.fast_forward(19, patience=0))
    planet.clock.time += 1
    assert planet.type("hm") == f"[#hall] Clue: {Lexicon.bundled().clue('planet')}"


def test_without_any_definition_the_round_goes_on(open_chat, word_list):
    chat = open_chat(words=word_list("zymurgy"))
    said = chat.type("!scramble", "/wait 60")
    assert "Clue" not in said
    assert "The word was ZYMURGY" in said


def test_shuffle(chat):
    assert "no Scramble word" in chat.type("!shuffle")
    chat.scramble()
    letters = chat.type("!shuffle").partition("---> ")[2].replace(" ", "")
    assert sorted(letters) == sorted("scramble")
    assert letters not in ("scramble", "remlabsc")


def test_skip_takes_half_of_the_recent_players(chat):
    chat.scramble()
    chat.type("/as a", "scrabble", "/as b", "scrabble", "/as c", "scrabble")
    chat.dialogue("""
        > !skip
        [#hall] c: That's 1 of the 2 votes needed to skip.
        > !skip
        [#hall] c: That's 1 of the 2 votes needed to skip.
        > /as a
        > !skip
        [#hall] Skipped! The word was SCRAMBLE.
    """)
    assert "Skipped" in chat.type("/wait 615", "!skip")


def win(chat, name, after=10):
    chat.scramble()
    said = chat.type(f"/as {name} staff", f"/wait {after}", "scramble")
    chat.type("!stop")
    return said


def test_runs_and_record_times(chat):
    assert win(chat, "a").endswith("1 point.")
    assert win(chat, "a", after=4.5).endswith("2 points. A record time: 4.5 seconds!")
    assert win(chat, "a").endswith("3 points. 3 in a row!")
    chat.type("!scramble", "/wait 60", "!stop")
    assert win(chat, "a").endswith("4 points.")


def test_weeks_months_and_ranks(chat):
    win(chat, "a")
    win(chat, "a")
    chat.type(f"/wait {7 * 86_400}")
    win(chat, "b")
    chat.dialogue("""
        > !top10 week
        [#hall] Scramble's best in #hall this week
        [#hall] b: 1
        > !top10 month
        [#hall] Scramble's best in #hall this month
        [#hall] a: 2
        [#hall] b: 1
        > !rank
        [#hall] b at Scramble in #hall: number 2 with 1 point.
        > !rank you
        [#hall] you at Scramble in #hall: no points yet.
        > /wait 9000000
        [#hall] The season of March 2027 is over! Its champions:
        [#hall] Scramble: a (2 points)
        > !top10 month
        [#hall] Nobody has scored at Scramble in #hall this month yet.
        > !rank a
        [#hall] a at Scramble in #hall: number 1 with 2 points.
    """)
