"""Staff's commands, access to rooms, and the limits that hold while staff are asleep."""

import pytest

from tests.kit import BOARD, DAY, HOUR
from wordhall.api import EVERYWHERE, Barred, Message, Renamed, User
from wordhall.engine.settings import Settings
from wordhall.engine.turn import GameTurn


def nick(name):
    return User(f"nick:{name}", name, logged_in=False)


OP, ANN, PEST, ALT = User("account:op", "op"), nick("ann"), nick("pest"), nick("alt")


@pytest.fixture
def say(chat):
    """As on IRC: everybody has a host of their own, and `op` is staff of this server but no bot master."""

    def say(user, *lines, private=False, host=None, **details):
        host = host or f"{user.name}.example"
        details = {"host": host, "mask": f"{user.name}!id@{host}", "staff_in": {"home"} if user == OP else ()} | details
        people = {each.name: each for each in (OP, ANN, PEST)}
        room = None if private else chat.terminal.room
        return "\n".join(chat.submit(Message(user, line, room, people=people, **details)) for line in lines).strip()

    return say


def win(chat, say, user, **details):
    say(user, "!wordle", **details)
    return say(user, chat.match("wordle").board.answer, **details)


def score(chat, say, user):
    chat.scramble()
    say(user, "scramble")
    chat.type("/wait 15")


@pytest.mark.parametrize(
    "command",
    [
        "ignore ann",
        "unignore ann",
        "ignored",
        "disqualify ann",
        "reinstate ann",
        "adjust ann 5",
        "set all off",
        "audit",
    ],
)
def test_what_is_for_staff(say, command):
    assert say(PEST, f"!{command}") == "[#hall] pest: That command is for staff."


def test_an_ignored_player_is_heard_nowhere_but_for_their_data(chat, say):
    say(PEST, "!worddle")
    chat.type("/wait 15")
    chat.scramble()
    assert say(OP, "!ignore pest 2h") == "[#hall] I'll ignore pest in home for 2 hours."
    chat.restart()
    chat.scramble()
    assert say(PEST, "!help", "scramble", "!wordle") + say(PEST, "cat", "!wordquit", "help", "hi", private=True) == ""
    assert "Sanctions: ignored in home" in say(PEST, "mydata", private=True)
    assert "pest: ignored for 2 hours" in say(OP, "!ignored")
    chat.type("/server away")
    assert "Games:" in say(PEST, "!help")
    chat.type("/server home", "!stop", f"/wait {2 * HOUR}")
    assert "Games:" in say(PEST, "!help")


def test_a_sanction_outlasts_forgetme_a_new_nick_and_link(chat, say):
    score(chat, say, PEST)
    say(OP, "!ignore pest")
    assert "all but your name" in say(PEST, "!forgetme", "!forgetme confirm")
    assert (say(PEST, "!help"), chat.count("scores")) == ("", 0)
    chat.submit(Renamed(PEST, nick("between"), "pest.example"), Renamed(nick("between"), ALT, "pest.example"))
    chat.type("!stop", f"/wait {3 * DAY}")
    assert say(ALT, "!help", host="pest.example") == ""
    assert "Games:" in say(ALT, "!help", host="a-stranger.example")
    chat.type("/as old", "!help", "/as you staff", "!ignore old", "/as old", "/server away")
    code = chat.type("!link").split("!link ")[1].split()[0]
    assert "Linked!" in chat.type("/as new", f"!link {code}")
    assert chat.type("/server home", "!help") == ""


def test_a_mask(say):
    assert "*!*@*.bad.example" in say(OP, "!ignore *!*@*.BAD.example 10m")
    assert say(ALT, "!help", host="x.bad.example") == ""
    assert "Games:" in say(ALT, "!help")
    say(OP, "!ignore [a]!*@*", "!ignore *!*@*")
    assert say(ANN, "!help") == ""
    assert "can play in home again" in say(OP, "!unignore *!*@*")
    assert ("Games:" in say(nick("a"), "!help"), say(nick("[a]"), "!help")) == (True, "")


@pytest.mark.parametrize(
    "command", ["ignore ann soon", "ignore ann 0m", "unignore ann", "reinstate ann", "adjust ann x"]
)
def test_a_mistake_changes_nothing_and_is_not_logged(say, command):
    assert say(OP, f"!{command}").startswith("[#hall] op: ")
    assert "Staff have done nothing" in say(OP, "!audit")


def test_staff_cannot_act_on_a_bot_master(chat, say, monkeypatch):
    monkeypatch.setattr(chat.terminal, "is_master", lambda user: user.id == ANN.id)
    say(OP, "!economy on", "!give ann 5")
    for command in ("ignore ann", "disqualify ann", "adjust ann -1", "take ann 5"):
        assert "ann is a bot master" in say(OP, f"!{command}")
    say(OP, "!ignore *!*@*")
    assert "ann: 5 coins" in say(ANN, "!balance", staff_in=EVERYWHERE)


def test_disqualify_hides_and_reinstate_brings_back_whole(chat, say):
    say(OP, "!economy on")
    for user in (PEST, PEST, ANN):
        score(chat, say, user)
    chat.type("!stop")
    win(chat, say, PEST)
    boards = ["!top10", "!top10 week", "!richest", "!wordle guildleaderboard", "!rank ann"]
    before = say(ANN, *boards)
    say(OP, "!disqualify pest")
    assert "pest" not in (during := say(ANN, *boards))
    assert "number 1" in during
    assert "pest" in say(ANN, "!wordle leaderboard")
    assert "disqualified" in say(PEST, "!pay ann 5")
    assert "global boards too" in chat.type("!disqualify pest")
    assert "pest" not in say(ANN, "!wordle leaderboard")
    chat.type("!reinstate pest")
    assert (say(ANN, *boards), "pest" in say(ANN, "!wordle leaderboard")) == (before, True)


def test_a_disqualified_player_is_not_paid_under_any_nick(chat, say):
    say(OP, "!economy on", "!disqualify pest")
    chat.submit(Renamed(PEST, ALT, "pest.example"))
    assert "Prize" not in win(chat, say, ALT, host="pest.example")
    assert "alt" not in say(ANN, "!wordle guildleaderboard")


def test_adjust(chat, say):
    score(chat, say, ANN)
    assert "ann now has 6 points" in say(OP, "!adjust ann +5")
    assert "ann: 6" in say(ANN, "!top10 month")
    assert "ann now has 0 points" in say(OP, "!adjust ann -1,000")


def test_the_audit_log_says_who_what_and_when(chat, say):
    say(OP, "!economy on", "!give ann 50", "!scramble", "!block zebra", "!ignored", "!forgetme", "!forgetme confirm")
    assert chat.type("!audit").splitlines() == [
        "[@you] Staff actions in home, latest first",
        "[@you] 2027-03-01 12:00 UTC: op in #hall: block ****",
        "[@you] 2027-03-01 12:00 UTC: op in #hall: scramble",
        "[@you] 2027-03-01 12:00 UTC: op in #hall: give ann 50",
        "[@you] 2027-03-01 12:00 UTC: op in #hall: economy on",
        "[#hall] you: I've sent it to you in private.",
    ]
    assert "done nothing in away" in chat.type("/server away", "!audit")


def test_a_silenced_room_hears_only_staff_and_its_games_wait(chat, say):
    chat.scramble()
    say(ANN, "!wordle")
    assert "I'll be silent in #hall" in say(OP, "!set all off")
    assert say(ANN, "!help", "scramble", "!mydata") + say(OP, "!help") + chat.type("/wait 100") == ""
    assert "#hall" not in chat.restart()
    assert "[#hall]" not in (won := say(ANN, chat.match("wordle").board.answer, private=True))
    assert "Solved" in won
    assert "switched off in #hall" in say(ANN, "!worddle", private=True)
    assert "Unscramble" in say(OP, "!set all on") + chat.type("/wait 1")


def test_rooms_only_covers_rooms_old_and_new(chat, say):
    assert say(OP, "!rooms only #Games, <#hall>") == "[#hall] In home I now play only in #games and #hall."
    heard = {room: bool(chat.type(f"/join {room}") + say(ANN, "!help")) for room in ("#hall", "#games", "#new")}
    assert heard == {"#hall": True, "#games": True, "#new": False}
    say(OP, "!rooms all")
    assert say(ANN, "!help")


@pytest.mark.parametrize("told_by", ["the message", "an event"])
def test_somebody_who_was_banned_cannot_act_in_private(chat, say, told_by):
    say(OP, "!economy on", "!give pest 50")
    say(PEST, "!worddle")
    chat.rig("worddle", letters=BOARD)
    chat.type("/wait 15")
    details = {"private": True, "may_enter": ()} if told_by == "the message" else {"private": True}
    chat.submit(*[Barred(PEST, "home", "#hall")] * (told_by == "an event"))
    for line in ("cat", "!wordquit", "!worddle stop", "!worddle", "!botgle", "!wordle coop", "!pay ann 5", "!top10"):
        assert say(PEST, line, **details) == "[@pest] You aren't in #hall of home, so you can't play there."
    assert not chat.act("nick:pest", match=chat.panel("ann", "worddle").match, move={"kind": "give_up"}).accepted
    assert "in no server" in say(PEST, "!wordle", **details)
    assert "Prize" not in say(PEST, chat.match("wordle").board.answer, **details)
    assert "cat" in say(PEST, "cat", private=True, may_enter={chat.terminal.room})


def test_a_kick_costs_the_prize_but_not_the_streak(chat, say):
    say(OP, "!economy on")
    say(PEST, "!wordle")
    chat.submit(Barred(PEST, "home"))
    said = say(PEST, chat.match("wordle").board.answer, private=True)
    assert ("Streak: 1 day." in said, "Prize" in said, "[#hall]" in said) == (True, False, False)


def test_the_daily_attempt_follows_a_nick(chat, say):
    say(PEST, "!wordle", "give up")
    chat.submit(Renamed(PEST, ALT, "pest.example"))
    assert "You've played today's" in say(ALT, "!wordle", host="pest.example")
    chat.submit(Renamed(ALT, third := nick("third"), "pest.example"))
    say(third, "!forgetme", "!forgetme confirm", host="pest.example")
    assert "You've played today's" in say(third, "!wordle", host="pest.example")
    chat.type(f"/wait {DAY}")
    assert chat.count("former_selves") == 1, "the clock could still go back over midnight"
    chat.type(f"/wait {DAY}")
    assert chat.count("former_selves") == 0
    assert "five-letter" in say(third, "!wordle", host="pest.example")


def test_one_prize_a_day_for_each_host(chat, say):
    say(OP, "!economy on")
    assert "Prize" in win(chat, say, PEST, host="shared.example")
    second = win(chat, say, ALT, host="shared.example")
    assert ("Prize" in second, "Somebody at your address" in second, "Streak: 1" in second) == (False, True, True)
    assert "Prize" in win(chat, say, User("account:bob", "bob"), host="shared.example")
    say(OP, "!economy households on")
    assert "Prize" in win(chat, say, ANN, host="shared.example")
    assert chat.count("paid_hosts WHERE host NOT LIKE '%example%'") == 1
    chat.type(f"/wait {DAY}")
    assert chat.count("paid_hosts") == 0


def test_a_change_of_nick_in_mid_game_leaves_the_boards_whole(chat, say):
    away = nick("ann_")
    score(chat, say, ANN)
    score(chat, say, ANN)
    say(ANN, "!wordle")
    chat.submit(Renamed(ANN, away))
    assert "ann: 2" in say(away, "!top10")
    say(away, "!wordle stop")
    score(chat, say, away)
    assert say(PEST, "!top10").splitlines()[1:] == ["[#hall] ann: 2", "[#hall] ann_: 1"]
    assert "number 1 with 2 points" in chat.type("!rank ann")


def test_a_flood_of_commands_is_passed_over_and_told_once(chat, say, monkeypatch):
    monkeypatch.setattr(chat.terminal, "limits_spam", True)
    monkeypatch.setattr(chat.engine._admission, "is_spam", lambda *_: False)
    say(PEST, "!wordle coop")
    said = say(PEST, *["!economy", "xxxxx"] * 30)
    assert (said.count("The economy") + said.count("not a word"), said.count("Not so fast")) == (9, 1)
    assert say(ALT, "!economy", host="pest.example") == ""
    assert "earned" in say(PEST, "aahed")
    assert "The economy" in say(ANN, "!economy")
    assert say(OP, *["!economy"] * 30).count("The economy") == 30
    chat.type("/wait 60")
    assert "The economy" in say(PEST, "!economy")


@pytest.mark.parametrize(
    ("setting", "rule"),
    [
        ("scramble duration 0.001", "duration can be from 20 to 600."),
        ("scramble pause -1", "pause can be from 5 to 3,600."),
        ("scramble hints 30 0.5", "hints can be from 5 to 600."),
        ("wordle idle 1e9", "idle can be from 30 to 3,600."),
        ("botgle times " + "01:00 " * 25, "times can have 24 values at most."),
    ],
)
def test_a_setting_from_chat_has_a_range(chat, setting, rule):
    assert chat.type(f"!set {setting}") == f"[#hall] you: {rule}"


def test_stored_settings_are_brought_into_range_and_the_operators_are_not(open_chat):
    chat = open_chat(games={"scramble": {"clue": 0.5}})
    old = Settings(options={"scramble": {"duration": "0.001", "pause": "0.001"}})
    chat.call(lambda batch: GameTurn(batch, chat.terminal.room).records.save(old, "terminal home"))
    assert "clue 0.5, hints 30 40 50, duration 20, pause 5" in chat.type("!settings")
    assert chat.type("!scramble", "/wait 60").count("Unscramble") == 3
