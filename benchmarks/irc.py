"""Round trips beside Limnoria and Sopel, and memory, on a loopback InspIRCd: `python -m benchmarks.irc`."""

import re
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median

from benchmarks._bots import LOOPBACK, PEERS, WORDHALL, Bot, running
from benchmarks._runs import RUNS, spread
from wordhall.words import SHRINK, TWIST, Grid, Lexicon

BOTS = (WORDHALL, *PEERS)
ROUNDS, WARM_UP = 200, 20
_PAUSE = 0.01
"""Seconds between commands, so that no bot is still at work while the next is timed."""
_PATIENCE = 10
_BOARD = r"((?:(?:[A-Z]u? ){4}/ ){3}(?:[A-Z]u? ){3}[A-Z]u?)"


class Player:
    """The first into each bot's channel, and so its operator."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection = connection
        self._unread = b""
        self.send("NICK alice")
        self.send("USER alice 0 * :alice")
        self.expect(" 001 ")
        for bot in BOTS:
            self.send(f"JOIN {bot.channel}")
            self.expect(" 366 ")

    def send(self, line: str) -> None:
        self._connection.sendall(f"{line}\r\n".encode())

    def expect(self, pattern: str) -> re.Match[str]:
        passed: list[str] = []
        while not (found := re.search(pattern, line := self._read(pattern, passed))):
            passed.append(line)
            if line.startswith("PING"):
                self.send(line.replace("PING", "PONG", 1))
        return found

    def ask(self, text: str, answer: str, bot: Bot = WORDHALL, *, privately: bool = False) -> re.Match[str]:
        self.send(f"PRIVMSG {bot.nick if privately else bot.channel} :{text}")
        return self.expect(rf"^:{bot.nick}!\S+ (?:PRIVMSG|NOTICE) \S+ :.*?(?:{answer})")

    def _read(self, wanted: str, passed: list[str]) -> str:
        while b"\r\n" not in self._unread:
            try:
                received = self._connection.recv(65536)
            except TimeoutError:
                received = b""
            if not received:
                raise RuntimeError(f"no line matched {wanted!r}; the last were {passed[-5:]}")
            self._unread += received
        line, self._unread = self._unread.split(b"\r\n", 1)
        return line.decode(errors="replace")


def _round_trips(player: Player) -> dict[Bot, float]:
    """Median milliseconds. The bots take turns, in a new order each round."""
    times: dict[Bot, list[float]] = {bot: [] for bot in BOTS}
    rng = Random(1)
    for _ in range(WARM_UP + ROUNDS):
        for bot in rng.sample(BOTS, len(BOTS)):
            time.sleep(_PAUSE)
            began = time.perf_counter()
            player.ask(bot.command, bot.answer, bot)
            times[bot].append((time.perf_counter() - began) * 1000)
    return {bot: median(each[WARM_UP:]) for bot, each in times.items()}


def _play_every_game(player: Player) -> None:
    lexicon = Lexicon.bundled()

    def words_on(board: str) -> str:
        grid = Grid("".join(tile[0] for tile in board.lower().split() if tile != "/"))
        return " ".join([word for word in grid.words(lexicon) if lexicon.is_familiar(word)][:5])

    player.ask(words_on(player.ask("!worddle", _BOARD)[1]), r"alice: \d+ points", privately=True)
    board = player.ask("!botgle", _BOARD)[1]
    player.ask(f"{WORDHALL.nick}: {words_on(board)}", r"alice: \d+ points")
    for title, ladder in (("WordShrink", SHRINK), ("WordTwist", TWIST)):
        first, last = player.ask(f"!{title}", rf"{title}: (\w+) > [-> ]+ > (\w+)").groups()
        chain = ladder.chains(lexicon, first, last, ladder.lengths["easy"], familiar=True)[0]
        player.ask(" > ".join(chain), "alice got it")
    jumbled = player.ask("!scramble", "Unscramble ---> ([a-z ]+)$")[1]
    player.ask(next(filter(lexicon.is_familiar, lexicon.anagrams(jumbled.replace(" ", "")))), "alice got ")
    player.ask("!stop", "Scramble is stopped")
    player.ask("wordle practice", "Wordle", privately=True)
    player.ask("cares", "🟩|🟨|⬛", privately=True)  # a word, but never the answer
    player.ask("give up", "The word was", privately=True)


def _resident(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def _one_run() -> tuple[dict[Bot, float], dict[Bot, float]]:
    with ExitStack() as stack:
        # The tests have no annotations, so a plain import would not pass the type check.
        port = stack.enter_context(import_module("tests.irc.servers").InspIRCd()).port
        player = Player(stack.enter_context(socket.create_connection((LOOPBACK, port), _PATIENCE)))
        pids = {}
        for bot in BOTS:
            pids[bot] = stack.enter_context(running(bot, port))
            player.expect(f"^:{bot.nick}!.* JOIN ")
        trips = _round_trips(player)
        _play_every_game(player)
        return trips, {bot: _resident(pid) for bot, pid in pids.items()}


def run() -> Iterator[tuple[str, str, str]]:
    trips, sizes = zip(*(_one_run() for _ in range(RUNS)), strict=True)
    medians = ", ".join(f"{bot.name} {median(run[bot] for run in trips):.2f} ms" for bot in BOTS)
    ratios = [run[WORDHALL] / min(run[peer] for peer in PEERS) for run in trips]
    measured = f"{spread(ratios, 'times', digits=2)} the faster peer's: {medians}"
    yield "A command that changes nothing, on IRC", measured, "1.2 times"
    idle = ", ".join(f"{peer.name} {median(run[peer] for run in sizes):.0f} MB" for peer in PEERS)
    ours = spread([run[WORDHALL] for run in sizes], "MB")
    yield "Resident on IRC, all six games played", f"{ours}; with no games, {idle}", "70 MB"


if __name__ == "__main__":
    for row in run():
        print(*row, sep=" | ")
