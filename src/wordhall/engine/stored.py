"""All that is stored about a player, in words."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from wordhall.api import Part, PlayerId, phrase, plural
from wordhall.engine.profiles import recent_games
from wordhall.engine.ratings import skill_of
from wordhall.engine.results import shown
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.turn import GameTurn
from wordhall.ids import ServerId
from wordhall.store.ids import id_of
from wordhall.store.schema import AccountRow, ScoreRow

LATEST_RESULTS = 10
_SEASON = re.compile(r" [0-9]{4}-[0-9]{2}$")
_SANCTIONS = {
    Kind.IGNORED: phrase("ignored"),
    Kind.DISQUALIFIED: phrase("disqualified"),
    Kind.BARRED: phrase("not in the room"),
    Kind.MUTED: phrase("muted"),
    Kind.BANNED: phrase("banned"),
}


def kept_about(turn: GameTurn, player: PlayerId) -> Iterator[tuple[str, Sequence[Part]]]:
    """Headings, each with its items."""
    tables, streaks, describe = turn.batch.tables, turn.batch.streaks, _Describer(turn)
    scores = tables.scores.group(player)
    # A year of seasons would be seventy lines.
    lasting = [row for row in scores if row.expires_at is None and not _SEASON.search(row.board)]
    passing = len(scores) - len(lasting)
    yield phrase("Name"), [turn.name(player)]
    yield phrase("Accounts"), [describe.account(account) for account in tables.accounts_of(player)]
    yield phrase("Servers"), [describe.server(row.server) for row in tables.members.group(player)]
    yield (
        phrase("Rounds"),
        [
            phrase("{game} {won} won of {played}", game=describe.game(row.game), won=row.won, played=row.played)
            for row in tables.stats.group(player)
        ],
    )
    yield phrase("Results"), describe.results(player)
    yield phrase("Scores"), [describe.score(row) for row in lasting]
    yield (
        phrase("Ratings"),
        [
            phrase(
                "{board} {points} in {place}",
                board=describe.game(row.game),
                points=shown(skill_of(row)),
                place=describe.server(row.server),
            )
            for row in tables.ratings.group(player)
            if row.games
        ],
    )
    yield phrase("For recaps, weeks and seasons"), [plural("{count} score", "{count} scores", passing)][:passing]
    yield (
        phrase("Streaks"),
        [
            phrase(
                "{game} {current}, best {best}",
                game=describe.game(row.game),
                current=streaks.current(row),
                best=row.best,
            )
            for row in tables.streaks.group(player)
        ],
    )
    reminders = {(describe.game(row.topic), row.server) for row in tables.subscriptions.group(player)}
    yield (
        phrase("Reminders"),
        [
            phrase("{topic} in {server}", topic=game, server=describe.server(server))
            for game, server in sorted(reminders)
        ],
    )
    yield (
        phrase("Sanctions"),
        [describe.sanction(row.kind, row.server) for row in Sanctions(tables, turn.now).of(player)],
    )
    yield phrase("Settings and last boards"), describe.games(row.kind for row in tables.player_notes.group(player))
    yield phrase("Open games"), describe.games(row.kind for row in tables.matches.where("held_by_player", player))
    screens = len(tables.passes.where("player", player))
    yield phrase("Screens"), [plural("{count} link or screen", "{count} links and screens", screens)][:screens]
    yield phrase("Ledger"), [plural("{count} payment", "{count} payments", tables.ledger.count_of_group(player))]


class _Describer:
    """Puts stored keys into the words that a player knows."""

    def __init__(self, turn: GameTurn) -> None:
        self._turn = turn
        self._tables = turn.batch.tables

    def game(self, key: str) -> str:
        """The keys of a game begin with its name."""
        name = re.split("[ .]", key)[0]
        return game.title if (game := self._turn.batch.rulebook.game(name)) else name

    def games(self, keys: Iterator[str]) -> list[Part]:
        """Whatever belongs to no game is a passing note of the engine's, such as a request to be erased."""
        rulebook = self._turn.batch.rulebook
        names = dict.fromkeys(re.split("[ .]", key)[0] for key in keys)
        return [
            *dict.fromkeys(game.title if (game := rulebook.game(name)) else phrase("your account") for name in names)
        ]

    def account(self, account: AccountRow) -> Part:
        """A hall's id is only the random content of a cookie."""
        platform = self._turn.batch.platforms.get(account.connection)
        if account.connection == "web" or (platform and platform.has_screens):
            return phrase("the web hall")
        return phrase("{account} on {service}", account=account.user_id.rpartition(":")[2], service=account.connection)

    def server(self, server: ServerId) -> str:
        return next((row.server_name for row in self._tables.rooms.where("server_id", server)), "?")

    def score(self, row: ScoreRow) -> Part:
        # A scope is the key of a room or of a server.
        number = id_of(*row.scope.split(" "))
        room = self._tables.rooms.get(number)
        place = room.name if room else self.server(ServerId(number))
        if row.board == "balance":
            return phrase("a balance of {points} in {place}", points=row.points, place=place)
        game = self._turn.batch.rulebook.game((words := row.board.split(" "))[0])
        board = (game.title, *(f" {word}" for word in words[1:] if word != "leaderboard")) if game else row.board
        return phrase("{board} {points} in {place}", board=board, points=row.points, place=place)

    def sanction(self, kind: str, server: ServerId) -> Part:
        if kind == Kind.OFF_GLOBAL_BOARDS:
            return phrase("off the global boards")
        return phrase("{topic} in {server}", topic=_SANCTIONS[Kind(kind)], server=self.server(server))

    def results(self, player: PlayerId) -> list[Part]:
        latest: list[Part] = [
            plural(
                "{game} in {room} on {day:d MMM y}, place {place} with {count} point",
                "{game} in {room} on {day:d MMM y}, place {place} with {count} points",
                each.points,
                game=self.game(each.game),
                room=each.room,
                day=datetime.fromtimestamp(each.ended_at, UTC).date(),
                place=each.place,
            )
            for each in recent_games(self._turn, player, LATEST_RESULTS)
        ]
        earlier = self._tables.placings.count_of_group(player) - len(latest)
        return [*latest, plural("{count} earlier game", "{count} earlier games", earlier)] if earlier else latest
