"""One player does each thing as fast as the packet limit allows, beside 99 others."""

from benchmarks.busiest.measure import run

__all__ = ["run"]
