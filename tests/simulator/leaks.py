"""Who may see which word, and whether a post or a screen shows one to anybody else."""

import re
from collections import defaultdict
from dataclasses import asdict, dataclass, is_dataclass
from functools import cache
from pathlib import Path

import wordhall
from tests.simulator.machine import require
from tests.simulator.people import HIDDEN
from tests.simulator.stores import parsed
from wordhall.api import DAY
from wordhall.words import Language

LINK_CODE = re.compile(r"link ([2-9b-z]{12})\b")
_SCREEN_LINK = re.compile(r"/s/\w{8}/\w{32}")
_WORD = re.compile(r"[^\W\d_]{4,}")
_MARKUP = ("style", "block")
"""Their values, such as "strong", are never shown."""
_EVERYBODY = None


@dataclass(frozen=True)
class Secret:
    word: str
    game: str
    language: str
    room: str | None = None
    """Elsewhere, the same word would be chance. None is everywhere."""
    match: int | None = None


def words_in(text, code):
    return set(_WORD.findall(Language.bundled(code).fold(text)))


@cache
def _everyday(code):
    """The words of the bot's own sentences. When one of them is the answer, a leak cannot be told from prose."""
    files = Path(wordhall.__file__).with_name("messages.pot"), Language.bundled(code).folder / "messages.po"
    return words_in(" ".join(file.read_text() for file in files if file.exists()), code)


def _strings(value):
    if isinstance(value, str):
        return [value]
    value = asdict(value) if is_dataclass(value) else value
    if isinstance(value, dict):
        value = [part for key, part in value.items() if key not in _MARKUP]
    return [text for part in value for text in _strings(part)] if isinstance(value, list | tuple) else []


def text_of(view):
    """Of a screen, or of a view as the outbox stores it."""
    return " ".join(_strings(view))


class Leaks:
    """What somebody has seen stays seen, so a restore does not take this back."""

    def __init__(self):
        self._knows = defaultdict(set)
        """For each word, the accounts that have a right to it."""
        self._latest_day = 0
        self._secrets = self._earlier = set()
        self._earlier_accounts = self._earlier_matches = ()
        """Within one commit, somebody can learn a word and then log in or be forgotten."""

    def typed(self, account, text):
        """The bot may repeat to somebody the words that they played on a grid or a ladder."""
        for word in text.split() if " " in text else ():
            self._knows[word].add(_EVERYBODY if ">" in text else account)

    def update(self, rows, now):
        """A secret is one that stood both before and after the commit."""
        self._earlier, day = self._secrets, int(now // DAY)
        if day > self._latest_day or rows.touch("matches", "notes", "player_notes", "accounts"):
            self._latest_day = max(self._latest_day, day)
            self._secrets = {*self._daily_words(rows), *self._in_matches(rows)}
            self._read_diaries(rows)
            self._run_out(rows, now)
        self._earlier_accounts, self._earlier_matches = rows.accounts, rows.matches

    def _run_out(self, rows, now):
        """Whoever runs out of time is told the word. If they are then forgotten, no diary shows that."""
        players = {row.id for row in rows.players}
        for row in self._earlier_matches:
            if row.kind == "wordle" and row.held_by_player not in players and row.wake_at and row.wake_at <= now:
                self._tell(rows, row.held_by_player, [parsed(row.state)["board"]["answer"]])

    def _daily_words(self, rows):
        for row in rows.notes:
            if row.kind == "wordle.word" and int(re.search(r"\d+", row.owner)[0]) >= self._latest_day:
                code = next((part for part in row.owner.split() if part in HIDDEN), "en")
                yield Secret(parsed(row.state)["word"], "wordle", code)

    def _in_matches(self, rows):
        for row in rows.matches:
            state, room = parsed(row.state), rows.room_of[row.room].room
            board, words = state.get("board", {}), []
            self._tell(rows, row.held_by_player if state.get("daily") else _EVERYBODY, board.get("guesses", ()))
            for player, lane in state.get("lanes", {}).items():
                self._tell(rows, _EVERYBODY if row.last_in_room else int(player), lane["board"]["guesses"])
                words += lane["board"]["guesses"]
            if row.kind.startswith("wordle") and (answer := state.get("answer") or board.get("answer")):
                words += [answer, *(board["guesses"] if state.get("daily") else ())]
                if row.last_in_room:
                    self._tell(rows, _EVERYBODY, [answer])
            elif row.kind == "worddle":
                for player, found in state["found"].items():
                    self._tell(rows, int(player), found)
                    words += found
            elif row.kind.endswith("scramble") and state["round"]:
                words.append(state["round"]["word"])
            elif "solution" in state and not state["given"]:
                words += state["solution"][1:-1]
            if row.last_in_room is None:
                game = row.kind.removeprefix("wordhall.").partition(".")[0]
                yield from (Secret(word, game, row.language, room, row.id) for word in words)

    def _read_diaries(self, rows):
        for row in rows.player_notes:
            if row.kind == "wordle.diary":
                diary = parsed(row.state)
                for page in (diary, *diary["other_pages"].values()):
                    for game in filter(None, (page["last_daily"], page["last_practice"])):
                        board = game["board"]
                        self._tell(rows, row.player, [board["answer"], *board["guesses"]])
                        self._tell(rows, _EVERYBODY, () if game["daily"] else board["guesses"])

    def _tell(self, rows, player, words):
        if words:
            known = (*self._earlier_accounts, *rows.accounts)
            accounts = [(row.connection, row.user_id) for row in known if player in row[2:]]
            for word in words:
                self._knows[word].update([_EVERYBODY] if player is _EVERYBODY else accounts)

    def check(self, text, reader, *, game, language, room, blocked, match=None):
        """`reader` is an account, or None for a whole room."""
        words = words_in(text, language) - _everyday(language)
        require(not words & {HIDDEN[language], *blocked}, "no hidden word is shown", text, blocked)
        require(reader or not (LINK_CODE.search(text) or _SCREEN_LINK.search(text)), "no secret is shown", text)
        for secret in self._secrets:
            if secret.word in words and secret in self._earlier and secret.language == language:
                here = secret.room in (None, room) and (None in (match, secret.match) or match == secret.match)
                allowed = not self._knows[secret.word].isdisjoint((reader, _EVERYBODY))
                require(allowed or not here or game != secret.game, "no secret is shown", secret, reader, text)
