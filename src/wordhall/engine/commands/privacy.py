"""What the bot knows of a player, and forgetting it."""

from dataclasses import dataclass
from functools import partial

from wordhall.api import Entry, Note, Refusal, Table, command, duration, joined, phrase
from wordhall.engine.bank import remember_prizes
from wordhall.engine.history import erase_slice, in_slices
from wordhall.engine.ratings import recompute
from wordhall.engine.stored import kept_about
from wordhall.engine.turn import GameTurn

CONFIRM_SECONDS = 300


@dataclass
class ForgetRequest(Note):
    kind = "forgetme"

    until: float = 0


@command("mydata", phrase("See what is stored about you"), private=True)
def mydata(turn: GameTurn) -> None:
    turn.need_private()
    rows = (
        Entry(title, phrase("{items}", items=joined("; ", items)))
        for title, items in kept_about(turn, turn.player)
        if items
    )
    turn.tell(
        turn.player,
        Table(phrase("What I keep about you"), tuple(rows), ranked=False),
        phrase("No chat is kept. {command} erases it all.", command=turn.typed("forgetme")),
    )
    if not turn.private:
        turn.reply(turn.you, phrase("I've sent it to you in private."))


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
    remember_prizes(turn.batch, turn.player)
    in_slices(turn, partial(erase_slice, turn.player), _forget)


def _forget(turn: GameTurn) -> None:
    turn.batch.erased += [(each.connection, each.user_id) for each in turn.batch.tables.accounts_of(turn.player)]
    ratings = turn.batch.tables.ratings.group(turn.player)
    wholly = turn.batch.players.forget(turn.player, turn.now)
    recompute(turn.batch, ratings, turn.patient_message)
    if wholly:
        turn.reply(turn.you, phrase("Done. I have forgotten you."))
    else:
        turn.reply(turn.you, phrase("Done. I have forgotten all but your name and what staff have ruled against it."))


COMMANDS = (mydata, forgetme, confirm)
