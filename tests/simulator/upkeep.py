"""No row is left behind, and no match waits for ever."""

import re
from math import inf

from tests.simulator.machine import require

_ENDS_BY_ITSELF = {"wordle", "wordle.coop", "wordle.race", "worddle", "wordhall.scramble", "wordhall.tournament"}
_MAY_HAVE_NO_CLOCK = {"wordshrink", "wordtwist", "botgle", "scramble"}
_LONGEST_WAITS = dict.fromkeys([*_ENDS_BY_ITSELF, "scramble"], 3600) | {"botgle": 86_400}
_NUMBER = re.compile(r"\d{15,}")


def check_references(rows, references):
    for table, column, parent in references:
        if table in rows.changed or parent in rows.changed:
            wanted = {getattr(row, column) for row in rows.tables[table]}
            orphans = wanted.difference([None], [row.id for row in rows.tables[parent]])
            require(not orphans, "no row is orphaned", table, column, orphans)
    if rows.touch("players", "accounts"):
        unreachable = {row.id for row in rows.players} - set(rows.player_of.values())
        require(not unreachable, "no row is orphaned", "players without an account", unreachable)
        require(all(row.player or row.stands_in_for for row in rows.accounts), "no row is orphaned", rows.accounts)
    if rows.touch("results", "placings"):
        empty = {row.id for row in rows.results} - {row.result for row in rows.placings}
        require(not empty, "no row is orphaned", "results without a player", empty)
    if rows.touch("matches", "seats", "players"):
        _check_seats(rows)


def _check_seats(rows):
    players = {row.id for row in rows.players}
    named = {
        (player, row.id)
        for row in rows.matches
        for player in map(int, _NUMBER.findall(row.state))
        if player in players and player != row.held_by_player
    }
    holders = {(row.held_by_player, row.id) for row in rows.matches}
    require(named == set(rows.seats) - holders, "seats are those that the matches name", named ^ set(rows.seats))


def running(rows, connections):
    """The matches whose clocks run. A silenced room's wait for it, on purpose."""
    for row, state in rows.live:
        room = rows.room_of[row.room]
        settings = rows.settings(room.connection, room.server)
        only = settings.get("only_rooms")
        silent = room.room in settings.get("silent_rooms", ()) or (only is not None and room.room not in only)
        if row.connection in connections and not (silent and row.held_by_room):
            yield row, state


def unfinished(rows, connections):
    return [row for row, _ in running(rows, connections) if row.kind in _ENDS_BY_ITSELF]


def check_clocks(rows, connections, now):
    for row, state in running(rows, connections):
        if row.wake_at is None:
            require(row.kind in _MAY_HAVE_NO_CLOCK or "over" not in state, "no match is stuck", "no clock", row)
        else:
            require(row.wake_at >= now, "no match is stuck", f"overdue at {now}", row)
            longest = _LONGEST_WAITS.get(row.kind, inf)
            require(row.wake_at <= now + longest, "no match is stuck", f"far off at {now}", row)


def check_forgotten(before, after, player):
    """Returns the names and ids that must not be said again. Staff's sanctions and audit log may keep them."""
    accounts = [account for account, owner in before.player_of.items() if owner == player]
    if heirs := {after.player_of[account] for account in accounts if account in after.player_of}:
        require(heirs <= {row.player for row in after.sanctions}, "a forgotten player is gone", accounts)
        kept = [table for table in ("scores", "placings", "ledger", "stats", "streaks", "ratings", "player_notes")
                if any(row.player in heirs for row in after.tables[table])]  # fmt: skip
        require(not kept, "a forgotten player is gone", kept)
        return set()
    names = {user_id.rpartition(":")[2].lstrip("*") for _, user_id in accounts}
    names |= {row.name.lower() for row in before.players if row.id == player}
    # A nick may also be that of another player, who took it in mid-game.
    names = {name for name in names if not any(name in row.user_id or name == row.folded_name for row in after.players)}
    for table, rows in after.tables.items():
        # A former self is about an earlier nick's player, whose sanction or attempt follows them.
        if table not in ("audit", "outbox", "former_selves"):
            left = [row for row in rows if any(name in str(row).lower() for name in names)]
            require(not left, "a forgotten player is gone", names, left)
    return names
