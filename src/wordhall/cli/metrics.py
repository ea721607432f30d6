"""Prometheus metrics, on an address of their own."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from wordhall.api import host_and_port
from wordhall.engine.engine import Engine

_COUNTERS = {
    "moves": ("Commands and moves that were committed", "connection"),
    "chatter": ("Lines that nothing claimed", "connection"),
    "posts": ("Posts handed to a platform", "connection"),
    "refusals": ("Lines turned away", "why"),
    "failures": ("Batches that could not be committed", "what"),
}


class _Counts(Collector):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def collect(self) -> Iterator[CounterMetricFamily]:
        counts = dict(self._engine.counts)
        for name, (meaning, label) in _COUNTERS.items():
            family = CounterMetricFamily(f"wordhall_{name}", meaning, labels=[label])
            for (what, kind), number in counts.items():
                if what == name:
                    family.add_metric([kind], number)
            yield family


@contextmanager
def serving_metrics(engine: Engine, listen: str) -> Iterator[int]:
    """Gives the port."""
    registry = CollectorRegistry()
    registry.register(_Counts(engine))
    ProcessCollector(registry=registry)
    Gauge("wordhall_database_up", "Whether the last commit worked", registry=registry).set_function(
        lambda: engine.database_up
    )
    Gauge("wordhall_queued", "Events waiting for the engine", registry=registry).set_function(lambda: engine.waiting)
    Gauge("wordhall_unsent", "Posts waiting for their platform", registry=registry).set_function(
        lambda: len(engine.unsent)
    )
    engine.on_commit = Histogram(
        "wordhall_batch_seconds", "From taking a batch to its commit", registry=registry
    ).observe
    host, port = host_and_port(listen)
    try:
        server, _ = start_http_server(port, host, registry)
    except OSError as error:
        raise click.ClickException(f"metrics.listen: cannot listen on {listen} ({error.strerror})") from None
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()
