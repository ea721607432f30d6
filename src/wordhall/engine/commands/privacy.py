"""What the bot knows of a player, and forgetting it."""

from dataclasses import dataclass

from wordhall.api import Entry, Note, Refusal, Table, command, count, duration
from wordhall.engine.codec import place_of
from wordhall.engine.turn import GameTurn

CONFIRM_SECONDS = 300


@dataclass
class ForgetRequest(Note):
    kind = "forgetme"

    until: float = 0


@command("mydata", "See what is stored about you", private=True)
def mydata(turn: GameTurn) -> None:
    tables, player = turn.batch.tables, turn.player
    scores = tables.scores.group(player)
    passing = sum(row.expires_at is not None for row in scores)
    lists = {
        "Accounts": [account.key for account in tables.accounts_of(player)],
        "Servers": [row.server for row in tables.members.group(player)],
        "Rounds": [f"{row.game} {row.won} won of {row.played}" for row in tables.results.group(player)],
        "Scores": [f"{row.board} {row.points:,} in {row.scope}" for row in scores if row.expires_at is None],
        "For recaps and this month's tables": [count(passing, "score")] if passing else [],
        "Streaks": [
            f"{row.game} {turn.batch.streaks.current(row)}, best {row.best}" for row in tables.streaks.group(player)
        ],
        "Reminders": [f"{row.topic} in {row.server}" for row in tables.subscriptions.group(player)],
        "Notes": [row.kind.replace(".", " ") for row in tables.notes.group(place_of(player))],
        "Open games": [row.kind.replace(".", " ") for row in tables.matches.group(place_of(player))],
    }
    rows = (
        Entry("Name", turn.name(player).text),
        *(Entry(title, "; ".join(items)) for title, items in lists.items() if items),
        Entry("Ledger", count(len(tables.ledger.group(player)), "payment")),
    )
    turn.tell(
        player,
        Table("What I keep about you", rows, ranked=False),
        "No chat is kept. ",
        turn.typed("forgetme"),
        " erases it all.",
    )
    if not turn.private:
        turn.reply(turn.you, "I've sent it to you in private.")


@command("forgetme", "Erase everything that is stored about you", private=True)
def forgetme(turn: GameTurn) -> None:
    turn.records.save(ForgetRequest(turn.now + CONFIRM_SECONDS), turn.player)
    warning = "This erases your scores, streaks and balances in every server, for good. To go ahead, say "
    turn.reply(turn.you, warning, turn.typed("forgetme confirm"), f" within {duration(CONFIRM_SECONDS)}.")


@command("forgetme confirm", "Go ahead with erasing", private=True)
def confirm(turn: GameTurn) -> None:
    if turn.now > turn.records.load(ForgetRequest, turn.player).until:
        raise Refusal("Say ", turn.typed("forgetme"), " first.")
    turn.batch.players.forget(turn.player, turn.now)
    turn.reply(turn.you, "Done. I have forgotten you.")


COMMANDS = (mydata, forgetme, confirm)
