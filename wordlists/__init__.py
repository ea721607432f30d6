"""Builds the word lists that ship with Wordhall. See docs/word-data.md."""
