"""What `make check-install` would find only after minutes."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from isogloss.runtime import extras
from isogloss.runtime.extras import install_line

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "isogloss"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
#: Where a module's name is not that of the distribution that brings it.
BROUGHT_BY = {
    "backports": "backports.zstd",
    "compression": "backports.zstd",
    "dask": "distributed",
    "faiss": "faiss-cpu",
    "pycrfsuite": "python-crfsuite",
    "ruamel": "ruamel.yaml",
    "sklearn": "scikit-learn",
    "thinc": "spacy",
    "xlsxwriter": "XlsxWriter",
}


@pytest.fixture(scope="module")
def trees():
    return {
        path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes())
        for path in PACKAGE.rglob("*.py")
    }


def names_of(requirements):
    return {re.match(r"[\w.-]+", requirement)[0] for requirement in requirements}


def distributions(nodes):
    modules = set()
    for node in nodes:
        match node:
            case ast.Import(names):
                modules |= {alias.name for alias in names}
            case ast.ImportFrom(module) | ast.Call(
                ast.Name("import_module"), [ast.Constant(module)]
            ):
                modules.add(module)
    outer = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    return {BROUGHT_BY.get(name, name.replace("_", "-")) for name in outer - {"isogloss"}}


@pytest.mark.slow
def test_the_wheel_holds_exactly_the_tracked_files(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    listed = subprocess.check_output(["git", "ls-files", "-z", "src"], cwd=ROOT, encoding="utf-8")
    tracked = [name for name in listed.split("\0") if (ROOT / name).is_file()]
    # A copy, since setuptools would also take what an earlier build has listed.
    for name in [*tracked, "pyproject.toml", PROJECT["readme"], *PROJECT["license-files"]]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    done = subprocess.run([sys.executable, "-c", build], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    [wheel] = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {name.removeprefix("src/") for name in tracked}
    assert len({name.casefold() for name in packed}) == len(packed)


@pytest.mark.slow
def test_the_dependencies_are_the_imports(trees):
    optional = PROJECT["optional-dependencies"]
    declared = names_of([*PROJECT["dependencies"], *optional["neural"], *optional["cluster"]])
    imported = distributions(node for tree in trees.values() for node in ast.walk(tree))
    # A benchmark's peer is used where it is installed, and its licence keeps it from being more.
    imported -= {"heliport"}
    # transformers imports these for some encoders' tokenizers, and does not require them.
    assert imported | {"protobuf", "sentencepiece"} == declared


@pytest.mark.slow
def test_only_the_modules_behind_a_guard_import_an_extra_as_they_load(trees):
    base = names_of(PROJECT["dependencies"])
    needy = {name for name, tree in trees.items() if distributions(tree.body) - base}
    assert {name.rpartition("/")[0] for name in needy} == {"nlu/joint"}


def test_every_dependency_has_a_lower_bound():
    assert [own for own in PROJECT["dependencies"] if ">=" not in own] == []


@pytest.mark.slow
def test_no_text_file_is_read_or_written_in_the_locale_s_encoding(trees):
    def is_careless(node):
        match node:
            case ast.Call(keywords=keywords) if any(own.arg == "encoding" for own in keywords):
                return False
            case ast.Call(ast.Attribute(ast.Name("tarfile"))):
                return False
            case ast.Call(ast.Attribute(attr="read_text"), []):
                return True
            case ast.Call(ast.Attribute(attr="write_text"), [_]):
                return True
            case ast.Call(ast.Attribute(attr="open"), []) | ast.Call(ast.Name("open"), [_]):
                return True
            case ast.Call(
                ast.Attribute(attr="open" | "fdopen") | ast.Name("open"), [*_, ast.Constant(mode)]
            ):
                return mode in {"r", "w", "a", "x", "r+", "w+", "rt", "wt"}
        return False

    places = [(name, node) for name, tree in trees.items() for node in ast.walk(tree)]
    assert [(name, node.lineno) for name, node in places if is_careless(node)] == []


class TestInstallLine:
    @pytest.fixture(autouse=True)
    def installation(self, monkeypatch):
        declared = ["rich>=13", 'torch>=2.3; extra == "neural"', 'mypy; extra == "dev"']
        declared.append("faiss-cpu>=1.9 ; extra == 'neural'")
        monkeypatch.setattr(extras.metadata, "requires", lambda name: declared)
        monkeypatch.setattr(sys, "executable", "/my tools/bin/python")
        monkeypatch.setattr(extras, "find_spec", lambda name: True)

    def test_names_this_python_and_the_extra_s_packages(self):
        line = install_line("neural").replace("'", '"')
        assert line == '"/my tools/bin/python" -m pip install "torch>=2.3" "faiss-cpu>=1.9"'

    def test_is_short_in_an_activated_environment(self, monkeypatch):
        monkeypatch.setattr(shutil, "which", lambda name: sys.executable)
        assert install_line("dev") == 'python -m pip install "mypy"'

    def test_uses_uv_where_there_is_no_pip(self, monkeypatch):
        monkeypatch.setattr(extras, "find_spec", lambda name: None)
        assert install_line("dev").startswith("uv pip install --python ")

    def test_falls_back_on_the_clone(self):
        assert install_line("cluster").endswith(f' "{ROOT}[cluster]"')
