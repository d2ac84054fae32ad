from matplotlib.figure import Figure

from isogloss.bench.llm.plots import prompt_plot


def test_the_prompt_heat_map_ends_with_each_models_mean_and_deviation(tmp_path, monkeypatch):
    cells, save = [], Figure.savefig

    def watch(figure, *arguments, **options):
        cells[:] = [text.get_text() for text in figure.axes[0].texts]
        save(figure, *arguments, **options)

    monkeypatch.setattr(Figure, "savefig", watch)
    grid = [[0.2, None], [0.8, None], [None, None]]
    prompt_plot(tmp_path / "prompts.png", "F1", ["a", "b", "c"], ["m", "failed"], [grid, grid])
    assert cells[-4:] == ["0.50", "–", "0.30", "–"]
