"""The games. Each imports `wordhall.api` and `wordhall.words`, and never another game."""

from wordhall.api import Game
from wordhall.games.botgle import BOTGLE
from wordhall.games.ladders import WORDSHRINK, WORDTWIST
from wordhall.games.scramble import SCRAMBLE
from wordhall.games.tournament import TOURNAMENT
from wordhall.games.worddle import WORDDLE
from wordhall.games.wordle import WORDLE

GAMES: tuple[Game, ...] = (WORDDLE, WORDSHRINK, WORDTWIST, SCRAMBLE, WORDLE, BOTGLE, TOURNAMENT)
"""In the order in which they may claim a line."""
