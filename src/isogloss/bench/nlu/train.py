"""The second stage of the grid: training one model for each cell.

It needs PyTorch and the prepared files, but no parser. Each cell's predictions are written as soon
as it ends, so a rerun trains only the cells that are missing or whose data has changed. A cell that
fails is skipped, and so are all cells of an encoder that cannot be loaded.
"""

import gc
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import asdict, dataclass
from functools import cache

from isogloss.bench.nlu.folder import Folder, packed_slots, read, unpacked, write
from isogloss.bench.nlu.grid import Run
from isogloss.nlu import joint
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.workers import ProcessPool, cores

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Job:
    folder: Folder
    run: Run
    source: str
    checkpoints: bool


@dataclass(frozen=True, slots=True)
class _End:
    message: str
    failed: bool = False
    no_encoder: bool = False


def train(
    folder: Folder,
    runs: Sequence[Run],
    sources: Mapping[str, str],
    *,
    jobs: int,
    checkpoints: bool,
    tell: Callable[[str], None],
) -> None:
    waiting = list(_unfinished(folder, runs, tell))
    finished = len(runs) - len(waiting)
    tell(f"Finished already: {finished}. To train: {len(waiting)}.")
    unloadable: set[str] = set()
    # This is lazy, so that it leaves out the encoders that have failed so far.
    queue = (
        _Job(folder, run, sources[run.encoder], checkpoints)
        for run in waiting
        if run.encoder not in unloadable
    )
    ends = ((job.run, _cell(job)) for job in queue) if jobs == 1 else _in_processes(queue, jobs)
    for run, end in ends:
        if not end.failed:
            finished += 1
            tell(f"{run.name}: {end.message} ({finished} of {len(runs)})")
        elif not end.no_encoder:
            _log.warning("%s is skipped. %s", run.name, end.message)
        elif run.encoder not in unloadable:
            unloadable.add(run.encoder)
            _log.warning("All cells of %s are skipped. %s", run.encoder, end.message)
    if not finished:
        raise IsoglossError("No cell could be trained.", "The warnings above say why.")


def _unfinished(folder: Folder, runs: Sequence[Run], tell: Callable[[str], None]) -> Iterator[Run]:
    texts = cache(folder.texts)
    for run in runs:
        if not folder.cell(run).is_file():
            yield run
            continue
        cell = read(folder.cell(run))
        lacking = set(texts(run.training)) - {row[0] for row in cell["predictions"]}
        if cell["inputs"] != folder.digest(run):
            tell(f"{run.name} runs again: its training data was prepared anew.")
            yield run
        elif lacking:
            tell(f"{run.name} runs again: it has not answered {len(lacking):,} of the texts.")
            yield run


def _in_processes(queue: Iterator[_Job], jobs: int) -> Iterator[tuple[Run, _End]]:
    threads = os.environ.get("OMP_NUM_THREADS", str(max(1, cores() // jobs)))
    pool = ProcessPool(jobs, environment={"OMP_NUM_THREADS": threads})
    running: dict[Future[_End], Run] = {}
    try:
        with pool:
            while True:
                while len(running) < jobs and (job := next(queue, None)):
                    running[pool.submit(_cell, job)] = job.run
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
    except BrokenExecutor as error:
        raise IsoglossError(
            "A training process was killed, most likely for lack of memory.",
            "Run the command again with fewer --jobs: finished cells are kept.",
        ) from error


def _cell(job: _Job) -> _End:
    # A missing neural extra ends the run, since no other cell would fare better.
    _ = joint.train_joint
    import torch

    try:
        return _End(_trained(job))
    except IsoglossError as error:
        return _End(str(error), failed=True, no_encoder=not _loads(job.source))
    finally:
        # The next cell needs this one's memory.
        gc.collect()
        torch.cuda.empty_cache()


def _loads(source: str) -> bool:
    from isogloss.nlu.joint.encoders import load_encoder

    try:
        load_encoder(source)
    except (IsoglossError, MemoryError):
        return False
    return True


def _trained(job: _Job) -> str:
    import torch

    folder, run = job.folder, job.run
    inputs = {part: read(path) for part, path in folder.inputs(run).items()}
    digest, texts = folder.digest(run), folder.texts(run.training)
    utterances, dev = (list(map(unpacked, inputs[part]["utterances"])) for part in ("train", "dev"))
    copies = (
        [list(map(unpacked, own)) for own in inputs["copies"]["copies"]] if run.hardened else None
    )
    paper = joint.JointSettings()
    settings = joint.JointSettings(
        epochs=run.epochs or paper.epochs, learning_rate=run.learning_rate or paper.learning_rate
    )
    checkpoints = folder.path / "checkpoints" / run.name
    start = time.monotonic()
    model = joint.train_joint(
        utterances,
        run.training.language,
        job.source,
        dev=dev,
        seed=run.seed,
        settings=settings,
        copies=copies,
        checkpoints=checkpoints / digest if job.checkpoints else None,
    )
    answers = zip(texts, model.predict(texts), strict=True)
    device = model.network.device
    record = {
        "source": job.source,
        "settings": asdict(settings),
        "device": torch.cuda.get_device_name(device) if device.type == "cuda" else device.type,
        "best_epoch": model.epoch,
        "history": [asdict(epoch) for epoch in model.history],
        "seconds": round(time.monotonic() - start, 1),
        "utterances": len(utterances),
        "distinct": inputs["train"]["distinct"],
    }
    predictions = [(text, own.intent, packed_slots(own.slots)) for text, own in answers]
    cell = {"run": asdict(run), "inputs": digest, "record": record, "predictions": predictions}
    write(folder.cell(run), cell)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return f"best epoch {record['best_epoch']}, {record['seconds']} s on {record['device']}"
