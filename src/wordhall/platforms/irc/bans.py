"""A channel's lists of bans, quiets and exceptions, and whom their entries match."""

import re
from dataclasses import dataclass

from wordhall.platforms.irc.dialect import Dialect

BAN, QUIET, EXCEPTION = "b", "q", "e"

# An extended ban begins with $ on Solanum, with ~ on UnrealIRCd, and with nothing on InspIRCd and Ergo.
_EXTENDED = re.compile(r"(?P<kind>\$~?\w|[~!]?[A-Za-z][\w-]*(?=:))(?::(?P<rest>.*))?")
_ACCOUNT = ("$a", "~a", "~account", "R", "account")
_NOT_LOGGED_IN = ("$g", "U", "unauthed")
_MUTE = ("m", "mute", "~q", "~quiet")
_WITH_A_SETTING = ("~t", "~time", "~f", "~forward")
"""These wrap another ban, as in `~time:10:*!*@host`."""
_FORWARD = re.compile(r"(?<=.)\$#.*|#[^@]*$")
"""The channel to which Solanum or InspIRCd sends the banned instead."""
_LONGEST_ENTRY = 500
"""No more fits in a line of IRC. It bounds how deeply one ban can wrap another."""


@dataclass(frozen=True, slots=True)
class Identity:
    """All that a ban can be matched against here."""

    mask: str
    account: str | None


def matches(entry: str, who: Identity, dialect: Dialect) -> bool:
    """An entry of a kind that is not known here matches nobody."""
    if len(entry) > _LONGEST_ENTRY:
        return False
    entry = _FORWARD.sub("", entry)
    extended = _EXTENDED.fullmatch(entry)
    if extended is None:
        return dialect.fits(entry, who.mask)
    kind, rest = extended["kind"], extended["rest"] or ""
    negated = kind.startswith(("$~", "!"))
    kind = kind.replace("$~", "$").lower() if kind.startswith("$") else kind.removeprefix("!")
    if kind in _ACCOUNT:
        found = _has_account(rest, who, dialect)
    elif kind in _NOT_LOGGED_IN:
        found = who.account is None and matches(rest, who, dialect)
    elif kind in _MUTE:
        found = matches(rest, who, dialect)
    elif kind in _WITH_A_SETTING:
        found = matches(rest.partition(":")[2], who, dialect)
    else:
        return False
    return found != negated


def _has_account(pattern: str, who: Identity, dialect: Dialect) -> bool:
    """On UnrealIRCd, 0 stands for no account."""
    return pattern == "0" if who.account is None else dialect.fits(pattern or "*", who.account)


class BanLists:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._entries: dict[str, dict[str, str]] = {BAN: {}, QUIET: {}, EXCEPTION: {}}
        """For each mode, the entries by their folded form. Case tells the kinds of extended ban apart."""
        self.complete = False
        """Whether the server has listed the entries that were there before the bot."""

    def change(self, mode: str, entry: str, added: bool) -> None:
        if added:
            self._entries[mode][self._dialect.fold(entry)] = entry
        else:
            self._entries[mode].pop(self._dialect.fold(entry), None)

    def against(self, who: Identity) -> set[str]:
        """The bans and quiets that hold somebody."""
        if self._matching(EXCEPTION, who):
            return set()
        return self._matching(BAN, who) | self._matching(QUIET, who)

    def _matching(self, mode: str, who: Identity) -> set[str]:
        return {entry for entry in self._entries[mode].values() if matches(entry, who, self._dialect)}
