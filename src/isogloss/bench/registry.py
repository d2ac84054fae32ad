"""The benchmarks that need no LLM and no GPU. A new one adds a line to `BENCHMARKS`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from isogloss.bench.tables import Table

Run = Callable[[Path, int], Iterable[Table]]


@dataclass(frozen=True, slots=True)
class Benchmark:
    #: For --only. Parts that need different data share a name, so each can be skipped alone.
    name: str
    #: Takes the data folder and a seed.
    run: Run
    #: What follows "bench" in the heading of its section, where that is not its name.
    heading: str = ""

    @property
    def command(self) -> str:
        return f"bench {self.heading or self.name}"


def _run(module: str, **options: str) -> Run:
    def run(data: Path, seed: int) -> Iterable[Table]:
        function = import_module(f"isogloss.bench.{module}").run
        yield from function(data, seed=seed, **options)

    return run


def _answers(task: str, items: str) -> Run:
    def run(data: Path, seed: int) -> Iterable[Table]:
        from isogloss.bench.llm import evaluate_llms
        from isogloss.bench.needs import require

        require(data, file := f"dialemma/llm_answers_{items}.csv", f"dialemma/{items}.csv")
        return evaluate_llms(task, data=data, answers=data / file, seed=seed).tables

    return run


BENCHMARKS = (
    Benchmark("words", _run("words")),
    Benchmark("judge", _run("judge")),
    Benchmark("answers", _answers("translate", "translation_test"), "words --answers"),
    Benchmark("answers", _answers("judge", "recognition_dev"), "judge --answers"),
    Benchmark("cascade", _run("cascade")),
    Benchmark("mine", _run("mine")),
    Benchmark("sampling", _run("lemma_sample")),
    Benchmark("scale", _run("scale")),
    Benchmark("review", _run("review")),
    Benchmark("teach", _run("teach")),
    Benchmark("labelling", _run("review_load")),
    Benchmark("translate", _run("translate")),
    Benchmark("curve", _run("curve")),
    Benchmark("decoder", _run("decoder")),
    Benchmark("dialects", _run("dialects")),
    Benchmark("detect", _run("detect")),
    Benchmark("retrieval", _run("retrieval")),
    Benchmark("search", _run("search")),
    Benchmark("stress", _run("stress", language="de"), "stress --language de"),
    Benchmark("stress", _run("stress", language="en"), "stress --language en"),
    Benchmark("simulation", _run("simulation")),
    Benchmark("harden", _run("harden", part="xsid")),
    Benchmark("harden", _run("harden", part="massive")),
)
