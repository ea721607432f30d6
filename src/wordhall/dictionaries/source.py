"""What the shelf asks of one dictionary."""

from collections.abc import Awaitable, Callable

from wordhall.api import Definition

Senses = tuple[Definition, ...]

Source = Callable[[str], Awaitable[Senses]]
"""Gives the usable senses of a word, or none if it is sure that it has none. When it cannot tell, it raises."""
