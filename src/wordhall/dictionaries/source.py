"""What the shelf asks of one dictionary."""

from collections.abc import Awaitable, Callable

from wordhall.api import Definition

Senses = tuple[Definition, ...]

Source = Callable[[str, str], Awaitable[Senses]]
"""Gives the usable senses of a word in a language, or none if it surely has none. If it cannot tell, it raises."""
