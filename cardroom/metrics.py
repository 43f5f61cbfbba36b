"""Prometheus metrics. Imported only when they are switched on."""

from collections.abc import Callable

from cardroom.api import OwnerError
from cardroom.api.settings import Metrics
from cardroom.room import Room

try:
    from prometheus_client import REGISTRY, Counter, Gauge, Histogram, start_http_server
except ImportError:
    raise OwnerError(
        "server.yml turns metrics on, which needs the `metrics` extra. "
        "Start run.py once with GOFISH_EXTRAS=metrics set, or run: pip install prometheus-client"
    ) from None

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


def serve_metrics(settings: Metrics, room: Room) -> tuple[int, Callable[[float], None]]:
    """Returns the port, and what to call with the duration of each commit."""
    engine = room.engine
    Gauge("gofish_players", "Players in this room").set_function(lambda: len(engine.players))
    for plugin in room.plugins:
        for name, (about, read) in plugin.gauges.items():
            Gauge(name, about).set_function(read)
    clicks = Histogram("gofish_click_seconds", "From reading a click to writing its result", buckets=_BUCKETS)
    commits = Histogram("gofish_commit_seconds", "Time of one database transaction", buckets=_BUCKETS)
    refusals = Counter("gofish_refusals", "Actions and logins that were refused", ["reason"])
    room.observe_click = clicks.observe
    engine.observe_refusal = lambda reason: refusals.labels(reason).inc()
    try:
        server, _ = start_http_server(settings.port, settings.host, REGISTRY)
    except OSError as error:
        raise OwnerError(
            f"Cannot serve metrics on {settings.host}:{settings.port}: {error.strerror}."
        ) from None
    return server.server_port, commits.observe
