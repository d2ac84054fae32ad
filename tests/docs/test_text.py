"""The docs are short and current, their links resolve, and they name only what exists."""

import re
from pathlib import Path
from urllib.parse import unquote

import build_reference
import pytest
from typer.main import get_command

from isogloss.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")]
GUIDES = sorted(ROOT.glob("docs/*.md"))
FENCED = re.compile(r"^ *```\w*\n.*?^ *```$", re.M | re.S)


def commands(group=None, path=""):
    """Each command's name with its flags."""
    for name, command in (group or get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path}{name} ")
        else:
            flags = [[*own.opts, *own.secondary_opts] for own in command.params]
            yield path + name, {flag for own in flags for flag in own} | {"--help"}


COMMANDS = dict(commands())
#: Flags of Dask, pip and tools/check_install.py.
FOREIGN = re.compile(r"--(nthreads|protocol|tls-|no-deps|source wheel|python |uv|lowest)")


def unknown_in(text):
    """The spans of code that give a command a flag that it lacks, or name no command."""
    for span in re.findall(r"`([^`]+)`", FENCED.sub("", text)):
        bare = " ".join(span.split()).removeprefix("isogloss ")
        own = [flags for name, flags in COMMANDS.items() if f"{bare} ".startswith(f"{name} ")]
        if FOREIGN.match(bare):
            continue
        if bare.startswith("--"):
            own = [*COMMANDS.values(), {"--version"}]
        elif not own and not re.match(r"isogloss\s+(?!\w+(\s+[A-Z]+\b.*)?$)", span):
            continue
        if not own or not set(re.findall(r"(?<!\S)--[a-z][\w-]*", bare)) <= set().union(*own):
            yield span


def anchors_in(text):
    """As GitHub makes them: a repeated heading gets a number."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text), re.M)
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {*slugs, *(f"{slug}-{n}" for slug in slugs for n in range(1, slugs.count(slug)))}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text("utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        file, _, anchor = unquote(link).partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_in(target.read_text("utf-8"))):
            yield link


def test_prose_names_only_what_exists():
    assert [(p.name, span) for p in PAGES for span in unknown_in(p.read_text("utf-8"))] == []


@pytest.mark.parametrize("page", build_reference.PAGES, ids=lambda page: page.name)
def test_what_is_generated_is_current(page):
    is_current = page.read_text("utf-8") == build_reference.rebuilt(page)
    assert is_current, "Run: python tools/build_reference.py"


def test_every_command_and_flag_is_in_the_reference():
    text = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    sections = dict(re.findall(r"^### `isogloss (.+?)`$(.*?)(?=^### |\Z)", text, re.M | re.S))
    for name, flags in COMMANDS.items():
        shown = {"--help", *re.findall(r"`(-[\w-]+)", sections[name])}
        assert {flag for flag in flags if flag.startswith("-")} <= shown, name


def test_the_guides_stay_short():
    assert sum(len(page.read_text("utf-8").split()) for page in GUIDES) <= 20_000


@pytest.mark.parametrize(
    "page", [page for page in GUIDES if page.stem != "architecture"], ids=lambda page: page.name
)
def test_a_guide_opens_with_a_command_and_its_output(page):
    assert re.match(r"# .+\n\n```console\n(\$ .+\n)+(?!\$ |```).", page.read_text("utf-8"))


def test_every_page_is_listed():
    for index, pages in (("README.md", "docs/*.md"), ("docs/reference/README.md", "*.md")):
        folder, text = (ROOT / index).parent, (ROOT / index).read_text("utf-8")
        names = {page.relative_to(folder).as_posix() for page in folder.glob(pages)}
        assert {name for name in names if f"]({name})" not in text} <= {"README.md"}


def test_the_code_names_only_pages_that_exist():
    files = [file for kind in ("py", "tsv", "json") for file in ROOT.glob(f"src/**/*.{kind}")]
    pages = {own for f in files for own in re.findall(r"docs/[a-z/-]+\.md", f.read_text("utf-8"))}
    assert [page for page in pages if not (ROOT / page).exists()] == []


def test_every_link_resolves():
    assert [(page.name, link) for page in PAGES for link in broken_links(page)] == []


def test_a_wrong_mention_is_noticed():
    wrong = ["isogloss nlu fit data.yml", "lookup WORD --lemmas 3", "--fast"]
    right = ["isogloss nlu train", "mine --lemmas 3", "--json", "isogloss bench NAME", "other"]
    assert list(unknown_in(" ".join(f"`{span}`" for span in right + wrong))) == wrong


def test_a_wrong_link_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# The `x` part\n[1](#the-x-part) [2](a.md#y) [3](b.md) `[4](c)`", "utf-8")
    assert list(broken_links(page)) == ["a.md#y", "b.md"]
