"""Botgle: open Boggle on a schedule."""

from wordhall.api import Button, Game, Ranking, Turn, command, phrase
from wordhall.games.botgle import reminders, schedule, season
from wordhall.games.botgle.board import TITLE, Board
from wordhall.games.botgle.options import BotgleOptions

UNTOUCHED_LIFE = 6 * 3600
"""Seconds for which a board dealt by hand waits for its first word, unless a scheduled one comes sooner."""


@command("botgle", phrase("Deal a board now"))
def deal(turn: Turn) -> None:
    if turn.make_way(Board):
        schedule.update_fixtures(turn)
        Board.deal(turn, by_hand=True, withdraw_at=turn.now + UNTOUCHED_LIFE)


BOTGLE = Game(
    "botgle",
    TITLE,
    phrase("Find words in touching tiles, out in the open: the first to play a word owns it."),
    commands=(deal, season.season, reminders.notify, reminders.warn, reminders.unsubscribe, schedule.schedule),
    matches=(Board, schedule.Schedule),
    options=BotgleOptions,
    shortcuts=(
        Button(phrase("This season"), "botgle season"),
        Button(phrase("Remind me"), "botgle notify", private=True),
        Button(phrase("No reminders"), "botgle unsubscribe", private=True),
        Button(phrase("Schedule on"), "botgle schedule on"),
        Button(phrase("Schedule off"), "botgle schedule off"),
    ),
    hear=reminders.hear_keyword,
    autostart=schedule.switch_on,
    on_feeds=True,
    ranking=Ranking(_season_wins=True),
    _season_report=season.report,
    screen=schedule.reminders_of,
)
