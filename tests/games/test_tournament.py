import pytest

from tests.kit import BOARD, DAY, HOUR

ORDER = ["wordhall.scramble", "wordshrink", "wordtwist", "worddle", "wordle.race"]


def gather(chat, *names, rounds=""):
    """Returns what is said up to the first round's puzzle."""
    chat.type(f"/as {names[0]}", f"!tournament {rounds}")
    for name in names[1:]:
        chat.type(f"/as {name}", "!tournament")
    return chat.type("/wait 60", "/wait 10")


def kind_of_round(chat):
    wanted = chat.match("wordhall.tournament").round_match
    return next(row.kind for row in chat.rows() if row.id == wanted)


def win_round(chat, name):
    kind = kind_of_round(chat)
    chat.type(f"/as {name}")
    if kind == "wordhall.scramble":
        return chat.type(chat.match(kind).round.word)
    if kind == "worddle":
        chat.rig("worddle", letters=BOARD)
        chat.type("/dm straight")
        return chat.type(f"/wait {chat.match(kind).ends_at - chat.clock.now()}")
    if kind == "wordle.race":
        chat.type(f"/dm {chat.match(kind).answer}")
        return chat.type(f"/wait {chat.match(kind).wake_at - chat.clock.now()}")
    return chat.type(" > ".join(chat.match(kind).solution))


def win_rounds(chat, *names):
    """Returns what the last round's end brought."""
    said = ""
    for name in names:
        said = win_round(chat, name)
        chat.type("/wait 10")
    return said


def standings(chat, viewer="nobody"):
    return [(each.name, each.points) for each in chat.panel(viewer, "tournament").screen.players]


def test_a_game_night_in_one_command(chat):
    chat.dialogue("""
        > /as ann
        > !tournament
        [#hall] Tournament: ann started one. It has 5 rounds. Say !tournament to join. It begins in 1 minute.
        > /as bob
        > !tournament
        [#hall] bob joined the tournament.
        > /wait 60
        [#hall] Tournament: Next: Scramble, round 1 of 5. It begins in 10 seconds. Be the first to type …
        > /wait 10
        [#hall] Unscramble ---> …
    """)
    assert win_round(chat, "bob").splitlines()[1:4] == [
        "[#hall] Tournament: The standings:",
        "[#hall] bob: 5 (+5)",
        "[#hall] ann: 0",
    ]
    kinds = []
    for winner in ("ann", "ann", "bob", "ann"):
        chat.type("/wait 10")
        kinds.append(kind_of_round(chat))
        said = win_round(chat, winner)
    assert kinds == ORDER[1:]
    assert said.splitlines()[-4:] == [
        "[#hall] Tournament: ann won!",
        "[#hall] ann: 15 (+5)",
        "[#hall] bob: 10",
        "[#hall] Ratings: ann 1605? (+105), bob 1395? (-105).",
    ]
    games = ["scramble", "wordshrink", "wordtwist", "worddle", "wordle", "tournament"]
    assert [each["game"] for each in chat.history()] == games
    assert chat.type("!leaderboard tournament").endswith("ann: 1")
    assert "Unscramble" not in chat.type("/wait 600")


def test_places_earn_five_three_two_and_one_and_watching_nothing(chat):
    names = ["ann", "bob", "cy", "di", "ed", "flo"]
    for game in ("scramble", "wordshrink", "wordtwist"):
        chat.type(f"!set {game} off")
    gather(chat, *names)
    chat.rig("worddle", letters=BOARD)
    for name, word in zip(names, ["straight", "string", "strain", "train", "cat"], strict=False):
        chat.type(f"/as {name}", f"/dm {word}")
    chat.type("/wait 90")
    assert standings(chat) == list(zip(names, [5, 3, 3, 1, 1, 0], strict=True))


def test_a_tie_is_played_off_between_the_leaders_alone(chat):
    gather(chat, "ann", "bob", "cy", rounds=2)
    said = win_rounds(chat, "ann", "bob")
    assert "ann and bob tied." in said and "Scramble, as a play-off." in said
    assert win_round(chat, "cy") == "[#hall] cy: This is a play-off between ann and bob."
    assert "Tournament: bob won!" in win_round(chat, "bob")
    places = [(each["name"], each["place"], each["points"]) for each in chat.history()[-1]["placings"]]
    assert places == [("bob", 1, 5), ("ann", 2, 5), ("cy", 3, 0)]


def test_three_fruitless_play_offs_leave_a_tie(chat):
    gather(chat, "ann", "bob", rounds=2)
    win_rounds(chat, "ann", "bob")
    said = chat.type("/wait 600")
    assert said.count("play-off") == 2 and not chat.match("wordhall.tournament")
    assert [each["place"] for each in chat.history()[-1]["placings"]] == [1, 1]


def test_a_latecomer_joins_at_the_next_round(chat):
    gather(chat, "ann", "bob", rounds=2)
    assert win_round(chat, "cy").endswith("This round is for the tournament's players. !tournament joins at the next.")
    assert chat.type("!tournament") == "[#hall] cy joins the tournament at the next round."
    assert win_round(chat, "cy").endswith("You're in from the next round.")
    win_rounds(chat, "ann")
    assert chat.type("/as di", "!tournament").endswith("It's too late to join this tournament.")
    assert "cy: 5 (+5)" in win_round(chat, "cy")


@pytest.mark.parametrize("played", range(5))
def test_an_outsider_can_neither_play_nor_end_a_round(chat, played):
    gather(chat, "ann", "bob")
    win_rounds(chat, *["ann", "bob", "ann", "bob"][:played])
    before = chat.match(ORDER[played])
    chat.type("/as pest")
    for game in ("worddle", "wordshrink", "wordtwist evil", "wordle race", "wordle coop", "wordshrink lights sit"):
        chat.type(f"!{game}")
    chat.type("!hint", "!skip", "!shuffle", "!wordquit", "!worddle stop", "!wordle stop", "!tournament stop")
    chat.type("!wordquit wordshrink", "!wordquit wordtwist", "/dm straight")
    assert chat.match(ORDER[played]) == before and chat.match("wordle.coop") is None
    assert kind_of_round(chat) == ORDER[played]


@pytest.mark.parametrize("played", range(5))
def test_one_entrant_cannot_end_a_round(chat, played):
    gather(chat, "ann", "bob")
    win_rounds(chat, *["ann", "bob", "ann", "bob"][:played])
    chat.type("/as ann", "!skip", "!worddle stop", "!wordquit wordshrink", "!wordquit wordtwist")
    chat.type("!wordle stop", "/wait 11", "!wordle stop")
    assert kind_of_round(chat) == ORDER[played]
    if ORDER[played] != "wordle.race":  # there it takes the racer out
        moves = [panel.moves for panel in chat.screens("ann") if panel.game != "tournament"]
        assert not {"give_up", "skip"} & {move for each in moves for move in each}


def test_a_screen_is_no_way_in_for_an_outsider(chat):
    gather(chat, "ann", "bob")
    word = chat.match("wordhall.scramble").round.word
    assert "for the tournament's players" in chat.refusal("pest", "scramble", "guess", word=word)
    assert chat.move("ann", "scramble", "guess", word=word).accepted
    assert standings(chat) == [("ann", 5), ("bob", 0)]


def test_it_is_stopped_by_a_vote_or_by_staff(chat):
    gather(chat, "ann", "bob", "cy")
    win_rounds(chat, "ann", "bob")
    assert "Only staff, or a vote" in chat.type("/as cy", "!wordquit")
    assert "1 of the 2 votes" in chat.type("/as ann", "!wordquit")
    assert chat.type("/as bob", "!tournament stop") == "[#hall] Tournament: stopped by bob. It does not count."
    assert chat.match("wordtwist") is None and chat.history()[-1]["game"] == "wordshrink"
    gather(chat, "ann", "bob")
    assert "stopped by you" in chat.type("/as you staff", "!wordquit")


@pytest.mark.parametrize("away", [5, HOUR])
@pytest.mark.parametrize("played", range(5))
@pytest.mark.parametrize("between", [False, True])
@pytest.mark.slow
def test_it_survives_a_restart_anywhere(chat, played, away, between):
    gather(chat, "ann", "bob")
    for number in range(5):
        if number == played and not between:
            chat.type("/wait 20")
            chat.restart(after=away)
            chat.type("/wait 0")
        # After a long absence, a Worddle is scored as it stood.
        cut_off = (number, away, between) == (played, HOUR, False) and ORDER[number] == "worddle"
        said = "" if cut_off else win_round(chat, "ann" if number else "bob")
        if number == played and between:
            chat.restart(after=away)
        chat.type("/wait 10")
    assert "Tournament: ann won!" in said
    assert len(chat.history()) == 6


def test_it_goes_on_when_a_player_leaves_and_ends_when_all_have(chat):
    gather(chat, "ann", "bob")
    win_rounds(chat, "ann")
    assert chat.type("!tournament leave") == "[#hall] ann left the tournament."
    assert "for the tournament's players" in win_round(chat, "ann")
    win_rounds(chat, "bob", "bob")
    assert list(chat.match("worddle").found) == list(chat.match("wordhall.tournament").present)
    assert chat.type("!tournament leave").startswith("[#hall] Tournament: Everybody has left. bob won!")
    assert chat.match("worddle") is None


def test_it_ends_by_itself_when_all_have_walked_away(chat):
    gather(chat, "ann", "bob", rounds=20)
    said = chat.type("/wait 3600")
    assert said.endswith("Tournament: Everybody has left.") and "round 5" not in said
    assert "tournament" not in [each["game"] for each in chat.history()]


def test_the_idle_and_the_ignored_are_left_out_and_keep_their_points(chat):
    gather(chat, "ann", "bob", "cy", rounds=6)
    win_rounds(chat, "cy")
    chat.type("/as you staff", "!ignore cy")
    assert "Out until they join again: bob." in win_rounds(chat, "ann", "ann", "ann")
    assert len(chat.match("wordle.race").lanes) == 1
    assert standings(chat) == [("ann", 15), ("cy", 5), ("bob", 0)]


def test_it_takes_two_and_one_to_twenty_rounds(chat):
    for rounds in ("0", "21", "-1", "many", "9" * 500):
        assert chat.type(f"!tournament {rounds}").endswith("A tournament has 1 to 20 rounds.")
    assert chat.type("!tournament", "/wait 60").endswith("It takes two players, so it is off.")


def test_a_player_is_in_one_tournament_at_a_time(chat):
    assert chat.type("!tournament", "/join #den", "!tournament").endswith("You're in a tournament in another room.")


def test_the_rooms_scramble_waits_and_an_open_ladder_gives_way(chat):
    chat.type("!wordtwist", "!scramble", "/wait 50")
    gather(chat, "ann", "bob", rounds=2)
    assert chat.match("scramble").round is None
    win_round(chat, "ann")
    assert "WordTwist: one solution was" in chat.type("/wait 10")
    win_round(chat, "ann")
    assert "Unscramble" in chat.type("/wait 15")


def test_a_game_with_a_clock_is_left_to_finish(chat):
    chat.type("!set scramble off", "/as cy", "!worddle")
    assert "WordShrink: " not in gather(chat, "ann", "bob").splitlines()[-1]
    assert "WordShrink: " in chat.type("/wait 40") and chat.history()[-1]["game"] == "worddle"


def test_a_round_never_takes_the_guesses_of_a_daily_wordle(chat):
    gather(chat, "ann", "bob")
    win_rounds(chat, "ann", "ann")
    win_round(chat, "ann")
    answer = chat.wordle()
    chat.type("/wait 10", f"/dm {answer}")
    assert chat.history()[-1]["mode"] == "daily" and len(chat.match("worddle").found) == 1


def test_a_round_that_staff_switch_off_is_passed_over(chat):
    gather(chat, "ann", "bob")
    assert "WordShrink, round 2 of 5" in chat.type("/as you staff", "!set scramble off", "/wait 61")


def test_a_list_that_is_too_small_costs_only_those_rounds(open_chat, word_list):
    chat = open_chat(words=word_list("crane", "house", "mouse", "plant", "brick", "cat"))
    chat.type("!set scramble off")
    assert "That round could not be played." in gather(chat, "ann", "bob")


def test_a_weekly_tournament_keeps_its_local_time(chat):
    chat.dialogue("""
        > !tournament weekly s 8pm
        [#hall] you: I need a day and a time, as in …
        > !tournament weekly Fridays 7pm europe/paris
        [#hall] A tournament opens here every Friday at 19:00 Europe/Paris.
    """)
    assert chat.type(f"/wait {4 * DAY + 6 * HOUR - 1}") == ""
    assert "It's time for the weekly one!" in chat.type("/wait 1")
    chat.restart(after=600)
    chat.type("/wait 600")
    assert "weekly one" not in chat.restart(after=21 * DAY) + chat.type("/wait 1")
    assert chat.match("wordhall.tournament.weekly").due_at % DAY == 17 * HOUR  # summer time has begun
    assert "for staff" in chat.type("/as ann", "!tournament weekly off")
    assert "no weekly tournament" in chat.type("/as you staff", "!tournament weekly off")
    assert "weekly one" not in chat.type(f"/wait {8 * DAY}")
