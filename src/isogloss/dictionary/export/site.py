"""A dictionary site that needs no server.

Its data are scripts, since a page opened from a file may load those but may not fetch JSON.
"""

import json
from importlib.resources import files
from pathlib import Path

from isogloss.dialects.spelling.correspondences import correspondences
from isogloss.dictionary.export import articles
from isogloss.dictionary.export.material import Material
from isogloss.formats import Label, Source
from isogloss.formats.folder_output import open_folder
from isogloss.formats.xml_output import printable
from isogloss.store.labels import Entry

#: Contexts outweigh all else, so they load on demand, for this many lemmas at a time.
_LEMMAS_IN_A_PART = 100
#: The search takes this many changes of spelling for usual, as counted in so many entries.
_CHANGES, _COUNTED = 80, 5000


def write(material: Material, target: Source | None) -> int:
    from jinja2 import StrictUndefined, Template

    standard, dialect = articles.varieties(material)
    assets = files("isogloss") / "data" / "site"
    template = Template(
        (assets / "index.html").read_text("utf-8"), autoescape=True, undefined=StrictUndefined
    )
    with open_folder(target, "site") as folder:
        grouped = list(articles.by_lemma(material).items())
        page = template.render(
            title=articles.title(dialect, standard),
            standard=standard,
            dialect=dialect,
            entries=len(material.entries),
            by_model=sum(entry.judged_by == "model" for entry in material.entries),
        )
        (folder / "index.html").write_text(page + "\n", "utf-8")
        for name in ("style.css", "similar.js", "search.js"):
            (folder / name).write_bytes((assets / name).read_bytes())
        lemmas = [[printable(lemma), [*map(_row, own)]] for lemma, own in grouped]
        tags = {"standard": standard.tag, "dialect": dialect.tag}
        changes = _usual_changes(material)
        _script(folder / "entries.js", "showDictionary", tags, _LEMMAS_IN_A_PART, lemmas, changes)
        if material.contexts:
            _write_contexts(folder / "contexts", [own for _, own in grouped])
    return len(material.entries)


def _usual_changes(material: Material) -> list[tuple[str, str]]:
    """They are counted in the entries alone, so that they give nothing else away."""
    pairs = [(e.lemma, e.variant) for e in material.entries if e.label is Label.YES]
    rows = correspondences(pairs[:: len(pairs) // _COUNTED + 1])
    changes = dict.fromkeys((printable(row.standard), printable(row.dialect)) for row in rows)
    return list(changes)[:_CHANGES]


def _write_contexts(folder: Path, by_lemma: list[list[Entry]]) -> None:
    folder.mkdir()
    for part, start in enumerate(range(0, len(by_lemma), _LEMMAS_IN_A_PART)):
        contexts = [[*map(_contexts, own)] for own in by_lemma[start : start + _LEMMAS_IN_A_PART]]
        _script(folder / f"{part}.js", "takeContexts", part, contexts)


def _row(e: Entry) -> list[object]:
    """An entry's fields, in the order in which search.js reads them."""
    texts = (e.variant, articles.word_class(e.pos), e.meaning, e.place, e.source, e.judge)
    numbers = (round(e.confidence, 4), e.frequency, len(e.contexts))
    return [*map(printable, texts), e.judged_by, e.label is Label.INFLECTED, *numbers]


def _contexts(entry: Entry) -> list[list[str]]:
    return [[*map(printable, (c.before, c.word, c.after))] for c in entry.contexts]


def _script(path: Path, function: str, *arguments: object) -> None:
    data = json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))
    # The mark makes a browser read UTF-8, whatever a web server claims.
    path.write_text(f"{function}({data[1:-1]});\n", "utf-8-sig")
