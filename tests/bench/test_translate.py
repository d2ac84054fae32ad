import pytest
from matplotlib.figure import Figure

from isogloss import Workspace
from isogloss.bench.translate import run
from isogloss.bench.translate.plots import write_plots
from isogloss.bench.translate.results import COPY, Result
from isogloss.bench.translate.tables import tables
from isogloss.metrics import Score, TextScores
from isogloss.runtime.errors import IsoglossError


def result(dialect, method, wer, model="", failed=0, direction="to dialect"):
    scores = [Score(v, v - 1, v + 1, 50, "") for v in (90.0 - wer, 99.0 - wer, 1.0 * wer, wer / 2)]
    return Result(dialect, direction, method, model, TextScores(*scores), failed)


LOCAL = [result("far", COPY, 80), result("near", COPY, 40), result("far", "local", 60)]
LLM = [
    result("far", "pairs", 50, "small", failed=3),
    result("near", "pairs", 30, "small"),
    result("far", "pairs", 20, "large"),
]


def test_tables_without_an_llm_have_no_columns_for_one():
    wer, full, means = tables(LOCAL)
    assert wer.columns == ("method", "far", "near")
    assert wer.rows == [(COPY, 80, 40), ("local", 60, None)]
    assert full.columns == ("dialect", "method", "sentences", "BLEU", "chrF", "WER", "CER")
    assert "| far | local | 50 | 30.0 (29.0 to 31.0) |" in full.markdown()
    assert [row[means.columns.index("WER")] for row in means.rows] == ["60.0 ± 28.3", "60.0"]


def test_each_model_has_a_row_and_failed_calls_show_in_every_table():
    report = tables(LOCAL + LLM)
    assert report[0].rows[2:] == [("pairs", "small", 50, 30, 3), ("pairs", "large", 20, None, 0)]
    for table in report:
        assert table.columns[-1] == "failed calls" and sum(row[-1] for row in table.rows) == 3


def test_directions_are_kept_apart():
    there, back, *_ = tables([*LOCAL, result("far", "local", 10, direction="to standard")])
    assert there.rows[1] == ("local", 60, None)
    assert (back.title, back.rows) == ("Dialect → standard: WER", [("local", 10)])


@pytest.mark.slow
def test_plots_show_the_right_numbers(tmp_path, monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    write_plots(LOCAL + LLM, tmp_path)
    comparison, models, distance = (figure.axes[2] for figure in figures)
    assert [bar.get_width() for bar in comparison.patches] == [80, 60, 35, 40, 30]
    assert [bar.get_width() for bar in models.patches] == [60, 60, 40, 20]
    assert distance.lines[2].get_xydata().tolist() == [[40, 30], [80, 35]]
    assert all("Failed LLM calls: 3" in figure.get_suptitle() for figure in figures)


@pytest.mark.slow
def test_one_result_is_enough_but_gives_no_distance(tmp_path):
    paths = write_plots([result("$a^$", "pairs", 50, "$b_$")], tmp_path / "new")
    assert [path.name for path in paths] == ["comparison-to-dialect.png", "models-to-dialect.png"]
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in paths)


def test_a_file_in_place_of_the_folder(write):
    with pytest.raises(IsoglossError, match="taken: This folder cannot be made"):
        write_plots(LOCAL, write("taken", ""))


@pytest.mark.slow
def test_a_bad_folder_is_refused_before_anything_is_fitted(real_data, write, monkeypatch):
    monkeypatch.setattr(Workspace, "add_pairs", None)
    with pytest.raises(IsoglossError, match="taken: This folder cannot be made"):
        next(run(real_data, output=write("taken", "")))
