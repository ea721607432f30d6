"""Joins a player's accounts on different platforms."""

import secrets
from dataclasses import dataclass, field
from hashlib import sha256

from wordhall.api import BARE_NICK, Note, Param, PlayerId, Refusal, command, duration
from wordhall.engine.merging import merge
from wordhall.engine.turn import GameTurn
from wordhall.store.schema import MemoRow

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
    "Join your accounts on two platforms",
    Param("code", "The code from your other account", optional=True),
    private=True,
)
def link(turn: GameTurn, code: str = "") -> None:
    accounts = turn.batch.tables.accounts_of(turn.player)
    if any(account.key.partition(" ")[2].startswith(BARE_NICK) for account in accounts):
        _turn_down_nick(turn, code)
        return
    linking = turn.records.load(Linking, turn.player)
    if code:
        _redeem(turn, linking, code)
        return
    code, memos = "".join(secrets.choice(_ALPHABET) for _ in range(12)), turn.batch.tables.memos
    memos.delete(linking.code_key)
    linking.code_key = _key(code)
    memos.put(MemoRow(linking.code_key, str(turn.player), turn.now + CODE_SECONDS))
    turn.records.save(linking, turn.player)
    turn.tell(
        turn.player,
        f"Within {duration(CODE_SECONDS)}, send me ",
        turn.typed(f"link {code}"),
        " in private from your other account. Linking cannot be undone, so give the code to nobody.",
        expires_at=turn.now + CODE_SECONDS,
    )
    if not turn.private:
        turn.reply(turn.you, "I've sent you a code in private.")


def _turn_down_nick(turn: GameTurn, code: str) -> None:
    """Whoever took the nick later could spend, read or erase all that was linked to it."""
    turn.batch.tables.memos.delete(_key(code))  # others may have seen it
    turn.reply(turn.you, "Anybody could take this nick, so I can't link it. Log in to services, then get a new code.")


def _redeem(turn: GameTurn, linking: Linking, code: str) -> None:
    tables = turn.batch.tables
    linking.misses = [miss for miss in linking.misses if abs(turn.now - miss) < MISS_SECONDS]
    if len(linking.misses) >= MOST_MISSES:
        raise Refusal(f"Too many wrong codes. Try again in {duration(linking.misses[0] + MISS_SECONDS - turn.now)}.")
    memo = tables.memos.get(_key(code))
    other = tables.players.get(int(memo.value)) if memo and turn.now < (memo.expires_at or 0) else None
    # These are replies and not refusals, which would undo the counting of a miss and the spending of a code.
    tables.memos.delete(_key(code))
    turn.conceal()
    if other is None:
        linking.misses.append(turn.now)
        turn.records.save(linking, turn.player)
        turn.reply(turn.you, "That code is wrong, used or too old. ", turn.typed("link"), " gives a new one.")
    elif other.id == turn.player:
        turn.reply(turn.you, "That code is for your other account, and is now spent. Ask for a new one.")
    elif any(turn.batch.matches.rows_of(row) for row in (other, turn.batch.players[turn.player])):
        turn.reply(turn.you, "Finish the games on both accounts first, then ask for a new code.")
    else:
        merge(turn.batch, keep=turn.player, absorb=PlayerId(other.id))
        turn.reply(turn.you, "Linked! Your streak and scores now follow you.")


COMMANDS = (link,)
