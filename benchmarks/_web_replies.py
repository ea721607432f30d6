"""Reply latency in the web hall.

Each player acts on a schedule drawn beforehand, whether or not they have been answered. A reply is timed from when its
request was due until its answer, which for a move comes after the player's redrawn screen.
"""

import asyncio
import os
import statistics
import time
from functools import cache
from random import Random
from typing import Any

import aiohttp

from benchmarks._hall import running_hall
from wordhall.words import Grid, Lexicon

GAMES = ("wordle", "worddle", "scramble", "botgle", "wordle", "worddle", "wordshrink", "wordtwist", "wordle", "botgle")
"""Dealt to the rooms in turn."""
GAP = (2, 8)
"""Seconds between one player's lines."""
CHATTER = 0.15
WARM_UP, LAST_REPLIES = 20, 5
TARGET_MS = 100

Json = dict[str, Any]


@cache
def words_on(letters: str) -> list[str]:
    return Grid(letters).words(Lexicon.bundled())


class Player:
    def __init__(self, name: str, game: str, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.name, self.game, self.socket = name, game, socket
        self.rng = Random(name)
        self.panels: dict[str, Json] = {}
        self.waiting: dict[str, float] = {}
        """When each unanswered request was due, by its id."""
        self.timings: list[tuple[float, float]] = []
        """When each answered line was due, and how long its reply took."""
        self.frames = self.refusals = 0

    async def play(self, start: float, end: float) -> None:
        due = start + self.rng.uniform(0, GAP[1])
        pace = Random(f"pace of {self.name}")
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            self.waiting[asked := f"{self.rng.getrandbits(64):x}"] = due
            await self.socket.send_json({"id": asked, **self.next_request()})
            due += pace.uniform(*GAP)

    def next_request(self) -> Json:
        if self.rng.random() < CHATTER:
            return {"text": "that was a good one"}
        panel = next((each for each in self.panels.values() if each["game"] == self.game and each["moves"]), None)
        answers = Lexicon.bundled().wordle_answers
        if panel is None:
            return {"command": "wordle practice" if self.game == "wordle" else self.game}
        if "guess" in panel["moves"]:
            move: Json = {"kind": "guess", "word": self.rng.choice(answers)}
        elif "words" not in panel["moves"]:
            # In a Worddle's lobby, or between Scramble's rounds.
            return {"command": "worddle"} if self.game == "worddle" else {"text": "ready"}
        elif grid := panel["screen"].get("grid"):
            letters = "".join(tile[0] for row in grid for tile in row).lower()
            move = {"kind": "words", "words": [self.rng.choice(words_on(letters))]}
        else:
            move = {"kind": "words", "words": self.rng.sample(answers, len(panel["screen"]["rungs"]) - 2)}
        return {"match": panel["match"], "move": move}

    async def listen(self) -> None:
        async for received in self.socket:
            self.frames += 1
            frame = received.json()
            if frame["type"] == "panels":
                self.panels = {key: panel for key, panel in self.panels.items() if key not in frame["gone"]}
                self.panels |= {panel["key"]: panel for panel in frame["panels"]}
            elif frame["type"] == "answer":
                due = self.waiting.pop(frame["id"])
                self.timings.append((due, time.perf_counter() - due))
                self.refusals += "didn't count" in received.data  # for speed or load. A wrong word is a reply


async def measure(count: int, room_count: int, seconds: int) -> bool:
    rooms = [(f"room-{number}", GAMES[number % len(GAMES)]) for number in range(room_count)]
    async with running_hall(count, [room for room, game in rooms if game == "scramble"]) as hall:
        players = []
        for number in range(count):
            name, (room, game) = f"player {number}", rooms[number % room_count]
            players.append(Player(name, game, await hall.enter(name, room)))
        listening = asyncio.gather(*(player.listen() for player in players))
        start = time.perf_counter() + 1
        await asyncio.gather(*(player.play(start, start + WARM_UP + seconds) for player in players))
        await asyncio.sleep(LAST_REPLIES)
        dropped = sum(player.socket.closed for player in players)
        await asyncio.gather(*(player.socket.close() for player in players))
        await listening

    print(f"{count} players in {room_count} rooms, a line each every {GAP[0]} to {GAP[1]} s, for {seconds} s")
    for game in sorted({game for _, game in rooms}):
        report(game, [player for player in players if player.game == game], start + WARM_UP)
    p99 = report("all", players, start + WARM_UP)
    unanswered, refused = sum(len(each.waiting) for each in players), sum(each.refusals for each in players)
    print(f"{unanswered} unanswered, {refused} refused, {dropped} dropped; {sum(p.frames for p in players):,} frames")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
    return p99 <= TARGET_MS and not (unanswered or refused or dropped)


def report(title: str, players: list[Player], since: float) -> float:
    taken = [1000 * seconds for player in players for due, seconds in player.timings if due >= since]
    cuts = statistics.quantiles(taken, n=100, method="inclusive")
    print(f"{title:<11}{len(taken):>7,} replies  p50 {cuts[49]:6.1f}  p99 {cuts[98]:6.1f}  max {max(taken):6.1f} ms")
    return cuts[98]
