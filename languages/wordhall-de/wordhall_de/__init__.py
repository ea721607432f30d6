"""The German word lists of Wordhall, which finds them here by itself."""
