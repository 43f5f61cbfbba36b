"""Queues a room's commits and lookups, and carries them out in order on one writer thread."""

import logging
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

from sqlalchemy.exc import DBAPIError

from cardroom.api import OwnerError, Settings
from cardroom.core.rows import Entry, Row
from cardroom.storage import folder
from cardroom.storage.folder import reason
from cardroom.storage.requests import Answer, Claim, Commit, Database, Outcome, Read, Recall, Release, Request
from cardroom.storage.timing import Timing
from cardroom.storage.upgrade import Kinds

log = logging.getLogger(__name__)

QUEUE_LIMIT = 20_000  # requests; with this many waiting, the main thread waits too
GROUP_LIMIT = 1_000  # commits in one database transaction
LOOKUP_COST = 100  # any other request has statements of its own, so it counts as this many commits


@contextmanager
def alone_with_save(
    settings: Settings,
    data_dir: Path,
    kinds: Kinds,
    timing: Timing = Timing(),  # noqa: B008 (immutable)
    *,
    create: bool = False,
) -> Iterator[tuple["ThreadedJournal", Sequence[Row]]]:
    """For a command that changes a save: a started journal, and every row but the scenery, upgraded.

    It is refused while any room runs, and none can start until the block ends. A commit may write any
    holder's rows, and is saved when the block ends, at the latest. With `create`, a missing save is
    made. Raises OwnerError.
    """
    failures: list[str] = []
    if create and (settings.database or not (data_dir / folder.SAVE).exists()):
        ThreadedJournal(
            settings, data_dir, kinds, call_soon=lambda _: None, fatal=failures.append, timing=timing
        ).close()
    journal = ThreadedJournal(
        settings, data_dir, kinds, call_soon=lambda _: None, fatal=failures.append, timing=timing, alone=True
    )
    with closing(journal):
        yield journal, journal.start(lambda _: None)
    if failures:
        raise OwnerError(failures[0])


def _open_database(settings: Settings, data_dir: Path, kinds: Kinds, timing: Timing, alone: bool) -> Database:
    # Importing a dialect takes time, so only the one in use is imported.
    if not settings.database:
        from cardroom.storage.sqlite.database import SqliteDatabase

        return SqliteDatabase(settings, data_dir, kinds, timing, alone)
    if (data_dir / folder.SAVE).exists():
        raise OwnerError(
            f"server.yml names a PostgreSQL database, but {data_dir / folder.SAVE} has not been moved there. "
            "Run `gofish move-to-postgres`, or take the file out of the folder to go on without it."
        )
    from cardroom.storage.postgres.database import PostgresDatabase

    return PostgresDatabase(settings, data_dir, kinds, timing, alone)


class ThreadedJournal:
    """A `Journal`. Its public methods are for the main thread."""

    def __init__(
        self,
        settings: Settings,
        data_dir: Path,
        kinds: Kinds,
        *,
        call_soon: Callable[[Answer], None],
        fatal: Callable[[str], None],
        observe_commit: Callable[[float], None] = lambda seconds: None,
        timing: Timing = Timing(),  # noqa: B008 (immutable)
        alone: bool = False,
    ) -> None:
        """Lock the folder, and open, upgrade or make the save of these kinds of record. Raises OwnerError.

        `call_soon` must be thread-safe. `fatal`, and `observe_commit` with the duration of each database
        transaction that held a commit, are called on the main thread. For `alone`, see `alone_with_save`.
        """
        with ExitStack() as resources, folder.explained(f"open the save in {data_dir}"):
            resources.enter_context(folder.locked(data_dir))
            self._database = _open_database(settings, data_dir, list(kinds), timing, alone)
            resources.callback(self._database.close)
            self._saved: Sequence[Row] = self._database.load()
            self._resources = resources.pop_all()
        self._call_soon = call_soon
        self._fatal = fatal
        self._observe_commit = observe_commit
        self._timing = timing
        self._changed: Callable[[Sequence[Row]], None] = lambda rows: None
        self._queue: Queue[Request | None] = Queue(QUEUE_LIMIT)  # None ends the writer
        self._unsettled: deque[Request] = deque()  # the main thread's view of what is still queued
        self._answers: deque[Answer] = deque()
        self._accepting = True
        self._failure = ""  # why the writer gave up
        self._writer = Thread(target=self._write, name="store writer", daemon=True)

    def start(self, changed: Callable[[Sequence[Row]], None]) -> Sequence[Row]:
        self._changed = changed
        # A commit needs the GIL back several times, and a busy main thread keeps it this long each time.
        sys.setswitchinterval(0.001)
        self._writer.start()
        saved, self._saved = self._saved, ()
        return saved

    def commit(
        self, rows: Sequence[Row], entries: Sequence[Entry], durable: Answer, bulk: Iterable[Row] = ()
    ) -> None:
        self._submit(Commit(tuple(rows), tuple(entries), durable, bulk))

    def claim(self, lease: str, answer: Callable[[Sequence[Row] | None], None]) -> None:
        self._submit(Claim(lease, answer))

    def release(self, lease: str) -> None:
        self._submit(Release(lease))

    def recall(self, kind: str, key: str, answer: Callable[[str | None], None]) -> None:
        self._submit(Recall(kind, key, answer))

    def read(self, holder: str, kind: str, found: dict[str, str | None], done: Answer) -> None:
        self._submit(Read(holder, kind, found, done))

    def wait(self) -> None:
        self._queue.join()
        if self._failure:
            raise OwnerError(self._failure)

    def close(self) -> None:
        """Save and answer everything that is queued, then give up the leases and the folder.

        If that fails, `fatal` is called before this returns.
        """
        while self._writer.is_alive() and self._accepting and (self._unsettled or self._answers):
            self._queue.join()
            self._deliver()
        self._accepting = False
        if self._writer.is_alive():
            self._queue.put(None)
            self._writer.join()
        self._resources.close()

    def _submit(self, request: Request) -> None:
        if self._accepting:
            self._unsettled.append(request)
            self._queue.put(request)

    def _deliver(self) -> None:
        while self._answers:
            try:
                self._answers.popleft()()
            except Exception:  # the remaining commits are saved too, so their callbacks must run
                log.exception("Error after a save")

    def _settle(self, count: int, changes: Sequence[Row]) -> None:
        for _ in range(count):
            self._unsettled.popleft()
        if changes and self._accepting:
            # Skip rows that our own queued commits will overwrite: memory has the newer value.
            newer = {row[:3] for each in self._unsettled if isinstance(each, Commit) for row in each.rows}
            if fresh := [row for row in changes if row[:3] not in newer]:
                self._changed(fresh)

    def _stop(self, message: str) -> None:
        if self._accepting:
            self._accepting = False
            self._fatal(message)

    # The rest runs on the writer thread.

    def _write(self) -> None:
        healthy = True
        while (group := self._next_group()) is not None:
            # After a failure the queue is still emptied, so that the main thread never waits for ever.
            healthy = healthy and self._save(group)
            for _ in group:
                self._queue.task_done()

    def _next_group(self) -> list[Request] | None:
        group: list[Request] = []
        cost = 0
        with suppress(Empty):
            while cost < GROUP_LIMIT:
                request = self._queue.get(block=not group, timeout=self._timing.poll)
                if request is None:
                    return None
                group.append(request)
                cost += 1 if isinstance(request, Commit) else LOOKUP_COST
        return group

    def _save(self, group: Sequence[Request]) -> bool:
        began = time.perf_counter()
        try:
            answers, changes = self._persist(group)
        except OwnerError as error:
            self._failure = str(error)
        except Exception as error:
            log.exception("Error while saving")
            self._failure = f"Cannot save to {self._database.place}: {reason(error)}"
        if self._failure:
            self._hand_over(partial(self._stop, self._failure))
            return False
        if any(isinstance(request, Commit) for request in group):
            answers = [*answers, partial(self._observe_commit, time.perf_counter() - began)]
        if group or changes:
            self._hand_over(partial(self._settle, len(group), changes), *answers)
        return True

    def _persist(self, group: Sequence[Request]) -> Outcome:
        place, deadline = self._database.place, None
        while True:
            try:
                outcome = self._database.run(group)
            except DBAPIError as error:
                if deadline is None:
                    deadline = time.monotonic() + self._database.patience
                    log.warning("Cannot save to %s, trying again: %s", place, reason(error))
                elif time.monotonic() > deadline or not self._accepting:  # closed, with nothing to save
                    raise OwnerError(
                        f"Cannot save to {place}: {reason(error)}. Stopping after trying for "
                        f"{self._database.patience:g} seconds; all that players were shown is saved."
                    ) from None
                time.sleep(self._timing.retry)
            else:
                if deadline is not None:
                    log.info("Saving to %s works again", place)
                return outcome

    def _hand_over(self, *answers: Answer) -> None:
        self._answers.extend(answers)
        self._call_soon(self._deliver)
