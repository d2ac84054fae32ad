import pytest
from typer.testing import CliRunner

from isogloss import IsoglossError
from isogloss.bench.needs import require
from isogloss.bench.registry import BENCHMARKS, Benchmark
from isogloss.bench.suite import run_all, update_from_output
from isogloss.bench.tables import Table
from isogloss.cli import app

OLD = "| n |\n|---|\n| old |\n| older |\n"
PAGE = (
    f"# Results\n\n## `bench words`\n\n### Speed\n\nProse | stays.\n\n{OLD}\nMore.\n\n"
    f"## `bench words --answers FILE`\n\n### Speed\n\n{OLD}\n"
    f"## `bench mine`\n\n```\n### Recall\n| code |\n```\n\n### Recall\n\n{OLD}\n## Notes\n\n{OLD}"
)


def table(title, value):
    return Table(title, ("n",), [(value,)])


def new(value):
    return f"| n |\n| --- |\n| {value} |\n"


def lacking(data, seed):
    require(data, "absent.csv")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_each_benchmark_rewrites_its_own_tables_before_the_next_runs(tmp_path, ending):
    page, told = tmp_path / "page.md", []
    page.write_bytes(PAGE.replace("\n", ending).encode())
    benchmarks = [
        Benchmark("mine", lacking),
        Benchmark("words", lambda data, seed: [table("Speed", seed), table("Recall", 0)]),
        Benchmark("answers", lambda data, seed: [table("Speed", 8)], "words --answers"),
    ]
    outcomes = run_all(tmp_path, update=page, seed=7, tell=told.append, benchmarks=benchmarks)
    assert next(outcomes).skipped and "absent.csv" in told[-1]
    next(outcomes)
    expected = PAGE.replace(OLD, new(7), 1)
    assert page.read_text() == expected
    list(outcomes)
    assert page.read_bytes() == expected.replace(OLD, new(8), 1).replace("\n", ending).encode()
    left = [line for line in told if line.startswith("Not rebuilt")]
    assert len(left) == 2 and '"Recall"' in left[0] and "Notes" in left[1]
    assert any(line.startswith("Not placed") and "Recall" in line for line in told)


def test_a_failure_keeps_its_finished_tables_and_stops_no_other(tmp_path, write):
    def failing(data, seed):
        yield table("Speed", 1)
        raise IsoglossError("No parser.")

    page = write("page.md", PAGE.replace("words --answers FILE", "judge"))
    benchmarks = [Benchmark("words", failing), Benchmark("mine", lambda *_: [table("Recall", 2)])]
    with pytest.raises(IsoglossError, match='failed: "words"'):
        list(run_all(tmp_path, update=page, benchmarks=benchmarks))
    assert new(1) in page.read_text() and new(2) in page.read_text()


def test_every_real_benchmark_is_skipped_without_its_data(tmp_path):
    outcomes, needy = [], [own for own in BENCHMARKS if own.name != "labelling"]
    with pytest.raises(IsoglossError, match="No benchmark has its data"):
        outcomes.extend(run_all(tmp_path, benchmarks=needy))
    assert [own.skipped for own in outcomes] == [True] * len(needy)
    assert len({(own.command, own.problem) for own in outcomes}) == len(outcomes), "one runs twice"


def test_saved_output_goes_where_its_title_is_clear(write):
    page = write("page.md", PAGE.replace("words --answers FILE", "judge"))
    before = page.read_text()
    speed = write("speed.md", table("Speed", 3).markdown())
    with pytest.raises(IsoglossError, match="No table was rewritten"):
        update_from_output(page, [speed])
    assert page.read_text() == before
    update_from_output(page, [speed], only=["words"])
    saved = f"{table('Recall', 5).markdown()}\n\n## `bench judge`\n\n{table('Speed', 4).markdown()}"
    arguments = ["--update", str(page), "--from-output", str(write("saved.md", saved))]
    assert CliRunner().invoke(app, ["bench", "all", *arguments]).exit_code == 0
    for value in (3, 4, 5):
        before = before.replace(OLD, new(value), 1)
    assert page.read_text() == before


def test_bad_arguments_are_refused_before_anything_runs(tmp_path, write):
    for options, message in (
        ({"only": ["word"]}, '"words"'),
        ({"update": tmp_path / "absent.md"}, "cannot be read"),
        ({"update": write("prose.md", "Only prose.")}, "no table"),
    ):
        with pytest.raises(IsoglossError, match=message):
            next(run_all(tmp_path, **options))


def test_a_cell_with_a_bar_or_a_line_break_stays_one_cell():
    failed = Table("Failed", ("a|b", "Calls"), [("Bad gateway\r\nproxy | 502", 1200)])
    assert failed.markdown().splitlines()[2:] == [
        r"| a\|b | Calls |",
        "| --- | --- |",
        r"| Bad gateway proxy \| 502 | 1,200 |",
    ]
