"""Runs every check after every commit, and counts what really happened."""

import re
from copy import deepcopy

from tests.simulator import history, upkeep
from tests.simulator.books import Books, Departures, departures
from tests.simulator.leaks import LINK_CODE, Leaks, text_of
from tests.simulator.machine import require
from tests.simulator.people import HIDDEN
from tests.simulator.stores import parsed
from wordhall.api import DAY, Outcome, plain
from wordhall.engine.codec import encode

_FORGOTTEN = "Done. I have forgotten you."
_NAME = re.compile(r"zq\d+x")


class Audit:
    def __init__(self, machine, rulebook, store):
        self._store, self._clock, self._seen, self._note = store, machine.clock, machine.seen, machine.note
        self._farewells = {rulebook.languages.translate(_FORGOTTEN, code) for code in HIDDEN}
        self._books, self._leaks = Books(), Leaks()
        self._backed_up = None
        self._committed, self._delivered, self._refused = set(), set(), set()
        self._unmentionable = set()
        self._ratings_stale = False
        self.asked = []
        """The messages of this step, with their connections."""
        self._unstored, self._commits = [], []
        self.codes = []
        """The link codes that the bot has sent."""
        store.read()

    def heard(self, connection, message):
        self.asked.append((connection, message))
        self._unmentionable -= _names_in(message)
        self._leaks.typed((connection, message.author.id), " ".join([message.text, *self._words_of(message)]).strip())

    @staticmethod
    def _words_of(message):
        move = getattr(message, "move", {})
        return [" > ".join(move["words"])] if move.get("kind") in ("words", "check") else []

    def answered(self, connection, message, outcome):
        """A message takes effect once, for as long as the bot promises to remember it."""
        stored = any(row[:2] == (message.id, connection) for row in self._store.rows.inbox)
        turned_down = any(answer.turned_down for answer in getattr(message, "answers", ()))
        if outcome is Outcome.HANDLED and message.id and not turned_down:
            require(stored, "what was acknowledged is stored", message)
            first, now = self._books.taken.get(message.id), self._clock.time
            require(first is None or now - first > 6 * DAY, "a message counts once", message)
            self._books.taken[message.id] = now
        elif outcome is Outcome.REFUSED:
            self._refused.add(message.id)
        self._seen["outcome", outcome.name.lower()] += 1
        if outcome is Outcome.HANDLED and not turned_down and getattr(message, "match", None):
            self._seen["screen move", message.move["kind"]] += 1
        for answer in getattr(message, "answers", ()):
            self._note(f"  answer: {plain(answer.view)}")
            self.codes += LINK_CODE.findall(plain(answer.view))

    def renamed(self, connection, change):
        old, new = (connection, change.old.id), (connection, change.new.id)
        spoke = any((through, message.author.id) == old for through, message in self.asked)
        self._books.follow(old, new, self._clock.time // DAY, spoke=spoke)

    def delivered(self, post):
        self._delivered.add(post.id)
        if post.id not in self._committed:
            self._unstored.append(post)

    def begin_step(self):
        self.asked, self._unstored, self._commits = [], [], []
        self._books.fresh.clear()

    def end_step(self):
        """A reply need not be stored if its message was refused, or changed nothing."""
        for post in self._unstored:
            idle = next((commit for commit in self._commits if _adds_nothing(*commit)), None)
            require(post.is_reply and (idle or post.cause in self._refused), "nothing is sent before its commit", post)
            if post.cause not in self._refused:
                self._check_post(parsed(encode(post)), *idle)
        self._unstored = []

    def check_all_delivered(self):
        require(self._committed <= self._delivered, "every post is delivered", self._committed - self._delivered)
        require(not self._store.rows.outbox, "no row is orphaned", self._store.rows.outbox)
        require(not history.is_replaying(self._store.rows), "a replay of the ratings ends")

    def back_up(self):
        self._store.back_up()
        self._backed_up = deepcopy(self._books)

    def restore(self):
        if self._backed_up:
            self._store.restore()
            self._books, self._unmentionable = deepcopy(self._backed_up), set()
            for _ in range(2):
                self._leaks.update(self._store.read(), self._clock.time)
            self._seen["fault", "a restore"] += 1

    def after_commit(self):
        before, after = self._store.rows, self._store.read()
        self._seen["total", "commits"] += 1
        self._commits.append((before, after))
        self._leaks.update(after, self._clock.time)
        if not after.changed:
            return
        upkeep.check_references(after, self._store.references)
        gone = departures(before, after, self.asked) if after.touch("players") else Departures()
        for row in after.outbox:
            if row.id not in self._committed:
                self._committed.add(row.id)
                self._check_post(parsed(row.post), before, after)
        for player in gone.forgotten:
            self._unmentionable |= upkeep.check_forgotten(before, after, player)
            for _, message in self.asked:  # another process may yet answer these
                self._unmentionable -= set() if "forgetme confirm" in message.text else _names_in(message)
        if after.touch("ledger", "scores", "players"):
            self._books.check_coins(before, after, self.asked, gone, self._seen)
        if after.touch("accounts"):
            self._books.free_nicks(before, after, gone)
        if after.touch("matches"):
            self._books.check_attempts(before, after)
        if after.touch("scores", "stats", "placings", "tallies"):
            history.check_boards(self._books, before, after, self.asked, gone)
            history.check_tallies(after)
        self._ratings_stale |= after.touch("ratings", "placings", "sanctions")
        if self._ratings_stale and not history.is_replaying(after):
            history.check_ratings(after)
            self._ratings_stale = False
        self._count(before, after, gone)

    def _check_post(self, post, before, after):
        text, room, user = text_of(post["view"]), post["room"], post["user"] and post["user"]["id"]
        account = post["connection"], user
        self._note(f"  post to {user if post['private'] else room and room['id']}: {text}")
        self.codes += LINK_CODE.findall(text)
        if any(farewell in text for farewell in self._farewells):
            was = before.player_of.get(account)
            require(all(row.id != was for row in after.players), "a forgotten player is gone", account)
        named = self._unmentionable and self._unmentionable.intersection(_NAME.findall(text.lower()))
        require(not named or self._is_audit(post), "a forgotten player is gone", text)
        blocked = self._blocked(room["connection"], room["server"], before, after) if room else ()
        about = {"game": post["game"], "language": post["language"], "room": room and room["id"], "blocked": blocked}
        self._leaks.check(text, account if post["private"] else None, **about)
        if post["own"]:
            self._leaks.check(text_of(post["own"]), account, **about)

    def _is_audit(self, post):
        return any(message.id == post["cause"] and "audit" in message.text for _, message in self.asked)

    @staticmethod
    def _blocked(connection, server, *states):
        return set.intersection(*(set(rows.settings(connection, server).get("blocked", ())) for rows in states))

    def check_screens(self, room, viewers, drawn):
        rows = self._store.rows
        matches, settings = {row.id: row for row in rows.matches}, rows.settings(room.connection, room.server)
        spoken = settings.get("room_languages", {}).get(room.id) or settings.get("language") or "en"
        for viewer, panels in zip(viewers, drawn, strict=True):
            for panel in panels:
                match = matches.get(panel.match)
                place = rows.room_of[match.room] if match else room
                self._leaks.check(
                    f"{text_of(panel.screen)} {plain(panel.view)}",
                    (room.connection, viewer.id),
                    game=panel.game,
                    language=match.language if match else spoken,
                    room=place.room if match else room.id,
                    blocked=self._blocked(place.connection, place.server, rows),
                    match=panel.match,
                )
                self._seen["screen", panel.screen.kind if panel.screen else "blocks"] += 1

    def _count(self, before, after, gone):
        self._seen["players", "linked"] += len(gone.linked)
        self._seen["players", "forgotten"] += len(gone.forgotten)
        if after.touch("results"):
            for result in set(after.results) - set(before.results):
                self._seen["finished", f"{result.game} {result.mode}".strip()] += 1
                self._seen["language", result.language] += 1
                self._seen["players", "rated games"] += result.rated_in is not None


def _names_in(message):
    return set(_NAME.findall(f"{message.author} {message.text}".lower()))


def _adds_nothing(before, after):
    return all({*after.tables[table]} <= {*before.tables[table]} for table in after.changed - {"memos", "outbox"})
