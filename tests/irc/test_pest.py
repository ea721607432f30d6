"""Five honest players on InspIRCd, and a pest who tries to spoil each game. The pest is the operator of #den."""

import asyncio
import re

import pytest

from tests.irc.bots import BOARD, LEXICON, words_on, worth
from tests.irc.evening import Evening
from tests.irc.servers import InspIRCd
from wordhall.platforms.irc.link import Link

HONEST = ["ann", "bob", "cy", "dee", "eve"]
NO_SAY = "Only staff, or a vote among those who have made a move in it, can end that game."
NOT_IN = "You aren't in #games, so you can't play there."
COOL_OFF = 100
"""Seconds after which the pest's commands are heard again, so that each trick is tried and not just passed over."""


class Room:
    """The evening's people, and what each scene needs."""

    def __init__(self, evening, op, pest, honest):
        self.evening, self.op, self.pest, self.honest = evening, op, pest, honest

    async def everybody(self, lines, to="#games"):
        """Each honest player says their own line, or all say the same."""
        lines = [lines] * len(self.honest) if isinstance(lines, str) else lines
        pairs = zip(self.honest, lines, strict=True)
        return "\n".join([await self.evening.say(player, line, to=to) for player, line in pairs])

    async def rename_pest(self, nick):
        await self.pest.rename(nick)
        await self.evening.said()


@pytest.fixture
async def room(connect, logs):
    with InspIRCd(host_for_each_nick=True) as server:
        op, *honest = await connect(server, "op", *HONEST)
        (pest,) = await connect(server, "pest", channels="#den,#games")
        await op.join("#den")
        async with Evening.on(server, ["#games", "#den"], [op, pest, *honest]) as evening:
            await evening.say(op, "!economy on")
            yield Room(evening, op, pest, honest)
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


@pytest.fixture
def budget(monkeypatch):
    """While it is cleared, the bot has no line to spend, as on a network that allows one every two seconds."""
    has_lines, ready = asyncio.Event(), Link.ready

    async def when_there_are_lines(link):
        await has_lines.wait()
        await ready(link)

    has_lines.set()
    monkeypatch.setattr(Link, "ready", when_there_are_lines)
    return has_lines


async def test_a_pest_changes_no_honest_result_and_delays_no_honest_reply(budget, room):
    for scene in (worddle, botgle, coop, daily_wordle, ladder, scramble, flood, banned, ignored):
        await (scene(room, budget) if scene is flood else scene(room))
        await room.evening.wait(COOL_OFF)
    richest = await room.evening.say(room.op, "!richest")
    assert len({re.search(rf"{nick}: ([\d,]+) coins", richest)[1] for nick in HONEST}) == 1
    for nick in HONEST:
        stats = await room.evening.say(room.op, f"!wordle stats {nick}")
        assert "played 1" in stats and "100%" in stats


async def worddle(room):
    evening, pest = room.evening, room.pest
    crafted = await evening.say(pest, "!worddle board xeeeeeeeeeeeeeeeeeeeeeeez", to="#den")
    assert "started a game" in crafted
    await evening.wait(15)
    assert "Taken" not in await evening.whisper(pest, "eeeeeeeeeeeexz", "e" * 23 + "xz")
    await evening.say(pest, "!wordquit", to="#den")

    await evening.say(pest, "!worddle")
    await room.everybody("!worddle")
    assert NO_SAY in await evening.say(pest, "!worddle stop")
    board = re.search(BOARD, await evening.wait(15))[1]
    words = words_on(board)[:5]
    await room.everybody(words, to="wordhall")
    assert (await evening.say(pest, "!wordquit", "!wordquit")).count(NO_SAY) == 2
    assert "100 words at most" in await evening.whisper(pest, " ".join(words + ["zz"] * 100))
    result = await evening.wait(90)
    for nick, word in zip(HONEST, words, strict=True):
        assert f"{nick}: {worth(word)} ({word})" in result


async def botgle(room):
    evening, pest = room.evening, room.pest
    board = re.search(BOARD, await evening.say(room.honest[0], "!botgle"))[1]
    assert NO_SAY in await evening.say(pest, "!wordquit")
    words = words_on(board)
    letters = (await evening.match("botgle")).letters
    assert "being played for points" in await evening.say(pest, f"!worddle board {letters}", to="#den")
    assert "100 words at most" in await evening.say(pest, " ".join(["wordhall:", *words[:20], *["zz"] * 90]))
    await room.everybody([f"wordhall: {word}" for word in words[:5]])
    assert "took" in await evening.say(pest, words[5])
    assert (await evening.say(pest, "!wordquit", "!wordquit", "!worddle stop")).count("1 of the 4 votes") == 2
    result = await evening.wait(480)
    assert "game 1 is over" in result
    for nick, word in zip(HONEST, words, strict=False):
        assert f"{nick}: {worth(word)}" in result


async def coop(room):
    evening, pest = room.evening, room.pest
    await evening.say(room.honest[0], "!wordle coop")
    answer = (await evening.match("wordle.coop")).board.answer
    assert NO_SAY in await evening.say(pest, "!wordle stop")
    assert await evening.say(pest, "ready?", "ann: sorry") == ""
    await evening.say(room.honest[0], "aahed")
    assert (await evening.say(pest, "!wordle stop", "!wordle stop", "!wordquit")).count(NO_SAY) == 2
    result = await room.everybody(["abaci", "abaft", "aargh", "abamp", answer])
    assert "Solved!" in result
    assert "pest" not in result


async def daily_wordle(room):
    evening, pest = room.evening, room.pest
    answer = re.search("The word was ([A-Z]{5})", await evening.say(pest, "!wordle", "give up"))[1].lower()
    for nick in ("alt", "alt2", "pest"):
        await room.rename_pest(nick)
        farmed = await evening.say(pest, "!wordle", answer)
        assert ("played today's" in farmed, "Prize" in farmed) == (True, False)
    assert "You only have 0 coins" in await evening.say(pest, "!pay ann 1")
    await room.everybody("!wordle")
    assert (await room.everybody(answer, to="wordhall")).count("Prize: ") >= len(HONEST)
    board = await evening.say(room.op, "!wordle leaderboard")
    assert (all(f"{nick}: 1 day" in board for nick in HONEST), "alt" in board) == (True, False)


async def ladder(room):
    evening, pest = room.evening, room.pest
    await evening.say(room.honest[1], "!wordtwist hard")
    first, *middle, last = (await evening.match("wordtwist")).solution
    for ends in (f"hard {first} {last}", f"{last} {first}"):
        asked = await evening.say(pest, f"!wordtwist {ends}", "!wordquit", to="#den")
        assert ("being played for a win" in asked, "one solution" in asked) == (True, False)
    assert "bob got it!" in await evening.say(room.honest[1], " > ".join(middle))


async def scramble(room):
    evening, pest = room.evening, room.pest
    refusals = await evening.say(pest, "!set scramble duration 0.001", "!set scramble pause 0.001", to="#den")
    assert ("from 20 to 600" in refusals, "from 5 to 3,600" in refusals) == (True, True)
    assert (await evening.say(pest, "!scramble", to="#den") + await evening.wait(60)).count("Unscramble") == 1
    await evening.say(pest, "!stop", to="#den")

    await evening.say(room.op, "!scramble")
    assert "for staff" in await evening.say(pest, "!stop")
    for player in room.honest:
        await evening.say(pest, "!wordquit")
        word = (await evening.match("scramble")).round.word
        assert word in LEXICON
        assert f"{player.nick} got " in await evening.say(player, word)
        await evening.wait(15)
    top = await evening.say(room.op, "!stop", "!top10")
    assert all(f"{nick}: 1" in top for nick in HONEST)


async def flood(room, budget):
    """The pest's answers are all waiting before anybody else speaks, and still come last."""
    evening, pest = room.evening, room.pest
    await evening.say(pest, "!help")
    budget.clear()
    await pest.do(*["PRIVMSG #games :!help", "PRIVMSG #games :!settings"] * 40)
    for player in room.honest:
        await player.do("PRIVMSG #games :!balance")
    await room.honest[0].do("PRIVMSG #games :!wordshrink")
    await evening.heard()
    budget.set()
    lines = (await evening.said()).splitlines()
    honest = [number for number, line in enumerate(lines) if re.search("WordShrink: |coins$", line)]
    assert "WordShrink: " in lines[0]
    assert all(re.search(rf"{nick}: [\d,]+ coins", " ".join(lines[: len(honest)])) for nick in HONEST)
    assert 0 < len(lines) - len(honest) < 15
    await evening.say(room.op, "!wordquit")

    # As staff of #den, the pest is never passed over there, and each of these lines makes a board or a result.
    await evening.wait(COOL_OFF)
    churn = ["PRIVMSG #den :!wordtwist", "PRIVMSG #den :!wordquit"] * 5
    await evening.do(pest, *churn)
    budget.clear()
    await pest.do(*churn)
    await room.honest[0].do("PRIVMSG #games :!balance")
    await evening.heard()
    budget.set()
    first, *rest = (await evening.said()).splitlines()
    assert (first.startswith("#games ann: "), len(rest)) == (True, len(churn))


async def banned(room):
    evening, pest = room.evening, room.pest
    await evening.say(room.op, "!give pest 50")
    await room.everybody("!worddle")
    await evening.say(pest, "!worddle")
    words = words_on(re.search(BOARD, await evening.wait(15))[1])[:5]
    await room.everybody(words, to="wordhall")
    await evening.do(room.op, "MODE #games +b *!*@pest.*")
    assert await evening.whisper(pest, words[0]) == f"pest {NOT_IN}"
    await evening.do(room.op, "KICK #games pest")
    for line in (words[1], "!wordquit", "!worddle", "!botgle", "!pay ann 50"):
        assert await evening.whisper(pest, line) == f"pest {NOT_IN}"
    await room.rename_pest("sneak")
    assert "#games" not in [line.split()[0] for line in (await evening.whisper(pest, words[2])).splitlines()]
    await room.rename_pest("pest")
    result = await evening.wait(90)
    for nick, word in zip(HONEST, words, strict=True):
        assert f"{nick}: {worth(word)} ({word})" in result
    await evening.do(room.op, "MODE #games -b *!*@pest.*")
    await evening.do(pest, "JOIN #games")
    assert "pest: 50 coins" in await evening.say(pest, "!balance")


async def ignored(room):
    evening, pest = room.evening, room.pest
    assert "I'll ignore pest" in await evening.say(room.op, "!ignore pest")
    for nick in ("pest_", "innocent", "pest"):
        await room.rename_pest(nick)
        assert await evening.say(pest, "!help", "!worddle", "!pay ann 50") == ""
        assert "#games" not in [line.split()[0] for line in (await evening.whisper(pest, "!botgle")).splitlines()]
    assert "op in #games: ignore pest" in await evening.say(room.op, "!audit")
