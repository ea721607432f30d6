"""The commands that belong to no one game."""

from wordhall.engine.commands import (
    competition,
    economy,
    general,
    link,
    lookups,
    moderation,
    privacy,
    screen,
    staff,
    words,
)

COMMON_COMMANDS = (
    *general.COMMANDS,
    *lookups.COMMANDS,
    *competition.COMMANDS,
    *link.COMMANDS,
    *screen.COMMANDS,
    *economy.COMMANDS,
    *staff.COMMANDS,
    *words.COMMANDS,
    *moderation.COMMANDS,
    *privacy.COMMANDS,
)
