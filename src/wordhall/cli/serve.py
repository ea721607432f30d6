"""`wordhall run`."""

import asyncio
import os
import signal
import threading
from contextlib import AsyncExitStack, suppress
from typing import Any

import structlog

from wordhall.api import Offline, Platform, PlatformError, SystemClock
from wordhall.cli.config import Config
from wordhall.cli.connections import connections
from wordhall.cli.logs import configure_logging
from wordhall.cli.warming import keep_warm
from wordhall.cli.wiring import open_engine
from wordhall.engine.engine import Engine
from wordhall.words._ownlist import report_of

log = structlog.get_logger()

RESTART_PAUSE = 30
DRAIN_SECONDS = 2
EXIT_SECONDS = 4.7


def serve(config: Config) -> int:
    """Run until stopped, and return the exit status: 1 if every connection gave up."""
    configure_logging(config.log.level, as_json=config.log.format == "json")
    return asyncio.run(_serve(config))


async def _serve(config: Config) -> int:
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, _stop_in_time, stopping)
    async with AsyncExitStack() as stack:
        engine = await stack.enter_async_context(open_engine(config, SystemClock()))
        chats, others = (
            [engine.connect(*each) for each in connections(config, chat=chat).items()] for chat in (True, False)
        )
        if config.metrics:
            from wordhall.cli.metrics import serving_metrics

            log.info("Serving metrics", port=stack.enter_context(serving_metrics(engine, config.metrics.listen)))
        for line in report_of(engine.rulebook.languages.default.lexicon):
            log.info(line)
        await engine.start()
        log.info("Wordhall is running", connections=", ".join(engine.platforms))
        chatting = asyncio.gather(*map(_keep_running, chats))
        tasks: list[asyncio.Future[Any]] = [
            chatting,
            asyncio.gather(*map(_keep_running, others)),
            asyncio.ensure_future(keep_warm(engine.rulebook)),
            asyncio.ensure_future(stopping.wait()),
        ]
        await asyncio.wait([chatting, tasks[-1]], return_when=asyncio.FIRST_COMPLETED)
        await _drain(engine, DRAIN_SECONDS if stopping.is_set() else 0)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return 0 if stopping.is_set() else 1


def _stop_in_time(stopping: asyncio.Event) -> None:
    """Whatever has not gone out by then is stored, and goes out at the next start."""
    log.info("Stopping")
    stopping.set()
    deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()


async def _drain(engine: Engine, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await engine.settle()
            while engine.unsent:
                await asyncio.sleep(0.05)
                await engine.settle()


async def _keep_running(platform: Platform) -> None:
    """One connection's trouble leaves the others alone."""
    name = platform.hall.connection
    while True:
        try:
            await platform.run()
        except PlatformError as error:
            log.error(str(error), connection=name)
            return
        except Exception:
            log.exception("The connection failed, and will be started again", connection=name)
        finally:
            platform.hall.submit(Offline())
        await asyncio.sleep(RESTART_PAUSE)
