"""The pool of worker processes that the commands, the workbench and the benchmarks all use.

It is a `ProcessPoolExecutor` with three additions. Workers ignore Ctrl-C, which their parent
answers for them. They end when their parent does, even after a SIGKILL. And they can be killed in
the middle of a task, which is safe because every write of ours is whole or not at all.

Workers are spawned, since a fork would copy the open workspace, the locks of running threads and
CUDA's state.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import parent_process
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, TypeVar

Result = TypeVar("Result")

#: Python's helper process frees a killed program's semaphores, and would warn that it did.
_NO_LEAK_WARNING = "ignore:::multiprocessing.resource_tracker"
#: Starting a process changes state that all threads share.
_spawn_lock = threading.Lock()


class ProcessPool(Executor):
    """Up to `count` processes, each started when there is a task for it.

    The next task after `shutdown`, `kill` or a worker's death gets new processes. An error that
    leaves a ``with`` block kills the workers, so nobody waits for results that are not wanted.

    Each worker starts with the variables in `environment` and calls `initializer`. It first imports
    the calling script, whose own classes a task may need, unless `import_script` is false.
    """

    def __init__(
        self,
        count: int = 1,
        *,
        initializer: Callable[[], object] | None = None,
        environment: Mapping[str, str] | None = None,
        import_script: bool = True,
    ) -> None:
        self._count, self._initializer = count, initializer
        self._environment, self._import_script = environment or {}, import_script
        self._context = _Context()
        self._executor: Any = None

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if self._executor is not None:
            try:
                return self._submit(fn, *args, **kwargs)
            except BrokenExecutor:
                self.kill()
        self._context = _Context()
        # This already starts Python's helper process.
        with self._spawning():
            self._executor = ProcessPoolExecutor(
                self._count, self._context, _start_worker, (self._initializer,)
            )
        _widen_pipes(self._executor)
        return self._submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait, cancel_futures=cancel_futures)
            self._executor = None

    def kill(self) -> None:
        """End the workers at once. Unfinished tasks raise `BrokenExecutor`."""
        for process in self._context.processes:
            if process.is_alive():
                process.kill()
        # Without this, the executor waits for ever for the rest of a result that was half sent.
        with suppress(AttributeError, OSError):
            self._executor._result_queue._writer.close()
        self.shutdown()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.shutdown(cancel_futures=True)
        else:
            self.kill()

    def _submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        with ExitStack() as stack:
            if len(self._context.processes) < self._count:
                stack.enter_context(self._spawning())
            future: Future[Result] = self._executor.submit(fn, *args, **kwargs)
        return future

    @contextmanager
    def _spawning(self) -> Iterator[None]:
        """Set up what a new process inherits, for which `multiprocessing` has no options."""
        with _signals_postponed(), _spawn_lock, ExitStack() as undo:
            if sys.platform != "win32":
                # Ctrl-C then cannot break into the worker's imports.
                usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
            filters = ",".join(filter(None, (os.environ.get("PYTHONWARNINGS"), _NO_LEAK_WARNING)))
            # With a safe path, a file in the current folder cannot stand in for a module.
            variables = {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": filters, **self._environment}
            for name, value in variables.items():
                if name in os.environ:
                    undo.callback(os.environ.update, {name: os.environ[name]})
                else:
                    undo.callback(os.environ.pop, name)
                os.environ[name] = value
            if not self._import_script:
                undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
                sys.modules["__main__"] = ModuleType("__main__")
            yield


class _Context(SpawnContext):
    """Lists the processes that an executor starts. Only from Python 3.14 on can it kill them."""

    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]
        self.processes.append(process := SpawnProcess(**options))
        return process


@contextmanager
def _signals_postponed() -> Iterator[None]:
    """A worker whose start is interrupted never gets its orders, and prints a traceback.

    Blocking the signals is not enough, since Python also answers one that another thread took.
    """
    came: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {
        number: signal.signal(number, lambda own, _: came.append(own))
        for number in (signal.SIGINT, signal.SIGTERM)
        if is_main and callable(signal.getsignal(number))
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if came:
            signal.raise_signal(came[0])


def _widen_pipes(executor: Any) -> None:
    """Enlarge the pipes to the workers. At the usual size, a batch crosses in thirty pieces."""
    if sys.platform == "linux":
        import fcntl

        with suppress(AttributeError, OSError):
            for queue in (executor._call_queue, executor._result_queue):
                fcntl.fcntl(queue._writer.fileno(), fcntl.F_SETPIPE_SZ, 1 << 20)


def _start_worker(initializer: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if initializer:
        initializer()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
