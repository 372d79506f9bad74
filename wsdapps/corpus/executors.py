"""Where a corpus can run: on local processes, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from wsdapps.core.errors import WsdappsError

CONNECT_SECONDS = 10
T = TypeVar("T")


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    # Forking is unsafe once ONNX Runtime or a progress bar has threads.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str, notify: Callable[[str], None]) -> Iterator[Executor]:
    """`notify` is told whenever the scheduler has no workers. Some clusters start them only once there is work."""
    try:
        from distributed import Client
    except ImportError:
        raise WsdappsError(
            "--scheduler needs Dask; install wsdapps with its cluster extra: pip install '.[cluster]'."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise WsdappsError(f"No Dask scheduler answers at {address}; check the address.") from None
    finished = threading.Event()

    def watch() -> None:
        had_workers = True
        with suppress(OSError):  # a scheduler that has gone fails the tasks, which says so
            while not finished.is_set():
                has_workers = bool(client.nthreads())
                if had_workers and not has_workers:
                    notify(f"The scheduler at {address} has no workers; waiting for one (dask worker {address}).")
                had_workers = has_workers
                finished.wait(CONNECT_SECONDS)

    with client:
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield _Sealed(client.get_executor(pure=False))
        finally:
            finished.set()
            watcher.join(CONNECT_SECONDS)


class _Sealed(Executor):
    """A scheduler unpickles its tasks, and may not have wsdapps. It is given bytes that only the worker opens."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        return self._executor.submit(pickle.loads, pickle.dumps(_Call(partial(work, *arguments, **options))))


@dataclass
class _Call:
    """Unpickles as the result of the call."""

    work: Callable[[], object]

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        return self.work, ()
