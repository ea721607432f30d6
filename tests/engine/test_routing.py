import gc

import pytest

from tests.kit import BOARD, DAY
from wordhall.api import Message, Outcome
from wordhall.games import GAMES
from wordhall.store.rows import Rows


@pytest.mark.parametrize(
    "line",
    [
        "!help",
        "  !HELP  ",
        "! help",
        "!help?",
        "！ｈｅｌｐ",
        "**!help**",
        "\x0312,04!help\x0f",
        "wordhall: help",
        "Wordhall, help!",
        "@wordhall help",
        "wordhall: !help",
        "/dm help",
        "/dm !help",
        "/dm wordhall: help",
    ],
)
def test_the_ways_to_give_a_command(chat, line):
    assert "Games: !worddle" in chat.type(line)


@pytest.mark.parametrize("line", ["!seen bob", "help", "wordhall: hello", "/dm ...", "", "!", "!!!"])
def test_chat_that_nobody_claims_gets_no_reply(chat, line):
    assert chat.type(line) == ""


def test_a_private_hello_is_pointed_to_help_once_a_day(chat):
    pointer = "[@you] Hello! I host word games. Say !help to see them."
    assert chat.type("/dm anybody there?") == pointer
    chat.restart()
    assert chat.type("/dm hello", "/dm hi") == ""
    assert chat.type(f"/wait {DAY}", "/dm too late") == ""
    assert chat.type("/dm Hi there!") == pointer


@pytest.mark.parametrize("opening", ["hello", "!nonsense", "help", "help wordle", "help set", "settings", "wordle"])
def test_a_bot_that_sends_back_all_it_hears_runs_out_of_answers(chat, opening):
    lines = [opening]
    for _ in range(6):
        lines = [line.removeprefix("[@you] ") for line in chat.type(*(f"/dm {line}" for line in lines)).splitlines()]
    assert lines == []


def test_an_unknown_command_is_answered_only_in_private(chat):
    assert chat.type("/dm !seen bob") == "[@you] I don't know that command. Try !help."


@pytest.mark.parametrize("line", ["!quote", ".quote", "@alice"])
def test_other_bots_commands_cost_no_turn(chat, line):
    chat.wordle()
    assert chat.type(line) == ""


def test_a_misspelt_subcommand_does_not_use_up_the_daily_attempt(chat):
    assert chat.type("!wordle practce") == "[#hall] you: Try !wordle, or see !help wordle."
    assert chat.match("wordle") is None


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_help_for_a_game_is_short_and_names_its_commands(chat, game):
    said = chat.type(f"!help {game.name}")
    assert len(said.splitlines()) <= 3
    assert all(f"!{command.name}" in said for command in game.commands)


def test_help_for_a_command(chat):
    assert chat.type("!help !give") == "[#hall] !give <member> <amount>: Add to a balance (staff)."


def test_the_prefix_belongs_to_the_server_and_survives_a_restart(chat):
    chat.dialogue("""
        > /as bob
        > !set prefix ^
        [#hall] bob: That command is for staff.
        > /as op staff
        > !set prefix w
        [#hall] op: A prefix is one to five characters that end in a symbol, …
        > !set prefix ^
        [#hall] Commands in home now start with ^ as in ^help.
        > !help
    """)
    chat.restart()
    assert "Games: ^worddle" in chat.type("/join #other", "^help")
    assert "Games: !worddle" in chat.type("/server away", "!help")


@pytest.mark.parametrize("prefix", [".", ",", "?", "*", "|", "~", "w!", "🎲", ">"])
def test_odd_prefixes_work_and_swallow_no_guess(chat, prefix):
    chat.wordle("those")
    chat.type(f"!set prefix {prefix}")
    assert "Games:" in chat.type(f"{prefix}help")
    assert "3 guesses left" in chat.type("**crane**", "||house||", "water")


def test_the_order_of_claims_in_a_room(chat):
    chat.type("!botgle", "!wordtwist")
    chat.rig("botgle", letters=BOARD)
    chat.rig("wordtwist", solution=["brain", "train", "trait"])
    chat.scramble("train", "nairt")
    chat.wordle("those")
    chat.type("wordhall: cat")
    assert "WordTwist: you got it" in chat.type("train")
    chat.type("!worddle")
    assert "got TRAIN" in chat.type("train")
    assert "5 guesses left" in chat.type("train")
    assert chat.type("/as bob", "train") == "[#hall] bob took train for 2 points."
    chat.rig("botgle", letters="helpxxxxxxxxxxxx")
    assert chat.type("wordhall: help") == "[#hall] bob took help for 1 point."
    assert "bob at Botgle" in chat.type("wordhall: stats botgle")


def test_the_order_of_claims_in_private(chat):
    chat.type("!worddle")
    chat.rig("worddle", letters=BOARD)
    chat.wordle("those")
    assert chat.type("/wait 15", "/dm train").endswith("[@you] Accepted: train.")
    chat.type("/wait 90")
    assert "5 guesses left" in chat.type("/dm train")
    assert "4 guesses left" in chat.type("/dm stats")
    assert "Given up" in chat.type("/dm stop")
    assert "Botgle reminders" in chat.type("/dm stop")
    assert "Try !stats <game> [member]." in chat.type("/dm stats")


def test_a_private_command_says_which_room_it_went_to(chat):
    chat.type("/server away", "/join #games", "!help", "/server home")
    assert chat.type("/dm wordtwist").endswith("[@you] Over to #games of away.")


def test_a_private_command_names_the_room_of_the_game_that_it_ended(chat):
    chat.type("!worddle", "/server away", "!help")
    assert chat.type("/dm !worddle stop").endswith("[@you] Over to #hall of home.")


def test_somebody_who_has_no_room_can_play_only_alone(chat):
    user = chat.terminal.user
    assert "needs a room" in chat.submit(Message(user, "worddle", None))
    assert "Type a five-letter word" in chat.submit(Message(user, "wordle", None))


def test_a_confidential_line_is_played_in_private_and_answered_there(chat):
    chat.wordle("those")
    user, room = chat.terminal.user, chat.terminal.room
    assert "[@you] ⬛⬛⬛🟩🟩 GEESE" in chat.submit(Message(user, "geese", room, confidential=True))
    assert "[@you] No game here took that" in chat.submit(
        Message(user, "crane", room, confidential=True, game="worddle")
    )


def test_a_message_takes_effect_once(chat):
    chat.type("!economy on")
    gift = Message(chat.terminal.user, "!give you 5", chat.terminal.room, id="7", staff_in={"home"})
    chat.submit(gift, gift)
    assert chat.outcomes == [Outcome.HANDLED, Outcome.IGNORED]
    chat.restart()
    chat.submit(gift)
    assert chat.type("!balance") == "[#hall] you: 5 coins"


def test_stats_names_the_games_and_unknown_members(chat):
    chat.dialogue("""
        > !stats chess
        [#hall] you: The games are worddle, wordshrink, wordtwist, scramble, wordle, botgle and tournament.
        > !stats wordle nobody
        [#hall] you: I don't know anyone by that name.
    """)


def test_a_list_that_is_too_small_stops_only_that_game(open_chat, word_list):
    chat = open_chat(words=word_list("jazzy"))
    for game in ("wordshrink", "wordtwist", "worddle evil", "wordle practice"):
        assert "too small" in chat.type(f"!{game}")
    assert "Solved in 1" in chat.win_wordle()


def test_a_hidden_word_is_not_printed_as_a_name_or_a_currency(chat):
    assert "shit" not in chat.type("!economy on shit", "/as Shit staff", "!give shit 5", "!richest").lower()


def test_a_busy_room_loses_no_move_to_the_chatter_filter(chat):
    chatter = "anybody up for pizza tomorrow evening"
    chat.type("!botgle", "!wordshrink", "!wordle coop")
    chat.rig("botgle", letters=BOARD)
    chat.rig("wordshrink", solution=["lights", "sight", "hits", "sit"])
    chat.scramble()
    chat.wordle("those")
    for move in (
        "wordhall: cat",
        "what a very long train that was",
        "sight hits",
        "scramble",
        "crane",
        "give up",
        "house",
        "!top10",
    ):
        assert chat.type(chatter, chatter) == ""
        assert chat.type(move) != ""


def test_repeated_chatter_does_not_reach_the_queue(chat):
    line = Message(chat.terminal.user, "anybody up for pizza", chat.terminal.room)

    async def judged_at_once():
        await chat.terminal.hall.submit(line)
        return chat.terminal.hall.submit(line).done()

    assert chat.run(judged_at_once())


def test_a_batch_leaves_no_rows_for_the_cycle_collector(chat):
    """Collecting them would stall every room for tens of milliseconds."""
    gc.collect()
    gc.disable()
    try:
        chat.type("!wordshrink")
        chat.type("!top10")
        assert not [thing for thing in gc.get_objects() if isinstance(thing, Rows)]
    finally:
        gc.enable()
