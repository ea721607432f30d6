"""The two ways in which a call to a service can fail without needing the operator."""


class Later(Exception):
    """A rate limit or an outage: the same call is worth making again. The text is a few words for the log."""

    def __init__(self, why: str, until: float | None = None) -> None:
        super().__init__(why)
        self.until = until
        """The time before which the service asked not to be called, if it named one."""


class Rejected(Exception):
    """The service will never take this one request."""
