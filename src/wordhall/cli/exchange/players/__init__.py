"""`wordhall import players`: a Wordhall export, or another bot's streaks and balances."""
