"""Sending, written once for every platform. This package is internal.

The engine hands a platform each post once it is committed. From there:

1. The post waits in a lane of a `Backlog`. A lane keeps its order, the most urgent lane goes first, and equals take
   turns. `lanes` gives each person and each game their own. A post that has expired, or that a newer revision
   replaces, is dropped.
2. A `Sender` takes it when the platform's rate limits allow. `budgets` counts those.
3. The platform renders it, cuts it to size with `splitting`, and makes its network call.
4. If the call raises `Later`, the post returns to the front of its lane, and `backoff` says for how long.
5. Otherwise the engine is told that the post is done, and deletes it from the outbox.

IRC has no call that could fail for one post, and chooses line by line instead of post by post. So it has a scheduler of
its own in the place of `Sender`, and shares all the rest.
"""
