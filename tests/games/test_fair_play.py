"""One ill-wisher cannot spoil a game."""

import pytest

from tests.kit import BOARD, DAY
from wordhall.api import Act, Message, Options
from wordhall.games import GAMES

NO_SAY = "Only staff, or a vote among those who have made a move in it, can end that game."


def as_(chat, name, *lines):
    return chat.type(f"/as {name}", *lines)


def start_botgle(chat):
    as_(chat, "ann", "!botgle")
    chat.rig("botgle", letters=BOARD)
    for name, word in (("ann", "train"), ("bob", "night"), ("cy", "cat")):
        as_(chat, name, f"wordhall: {word}")


def start_worddle(chat):
    for name in ("pest", "ann", "bob", "cy"):
        as_(chat, name, "!worddle")
    chat.rig("worddle", letters=BOARD)
    chat.type("/wait 15")
    for name in ("ann", "bob", "cy"):
        as_(chat, name, "/dm cat")


def start_coop(chat):
    as_(chat, "pest", "!wordle coop")
    for name, word in (("ann", "aahed"), ("bob", "abaci"), ("cy", "abaft")):
        as_(chat, name, word)


@pytest.mark.parametrize(
    ("start", "kind", "command"),
    [
        (start_botgle, "botgle", "!wordquit"),
        (start_worddle, "worddle", "!worddle stop"),
        (start_coop, "wordle.coop", "!wordle stop"),
    ],
)
def test_a_shared_game_ends_by_a_vote_of_those_who_moved(chat, start, kind, command):
    start(chat)
    assert as_(chat, "pest", command) == f"[#hall] pest: {NO_SAY}"
    assert as_(chat, "ann", command) == "[#hall] ann votes to stop. That's 1 of the 2 votes needed to end the game."
    assert "1 of the 2" in as_(chat, "ann", command)
    chat.restart()
    assert chat.match(kind)
    as_(chat, "bob", command)
    assert chat.match(kind) is None


@pytest.mark.parametrize(("start", "stop"), [("!botgle", "!wordquit"), ("!wordle coop", "!wordle stop")])
def test_a_game_that_nobody_has_played_is_its_starters_to_end(chat, start, stop):
    as_(chat, "ann", start)
    assert NO_SAY in as_(chat, "pest", stop)
    as_(chat, "ann", stop)
    assert chat.rows() == []


def test_a_race_is_not_a_bystanders_to_end(chat):
    as_(chat, "ann", "!wordle race", "/as bob", "!wordle race", "/wait 15")
    assert NO_SAY in as_(chat, "pest", "!wordle stop")
    assert "stopped by you" in as_(chat, "you staff", "!wordle stop")
    assert chat.history() == []


def test_a_second_quit_does_not_fall_through_to_another_game(chat):
    start_botgle(chat)
    chat.dialogue("""
        > /as you staff
        > !worddle
        …
        > !wordquit
        [#hall] Worddle: stopped by you. It is not scored.
        > !wordquit
        [#hall] you: That game has just ended. To end the Botgle too, say !wordquit botgle.
        > /wait 20
        > !worddle stop
        [#hall] you: There is no game to quit.
        > !wordquit wordtwist
        [#hall] you: There is no game to quit.
        > !wordquit
        [#hall] Botgle: stopped by you. It does not count.
        …
    """)


def test_giving_up_twice_leaves_the_rooms_coop_alone(chat):
    chat.type("!wordle coop", "!wordle practice", "!wordle stop")
    assert chat.type("!wordle stop") == "[#hall] you: You have no Wordle open."
    assert chat.match("wordle.coop")


def test_the_bot_does_not_solve_a_live_ladder(chat):
    chat.type("!wordtwist hard")
    first, *_, last = solution = chat.match("wordtwist").solution
    for ends in (f"hard {first} {last}", f"{last} {first}"):
        assert "being played for a win" in chat.type("/server away", f"!wordtwist {ends}")
    chat.type("/server home", " > ".join(solution))
    assert "WordTwist:" in chat.type("/server away", f"!wordtwist hard {first} {last}")


@pytest.mark.parametrize("game", ["botgle", "worddle"])
def test_the_bot_does_not_solve_a_live_board_however_it_is_turned(chat, game):
    chat.type(f"!{game}")
    letters = chat.match(game).letters
    turned = "".join(letters[12 - 4 * row + column] for column in range(4) for row in range(4))
    bigger = "".join(letters[row : row + 4] + "z" for row in range(0, 16, 4)) + "zzzzz"
    for board in (letters, letters[::-1], turned, f"{letters[:5]}z{letters[6:]}", bigger):
        assert "being played for points" in as_(chat, "pest", "/join #b", f"!worddle board {board}")
    assert "started a game" in as_(
        chat, "you staff", "/join #hall", "!wordquit", "/join #b", f"!worddle board {letters}"
    )


def test_a_pasted_word_list_scores_nothing_and_is_told_why(chat):
    start_botgle(chat)
    start_worddle(chat)
    told = "One line may try 100 words at most, so none of those counted."
    assert as_(chat, "pest", "zzz " * 100 + "strain") == f"[#hall] pest: {told}"
    assert as_(chat, "pest", "/dm " + "strain " * 101) == f"[@pest] {told}"
    assert "took strain" in as_(chat, "pest", "zzz " * 99 + "strain")


def test_a_server_that_blocked_the_daily_word_plays_a_spare_one(open_chat, word_list):
    chat = open_chat(words=word_list("slate", "crane", "house", "water", "those"))
    shared = chat.wordle()
    assert "this server gets a spare one" in chat.type("/server away", f"!block {shared}", "!wordle recap on")
    chat.type("/as ann")
    spare = chat.wordle()
    assert spare != shared
    assert "Streak: 1 day" in chat.type(spare)
    assert f"The word was {spare.upper()}" in as_(chat, "bob", "!wordle", "give up")
    assert all(chat.wordle(command="/dm !wordle practice") and chat.type("give up", "/dm give up") for _ in range(3))
    assert "Solved" in as_(chat, "cy", "/server home", "!wordle", shared)
    assert f"The word was {spare.upper()}" in chat.type(f"/wait {DAY}")


def test_a_word_that_is_blocked_in_mid_game_is_not_called_stars(chat):
    word = chat.wordle()
    assert chat.acts_on(f"!block {word}", staff_in={"home"}) == [Act.CONCEAL]
    assert "Staff have blocked the word here" in chat.type("give up")


@pytest.mark.parametrize(("start", "kind"), [("!wordle", "wordle"), ("!wordle coop", "wordle.coop")])
def test_talk_to_another_person_is_no_guess(chat, start, kind):
    chat.type("/as Grace", "/as you", start, "grace", "Grace:", "@grace")
    for line in ("Sorry!", "stop"):
        assert chat.submit(Message(chat.terminal.user, line, chat.terminal.room, id=line, aside=True)) == ""
    assert chat.match(kind).board.guesses == []
    chat.type("wordhall: grace")
    assert chat.match(kind).board.guesses == ["grace"]


def test_a_question_is_no_guess_in_a_coop(chat):
    assert chat.type("!wordle coop") and chat.type("ready?", "ready?!") == ""
    assert "earned" in chat.type("ready")


def test_every_number_that_staff_can_set_has_a_range():
    tables = [game.options for game in GAMES if issubclass(game.options or object, Options)]
    fields = {name: field for table in tables for name, field in table.model_fields.items()}
    assert [name for name, field in fields.items() if not field.json_schema_extra] == ["difficulty"]


def test_nobody_can_block_the_answer_by_taking_it_as_their_name(chat):
    chat.wordle("curly")
    assert chat.type("/as curly", "/as you", "curly:") == ""
    assert "Solved in 1" in chat.type("Curly")
