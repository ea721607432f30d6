import pytest

from tests.kit import BOARD
from wordhall.words import Grid, Lexicon


@pytest.fixture
def playing(chat):
    """Alice and Bob, with the board just out."""
    chat.type("/as alice", "!worddle", "/as bob", "!worddle")
    chat.rig("worddle", letters=BOARD)
    chat.type("/wait 15", "/as alice")
    return chat


def test_lobby_board_warning_and_end(chat):
    chat.dialogue("""
        > /as alice
        > !worddle
        [#hall] Worddle: alice started a game at easy. Say !worddle to join. It begins in 15 seconds.
        [@alice] You're in the Worddle in #hall of home. The board will come here.
        > /wait 14
    """)
    chat.rig("worddle", letters=BOARD)
    chat.dialogue("""
        > /dm train
        > /wait 1
        [#hall] Worddle: Go! 90 seconds to find words of 3 letters or more. Send them to me in private.
        [#hall] S  T  R  A
        [#hall] E  N  I  Qu
        [#hall] D  G  H  T
        [#hall] O  O  C  A
        [@alice] Go! 90 seconds …
        [@alice] S  T  R  A
        …
        > /wait 74
        > /wait 1
        [@alice] 15 seconds left!
        > /wait 14
        > /dm train
        [@alice] Accepted: train.
        > /wait 1
        [#hall] Worddle: Time's up! alice won!
        [#hall] alice: 2 points (train)
        [#hall] Found: 1 of 295 words (0%). Nobody found straight, strained or trained.
        [#hall] Replay: !worddle board straeniqdghtooca
        > /dm string
    """)


def test_a_guess_is_told_why_it_was_not_taken(playing):
    playing.dialogue("""
        > /dm Train, at zebra; strn TRAIN quit!
        [@alice] Accepted: train, quit. Too short: at. Not on the board: zebra. Not a word: strn. Already yours: train.
        > /dm tot
        [@alice] Not on the board: tot.
        > train
    """)


@pytest.mark.parametrize("word", ["stop", "help", "warn", "notify"])
def test_keywords_are_guesses_and_a_prefixed_command_works(playing, word):
    assert playing.type(f"/dm {word}") == f"[@alice] Not on the board: {word}."
    assert "Games:" in playing.type("/dm !help")


def test_shared_words_are_struck_for_everyone(playing):
    playing.type("/dm cat train quit", "/as bob", "/dm cat quart string cathode straight", "/wait 89")
    playing.dialogue("""
        > /wait 1
        [#hall] Worddle: Time's up! bob won!
        [#hall] bob: 21 points (straight cathode string quart ~cat~)
        [#hall] alice: 3 points (train quit ~cat~)
        [#hall] Ratings: bob 1605? (+105), alice 1395? (-105).
        [#hall] Found: 7 of 295 words (2%). Nobody found …
        [#hall] Replay: …
        > !stats worddle
        [#hall] bob at Worddle: played 1, won 1, lost 0, win rate 100%.
        > !stats worddle alice
        [#hall] alice at Worddle: played 1, won 0, lost 1, win rate 0%.
    """)


def test_ties_are_ties(playing):
    said = playing.type("/dm cat", "/as bob", "/dm dog", "/wait 90")
    assert "alice and bob tied.\n[#hall] alice: 1 point (cat)\n[#hall] bob: 1 point (dog)" in said
    assert "won 1" in playing.type("!stats worddle")


def test_nobody_wins_with_nothing(playing):
    assert "Nobody scored." in playing.type("/dm cat", "/as bob", "/dm cat", "/wait 90")
    assert "played 1, won 0, lost 1" in playing.type("!stats worddle")


def test_a_hidden_word_scores_but_is_not_printed(playing):
    assert playing.type("/dm tits") == "[@alice] Accepted: ****."
    assert "alice: 1 point (****)" in playing.type("/wait 90")


def test_a_late_joiner_gets_the_board_and_the_time_left(playing):
    playing.dialogue("""
        > /wait 50
        > /as carol
        > !worddle evil
        [@carol] You're in the Worddle in #hall of home. 40 seconds to find words of 3 letters or more. …
        [@carol] S  T  R  A
        …
        [#hall] carol joined the Worddle.
        > /dm cat
        [@carol] Accepted: cat.
    """)


@pytest.mark.parametrize(
    ("level", "shortest", "familiar"), [("easy", 3, 40), ("medium", 4, 25), ("hard", 5, 12), ("evil", 6, 6)]
)
def test_a_level_overrides_the_configuration_and_bounds_the_board(open_chat, level, shortest, familiar):
    chat, lexicon = open_chat(games={"worddle": {"difficulty": "hard"}}), Lexicon.bundled()
    for _ in range(25):
        chat.type("!wordquit", f"!worddle {level}")
        words = Grid(chat.match("worddle").letters).words(lexicon, shortest)
        assert sum(map(lexicon.is_familiar, words)) >= familiar
    assert f"words of {shortest} letters" in chat.type("/wait 15")
    assert "Too short" in chat.type(f"/dm {'a' * (shortest - 1)}")
    assert "Too short" not in chat.type(f"/dm {'a' * shortest}")


def test_the_configuration_sets_level_and_times(open_chat):
    chat = open_chat(games={"worddle": {"difficulty": "hard", "lobby": 2, "duration": 10}})
    assert "at hard" in chat.type("!worddle")
    assert "10 seconds to find words of 5" in chat.type("/wait 2")
    assert "Time's up" in chat.type("/wait 10")


def test_one_worddle_at_a_time_and_results_go_where_it_began(playing):
    assert "[#other] alice: You're already in the Worddle in #hall of home." in playing.type("/join #other", "!worddle")
    assert "[#hall] alice: 1 point" in playing.type("/dm cat", "/wait 90")
    assert "started a game" in playing.type("!worddle")


def test_stats_come_after_the_game(chat):
    chat.dialogue("""
        > !worddle stats
        [#hall] you: No Worddle has been played here yet.
    """)
    chat.type("!worddle evil")
    chat.rig("worddle", letters=BOARD)
    assert "Not while the game is on" in chat.type("/wait 20", "!worddle stats")
    chat.type("/wait 90")
    words = Grid(BOARD).words(Lexicon.bundled(), 6)
    total = sum({6: 3, 7: 5}.get(len(word), 11) for word in words)
    assert chat.type("!worddle stats") == (
        f"[#hall] The last board held {len(words)} words of 6 letters or more, worth {total} points. "
        "Longest: cathodes, detrains, straight, strained and stringed."
    )


@pytest.mark.parametrize("command", ["!worddle stop", "!wordquit"])
@pytest.mark.parametrize("who", ["alice", "carol staff"])
def test_the_only_mover_and_staff_may_stop_it_unscored(playing, who, command):
    assert "Only staff, or a vote" in playing.type("/dm cat", "/as mallory", command)
    assert "It is not scored" in playing.type(f"/as {who}", command)
    assert playing.type("/wait 200") == ""
    assert "played 0" in playing.type("!stats worddle alice")


def test_started_in_private_it_goes_to_the_last_room(chat):
    chat.type("/join #games", "!help", "/join #hall")
    assert "[#games] Worddle: you started" in chat.type("/dm worddle")


def test_it_resumes_after_a_short_gap(playing):
    playing.type("/dm cat", "/wait 30")
    assert "[@bob] I'm back! 1 minute to find" in playing.restart(after=100)
    assert "Time's up" not in playing.type("/wait 59")
    assert "alice: 1 point (cat)" in playing.type("/wait 1")


def test_it_is_scored_as_it_stood_after_a_long_gap(playing):
    playing.type("/dm cat")
    assert "scored as it stood. alice won!" in playing.restart(after=600)


def test_a_lobby_is_called_off_after_a_long_gap(chat):
    chat.type("!worddle")
    assert "that Worddle is off" in chat.restart(after=600)
    assert "played 0" in chat.type("!stats worddle")


def test_the_clock_starts_when_the_boards_have_gone_out(chat):
    held = []
    chat.type("!worddle")
    chat.terminal.deliver = held.append
    chat.type("/wait 23")
    del chat.terminal.deliver

    async def send():
        for post in held:
            chat.terminal.hall.done(post)

    chat.run(send())
    assert "Time's up" not in chat.type("/wait 89")
    assert "Time's up" in chat.type("/wait 1")


def test_a_big_board(chat):
    assert len(chat.type("!worddle big hard", "/wait 15").partition("[@you] Go!")[2].splitlines()) == 6
    assert len(chat.match("worddle").letters) == 25


def test_the_printed_command_replays_the_board_unrecorded(chat):
    chat.type("!worddle hard")
    letters = chat.match("worddle").letters
    chat.type(chat.type("/wait 105").partition("Replay: ")[2])
    assert (chat.match("worddle").letters, chat.match("worddle").level) == (letters, "hard")
    assert "played 1," in chat.type("/wait 105", "!stats worddle")


@pytest.mark.parametrize(
    ("letters", "why"), [("abc", "16 or 25"), ("1" * 16, "16 or 25"), ("shit" + "a" * 12, "don't print")]
)
def test_a_bad_board_is_refused(chat, letters, why):
    assert why in chat.type(f"!worddle board {letters}")


def test_a_misspelt_hidden_word_is_not_echoed(playing):
    assert playing.type("/dm fukc sh1t zebra xyzzy") == "[@alice] Not on the board: zebra, xyzzy and 2 more."
