"""How servers differ, as each one tells in ISUPPORT."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from string import ascii_lowercase, ascii_uppercase

_CASE_MAPPINGS = {
    name: str.maketrans(ascii_uppercase + upper, ascii_lowercase + lower)
    for name, upper, lower in [
        ("ascii", "", ""),
        ("rfc1459", "[]\\~", "{}|^"),
        ("rfc1459-strict", "[]\\", "{}|"),
        ("strict-rfc1459", "[]\\", "{}|"),
    ]
}
_MOST_PER_LINE = 12
_DEFAULTS = {"CASEMAPPING": "rfc1459", "PREFIX": "(ov)@+", "CHANMODES": "beI,k,l,"}


class Dialect:
    def __init__(self) -> None:
        self._tokens: dict[str, str] = {}
        self.software = ""

    def learn(self, tokens: Iterable[str]) -> None:
        for token in tokens:
            name, _, value = token.partition("=")
            if name.startswith("-"):
                self._tokens.pop(name[1:], None)
            else:
                self._tokens[name] = value

    def supports(self, name: str) -> bool:
        return name in self._tokens

    def is_oftc(self) -> bool:
        return self._tokens.get("NETWORK") == "OFTC" or "+oftc" in self.software

    def bot_mode(self) -> str:
        # ngIRCd has the mode without saying so.
        return self._tokens.get("BOT", "B" if self._is_ngircd() else "")[:1]

    def most_modes(self) -> int:
        """In one MODE line."""
        return _limit(self._tokens.get("MODES", "3"))

    def most_targets(self) -> int:
        """Of one PRIVMSG."""
        if found := re.search(r"(?:^|,)PRIVMSG:(\d*)", self._tokens.get("TARGMAX", "")):
            return _limit(found[1])
        # ngIRCd takes 25 without saying so.
        return _limit(self._tokens.get("MAXTARGETS", "" if self._is_ngircd() else "1"))

    def fold(self, name: str) -> str:
        """The one spelling of all the names that the server takes to be the same."""
        mapping = _CASE_MAPPINGS.get(self._value("CASEMAPPING"))
        return name.translate(mapping) if mapping else name.lower()

    def fits(self, mask: str, source: str) -> bool:
        """Whether `nick!user@host` fits a mask. Only * and ? are wild: brackets are letters on IRC."""
        (nick_and_user, _, hosts), (theirs, _, host) = mask.rpartition("@"), source.rpartition("@")
        if "/" in hosts and _is_in_range(host, hosts):
            mask, source = nick_and_user, theirs
        # Unlike a plain regular expression, fnmatch stays quick on a mask with many stars.
        return fnmatchcase(self.fold(source), self.fold(mask).replace("[", "[[]"))

    def is_rank(self, mode: str) -> bool:
        return mode in self._ranks().values()

    def is_list(self, mode: str) -> bool:
        """`q` is a list of quiets on some servers, and the owner's rank on others."""
        return mode in self._value("CHANMODES").partition(",")[0] and not self.is_rank(mode)

    def is_staff(self, modes: Iterable[str]) -> bool:
        """Whether one of a member's modes is half-operator or above."""
        ranks = "".join(self._ranks().values())
        lowest = max(ranks.find("h"), ranks.find("o"))
        return any(mode in ranks[: lowest + 1] for mode in modes)

    def read_name(self, entry: str) -> tuple[str, set[str]]:
        """The nick or whole mask, and the modes, in an entry of NAMES such as `@+alice`."""
        ranks = self._ranks()
        nick = entry.lstrip("".join(ranks))
        return nick, {ranks[symbol] for symbol in entry.removesuffix(nick)}

    def mode_changes(self, modes: str, arguments: Sequence[str]) -> Iterator[tuple[str, str, bool]]:
        """The mode, its argument and whether it is set, for each mode in a channel's MODE line that has an argument."""
        lists, keys, limits, *_ = [*self._value("CHANMODES").split(","), "", ""]
        remaining = iter(arguments)
        granted = True
        for mode in modes:
            if mode in "+-":
                granted = mode == "+"
            elif self.is_rank(mode) or mode in lists + keys or (granted and mode in limits):
                yield mode, next(remaining, ""), granted

    def _is_ngircd(self) -> bool:
        return self.software.lower().startswith("ngircd")

    def _ranks(self) -> dict[str, str]:
        """The mode that each symbol stands for, highest first."""
        modes, _, symbols = self._value("PREFIX").removeprefix("(").partition(")")
        return dict(zip(symbols, modes, strict=False))

    def _value(self, name: str) -> str:
        return self._tokens.get(name, _DEFAULTS[name])


def _limit(written: str) -> int:
    """An empty value means that the server sets no limit."""
    return max(1, min(int(written), _MOST_PER_LINE)) if written.isdecimal() else _MOST_PER_LINE


def _is_in_range(host: str, cidr: str) -> bool:
    try:
        return ip_address(host) in ip_network(cidr, strict=False)
    except ValueError:  # a host name, or a cloak such as user/ann
        return False
