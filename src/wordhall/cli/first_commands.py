"""The commands of release 1.0.0, which an operator's own game was never allowed to take.

Any other name may already be in use in such a game, so there the operator's command wins over ours.
"""

_NAMES = """
balance, block, botgle, botgle notify, botgle schedule, botgle season, botgle unsubscribe, botgle warn, colourblind,
define, economy, economy off, economy on, economy payouts, forgetme, forgetme confirm, give, help, hint, link, mydata,
pay, profile, rank, richest, scramble, set, set prefix, settings, shuffle, skip, stats, stop, take, top10, unblock,
worddle, worddle big, worddle board, worddle stats, worddle stop, wordle, wordle analyze, wordle board, wordle coop,
wordle guildleaderboard, wordle hard, wordle leaderboard, wordle practice, wordle race, wordle recap, wordle remind,
wordle share, wordle stats, wordle stop, wordquit, wordshrink, wordtwist
"""
FIRST_COMMANDS = frozenset(name.strip() for name in _NAMES.split(","))
