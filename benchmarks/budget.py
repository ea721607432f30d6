"""How IRC's line budget is shared out, at the default pace, on a simulated clock."""

import asyncio
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks._channels import Channels

PLAYERS = [f"player{number}" for number in range(10)]


async def waits_beside_scramble(channels: int, questions: int) -> tuple[list[float], list[int]]:
    """Seconds until each `!top10` is answered, and the rounds that each silent channel got."""
    rng, waits = Random(1), []
    async with Channels.open(scramble=channels) as irc:
        for number in range(questions):
            await irc.wait(rng.randrange(20, 120) / 4)
            irc.plan(0, "ann", "#games", "!top10")
            asked = irc.clock.time
            while len(answers := irc.heard("#games")) <= number:
                await irc.wait(1)
            waits.append(answers[number].at - asked)
        return waits, [len(irc.heard(f"#s{number}", "Unscramble")) for number in range(channels)]


class Worddle(NamedTuple):
    boards: float
    """Seconds from the lobby's end to the last board."""
    warning_errors: list[float]
    """For each player, between the time that the warning named and the time that was left."""
    warning_delay: float
    late_answers: int
    results_delay: float
    other_room: list[str]
    """The first word of each line of a Scramble that somebody started meanwhile."""


async def crowded_worddle(targets: int) -> Worddle:
    """Ten players send a line every three seconds or so."""
    rng = Random(1)
    async with Channels.open(scramble=1, targets=targets) as irc:
        began = irc.clock.time
        irc.plan(0, "op", "#s0", "!stop")
        irc.plan(35, "op", "#s0", "!scramble")
        for seat, nick in enumerate(PLAYERS):
            irc.plan(seat, nick, "#games", "!worddle")
            for second in range(35, 104, 3):
                irc.plan(second + rng.random() * 3, nick, "wordhall", f"z{rng.choice('aeiou')}{rng.choice('bcdfg')}z")
        await irc.wait(150)
        last_board = max(irc.heard(to, " / ")[0].at for to in (*PLAYERS, "#games"))
        ends_at, results = last_board + 90, irc.heard("#games", "Time's up!")[0]
        warnings = [line for nick in PLAYERS for line in irc.heard(nick, " left!")]
        return Worddle(
            last_board - began - 15,
            [abs(int(line.text.split()[0]) - (ends_at - line.at)) for line in warnings],
            max(line.at for line in warnings) - (ends_at - 15),
            sum(line.at > results.at for nick in PLAYERS for line in irc.heard(nick)),
            results.at - ends_at,
            [line.text.split()[0] for line in irc.heard("#s0") if line.at >= began + 35],
        )


def run() -> Iterator[tuple[str, str, str]]:
    for channels in (10, 40):
        waits, rounds = asyncio.run(waits_beside_scramble(channels, questions=200))
        measured = f"p50 {median(waits):.1f} s, p95 {quantiles(waits, n=20)[-1]:.1f} s, slowest {max(waits):.1f} s"
        served = f"each channel got {min(rounds)} to {max(rounds)} rounds"
        yield f"`!top10` beside Scramble in {channels} silent channels", f"{measured}; {served}", "3 s at p95"
    for targets in (20, 4, 1):
        game = asyncio.run(crowded_worddle(targets))
        yield (
            f"Worddle for ten, where a line reaches up to {targets}",
            f"last board after {game.boards:.1f} s; {len(game.warning_errors)} warnings, true to "
            f"{max(game.warning_errors):.1f} s, the last {game.warning_delay:.1f} s late; results "
            f"{game.results_delay:.1f} s after the end, and {game.late_answers} answers after them",
            "warnings true to 2 s",
        )
