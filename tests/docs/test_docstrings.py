"""Every example in a docstring runs, in an empty folder beside a copy of `examples/`."""

import doctest
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import isogloss

pytestmark = pytest.mark.slow

SOURCE = Path(isogloss.__file__).parent
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): text
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in (text := path.read_text("utf-8"))
}


@pytest.fixture(scope="module")
def bavarian(examples, tmp_path_factory):
    """The workspace that examples open as "bavarian"."""
    folder = tmp_path_factory.mktemp("docstrings") / "bavarian"
    with isogloss.Workspace.open(folder, language="de") as workspace:
        workspace.mine(examples / "de.txt", examples / "bar.txt", dialect="bar")
        workspace.judge()
        # Each copy would otherwise fit its own.
        workspace.detector()
    return folder


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_of_a_module(name, examples, request, tmp_path, monkeypatch):
    if name.startswith("isogloss.nlu.joint"):
        pytest.importorskip("torch")
    found = [test for test in doctest.DocTestFinder().find(import_module(name)) if test.examples]
    assert found
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for test in found:
        folder = tmp_path / test.name
        shutil.copytree(examples, folder / "examples")
        monkeypatch.chdir(folder)
        code = "".join(example.source for example in test.examples)
        test.globs["isogloss"] = isogloss
        if "workspace." in code or '"bavarian"' in code:
            shutil.copytree(request.getfixturevalue("bavarian"), folder / "bavarian")
            test.globs["workspace"] = isogloss.Workspace.open("bavarian")
            request.addfinalizer(test.globs["workspace"].close)
        assert not runner.run(test).failed, test.name
