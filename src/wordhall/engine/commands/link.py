"""Joins a player's accounts on different platforms."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256

from wordhall.api import BARE_NICK, Note, Param, PlayerId, Refusal, command, duration, phrase
from wordhall.engine.history import hand_over_slice, in_slices
from wordhall.engine.merging import merge
from wordhall.engine.turn import GameTurn
from wordhall.store.schema import ENGINE, MemoRow

CODE_SECONDS = 300
MOST_MISSES, MISS_SECONDS = 5, 3600
_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"  # no look-alikes, and no vowels to spell a word with


@dataclass
class Linking(Note):
    kind = "link"

    code_key: str = ""
    misses: list[float] = field(default_factory=list)


def _key(code: str) -> str:
    return f"link {sha256(code.encode(errors='replace')).hexdigest()}"


@command(
    "link",
    phrase("Join your accounts on two platforms"),
    Param("code", phrase("The code from your other account"), optional=True),
    private=True,
)
def link(turn: GameTurn, code: str = "") -> None:
    accounts = turn.batch.tables.accounts_of(turn.player)
    if any(account.user_id.startswith(BARE_NICK) for account in accounts):
        _turn_down_nick(turn, code)
        return
    linking = turn.records.load(Linking, turn.player)
    if code:
        _redeem(turn, linking, code)
        return
    code, memos = "".join(secrets.choice(_ALPHABET) for _ in range(12)), turn.batch.tables.memos
    memos.delete(ENGINE, linking.code_key)
    linking.code_key = _key(code)
    memos.put(MemoRow(ENGINE, linking.code_key, str(turn.player), turn.now + CODE_SECONDS))
    turn.records.save(linking, turn.player)
    turn.tell(
        turn.player,
        phrase(
            "Within {time}, send me {command} in private from your other account.",
            time=duration(CODE_SECONDS),
            command=turn.typed(f"link {code}"),
        ),
        phrase("Linking cannot be undone, so give the code to nobody."),
        expires_at=turn.now + CODE_SECONDS,
    )
    if not turn.private:
        turn.reply(turn.you, phrase("I've sent you a code in private."))


def _turn_down_nick(turn: GameTurn, code: str) -> None:
    """Whoever took the nick later could spend, read or erase all that was linked to it."""
    turn.batch.tables.memos.delete(ENGINE, _key(code))  # others may have seen it
    if not turn.can_tell(turn.player):
        turn.reply(turn.you, phrase("Anybody could take this name behind the relay, so I can't link it."))
        return
    turn.reply(
        turn.you, phrase("Anybody could take this nick, so I can't link it. Log in to services, then get a new code.")
    )


def _redeem(turn: GameTurn, linking: Linking, code: str) -> None:
    tables = turn.batch.tables
    linking.misses = [miss for miss in linking.misses if abs(turn.now - miss) < MISS_SECONDS]
    if len(linking.misses) >= MOST_MISSES:
        raise Refusal(
            phrase(
                "Too many wrong codes. Try again in {time}.", time=duration(linking.misses[0] + MISS_SECONDS - turn.now)
            )
        )
    memo = tables.memos.get(ENGINE, _key(code))
    other = tables.players.get(int(memo.value)) if memo and turn.now < (memo.expires_at or 0) else None
    # These are replies and not refusals, which would undo the counting of a miss and the spending of a code.
    tables.memos.delete(ENGINE, _key(code))
    turn.conceal()
    if other is None:
        linking.misses.append(turn.now)
        turn.records.save(linking, turn.player)
        _turn_down_code(turn)
    elif other.id == turn.player:
        turn.reply(turn.you, phrase("That code is for your other account, and is now spent. Ask for a new one."))
    elif _are_idle(turn, other.id):
        in_slices(turn, partial(hand_over_slice, turn.player, other.id), partial(_join, other.id))


def _are_idle(turn: GameTurn, other: PlayerId) -> bool:
    if playing := any(turn.batch.matches.of_player(player) for player in (other, turn.player)):
        turn.reply(turn.you, phrase("Finish the games on both accounts first, then ask for a new code."))
    return not playing


def _join(other: PlayerId, turn: GameTurn) -> None:
    # While a long history was handed over, the other account may have been erased or linked, or begun a game.
    if turn.batch.tables.players.get(other) is None or other == turn.player:
        _turn_down_code(turn)
    elif _are_idle(turn, other):
        merge(turn.batch, keep=turn.player, absorb=other, answers=turn.patient_message)
        turn.reply(turn.you, phrase("Linked! Your streak and scores now follow you."))


def _turn_down_code(turn: GameTurn) -> None:
    why = phrase("That code is wrong, used or too old. {command} gives a new one.", command=turn.typed("link"))
    turn.turn_down(why)


COMMANDS = (link,)
