"""The ways of turning a browser away. Each is a status for a request, and a close code for a socket."""

from wordhall.api import phrase


class Refused(Exception):
    status, close_code = 409, 4409

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why
        """A phrase."""


class Nameless(Refused):
    status, close_code = 401, 4401

    def __init__(self, why: str = "") -> None:
        super().__init__(why or phrase("Pick a name first."))


class Shut(Refused):
    """It may pass, so a page tries again now and then."""

    status, close_code = 403, 4403


class Ended(Refused):
    """A screen, for good."""

    status, close_code = 410, 4410


class TooMany(Refused):
    status, close_code = 429, 4429
