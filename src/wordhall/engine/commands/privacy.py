"""What the bot knows of a player, and forgetting it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from wordhall.api import Entry, Note, Part, PlayerId, Refusal, Table, command, duration, joined, phrase, plural
from wordhall.engine.history import erase_slice, in_slices
from wordhall.engine.places import room_at
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.turn import GameTurn
from wordhall.ids import ServerId

CONFIRM_SECONDS = 300
LATEST_RESULTS = 10


@dataclass
class ForgetRequest(Note):
    kind = "forgetme"

    until: float = 0


@command("mydata", phrase("See what is stored about you"), private=True)
def mydata(turn: GameTurn) -> None:
    rows = (
        Entry(title, phrase("{items}", items=joined("; ", items))) for title, items in _kept(turn, turn.player) if items
    )
    turn.tell(
        turn.player,
        Table(phrase("What I keep about you"), tuple(rows), ranked=False),
        phrase("No chat is kept. {command} erases it all.", command=turn.typed("forgetme")),
    )
    if not turn.private:
        turn.reply(turn.you, phrase("I've sent it to you in private."))


def _kept(turn: GameTurn, player: PlayerId) -> Iterator[tuple[str, Sequence[Part]]]:
    tables, streaks = turn.batch.tables, turn.batch.streaks

    def server(number: ServerId) -> str:
        row = tables.servers.get(number)
        return f"{row.connection} {row.server}" if row else ""

    scores = tables.scores.group(player)
    passing = sum(row.expires_at is not None for row in scores)
    yield phrase("Name"), [turn.name(player)]
    yield phrase("Accounts"), [f"{account.connection} {account.user_id}" for account in tables.accounts_of(player)]
    yield phrase("Servers"), [server(row.server) for row in tables.members.group(player)]
    yield (
        phrase("Rounds"),
        [
            phrase("{game} {won} won of {played}", game=row.game, won=row.won, played=row.played)
            for row in tables.stats.group(player)
        ],
    )
    yield phrase("Results"), _results(turn, player)
    yield (
        phrase("Scores"),
        [
            phrase("{board} {points} in {place}", board=row.board, points=row.points, place=row.scope)
            for row in scores
            if row.expires_at is None
        ],
    )
    yield phrase("For recaps and this month's tables"), [plural("{count} score", "{count} scores", passing)][:passing]
    yield (
        phrase("Streaks"),
        [
            phrase("{game} {current}, best {best}", game=row.game, current=streaks.current(row), best=row.best)
            for row in tables.streaks.group(player)
        ],
    )
    yield (
        phrase("Reminders"),
        [
            phrase("{topic} in {server}", topic=row.topic, server=server(row.server))
            for row in tables.subscriptions.group(player)
        ],
    )
    yield (
        phrase("Sanctions"),
        [_sanction(row.kind, server(row.server)) for row in Sanctions(tables, turn.now).of(player)],
    )
    yield phrase("Notes"), [row.kind.replace(".", " ") for row in tables.player_notes.group(player)]
    yield phrase("Open games"), [row.kind.replace(".", " ") for row in tables.matches.where("held_by_player", player)]
    yield phrase("Ledger"), [plural("{count} payment", "{count} payments", tables.ledger.count_of_group(player))]


def _sanction(kind: str, server: str) -> Part:
    if kind == Kind.OFF_GLOBAL_BOARDS:
        return phrase("off the global boards")
    what = {
        Kind.IGNORED: phrase("ignored"),
        Kind.DISQUALIFIED: phrase("disqualified"),
        Kind.BARRED: phrase("not in the room"),
    }
    return phrase("{topic} in {server}", topic=what[Kind(kind)], server=server)


def _results(turn: GameTurn, player: PlayerId) -> list[Part]:
    tables = turn.batch.tables
    total, latest = tables.history_of(player, LATEST_RESULTS)
    shown: list[Part] = [
        plural(
            "{game} in {room} on {day:d MMM y}, place {place} with {count} point",
            "{game} in {room} on {day:d MMM y}, place {place} with {count} points",
            placing.points,
            game=f"{result.game} {result.mode}".strip(),
            room=room_at(tables, result.room).name,
            day=datetime.fromtimestamp(result.ended_at, UTC).date(),
            place=placing.place,
        )
        for placing in latest
        if (result := tables.results.get(placing.result))
    ]
    earlier = total - len(shown)
    return [*shown, plural("{count} earlier game", "{count} earlier games", earlier)] if earlier else shown


@command("forgetme", phrase("Erase everything that is stored about you"), private=True)
def forgetme(turn: GameTurn) -> None:
    turn.records.save(ForgetRequest(turn.now + CONFIRM_SECONDS), turn.player)
    turn.reply(
        turn.you,
        phrase("This erases your scores, streaks and balances in every server, for good."),
        phrase(
            "To go ahead, say {command} within {time}.",
            command=turn.typed("forgetme confirm"),
            time=duration(CONFIRM_SECONDS),
        ),
    )


@command("forgetme confirm", phrase("Go ahead with erasing"), private=True)
def confirm(turn: GameTurn) -> None:
    if turn.now > turn.records.load(ForgetRequest, turn.player).until:
        raise Refusal(phrase("Say {command} first.", command=turn.typed("forgetme")))
    in_slices(turn, partial(erase_slice, turn.player), _forget)


def _forget(turn: GameTurn) -> None:
    if turn.batch.players.forget(turn.player, turn.now):
        turn.reply(turn.you, phrase("Done. I have forgotten you."))
    else:
        turn.reply(turn.you, phrase("Done. I have forgotten all but your name and what staff have ruled against it."))


COMMANDS = (mydata, forgetme, confirm)
