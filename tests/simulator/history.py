"""Boards, counters and ratings, worked out afresh from the results."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from math import isclose

from openskill.models import PlackettLuce

from tests.simulator.machine import require

_BY_WINS = ("wordshrink", "wordtwist", "tournament")
_BOARD = re.compile(r"(\w+)( leaderboard| points)?( \d{4}-\d\d)?")
_NEW = (25.0, 25 / 3, 0)
_MODEL = PlackettLuce()


def check_boards(books, before, after, asked, gone):
    """All-time boards, the sum of a server's seasons, and the counters of `stats`."""
    excess = _on_boards(after)
    excess.subtract(_earned(after))
    allowed = Counter()
    for (player, *board), points in books.adjusted.items():
        if player not in gone.forgotten:
            allowed[gone.linked.get(player, player), *board] += points
    # Two accounts that met in a game keep one placing of it, and the points of both.
    met = len(before.placings) > len({(gone.linked.get(row.player, row.player), row.result) for row in before.placings})
    adjusting = any("adjust " in message.text and message.staff_in for _, message in asked)
    for key in sorted({*excess, *allowed}):
        excused = (adjusting and key[1] == "scramble") or (met and key[0] in gone.linked.values())
        require(excused or excess[key] == allowed[key], "boards equal the history", key, excess[key], allowed[key])
    books.adjusted = Counter({key: points for key, points in excess.items() if points})


def _on_boards(rows):
    found = Counter()
    for row in rows.scores:
        if row.expires_at is None and row.board != "balance" and (board := _BOARD.fullmatch(row.board)):
            found[row.player, board[1], row.scope, "seasons" if board[3] else "all"] += row.points
    for row in rows.stats:
        found[row.player, row.game, "", "played"], found[row.player, row.game, "", "won"] = row.played, row.won
    return found


def _earned(rows):
    results, earned = {row.id: row for row in rows.results}, Counter()
    for player, number, _, points, won, *_ in rows.placings:
        result = results[number]
        game, room = result.game, rows.room_of[result.room]
        server, gain = f"{room.connection} {room.server}", int(won) if game in _BY_WINS else max(points, 0)
        if result.mode not in ("coop", "race"):
            earned[player, game, "", "played"] += 1
            earned[player, game, "", "won"] += won
        if game != "wordle" or result.mode == "daily":
            earned[player, game, server, "all"] += gain
            earned[player, game, server, "seasons"] += gain
        if game == "scramble":
            earned[player, game, f"{server} {room.room}", "all"] += gain
    return earned


def check_tallies(rows):
    holders = Counter((row.board, row.scope, row.points) for row in rows.scores if row.expires_at is None)
    tallies = Counter({row[:3]: row.players for row in rows.tallies})
    require(holders == tallies, "ranks equal the boards", holders - tallies, tallies - holders)


def is_replaying(rows):
    return any(row.owner == "replays" for row in rows.memos)


def check_ratings(rows):
    barred = {(row.player, row.server) for row in rows.sanctions if row.kind == "disqualified"}
    placings, skills = defaultdict(list), {}
    for row in rows.placings:
        placings[row.result].append(row)
    for result in rows.results:
        server = rows.room_of[result.room].server_id
        keys = [(row.place, (row.player, server, result.game)) for row in placings[result.id]]
        field = sorted((place, skills.get(key, _NEW), key) for place, key in keys if key[:2] not in barred)
        if result.mode != "coop" and len({place for place, _, _ in field}) > 1:
            places, before, players = zip(*field, strict=True)
            skills.update(zip(players, _rated(before, places), strict=True))
    stored = {row[:3]: (row.mu, row.sigma, row.games) for row in rows.ratings}
    for key in sorted({*stored, *skills}):
        pair = stored.get(key, _NEW), skills.get(key, _NEW)
        require(all(map(isclose, *pair)), "ratings equal the history", key, *pair)


@lru_cache(maxsize=4096)
def _rated(skills, places):
    points = [round(1500 + 40 * (mu - 25)) for mu, _, _ in skills]
    for cut in range(1, len(skills)):
        if places[cut - 1] < places[cut] and min(points[:cut]) - max(points[cut:]) > 300:
            return _rated(skills[:cut], places[:cut]) + _rated(skills[cut:], places[cut:])
    teams = [[_MODEL.rating(mu, sigma)] for mu, sigma, _ in skills]
    teams = _MODEL.rate(teams, ranks=list(places)) if places[0] < places[-1] else teams
    return [(new.mu, new.sigma, old[2] + 1) for (new,), old in zip(teams, skills, strict=True)]
