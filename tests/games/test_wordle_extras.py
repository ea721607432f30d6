import re

import pytest

from tests.kit import DAY, HOUR

FIVES = ("those", "crane", "house")


def test_hard_mode_says_which_letter_and_stars_the_grid(chat):
    chat.wordle("steel", "!wordle hard")
    chat.type("sweet")
    chat.dialogue("""
        > crane
        [@you] Hard mode: letter 1 must be S.
        [#hall] you: Hard mode: that doesn't use all you've found. I've told you why in private. It cost you nothing.
        > /dm sleep
        [@you] Hard mode: the word must have T. It cost you nothing.
        > steel
        [#hall] Wordle 2081 (hard) for you: Solved in 2. …
        …
        > !wordle share
        [#hall] Wordle 2081 2/6*
        …
    """)
    chat.wordle("steel", "!wordle practice hard")
    assert "[#hall] you: Hard mode: the word must have E twice." in chat.type("eagle", "lemon")


def test_the_coach_is_private(chat):
    assert "Finish a !wordle" in chat.type("!wordle analyze")
    chat.wordle("those")
    chat.type("fuzzy", "those")
    said = chat.type("!wordle analyze").splitlines()
    assert said[:2] == ["[#hall] you: I'll tell you in private.", "[@you] Your Wordle 2081, guess by guess"]
    assert re.fullmatch(r"\[@you\] FUZZY: 2,\d+ → [\d,]+ left \(skill \d+, luck \d+; better: [A-Z]{5}\)", said[2])
    assert said[3].startswith("[@you] THOSE: ")


def test_coop_scores_discoveries_and_leaves_no_record(chat):
    chat.type("!wordle coop")
    chat.rig("wordle.coop", board={"answer": "those"})
    chat.dialogue("""
        > /as ann
        > otter
        [#hall] Co-op Wordle: ann earned 3 points. 5 guesses left, for anybody.
        [#hall] 🟨🟨⬛🟨⬛ OTTER
        …
        > /as bob
        > otter
        [#hall] bob: You already tried that word.
        > those
        [#hall] Co-op Wordle: bob earned 15 points. Solved!
        …
        [#hall] bob: 15 points
        [#hall] ann: 3 points
        > !wordle stats
        [#hall] bob at the daily Wordle: played 0, …
    """)
    assert "Out of time. The word was" in chat.type("!wordle coop", "/wait 180")


def test_a_race_goes_to_the_fewest_guesses_and_then_the_quickest(open_chat, word_list):
    chat = open_chat(words=word_list(*FIVES))
    chat.type(*(line for name in ("ann", "bob", "cat", "dan") for line in (f"/as {name}", "!wordle race")))
    answer = chat.match("wordle.race").answer
    miss = next(word for word in FIVES if word != answer)
    assert "Finish your race first" in chat.type("!wordle")
    assert "[@ann] Wordle race: Go!" in chat.type("/wait 15")
    said = chat.type("/as ann", f"/dm {miss}", f"/dm {answer}", "/wait 5", "/as bob", f"/dm {answer}", answer)
    assert not any(word.upper() in line for word in FIVES for line in said.splitlines() if line.startswith("[#"))
    chat.type("/wait 5", "/as cat", f"/dm {answer}")
    chat.dialogue(f"""
        > /wait 290
        [#hall] Wordle race: bob won! The word was {answer.upper()}.
        [#hall] bob: 1/6 (5 seconds)
        [#hall] cat: 1/6 (10 seconds)
        [#hall] ann: 2/6 (0 seconds)
        [#hall] dan: X/6
        [#hall] Ratings: bob 1612? (+112), cat 1562? (+62), ann 1488? (-12), dan 1338? (-162).
    """)
    assert chat.wordle() != answer


def test_a_race_tells_who_is_out_and_a_tie_is_a_tie(chat):
    chat.type(*(line for name in ("ann", "bob", "cat", "dan") for line in (f"/as {name}", "!wordle race")), "/wait 15")
    answer = chat.match("wordle.race").answer
    assert chat.type("!wordle board") == "[@dan] Wordle race: 6 guesses left."
    assert chat.type("/dm stop") == "[@dan] You're out of the race.\n[#hall] Wordle race: dan dropped out."
    misses = (f"/dm {word}" for word in ("aahed", "abaci", "abaft", "abamp", "abeam", "abele"))
    assert chat.type("/as cat", *misses).endswith("[#hall] Wordle race: cat is out of guesses.")
    assert "Wordle race: ann and bob tied." in chat.type("/as ann", f"/dm {answer}", "/as bob", f"/dm {answer}")


def test_a_private_game_given_up_from_a_room_still_shows_its_board(chat):
    chat.wordle("those", "/dm wordle")
    chat.type("/dm geese")
    assert "[@you] Wordle 2081 for you: Given up.\n[@you] ⬛⬛⬛🟩🟩 GEESE" in chat.type("!wordle stop")


def test_the_recap_waits_for_the_last_game_anywhere(chat):
    assert "for staff" in chat.type("/as ann", "!wordle recap on")
    chat.type("/as you staff", "!wordle recap on")
    chat.win_wordle()
    assert "Group streak: 1 day." in chat.type(f"/wait {DAY}")
    for name, guesses in (("ann", 2), ("bob", 2), ("cat", 4)):
        chat.type(f"/as {name}")
        chat.win_wordle(guesses)
    chat.type("/as dan", "!wordle", "quit", f"/wait {12 * HOUR - 30}", "/server away", "/as late")
    word = chat.wordle()
    chat.dialogue(f"""
        > /wait 100
        > {word}
        …
        > /wait 10
        [#hall] Yesterday's Wordle 2082. The word was {word.upper()}.
        [#hall] 2/6: ann, bob
        [#hall] 4/6: cat
        [#hall] X/6: dan
        [#hall] Group streak: 2 days.
        > /wait {2 * DAY}
    """)


def test_a_reminder_comes_only_when_a_streak_is_at_risk(chat):
    chat.type("!wordle remind on")
    chat.win_wordle()
    assert chat.type(f"/wait {DAY}") == ""
    assert chat.type(f"/wait {8 * HOUR}") == "[@you] Your streak of 1 day ends in 4 hours. !wordle keeps it going."
    assert chat.type(f"/wait {2 * DAY}") == ""
    chat.win_wordle()
    assert "@you" not in chat.type("!wordle remind off", f"/wait {2 * DAY}")


def test_colourblind_tiles_are_for_that_player(chat):
    chat.wordle("those")
    assert "🟦🟦⬛🟦⬛" in chat.type("!colourblind on", "otter")
    assert "🟩" not in chat.type("those", "!wordle share", "!wordle board")
    chat.type("/as bob")
    assert "🟩" in chat.win_wordle()


@pytest.mark.parametrize("kind", ["wordle.race", "wordle.coop"])
def test_no_field_of_a_post_holds_the_secret_word(chat, kind):
    """A browser is sent more of a post than its text."""
    chat.type(f"!{kind.replace('.', ' ')}", "/wait 15")
    game = chat.match(kind)
    assert "5 guesses left" in chat.type("/dm aahed", "aahed")
    assert (game.answer if kind == "wordle.race" else game.board.answer) not in repr(chat.posts).lower()
