"""How posts become lines, seen from a scripted server."""

from itertools import count

import pytest

from tests.irc.test_scripted import script  # noqa: F401
from wordhall.api import Keys, Message, Online, Post, Room, Urgency, User, strong, text, view

ROOM = Room("irc.test", "#games", "#games", "#games", "#games")
OTHER = Room("irc.test", "#other", "#other", "#other", "#other")
NUMBERS = count(1)


def post(*parts, to=None, room=ROOM, **details):
    user = to and User(f"nick:{to}", to, logged_in=False)
    details.setdefault("private", bool(to))
    return Post(next(NUMBERS), "irc.test", room, user, view=view(parts), **details)


@pytest.fixture
def online(script, hall, start_bot):  # noqa: F811
    port, connected = script

    async def online(*posts, isupport="TARGMAX=NAMES:1,PRIVMSG:3", **options):
        bot = start_bot(port=port, channels=["#games", "#other"], **options)
        for each in posts:
            bot.deliver(each)
        return bot, await accept(isupport)

    async def accept(isupport=""):
        end = await connected()
        end.send("@time=2027-03-01T12:00:00.000Z :irc 001 wordhall :Hi", f":irc 005 wordhall {isupport} :ok", "376")
        await end.expect("^PING")
        end.send(":wordhall!w@h JOIN #games", ":wordhall!w@h JOIN #other", ":irc 353 wordhall = #games :@wordhall a +b")
        while await hall.next_event() != Online():
            pass
        return end

    online.accept = accept
    return online


async def sent(end, last):
    await end.expect(last)
    return [line for line in end.seen if line.startswith(("PRIVMSG", "NOTICE", "MODE #games +v"))]


@pytest.mark.parametrize(
    ("isupport", "targets"),
    [("TARGMAX=PRIVMSG:3", ["a,b,c", "d"]), ("MAXTARGETS=20", ["a,b,c,d"]), ("", ["a", "b", "c", "d"])],
)
async def test_one_text_for_many_uses_as_many_targets_as_allowed(online, isupport, targets):
    _, end = await online(*(post("Go now", to=nick) for nick in "abcd"), isupport=isupport)
    assert await sent(end, "d :Go") == [f"PRIVMSG {each} :Go now" for each in targets]


async def test_acknowledgements_to_one_player_are_merged(online):
    _, end = await online(*(post(f"Accepted: {word}.", to="a", urgency=Urgency.REPLY) for word in ("cat", "dog")))
    assert await sent(end, "dog") == ["PRIVMSG a :Accepted: cat. Accepted: dog."]


async def test_rooms_take_turns_line_by_line_and_stale_hints_are_dropped(online):
    long = post(text("one line"), text("two lines"))
    _, end = await online(long, post("a hint", room=OTHER, expires_at=999), post("a result", room=OTHER))
    assert await sent(end, "two") == [
        "PRIVMSG #games :one line",
        "PRIVMSG #other :a result",
        "PRIVMSG #games :two lines",
    ]


async def test_a_spoiler_goes_by_notice_and_colours_can_be_off(online):
    _, end = await online(
        post(strong("A board"), Keys("A", "", "", spoiler=True), to="a", private=False), colours=False
    )
    assert await sent(end, "NOTICE") == ["PRIVMSG #games :A board", "NOTICE a :Right place: A"]


async def test_a_flood_of_requests_gets_only_its_last_answers(online):
    asked = (post(text(f"answer {n}"), text("in full"), to="a", private=False, is_reply=True) for n in range(9))
    _, end = await online(*asked, post("the end", urgency=Urgency.REMINDER))
    assert (await sent(end, "the end"))[:-1:2] == [f"PRIVMSG #games :answer {n}" for n in (6, 7, 8)]


def answer(to, name, **details):
    """A reply of two lines."""
    details = {"private": False, "is_reply": True, "urgency": Urgency.REPLY} | details
    return post(text(f"{name} begins"), text(f"{name} ends"), to=to, **details)


async def said(end, last):
    return [line.partition(" :")[2] for line in await sent(end, last)]


async def test_people_in_a_channel_take_turns_and_keep_their_own_order(online):
    _, end = await online(answer("a", "a1"), answer("a", "a2"), answer("b", "b1"))
    assert await said(end, "a2 ends") == ["a1 begins", "b1 begins", "a1 ends", "b1 ends", "a2 begins", "a2 ends"]


@pytest.mark.parametrize("private", [False, True])
async def test_a_game_does_not_wait_behind_replies_and_keeps_its_order(online, private):
    where = {"to": "a" if private else None, "game": "worddle"}
    game = post("some news", urgency=Urgency.REPLY, **where), post("the board", urgency=Urgency.TIMED, **where)
    _, end = await online(answer("a", "a1", private=private, game="worddle"), *game)
    assert await said(end, "a1 ends") == ["some news", "the board", "a1 begins", "a1 ends"]


async def test_a_rooms_result_does_not_wait_behind_replies(online):
    _, end = await online(answer("a", "a1"), post("the result"))
    assert await said(end, "a1 ends") == ["the result", "a1 begins", "a1 ends"]


async def test_a_finished_board_does_not_put_its_players_answers_first(online):
    board = post("a board", to="a", private=False, slot="board", urgency=Urgency.RESULT)
    _, end = await online(answer("a", "a1"), board, answer("b", "b1"))
    assert await said(end, "a board") == ["a1 begins", "b1 begins", "a1 ends", "b1 ends", "a board"]


async def test_a_puzzle_that_is_asked_for_many_times_waits_once(online):
    again = (post(text("the puzzle"), text("its rules"), game="ladder", urgency=Urgency.REPLY) for _ in range(9))
    _, end = await online(*again, post("the result", game="ladder"))
    assert await said(end, "the result") == ["the puzzle", "its rules", "the result"]


async def test_a_channel_that_churns_out_results_neither_silences_another_nor_queues_for_ever(online):
    churn = [post(f"result {number}", room=OTHER) for number in range(300)]
    _, end = await online(*churn, answer("a", "a1"), burst=200)
    lines = await said(end, "result 299")
    assert lines[7:11] == ["result 7", "a1 begins", "result 200", "a1 ends"]
    assert len(lines) == 8 + 2 + 100


async def test_after_707_the_room_is_told_and_the_post_waits_for_the_player(online):
    _, end = await online(post("your board", to="a"))
    await end.expect("your board")
    end.send(":irc 707 wordhall a :Targets changing too fast, message dropped")
    await end.expect("^PRIVMSG #games :a: the network won't let me")
    end.send(":a!u@h PRIVMSG wordhall :hello")
    await end.expect("^PRIVMSG a :your board")


async def test_only_players_without_a_rank_are_voiced(online):
    _, end = await online(post("You're in", to="a"), post("You're in", to="b"), voice_players=True)
    assert (await sent(end, r"^MODE \S+ \+v"))[-1] == "MODE #games +v a"


async def test_a_result_that_the_server_never_read_is_sent_again(online, hall):
    bot, end = await online()
    bot.deliver(result := post("the result"))
    end.close()
    await (await online.accept()).expect("the result")
    assert result not in hall.finished


@pytest.mark.parametrize(
    "history",
    [
        ["@time=2027-03-01T11:59:59.000Z :a!u@h PRIVMSG #games :old"],
        ["@time=2027-03-01T11:59:59.000Z :a!u@h PRIVMSG wordhall :old"],
        ["BATCH +1 chathistory #games", "@batch=1 :a!u@h PRIVMSG #games :old", "BATCH -1"],
        ["@bot :other!u@h PRIVMSG #games :beep"],
    ],
)
async def test_playback_and_other_bots_are_not_heard(online, hall, history):
    _, end = await online()
    end.send(*history, "@time=2027-03-01T12:00:01.000Z :a!u@h PRIVMSG #games :new")
    while not isinstance(heard := await hall.next_event(), Message):
        pass
    assert heard.text == "new"


async def test_standings_follow_the_result_of_the_round(online):
    earlier = post("Puzzle", game="ladder", urgency=Urgency.TIMED)
    result, standings = post("Won", game="ladder"), post("Standings", game="tournament", receipt=("kind", "1"))
    _, end = await online(earlier, result, standings)
    assert [line.split()[-1] for line in await sent(end, "Standings")] == ["Puzzle", "Won", "Standings"]
