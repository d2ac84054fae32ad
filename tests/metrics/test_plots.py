import matplotlib
import pytest

from isogloss.metrics.plots import grouped_bars, plot, style_of


def test_names_are_text_whatever_the_users_settings(tmp_path):
    with matplotlib.rc_context({"text.usetex": True}):
        with plot(tmp_path / "a.png", r"$\no^$", (2, 2)):
            pass
        assert matplotlib.rcParams["text.usetex"] and matplotlib.rcParams["text.parse_math"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_that_fails_leaves_no_file(tmp_path):
    with pytest.raises(ValueError), plot(tmp_path / "a.png", "title", (2, 2)) as figure:
        figure.text(0, 0, r"$\no^$", parse_math=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("error::UserWarning")
def test_letters_without_a_font_give_one_warning(tmp_path, caplog, monkeypatch):
    from matplotlib.font_manager import fontManager

    usual = [font for font in fontManager.ttflist if font.name == "DejaVu Sans"]
    monkeypatch.setattr(fontManager, "ttflist", usual)
    with plot(tmp_path / "a.png", "title", (2, 2), names=["bar", "সিলেট"]) as figure:
        figure.text(0, 0, "সিলেট")
    [message] = [r.getMessage() for r in caplog.records if r.name.startswith("isogloss")]
    assert 'letters of "সিলেট",' in message


def test_bars_stand_by_their_group_when_series_have_gaps(tmp_path):
    series = {"a": {"x": (1, None), "y": (2, 0.5)}, "b": {"y": (4, None)}}
    with plot(tmp_path / "a.png", "title", (3, 3)) as figure:
        axes = figure.subplots()
        grouped_bars(axes, ["x", "y"], series, {"a": style_of(0), "b": style_of(1)})
    centres = {bar.get_width(): bar.get_center()[1] for bar in axes.patches}
    assert list(axes.get_yticks()) == pytest.approx([centres[1], (centres[2] + centres[4]) / 2])


def test_many_series_stay_distinct():
    assert len({style_of(number) for number in range(32)}) == 32
