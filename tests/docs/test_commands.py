"""Each page's shell commands run in order in a fresh folder, and then its Python."""

import re
import shlex
import shutil
import signal
import socket
import subprocess
import time
import tomllib
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
#: Blocks that hold a file's content. Every other block must be one that runs.
CONTENT = {"json", "text", "toml", "xml"}
#: Guides that send the reader to the workspace `ws` of docs/dictionaries.md.
NEED_WORKSPACE = {ROOT / f"docs/{name}.md" for name in ("exports", "review", "search")}
#: Its commands need the public data sets, and take hours.
BENCHMARKS = ROOT / "docs/reference/benchmarks.md"
SERVER = re.compile(r"isogloss[ .](serve|proxy)")

#: Other people's servers, and fixed ports.
CHANGES = {
    r"localhost:(11434|5005)": "127.0.0.1:{others}",
    r"localhost:5006": "127.0.0.1:{port}",
    r"^isogloss (serve|proxy) [^#\n]*": r"\g<0> --port {port} ",
    r"(?<=on_ready=print,)": "port={port},",
    r"^curl ": "curl --fail-with-body ",
}


@dataclass
class Step:
    text: str
    #: What a `console` block shows below the command.
    output: str | None = None
    is_python: bool = False


def steps_of(page):
    shell, scripts = [], []
    for kind, code in FENCED.findall(page):
        code = re.sub(r"\\\n *", "", code)
        if kind == "sh":
            shell += map(Step, filter(None, code.splitlines()))
        elif kind == "console":
            for part in re.split(r"^\$ ", code, flags=re.M)[1:]:
                command, _, output = part.partition("\n")
                shell.append(Step(command, output or None))
        elif kind == "python":
            scripts.append(code)
        else:
            assert kind in CONTENT, f"Mark this block as sh, console, python or text:\n{code}"
    # A block may use the names of earlier ones, but nothing can follow a server's.
    groups = [[own for own in scripts if not SERVER.search(own)]]
    groups += [[own] for own in scripts if SERVER.search(own)]
    return shell + [Step("\n".join(group), is_python=True) for group in groups if group]


class Reader(ExitStack):
    """Follows a page, and leaves its servers running as if in other terminals."""

    def __init__(self, folder, environment, others):
        super().__init__()
        self.folder, self.environment, self.others = folder, dict(environment), others.server_port
        self.port = None

    def follow(self, step):
        if step.text.startswith("pip install"):
            return self.check_install(step.text)
        serves = SERVER.search(step.text)
        if serves:
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
        text = step.text
        for pattern, change in CHANGES.items():
            change = change.format(port=self.port, others=self.others)
            text = re.sub(pattern, change, text, flags=re.M)
        if step.is_python:
            (self.folder / "script.py").write_text(text, "utf-8")
            text = "python script.py"
        if serves:
            return self.start(text)
        if name := re.match(r"export (\w+)=", text):
            self.environment[name[1]] = self.run(f'{text}\nprintf %s "${name[1]}"')
            return None
        shown = self.run(text)
        if step.output:
            assert matches(step.output, shown), f"{text}\n{shown}"
        return None

    def open(self, text):
        return subprocess.Popen(
            ["bash", "-e", "-o", "pipefail", "-c", text],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, text):
        process = self.open(text)
        shown, said = process.communicate(timeout=600)
        assert process.returncode == 0 and "Traceback" not in said, f"{text}\n{said}{shown}"
        return shown

    def start(self, text):
        process = self.open(f"exec {text}")
        self.callback(self.stop, process, text)
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            # A server takes its port before it opens the workspace, so only an answer counts.
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as probe:
                probe.sendall(b"HEAD / HTTP/1.0\r\n\r\n")
                if probe.recv(1):
                    return
            time.sleep(0.05)
        pytest.fail(f"{text} does not listen.")

    @staticmethod
    def stop(process, text):
        ended = process.poll() is not None
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=120)[1]
        assert not ended, f"{text}\n{said}"

    @staticmethod
    def check_install(text):
        """Installing takes minutes, and is left to `make check-install`."""
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        [target] = shlex.split(text, comments=True)[2:]
        extras = re.fullmatch(r"\.(?:\[(.+)\])?", target)[1]
        assert set(extras.split(",") if extras else []) <= project["optional-dependencies"].keys()


def matches(promised, shown):
    """A line of three dots stands for any lines."""
    parts = re.split(r"^\.\.\.\n", without_decimals(promised), flags=re.M)
    return re.fullmatch(".*".join(map(re.escape, parts)), without_decimals(shown), re.S)


def without_decimals(text):
    """Scores differ a little from one processor to another, and columns' widths with them."""
    return re.sub(" +", " ", re.sub(r"-?\d+\.\d+", "", text)).rstrip() + "\n"


@pytest.fixture
def reader(tmp_path, examples, environment, others):
    shutil.copytree(examples, tmp_path / "examples")
    with Reader(tmp_path, environment, others) as reader:
        yield reader


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != BENCHMARKS and steps_of(page.read_text("utf-8"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_a_page_can_be_followed(page, reader, mined):
    steps = steps_of(page.read_text("utf-8"))
    words = " ".join(step.text for step in steps).split()
    for program in ("curl", "hunspell"):
        if program in words and not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    if page in NEED_WORKSPACE:
        shutil.copytree(mined, reader.folder / "ws")
    for step in steps:
        reader.follow(step)


def test_output_may_be_shortened_but_not_changed():
    assert matches("a  0.51\n...\nd\n", "a 10.2\nb\nc\nd\n")
    assert not matches("a\n...\nd\n", "a\nb\nc\n")
    assert not matches("a\n", "a\nb\n")


@pytest.mark.parametrize(
    "block",
    [
        "```sh\nisogloss lookup Haus -w missing | sort\n```",
        "```sh\nisogloss rules --language de \\\n    --fast\n```",
        "```console\n$ echo 'I hob' | isogloss translate --from bar --to de\nIch hob\n```",
        "```sh\nisogloss serve -w examples/de.txt\n```",
        "```python\nimport isogloss\n```\n```python\nisogloss.translater('bar', 'de')\n```",
        '```sh\npip install ".[neutral]"\n```',
    ],
)
def test_a_wrong_example_is_noticed(block, reader):
    [step] = steps_of(block)
    with pytest.raises((AssertionError, pytest.fail.Exception)), reader:
        reader.follow(step)


def test_no_command_hides_in_an_indented_block():
    prose = {page: FENCED.sub("", page.read_text("utf-8")) for page in PAGES}
    assert [name for name, text in prose.items() if re.search(r"\n\n {4}\S", text)] == []
