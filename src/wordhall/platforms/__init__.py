"""Chat systems. Each imports `wordhall.api`, `wordhall.delivery` and the modules beside this one, and no other."""
