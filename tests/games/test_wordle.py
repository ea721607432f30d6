import pytest

from tests.kit import DAY, HOUR, NOON
from wordhall.games.wordle.diary import payout

FIVES = ("those", "crane", "house", "plant")


def test_a_daily_game_in_a_room(chat):
    chat.type("/as alice")
    chat.wordle("those")
    chat.dialogue("""
        > geese
        [#hall] Wordle 2081 for alice: 5 guesses left.
        [#hall] ⬛⬛⬛🟩🟩
        [#hall] Right place: E S · Not in the word: G
        > nice weather today
        > cat
        > xxxxx
        [#hall] alice: That is not a word I know. It cost you nothing.
        > GEESE
        [#hall] alice: You already tried that word. It cost you nothing.
        > ||Otter||!
        [#hall] Wordle 2081 for alice: 4 guesses left.
        [#hall] ⬛⬛⬛🟩🟩
        [#hall] 🟨🟨⬛🟨⬛
        [#hall] Right place: E S · Elsewhere: O T · Not in the word: G R
        > those
        [#hall] Wordle 2081 for alice: Solved in 3. Very sharp! Streak: 1 day.
        [#hall] ⬛⬛⬛🟩🟩
        [#hall] 🟨🟨⬛🟨⬛
        [#hall] 🟩🟩🟩🟩🟩
        > !wordle share
        [#hall] Wordle 2081 3/6
        [#hall] ⬛⬛⬛🟩🟩
        [#hall] 🟨🟨⬛🟨⬛
        [#hall] 🟩🟩🟩🟩🟩
        > !wordle
        [#hall] alice: You've played today's Wordle. The next is in 12 hours. …
    """)


def test_the_board_is_one_message_and_guesses_are_deleted(chat):
    chat.wordle("those")
    slots = set()
    for word in ("crane", "house", "those"):
        assert chat.acts_on(word) == ["conceal"]
        slots |= {post.slot for post in chat.posts}
    assert len(slots) == 1
    assert None not in slots


def test_a_refused_guess_is_deleted_too(chat):
    """A typo or a repeat gives as much away as a guess."""
    chat.wordle("those")
    assert [chat.acts_on(word) for word in ("thoze", "house", "house")] == [["conceal"]] * 3


def test_six_misses_lose_and_only_the_loser_is_told_the_word(chat):
    chat.wordle("those")
    guesses = ["crane", "house", "plant", "geese", "otter", "mouse"]
    said = chat.type(*guesses)
    public = "\n".join(line for line in said.lower().splitlines() if line.startswith("[#"))
    assert not any(word in public for word in [*guesses, "those"])
    assert said.endswith("[@you] The word was THOSE.")
    assert "Wordle 2081 X/6" in chat.type("!wordle share")
    assert "THOSE" not in chat.type("/as bob", "!wordle board")


def test_a_private_guess_gets_letters(chat):
    chat.wordle("those")
    said = chat.type("/dm geese")
    assert "[@you] ⬛⬛⬛🟩🟩 GEESE" in said
    assert said.count("GEESE") == said.count("Right place") == 1
    assert "[@you] ⬛⬛⬛🟩🟩 GEESE" in chat.type("!wordle board")


def test_guesses_count_only_in_that_room_and_for_that_player(chat):
    chat.wordle("those")
    assert chat.type("/join #other", "crane", "/join #hall", "/as bob", "crane") == ""
    chat.wordle("those")
    assert "for bob: Solved in 1" in chat.type("those")
    assert "for you: 5 guesses left" in chat.type("/as you", "crane")


def test_one_word_and_one_attempt_across_servers(chat):
    word = chat.wordle()
    assert "You have a Wordle open" in chat.type("/server away", "!wordle practice")
    assert "played today's Wordle" in chat.type("!wordle stop", "!wordle")
    chat.type("/as bob")
    assert chat.wordle() == word


def test_the_word_changes_at_midnight_and_does_not_repeat(open_chat, word_list):
    chat, words = open_chat(words=word_list(*FIVES), at=NOON + 12 * HOUR - 1), []
    for wait in (1, DAY, DAY, DAY):
        words.append(chat.wordle())
        chat.type("quit", f"/wait {wait}")
    assert sorted(words) == sorted(FIVES)


def test_the_word_does_not_follow_from_the_date(open_chat):
    assert len({open_chat(database=":memory:", seed=None).wordle() for _ in range(5)}) > 1


def test_a_change_of_list_does_not_alter_the_word(chat, word_list):
    word = chat.wordle()
    chat.restart(words=word_list("abaci", "abaft"))
    assert "Solved in 1" in chat.type("/as bob", "!wordle", word)


def test_a_game_belongs_to_the_day_on_which_it_began(chat):
    chat.win_wordle()
    chat.type(f"/wait {DAY + 12 * HOUR - 30}")
    word = chat.wordle()
    assert "Wordle 2082 for you: Solved in 1. A hole in one! Streak: 2 days." in chat.type("/wait 60", word)
    assert "Wordle 2083 for you: Solved in 1. A hole in one! Streak: 3 days." in chat.win_wordle()


@pytest.mark.parametrize("line", ["stop", "Quit.", "give up", "/dm quit", "!wordle stop"])
def test_giving_up_is_a_loss(chat, line):
    chat.wordle("those")
    assert "[@you] The word was THOSE." in chat.type(line)
    assert "played 1, won 0, lost 1" in chat.type("!stats wordle")


def test_bare_stop_gives_up_only_where_the_last_move_was(chat):
    chat.wordle("those")
    assert "Botgle reminders" in chat.type("/dm stop")
    assert "Scramble isn't running" in chat.type("!stop")
    chat.type("/dm crane")
    assert chat.type("stop") == ""
    assert "Given up" in chat.type("/dm stop")


def test_three_idle_minutes_lose(chat):
    chat.wordle("those")
    chat.dialogue("""
        > /wait 149
        > xxxxx
        …
        > /wait 149
        > /wait 1
        [#hall] you: 30 seconds left for your next Wordle guess! Without one, today's game and your streak are lost.
        > /wait 29
        > /wait 1
        [#hall] you: Your Wordle ran out of time.
        [#hall] Wordle 2081 for you: Out of time.
        [@you] The word was THOSE.
    """)


def test_practice_counts_only_in_stats(chat):
    chat.type("!economy on")
    for _ in range(2):
        word = chat.wordle(command="!wordle practice")
        assert (
            chat.type(word)
            == f"[#hall] Practice Wordle for you: Solved in 1. A hole in one!\n[#hall] 🟩🟩🟩🟩🟩 {word.upper()}"
        )
    chat.dialogue("""
        > !stats wordle
        [#hall] you at Wordle: played 2, won 2, lost 0, win rate 100%.
        > !wordle stats
        [#hall] you at the daily Wordle: played 0, won 0%, streak 0, best streak 0.
        > !balance
        [#hall] you: 0 coins
        > !wordle share
        [#hall] you: Finish today's !wordle first.
        > !wordle leaderboard
        [#hall] No streaks yet. …
    """)


def test_practice_never_deals_a_daily_word_in_play(open_chat, word_list):
    chat, practised = open_chat(words=word_list(*FIVES)), set()
    yesterday = chat.wordle()
    chat.type(f"/wait {DAY}")
    for _ in range(20):
        practised.add(chat.wordle(command="!wordle practice"))
        chat.type("quit")
    assert practised == set(FIVES) - {yesterday, chat.wordle()}


def test_a_hidden_guess_is_not_printed(chat):
    chat.wordle("those", "!wordle practice")
    assert "⬛⬛🟨⬛🟨 ****" in chat.type("bitch")


def test_streaks_build_break_and_lapse(chat):
    def next_day(days=1):
        chat.type(f"/wait {days * DAY}")
        return chat

    assert "Streak: 1 day." in chat.win_wordle(2)
    assert "Streak: 2 days." in next_day().win_wordle(4)
    assert "streak 2, best streak 2" in next_day().type("!wordle stats")
    assert "streak 0, best streak 2" in next_day().type("!wordle stats")
    assert "you: 0 days (best 2)" in chat.type("!wordle leaderboard")
    assert "Streak: 1 day." in chat.win_wordle(4)
    next_day().type("!wordle", "quit")
    assert "Streak: 1 day." in next_day().win_wordle(6)
    chat.dialogue("""
        > /as bob
        > !wordle stats you
        [#hall] you at the daily Wordle: played 5, won 80%, streak 1, best streak 2.
        [#hall] Wins by guesses
        [#hall] 1 | 0
        [#hall] 2 |██████ 1
        [#hall] 3 | 0
        [#hall] 4 |████████████ 2
        [#hall] 5 | 0
        [#hall] 6 |██████ 1
    """)


def test_share_is_for_today(chat):
    chat.win_wordle()
    assert "Finish today's" in chat.type(f"/wait {DAY}", "!wordle share")


@pytest.mark.parametrize(
    ("guesses", "streak", "amount"),
    [
        (4, 1, 780),
        (4, 24, 1470),
        (4, 25, 1500),
        (4, 400, 1500),
        (1, 1, 2600),
        (2, 1, 1560),
        (3, 1, 1040),
        (5, 1, 520),
        (6, 1, 364),
    ],
)
def test_payouts(guesses, streak, amount):
    assert payout(guesses, streak) == amount


def test_a_win_pays_in_the_server_where_it_began(chat):
    assert "Prize" not in chat.win_wordle(4)
    chat.type(f"/wait {DAY}", "/server away", "!economy on", "/server home", "!economy on gems")
    word = chat.wordle()
    assert "Prize: 2,700 gems." in chat.type("/server away", "!help", f"/dm {word}")
    assert chat.type("!balance", "/server home", "!balance") == "[#hall] you: 0 coins\n[#hall] you: 2,700 gems"


def test_a_private_game_belongs_to_the_last_server(chat):
    chat.type("/server away", "!economy on", "/server home")
    assert "[@you] This game counts in away." in chat.type("/dm wordle")
    said = chat.type(f"/dm {chat.match('wordle').board.answer}")
    assert "Prize: 2,600 coins" in said
    assert "[#" not in said


@pytest.mark.parametrize("small_server", [1000, 0])
def test_the_leaderboards(chat, monkeypatch, small_server):
    monkeypatch.setattr("wordhall.store.streaks._SMALL_SERVER", small_server)
    days = [["ann", "cat"], ["ann", "cat"], ["cat"], ["bob"], ["ann", "bob", "dan"]]
    for players in days:
        chat.type(f"/wait {DAY}")
        for name in players:
            chat.type(f"/as {name}")
            chat.win_wordle()
    chat.type("/server away", "/as cat", "!help", "/as dan")
    chat.dialogue("""
        > !wordle leaderboard
        [#hall] Wordle streaks everywhere
        [#hall] bob: 2 days (best 2)
        [#hall] ann: 1 day (best 2)
        [#hall] dan: 1 day (best 1)
        [#hall] cat: 0 days (best 3)
        > !wordle guildleaderboard
        [#hall] Wordle streaks in away
        [#hall] dan: 1 day (best 1)
        [#hall] cat: 0 days (best 3)
    """)


def test_the_leaderboard_holds_twenty(chat):
    for number in range(22):
        chat.type(f"/as p{number}")
        chat.win_wordle()
    assert len(chat.type("!wordle leaderboard").splitlines()) == 21


def test_a_restart_gives_a_fresh_three_minutes(chat):
    chat.wordle("those")
    chat.type("crane", "/wait 140")
    assert "You have 3 minutes" in chat.restart(after=HOUR)
    assert "Solved in 2" in chat.type("/wait 179", "those")


def test_a_game_whose_day_is_long_gone_is_void_and_keeps_the_streak(chat):
    chat.win_wordle()
    chat.type(f"/wait {DAY}", "!wordle")
    assert "void" in chat.restart(after=3 * DAY)
    assert "Streak: 2 days." in chat.win_wordle()
    assert "played 2, won 2" in chat.type("!stats wordle")


def test_days_on_which_the_bot_was_down_break_no_streak(chat):
    chat.win_wordle()
    chat.restart(after=40 * DAY)
    assert "you: 1 day" in chat.type("!wordle leaderboard")
    assert "Streak: 2 days." in chat.win_wordle()
    chat.restart(after=DAY)
    chat.restart(after=DAY)
    assert "Streak: 1 day." in chat.win_wordle()
