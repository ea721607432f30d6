"""Chat systems. Each imports `wordhall.api` and `wordhall.delivery`, and nothing else of Wordhall."""
