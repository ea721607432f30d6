"""Confirms that results have reached the server. A line written to a dying socket is lost without any error."""

from wordhall.api import Backlog, Hall, Post, Urgency
from wordhall.platforms.irc.link import Link

TOKEN = "received"
_LONGEST_WAIT = 30


class Receipts:
    """A server answers in order, so the PONG to a PING confirms all that went before it."""

    def __init__(self, hall: Hall, backlog: Backlog, link: Link) -> None:
        self._hall = hall
        self._backlog = backlog
        self._link = link
        self._unasked: list[Post] = []
        self._asked: list[Post] = []
        self._oldest = 0.0

    def sent(self, post: Post) -> None:
        if post.urgency is not Urgency.RESULT or post.receipt:
            self._hall.done(post)
            return
        if not self._unasked:
            self._oldest = self._hall.clock.now()
        self._unasked.append(post)

    @property
    def overdue(self) -> bool:
        return bool(self._unasked) and not self._asked and self._hall.clock.now() - self._oldest > _LONGEST_WAIT

    def ask(self) -> bool:
        """PING if results wait to be confirmed, and either have waited too long or the budget has a line to spare."""
        if not (self.overdue or (self._unasked and not self._asked and self._link.budget.is_full())):
            return False
        self._link.send_now("PING", TOKEN)
        self._asked, self._unasked = self._unasked, []
        return True

    def confirm(self) -> None:
        for post in self._asked:
            self._hall.done(post)
        self._asked = []

    def close(self, *, lost: bool) -> None:
        """After a lost connection, what was not confirmed is sent again."""
        for post in reversed([*self._asked, *self._unasked]):
            if lost:
                self._backlog.put_back(post)
            else:
                self._hall.done(post)
