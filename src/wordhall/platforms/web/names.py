"""The names that players pick. No two may look alike."""

import asyncio
import unicodedata

from wordhall.api import DAY, Hall, User, phrase, plural, tidy

BOT_NAME = "Wordhall"
LONGEST_NAME = 24
NAME_LIFE = 90 * DAY
"""A name that has not been used for this long is free again."""
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχiı10", "abekmhopctyxljsabezhlkmvoptuxlllo")
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "VOWEL INHERENT")
"""In the Unicode names of letters and marks that draw nothing."""


class NameRefused(Exception):
    """The text tells the player why."""


class Names:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._claiming = asyncio.Lock()

    async def user(self, player: str) -> User | None:
        """None if they have yet to pick a name, or stayed away until somebody else took theirs."""
        name = await self._hall.recall(f"user {player}")
        try:
            return await self.claim(player, name) if name else None
        except NameRefused:
            return None

    async def claim(self, player: str, typed: str) -> User:
        name = tidy(typed)
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and _skeleton(name)):
            rule = plural(
                "A name has up to {count} character, and at least one letter or digit.",
                "A name has up to {count} characters, and at least one letter or digit.",
                LONGEST_NAME,
            )
            raise NameRefused(self._hall.translate(rule))
        key = f"name {_skeleton(name)}"
        async with self._claiming:
            holder, former = await asyncio.gather(self._hall.recall(key), self._hall.recall(f"user {player}"))
            if holder not in (None, player) or _skeleton(name) == _skeleton(BOT_NAME):
                raise NameRefused(self._hall.translate(phrase("Somebody has that name, or one that looks like it.")))
            if former and former != name and await self._hall.recall(f"name {_skeleton(former)}") == player:
                await self._hall.remember(f"name {_skeleton(former)}", None)
            await asyncio.gather(
                self._hall.remember(key, player, keep=NAME_LIFE), self._hall.remember(f"user {player}", name)
            )
        return User(player, name, logged_in=False)


def _skeleton(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters.

    A mark of its letter's own script is no accent: it is a vowel or a tone, as in Devanagari and Thai.
    """
    kept, script = [], ""
    for character in unicodedata.normalize("NFKD", name).casefold().translate(_LOOK_ALIKES):
        called = unicodedata.name(character, "?")
        if any(sign in called for sign in INVISIBLE):
            continue
        if character.isalnum():
            kept.append(character)
            script = called.split()[0]
        elif unicodedata.category(character).startswith("M") and script and script in called:
            kept.append(character)
    return "".join(kept)
