"""Scores and players, out of the database and into it: `wordhall export` and `wordhall import`.

In `scores` and `players`, `command` runs the import, and `reader` picks the `from_` module for the file's format.
"""
