"""What staff can do to their server's words."""

from wordhall.api import Part, Refusal, bare, listed, phrase
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.own_words import AddedWords, owner_of
from wordhall.engine.packs import LONGEST_CLUE, LONGEST_PUZZLE, NO_PACK, Pack
from wordhall.engine.staff import Powers
from wordhall.words import jumble
from wordhall.words._spelling import LETTERS, composed

MOST_BLOCKED = 200
MOST_ADDED = 500


class StaffWords(Powers):
    def block(self, word: str) -> None:
        self._check(word)
        if len(blocked := {*self._turn.settings.blocked, word}) > MOST_BLOCKED:
            raise Refusal(phrase("A server can block {most} words at most.", most=MOST_BLOCKED))
        self._change(blocked=tuple(sorted(blocked)))

    def unblock(self, word: str) -> None:
        blocked = self._turn.settings.blocked
        if word not in blocked:
            raise Refusal(phrase("That word isn't on this server's list."))
        self._change(blocked=tuple(other for other in blocked if other != word))

    def added(self) -> dict[str, str]:
        """The clues in the room's language, by the word as it was written, oldest first."""
        return self._turn.records.load(AddedWords, self._owner).clues

    def add(self, word: str, clue: str) -> str:
        """A second time replaces the clue. Returns the word as it was written."""
        lexicon = self._turn.lexicon
        self._check(word)
        if lexicon.is_hidden(word) or lexicon.censor(clue) != clue:
            raise Refusal(phrase("That holds a word that I don't print."))
        if len(clue) > LONGEST_CLUE:
            raise Refusal(phrase("A clue can be {most} characters at most.", most=LONGEST_CLUE))
        if clue and (len(word) > LONGEST_PUZZLE or not jumble(lexicon, word, self._turn.rng)):
            why = phrase("Scramble needs a word of up to {most} letters that can be jumbled.", most=LONGEST_PUZZLE)
            raise Refusal(why, phrase("Without a clue, it can still be added."))
        written = self._as_written(word)
        if len(clues := self._added_but(word) | {written: clue}) > MOST_ADDED:
            raise Refusal(phrase("A server can add {most} words at most. A pack can hold more.", most=MOST_ADDED))
        self._turn.records.save(AddedWords(clues), self._owner)
        self._change(has_added_words=True)
        return written

    def remove(self, word: str) -> str:
        """Returns the word as it was written."""
        others = self._added_but(word)
        if not (gone := self.added().keys() - others):
            block = self._turn.typed("block")
            raise Refusal(phrase("Staff didn't add that word. {command} keeps any word out of sight.", command=block))
        self._turn.records.save(AddedWords(others), self._owner)
        return gone.pop()

    def limit_grids(self, *, to_familiar: bool) -> None:
        self._change(familiar_only=to_familiar)

    def packs_on_offer(self) -> Part:
        turn = self._turn
        if names := list(turn.batch.rulebook.packs.of(turn.language)):
            return phrase("The packs are: {packs}.", packs=listed(names))
        return phrase("No pack is installed for this language.")

    def choose_pack(self, name: str) -> Pack | None:
        """For this room. `off` chooses none."""
        turn, name = self._turn, bare(name)
        pack = turn.batch.rulebook.packs.of(turn.language).get(name)
        if pack is None and name != NO_PACK:
            raise Refusal(self.packs_on_offer())
        others = {room: chosen for room, chosen in turn.settings.room_packs.items() if room != turn.room.id}
        self._change(room_packs=others | ({turn.room.id: name} if pack else {}))
        return pack

    @property
    def _owner(self) -> str:
        return owner_of(self._turn.room.server_key, self._turn.language.code)

    def _added_but(self, word: str) -> dict[str, str]:
        return {each: clue for each, clue in self.added().items() if self._turn.language.fold(each) != word}

    def _check(self, word: str) -> None:
        if not (self._turn.language.spells(word) and 3 <= len(word) <= 30):
            raise Refusal(phrase("A word has 3 to 30 letters."))

    def _as_written(self, word: str) -> str:
        """A command's argument comes folded, so its accents are looked for in the line or the form."""
        message = self._turn.message
        form = message.arguments if isinstance(message, ScreenMessage) else None
        typed = LETTERS.findall(str(form["word"]) if form else message.text if message else "")
        written = (composed(each) for each in typed if self._turn.language.fold(each) == word)
        return next(filter(str.isalpha, written), word).lower()
