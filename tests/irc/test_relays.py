"""People behind a relay: the forms that relays write, and an evening with the real engine on InspIRCd."""

import re

import pytest
from irctokens import tokenise
from pydantic import ValidationError

from tests.irc.bots import JUMBLE, unscrambled
from tests.irc.evening import Evening
from tests.irc.fakes import roster_after
from wordhall.api import BARE_NICK
from wordhall.games.tournament import tournament
from wordhall.platforms.irc.hearing import Hearing

RELAY = "@account=bridge;bot :bridge!b@example.org PRIVMSG #games :"


@pytest.fixture
def roster():
    roster = roster_after(":wordhall!w@h JOIN #games", ":irc 353 wordhall = #games :wordhall @bridge alice")
    roster.relays = ["Bridge", "*!*@matrix.example"]
    return roster


@pytest.fixture
def hear(roster):
    hearing = Hearing(roster, masters=["bridge", "alice"])

    def hear(text, source=RELAY):
        found = hearing.hear(tokenise(source + text))
        return found and found[1]

    return hear


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("<cy> pastel", "cy/bridge"),
        ("[discord] <cy> pastel", "cy/discord"),
        ("\x0307[discord] <c\u200by> \x0fpastel", "cy/discord"),
        ("<\x0304c\u200by\x0f> pastel", "cy/bridge"),
        ("<Cy Young> pastel", "Cy Young/bridge"),
        ("<@c\u200by:e\u200bxample.org> pastel", "cy:example.org/bridge"),
        ("<Cy (@cy:example.org)> pastel", "Cy (@cy:example.org)/bridge"),
        ("<cy@discord> pastel", "cy/discord"),
        ("cy (discord): pastel", "cy/discord"),
        ("@cy: pastel", "cy/bridge"),
        ("<cy> wordhall: pastel", "cy/bridge"),
        ("<cy> pastel (re @wordhall: Unscramble ---> s t a p l e)", "cy/bridge"),
        ("<!op mallory> pastel", "op mallory/bridge"),
        (f"<{'n' * 100}> pastel", "n" * 40 + "/bridge"),
    ],
)
def test_the_usual_forms(hear, line, name):
    message = hear(line)
    assert (message.author.name, message.text, message.aside) == (name, "pastel", False)


def test_a_nick_that_the_relay_lends(hear):
    hear("<di> hi")
    lent = hear("pastel", "@draft/relaymsg=bridge :cy/discord!~u@ PRIVMSG #games :")
    assert (lent.author, lent.text) == (hear("[discord] <cy> hi").author, "pastel")


def test_a_command_on_a_line_of_its_own(hear):
    assert hear("Command sent from Discord by cy:") is None
    message = hear("!top10")
    assert (message.author, message.text) == (hear("<cy> hi").author, "!top10")
    assert hear("!top10") is None


@pytest.mark.parametrize(
    "line",
    [
        "pastel",
        "!stop",
        "[discord] cy has joined",
        "[discord] <system> cy joins",
        "<cy> pastel (edited)",
        "<cy> * pastel",
        "\x01ACTION <cy> pastel\x01",
        "<wordhall> The word was PASTEL.",
        "[irc] <W\u200bordhall> !help",
        "<cy>",
    ],
)
def test_what_is_no_move(hear, line):
    assert hear(line) is None


def test_a_line_from_irc_that_comes_back_is_not_played_twice(hear, roster):
    hear("pastel", ":alice!a@h PRIVMSG #games :")
    assert hear("[irc] <alice> pastel") is None
    roster.clock.time += 11
    assert hear("<alice> pastel").text == "pastel"


def test_one_name_on_one_network_of_one_relay_is_one_player(hear):
    cy = hear("<cy> hi").author
    assert hear("<C\u200dY> hi").author.id == hear("<cy> hi", RELAY.replace(":bridge!", ":bridge_!")).author.id == cy.id
    others = hear("<di> hi"), hear("[slack] <cy> hi"), hear("<cy> hi", ":m!m@matrix.example PRIVMSG #games :")
    assert len({cy.id, *(each.author.id for each in others)}) == 4


def test_nobody_gains_by_a_name_or_by_the_relays_rank(hear, roster):
    message = hear("<alice> !stop")
    author = message.author
    assert "#games" not in message.staff_in and not author.logged_in and author.inherits is None
    assert author.id.startswith(BARE_NICK) and author.id != "nick:alice"
    assert roster.nick_of(author) is None and roster.nick_of(roster.user(roster.present("bridge"))) is None
    assert hear("<cy> link", RELAY.replace("#games", "wordhall")) is None


def test_a_nick_alone_is_no_relay_and_the_log_says_so(hear, logs):
    for _ in range(2):
        assert hear("<cy> pastel", ":bridge!b@elsewhere PRIVMSG #games :").author.id == "nick:bridge"
    assert len([entry for entry in logs if "name its mask" in entry["event"]]) == 1


def test_a_mask_that_fits_anybody_is_refused(make_bot):
    with pytest.raises(ValidationError, match="would fit anybody"):
        make_bot(relays=["bridge!*@*"])


def test_talk_is_no_guess_but_a_name_spoils_none(hear):
    hear("<crane> hi")
    assert hear("<cy> crane: sorry").aside and hear("<cy> sorry (re @di: ouch)").aside
    assert hear("crane: sorry", ":alice!a@h PRIVMSG #games :").aside
    assert not hear("<cy> crane").people


@pytest.fixture
async def room(server, players):
    """The relay is an operator, as alice is. Whatever is sent to it in private fails the test."""
    alice, bridge = await players("alice", "bridge")
    await alice.do("MODE #games +o bridge")
    async with Evening.on(server, ["#games"], [alice], relays=["bridge!*@127.0.0.1"]) as evening:
        yield evening, alice, bridge
    await bridge.do()
    assert not [line for line in bridge.seen if re.match(r":wordhall!\S+ (PRIVMSG|NOTICE) [^#]", line)]


async def test_each_has_a_daily_attempt_and_a_relay_has_one_prize(room):
    evening, alice, bridge = room
    await evening.say(alice, "!economy on coins")
    assert "everybody sees your guesses" in await evening.say(bridge, "<cy> !wordle")
    answer = (await evening.match("wordle")).board.answer
    assert "coins" in await evening.say(bridge, "<cy> aahed", f"<cy> {answer}")
    assert "behind your relay has had today's prize" in await evening.say(bridge, "<di> !wordle", f"<di> {answer}")
    assert "played today's" in await evening.say(bridge, "<CY> !wordle")
    lost = await evening.say(bridge, "<ed> !wordle hard", f"<ed> {answer[0]}ahed", "<ed> give up")
    assert "Given up" in lost and answer not in lost.lower()
    assert "CY/bridge at Wordle: played 1, won 1" in await evening.say(alice, "!stats wordle cy")


async def test_what_needs_private_messages_is_refused_plainly(room):
    evening, _, bridge = room
    commands = "worddle", "wordle race", "screen", "mydata", "wordle board", "wordle analyze", "wordle remind on"
    for seat, command in enumerate([*commands, "botgle notify"]):
        assert f"p{seat}/bridge: That needs private messages" in await evening.say(bridge, f"<p{seat}> !{command}")
    assert "can't link it" in await evening.say(bridge, "<cy> !link")
    assert "for staff" in await evening.say(bridge, "<alice> !economy on")
    assert "you sit out" in await evening.say(bridge, "<cy> !tournament")


async def test_a_tournament_does_not_seat_them_in_a_private_round(room, monkeypatch):
    monkeypatch.setattr(tournament, "IDLE_ROUNDS", 99)
    evening, alice, bridge = room
    await evening.say(alice, "!tournament")
    await evening.say(bridge, "<cy> !tournament")
    for opening, kind in ("Worddle: Go!", "worddle"), ("Wordle race: Go!", "wordle.race"):
        for _ in range(40):
            if opening in await evening.wait(30):
                break
        assert len((await evening.match(kind)).players()) == 1


async def test_staff_deal_with_one_person_or_with_the_whole_relay(room):
    evening, alice, bridge = room
    word = unscrambled(re.search(JUMBLE, await evening.say(alice, "!scramble"), re.MULTILINE)[1])
    await evening.say(bridge, "<Cy Young> hello")
    assert "ignore Cy Young/bridge" in await evening.say(alice, "!ignore cy young")
    assert await evening.say(bridge, f"<Cy Young> {word}", f"<di> * {word}", word) == ""
    assert "di/bridge got" in await evening.say(bridge, f"<di> {word}")
    await evening.say(alice, "!ignore bridge!*@*")
    assert await evening.say(bridge, "<di> !top10") == ""


async def test_a_name_means_the_player_on_irc_even_while_they_are_away(room, players):
    evening, alice, bridge = room
    (bob,) = await players("bob")
    await evening.do(bob, "PRIVMSG #games :!top10", "PART #games")
    await evening.say(bridge, "<bob> !help")
    said = await evening.say(alice, "!economy on coins", "!give bob 5", "!give bob/bridge 7")
    assert "bob got 5 coins" in said and "bob/bridge got 7 coins" in said


async def test_a_pest_is_passed_over_alone_and_new_names_buy_only_so_much(room):
    evening, alice, bridge = room
    assert "pest/bridge: Not so fast" in await evening.say(bridge, *["<pest> !economy on"] * 12)
    said = await evening.say(bridge, *(f"<pest{each}> !economy on" for each in range(100)))
    assert said.count("for staff") == 20 and said.count("Not so fast") == 1
    assert "economy is on" in await evening.say(alice, "!economy on")
    await evening.wait(120)
    assert "for staff" in await evening.say(bridge, "<cy> !economy on")
