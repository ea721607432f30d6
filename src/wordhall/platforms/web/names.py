"""The names that players pick. No two may look alike."""

import asyncio
import secrets
import unicodedata

import regex

from wordhall.api import DAY, Hall, Room, User, phrase, plural, tidy
from wordhall.api._console import console_of
from wordhall.platforms.web.refusals import Nameless, Refused

BOT_NAME = "Wordhall"
LONGEST_NAME = 24
NAME_LIFE = 90 * DAY
"""A name that has not been used for this long is free again."""
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχiı10", "abekmhopctyxljsabezhlkmvoptuxlllo")
_LATIN_TWINS = str.maketrans("асеіјкорѕхуАВСЕНІКМОРТХ", "aceijkopsxyABCEHIKMOPTX")
"""Cyrillic letters with which a Latin word can be spelt."""
_BETWEEN_WORDS = regex.compile(r"[\W_]+|(?<=\p{Ll})(?=\p{Lu})")
"""A capital begins a new word, as in BigWords."""
_NOBODY = "nobody"
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "VOWEL INHERENT")
"""In the Unicode names of letters and marks that draw nothing."""


class Names:
    def __init__(self, hall: Hall, room: Room) -> None:
        """The hidden and blocked words are those of the room."""
        self._hall = hall
        self._room = room
        self._claiming = asyncio.Lock()

    async def stored(self, player: str) -> User | None:
        name = await self._hall.recall(f"user {player}")
        return User(player, name, logged_in=False) if name else None

    async def user(self, player: str) -> User | None:
        """None if they have yet to pick a name, or if theirs has been taken or blocked while they were away."""
        name = await self._hall.recall(f"user {player}")
        try:
            return await self.claim(player, name, held=True) if name else None
        except Refused:
            return None

    async def claim(self, player: str, typed: str, *, held: bool = False) -> User:
        """With `held`, they only renew a name that they have."""
        name = tidy(typed)
        await self._check(name)
        key = f"name {_skeleton(name)}"
        async with self._claiming:
            holder, former = await asyncio.gather(self._hall.recall(key), self._hall.recall(f"user {player}"))
            if held and former != name:
                raise Nameless  # it was changed or erased just now
            if holder not in (None, player) or _skeleton(name) == _skeleton(BOT_NAME):
                raise Refused(phrase("Somebody has that name, or one that looks like it."))
            if former != name:
                await self._free(player, former)
            await asyncio.gather(
                self._hall.remember(key, player, keep=NAME_LIFE), self._hall.remember(f"user {player}", name)
            )
        return User(player, name, logged_in=False)

    async def _check(self, name: str) -> None:
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and _skeleton(name)):
            raise Refused(
                plural(
                    "A name has up to {count} character, and at least one letter or digit.",
                    "A name has up to {count} characters, and at least one letter or digit.",
                    LONGEST_NAME,
                )
            )
        words = await console_of(self._hall).word_filter(self._room)
        spellings = (name, _drawn(name).translate(_LATIN_TWINS))
        if any(words.censor_name(spelling) != spelling for spelling in spellings):
            raise Refused(phrase("That name has a word in it that isn't shown here. Please pick another."))
        if not _OFFICES.isdisjoint(map(_skeleton, _BETWEEN_WORDS.split(name))):
            raise Refused(phrase("That name could be taken for one of the staff. Please pick another."))

    async def reset(self, player: str) -> User:
        """Give them a plain name. Nobody can take the old one for a while."""
        old = await self.stored(player)
        while True:
            name = self._hall.translate(phrase("Guest {number}", number=str(1000 + secrets.randbelow(99_000))))
            if await self._hall.recall(f"name {_skeleton(name)}") is None:
                break
        user = await self.claim(player, name)
        if old:
            await self._hall.remember(f"name {_skeleton(old.name)}", _NOBODY, keep=NAME_LIFE)
        return user

    async def release(self, player: str) -> None:
        async with self._claiming:
            await self._free(player, await self._hall.recall(f"user {player}"))
            await self._hall.remember(f"user {player}", None)

    async def search(self, typed: str, limit: int) -> list[str]:
        """The players whose names begin like this."""
        if not (start := _skeleton(typed)):
            return []
        found = await console_of(self._hall).recall_all(f"name {start}", limit)
        return [player for player in found.values() if player != _NOBODY]

    async def _free(self, player: str, name: str | None) -> None:
        if name and await self._hall.recall(key := f"name {_skeleton(name)}") == player:
            await self._hall.remember(key, None)


def _drawn(name: str) -> str:
    return "".join(each for each in name if not any(sign in unicodedata.name(each, "") for sign in INVISIBLE))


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


_TITLES = """
staff moderator mod admin administrator moderador moderadora moderación moderação administrador administradora modo
modérateur modératrice modération administrateur administratrice moderatorin administratorin
"""
_OFFICES = set(map(_skeleton, _TITLES.split()))
