"""Players, staff and pests. They read the answers out of the database, so they can win whenever they choose to."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count
from random import Random

from wordhall.api import BARE_NICK, EVERYWHERE, RELAYED, Action, Message, Renamed, Room, Takes, User
from wordhall.engine.actions import ScreenMessage
from wordhall.words import Grid, Language

ROOMS = (
    Room("chat", "north", "#a", "#a", "North"),
    Room("chat", "north", "#b", "#b", "North"),
    Room("web", "hall", "lobby", "Lobby", "Hall"),
    Room("chat", "south", "#c", "#c", "South"),
    Room("feed", "feed", "timeline", "Feed", "Feed"),
)
HIDDEN = {"en": "whore", "es": "mierda", "fr": "salope", "de": "fotze", "pt": "caralho"}
"""For each language, a word of its own hidden list."""

_STARTS = (
    *["wordle"] * 5,
    *("wordle hard", "wordle practice", "wordle coop", "wordle race", "wordle race", "worddle", "worddle", "botgle"),
    *("wordshrink easy", "wordtwist easy", "scramble", "tournament 2", "tournament 1"),
)
_JOINS = {"worddle": "worddle", "wordle.race": "wordle race", "wordhall.tournament": "tournament"}
_MOVES = ("guess", "words", "join", "leave", "give_up", "hint", "check", "shuffle", "skip", "wake", "nonsense")
_NOISE = ("", "hello", "stop", "give up", "!", "!!help", "🎉", "a" * 300, "a > b > c", "'; --", "{0} %s", "\u202eabc")
_VALUES = {
    "name": ("kitchen", "space", "off"),
    "rounds": ("1", "2", "3"),
    "day": ("monday", "sunday"),
    "time": ("00:05", "18:00", "23:59"),
    "points": ("5", "-5", "100"),
    "duration": ("1m", "10m", "2h"),
    "currency": ("gems", "coins"),
    "rooms": ("#a", "#a #b #c lobby timeline"),
    "clue": ("Something to play with",),
    "prefix": ("!", "!", "?"),
    "letters": ("straeniqdghtooca",),
    "first": ("cold", "planet"),
    "last": ("warm", "pan"),
    "setting": ("on", "on", "off", "idle", "duration", "lobby", "pause", "doze", "warning"),
    "value": ("30", "60", "5", "1"),
    "topic": ("wordle", "pay", "tournament"),
    "code": Language.codes(),
}


@dataclass(eq=False)
class Person:
    user: User
    room: Room
    host: str
    staff: bool = False
    pest: bool = False

    @property
    def account(self):
        return self.room.connection, self.user.id


@cache
def wrong_guesses(code):
    """Words that count as a guess, but that the bot would never deal or offer."""
    lexicon = Language.bundled(code).lexicon
    rare = [
        word for word in lexicon if len(word) == 5 and not lexicon.is_familiar(word) and lexicon.may_volunteer(word)
    ]
    return Random(0).sample(sorted(set(rare) - set(lexicon.wordle_answers)), 12)


@lru_cache(maxsize=64)
def _words_on(letters, code):
    language = Language.bundled(code)
    return Grid(letters, language).words(language.lexicon)


class People:
    """Each method that acts returns the events to submit, with their connections."""

    def __init__(self, rng, clock, rulebook, store, codes):
        self._rng, self._clock, self._rulebook, self._store = rng, clock, rulebook, store
        self._numbers = count(1)
        self._commands = list(rulebook.commands.values())
        self.rooms = rng.sample(ROOMS, rng.randint(1, 3))
        self.everybody = [self._newcomer(room, staff=True) for room in self.rooms]
        self.everybody += [self._newcomer(rng.choice(self.rooms)) for _ in range(rng.randint(2, 5))]
        self.everybody[-1].pest = True
        # A seed that keeps to a few games gets further into them.
        self._starts = rng.sample(_STARTS, rng.randint(2, 8))
        self.codes = codes
        """The link codes that the bot has sent."""
        self.leaving = []
        """Those who have yet to confirm that they want to be forgotten."""

    def _user(self, connection):
        name = f"Zq{next(self._numbers)}x"
        kind = self._rng.choice(["id:", "id:", "id:", BARE_NICK, RELAYED] if connection == "chat" else ["id:"])
        return User(kind + name.lower(), name, logged_in=kind == "id:")

    def _newcomer(self, room, *, staff=False):
        return Person(self._user(room.connection), room, f"host{self._rng.randint(1, 4)}", staff)

    def anybody(self):
        return self._rng.choice(self.everybody)

    def _staff(self):
        return self._rng.choice(self.everybody[: len(self.rooms)])

    def _neighbour(self, person):
        return self._rng.choice([each for each in self.everybody if each.room.server == person.room.server])

    # Ways of saying something

    def _details(self, person):
        return {"id": f"m{next(self._numbers)}", "staff_in": EVERYWHERE if person.staff else (), "host": person.host}

    def say(self, person, text, *, private=False, **more):
        room, private = person.room, private and not person.user.id.startswith(RELAYED)
        present = {each.user.name.lower(): each.user for each in self.everybody if each.room.server == room.server}
        more |= self._details(person) | {"people": present, "home": room}
        if room.connection == "chat" and self._rng.random() < 0.2:
            more["id"] = None  # as on an IRC network that gives none
        if room.connection == "feed":
            more |= {"sent_at": self._clock.time, "addressed": True}
        return [(room.connection, Message(person.user, text, None if private else room, **more))]

    def order(self, person, text):
        """A command: typed in the room or in private, chosen from a menu, or pressed on a screen."""
        room, way = person.room, self._rng.random()
        if way < 0.3 and room.connection == "web":
            return self._on_screen(person, command=text)
        if way < 0.15:
            return self.say(person, text, command=True, confidential=not person.user.id.startswith(RELAYED))
        prefix = self._store.rows.settings(room.connection, room.server).get("prefix") or "!"
        return self.say(person, prefix + text, private=way > 0.85)

    def _on_screen(self, person, **action):
        message = ScreenMessage.of(Action(person.user, person.room, **self._details(person), **action))
        return [(person.room.connection, replace(message, pass_key=self._pass_of(person)))]

    def _pass_of(self, person):
        rows = self._store.rows
        held = (row for row in rows.passes if row.user_id == person.user.id)
        return next((row.key for row in held if rows.room_of[row.room].room == person.room.id), None)

    # What people do

    def set_up(self):
        """Staff open the economy, and perhaps choose a language."""
        rng, events = self._rng, []
        for person in self.everybody[: len(self.rooms)]:
            lines = ["economy on"] * (rng.random() < 0.9) + ["wordle recap on"] * (rng.random() < 0.3)
            lines += [f"set language {rng.choice(Language.codes())}"] * (rng.random() < 0.4)
            events += [event for line in lines for event in self.say(person, line, command=True)]
        return events

    def start(self):
        line = self._rng.choice(self._starts)
        return self.order(self._staff() if line == "scramble" else self.anybody(), line)

    def play(self):
        rng, rows, person = self._rng, self._store.rows, self.anybody()
        players = rows.players_behind(*person.account)
        open_to_them = [
            (row, state)
            for row, state in rows.live
            if row.held_by_player in players or (row.held_by_room and rows.room_of[row.room].room == person.room.id)
            if "over" in state and row.kind != "botgle.schedule"
        ]
        if not open_to_them:
            return self.start()
        row, state = rng.choice(open_to_them)
        entered = state.get("present") or state.get("lanes") or state.get("found") or {}
        has_screen = person.room.connection == "web" or self._pass_of(person)
        if row.kind in _JOINS and not any(str(player) in entered for player in players):
            if has_screen and rng.random() < 0.5:
                return self._on_screen(person, match=row.id, move={"kind": "join"})
            return self.order(person, _JOINS[row.kind])
        words = [HIDDEN[row.language]] if person.pest and rng.random() < 0.2 else self._answer(row, state)
        if has_screen and (rng.random() < 0.6 or not words):
            kind = "words" if "letters" in state or "solution" in state else "guess"
            kind = kind if words and rng.random() < 0.7 else rng.choice(_MOVES)
            move = {"kind": kind, "words": words, "word": "".join(words[:1]), "before": "", "after": ""}
            return self._on_screen(person, match=row.id, move=move)
        private = row.kind in ("worddle", "wordle.race") or (row.kind == "wordle" and rng.random() < 0.6)
        line = (" > " if "solution" in state else " ").join(words)
        return self.say(person, line, private=private) if words else self.start()

    def _answer(self, row, state):
        rng = self._rng
        right, wrong = rng.random() < 0.45, rng.choice(wrong_guesses(row.language))
        if answer := state.get("board", state).get("answer"):
            return [answer if right else wrong]
        if "solution" in state:
            first, *middle, last = state["solution"]
            return [first, *(middle if right else [word[::-1] for word in middle]), last]
        if "letters" in state:
            words = _words_on(state["letters"], row.language)
            return [*rng.sample(words, min(len(words), rng.randint(1, 3))), wrong]
        if round := state.get("round"):
            return [round["word" if right else "jumbled"]]
        return []

    def command(self):
        """Any that is declared, with arguments of the declared kinds."""
        rng = self._rng
        command = rng.choice(self._commands)
        person = self._staff() if command.staff and rng.random() < 0.9 else self.anybody()
        given = [param for param in command.params if not param.optional or rng.random() < 0.5]
        return self.order(person, " ".join([command.name, *(self._value(person, param) for param in given)]))

    def _value(self, person, param):
        rng, language = self._rng, self._language(person)
        if rng.random() < (0.4 if person.pest else 0.03):
            return rng.choice([*_NOISE, HIDDEN[language], "-1"])
        if param.choices:
            return rng.choice(param.choices)
        if param.takes is Takes.MEMBER:
            return self._neighbour(person).user.name
        if param.takes is Takes.GAME:
            return rng.choice(self._rulebook.games).name
        if param.takes is Takes.AMOUNT:
            return str(rng.choice([1, 7, 300, 2000]))
        return rng.choice(_VALUES.get(param.name) or wrong_guesses(language))

    def _language(self, person):
        return self._store.rows.settings(person.room.connection, person.room.server).get("language") or "en"

    def pay(self):
        verb = self._rng.choice(["pay", "pay", "pay", "give", "take"])
        person = self.anybody() if verb == "pay" else self._staff()
        return self.order(person, f"{verb} {self._neighbour(person).user.name} {self._rng.randint(1, 1500)}")

    def pester(self):
        person, rng = self.everybody[-1], self._rng
        line = rng.choice([*_NOISE, *HIDDEN.values(), "!help", "!pay nobody 5"])
        times = rng.choice([1, 1, 1, 1, 12])
        return [event for _ in range(times) for event in self.say(person, line, private=rng.random() < 0.3)]

    def relent(self):
        """Staff undo their restrictions, or else little would be played for long."""
        person = self._staff()
        name = self._neighbour(person).user.name
        lines = ["set all on", "rooms all", "economy on", f"unignore {name}", f"reinstate {name}"]
        return [event for line in lines for event in self.say(person, line, command=True)]

    def disqualify(self):
        person = self._staff()
        return self.order(person, f"disqualify {self._neighbour(person).user.name}")

    def change_language(self):
        return self.order(self._staff(), f"set language {self._rng.choice(Language.codes())}")

    def block(self):
        """A word that is in play, or that somebody is likely to guess."""
        person, rng = self._staff(), self._rng
        in_play = [word for row, state in self._store.rows.live for word in self._answer(row, state)]
        word = rng.choice([*in_play, rng.choice(wrong_guesses(self._language(person)))])
        return self.order(person, f"{rng.choice(['block', 'block', 'unblock'])} {word}")

    def ask_for_screen(self):
        return self.order(self.anybody(), "screen")

    def link(self):
        """Mostly between those who can: logged in, and in no game."""
        rows = self._store.rows
        busy = {row.held_by_player for row in rows.matches}
        busy |= {seat.player for seat in rows.seats for row, _ in rows.live if row.id == seat.match}
        free = [each for each in self.everybody if each.user.logged_in and rows.player_of.get(each.account) not in busy]
        person = self._rng.choice([*free, *free, self.anybody()])
        return self.order(person, f"link {self.codes.pop()}" if self.codes else "link")

    def forget(self):
        if self.leaving:
            return self.order(self.leaving.pop(), "forgetme confirm")
        self.leaving.append(person := self.anybody())
        return self.order(person, "forgetme")

    def rename(self):
        """A new nick, a login or a logout."""
        person = self.anybody()
        old, new = person.user, self._user(person.room.connection)
        if RELAYED in old.id + new.id:
            return []
        if old.logged_in and new.logged_in:
            new = replace(new, id=old.id)
        elif new.logged_in:
            new = replace(new, inherits=old.id)
        person.user = new
        return [(person.room.connection, Renamed(old, new, person.host))]

    def wander(self):
        person = self.anybody()
        person.room = self._rng.choice([room for room in self.rooms if room.connection == person.room.connection])
        return []
