"""Drives each case, and holds its figures against the limits."""

import re
import sys
import time
from itertools import chain, cycle

from benchmarks.busiest import commands
from benchmarks.busiest.cases import cycle_cases, intent_cases
from benchmarks.busiest.stage import NotSetUp, Stage
from benchmarks.driver import OURS, Loop
from benchmarks.machine import cpu_seconds, on_driver_core, our_server, rounded
from cardroom.net.encoder import encoder_for
from cardroom.net.limits import PACKETS_PER_SECOND

MOST_CPU_PERCENT = 10
MOST_KB_PER_SECOND = 50

_IDLE_SECONDS = 3
_SECOND_LOOK_SECONDS = 3
_PROBE_EVERY = 100  # packets. Two probes unanswered mean that the server is behind, and he waits for it.
_RED = b"color\0\3red"  # as a refusal is


class Flood:
    """Sends one packet at a time, which costs the server most, and counts his answers against the rate."""

    def __init__(self, stage, steps, idle):
        self._stage, self._steps, self._idle = stage, steps, idle
        self._probed_at = stage.actor.sent
        self.distinct = set()

    def run(self, seconds):
        """The CPU seconds above idle, the most bytes to one bystander, his packets, and the time taken."""
        stage, pid = self._stage, self._stage.server.process.pid
        others = [*stage.crowd, stage.mate]
        before, sent = [bot.bytes for bot in others], stage.actor.sent
        cpu, began = cpu_seconds(pid), time.monotonic()
        while (elapsed := time.monotonic() - began) < seconds:
            if stage.actor.sent - sent < elapsed * PACKETS_PER_SECOND:
                self._send_one()
            behind = elapsed * PACKETS_PER_SECOND - (stage.actor.sent - sent)
            stage.loop.run(0.0001 if behind > 1 else 0.001)
        elapsed, used = time.monotonic() - began, cpu_seconds(pid) - cpu
        most = max(bot.bytes - start for bot, start in zip(others, before, strict=True))
        return max(0, used - self._idle * elapsed), most, stage.actor.sent - sent, elapsed

    def _send_one(self):
        actor = self._stage.actor
        if actor.probes - actor.acknowledged < 2 and (step := next(self._steps)):
            if actor.gone:
                raise ConnectionError(actor.gone)
            actor.send(*step)
            self.distinct.add(step)
            if actor.sent - self._probed_at >= _PROBE_EVERY:
                self._probed_at = actor.sent
                actor.probe()


def _steady(flood, seconds):
    cpu, most, packets, elapsed = flood.run(seconds)
    return rounded(
        cpu_percent=100 * cpu / elapsed,
        bystander_kb_per_s=most / elapsed / 1000,
        packets_per_s=packets / elapsed,
    )


def _excesses(figures):
    if figures["cpu_percent"] > MOST_CPU_PERCENT:
        yield f"{figures['cpu_percent']:.0f}% of a core"
    if figures["bystander_kb_per_s"] > MOST_KB_PER_SECOND:
        yield f"{figures['bystander_kb_per_s']:.0f} kB/s to a bystander"


def _misses(case, stage, flood):
    """The ways in which a case did not do what its name says."""
    decode = encoder_for(OURS.protocol).codec.decode
    decoded = [decode(bytes([number]) + body) for number, body in flood.distinct]
    kinds = {type(one).__name__ for intent in decoded for one in (intent, getattr(intent, "click", None))}
    if unsent := set(case.sends) - kinds:
        yield f"it sent no {', '.join(sorted(unsent))}"
    witness = stage.actor if case.own else stage.mate
    if case.effect and (count := witness.count(case.effect)) < case.times:
        yield f"no effect: {case.effect!r} came {count} times, and not {case.times}"
    if stage.mate.gone:
        yield stage.mate.gone
    if case.title.startswith("/"):
        for sign in (*commands.MISTYPED, commands.FORBIDDEN):
            if sign != case.effect and stage.actor.count(sign):
                yield f"the command was answered with {sign!r}"


class Run:
    def __init__(self, stage):
        self._stage = stage
        self.cases, self.failures = {}, {}
        stage.loop.run(1)
        pid = stage.server.process.pid
        cpu = cpu_seconds(pid)
        stage.loop.run(_IDLE_SECONDS)
        self.idle = (cpu_seconds(pid) - cpu) / _IDLE_SECONDS

    def drive(self, case, worthwhile=None):
        """`worthwhile` is shown the answer to a first step, and says whether to go on."""
        stage = self._stage
        try:
            with stage.set_for(case.situation):
                steps = case.steps(stage) if callable(case.steps) else case.steps
                steps = cycle(steps) if isinstance(steps, list) else steps
                if worthwhile:
                    stage.actor.do(next(steps))
                    if not worthwhile(b"".join(stage.actor.lines)):
                        return
                self._measure(case, Flood(stage, steps, self.idle))
        except (NotSetUp, ConnectionError, TimeoutError) as error:
            self.failures[case.name] = f"it could not be driven: {error}"

    def drive_where_it_works(self, cases):
        """Once for each different answer that is no refusal. If there is none, the last case is driven."""
        answers = set()

        def is_new(answer):
            answer = re.sub(rb"\d+", b"", answer)  # each case's players have a number in their names
            if _RED in answer or answer in answers:
                return False
            answers.add(answer)
            return True

        for case in cases:
            self.drive(case, is_new if answers or case is not cases[-1] else None)

    def _measure(self, case, flood):
        burst = flood.run(case.burst_seconds)[0]
        figures = _steady(flood, case.steady_seconds)
        if any(_excesses(figures)):  # a burst may not have been spent yet
            burst += figures["cpu_percent"] / 100 * case.steady_seconds
            figures = _steady(flood, _SECOND_LOOK_SECONDS)
        self.cases[case.name] = figures | rounded(burst_cpu_ms=1000 * burst)
        if problems := [*_excesses(figures), *_misses(case, self._stage, flood)]:
            self.failures[case.name] = "; ".join(problems)
        print(
            f"{case.name:58}{figures['cpu_percent']:6.1f}% {figures['bystander_kb_per_s']:7.1f} kB/s "
            f"{figures['packets_per_s']:4.0f} packets/s  burst {1000 * burst:5.0f} ms",
            "FAILED" * bool(problems),
            file=sys.stderr,
        )


def run(words=()):
    def wanted(cases):
        return [case for case in cases if not words or any(w.lower() in case.name.lower() for w in words)]

    for_intents, uncovered = intent_cases()
    cases = wanted(chain(for_intents, cycle_cases(), commands.operators_commands()))
    groups = [group for group in map(wanted, commands.players_commands()) if group]
    if not cases and not groups:
        sys.exit(f"No case has {' or '.join(words)} in its name.")
    with our_server() as server, on_driver_core(), Loop() as loop:
        results = Run(Stage(server.start(), loop))
        for case in cases:
            results.drive(case)
        for group in groups:
            results.drive_where_it_works(group)
    missing = dict.fromkeys(uncovered, "no case sends it. Add one to benchmarks/busiest/cases.py.")
    return rounded(idle_cpu_percent=100 * results.idle) | {
        "cases": results.cases,
        "failures": missing | results.failures,
    }
