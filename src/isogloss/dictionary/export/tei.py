"""TEI Lex-0: an entry for each standard lemma, with its dialect words as equivalents."""

from collections import defaultdict
from collections.abc import Sequence

from isogloss.dictionary.export import articles
from isogloss.dictionary.export.articles import Variety, identifier, word_class
from isogloss.dictionary.export.material import Material
from isogloss.formats import Label, Source, open_output
from isogloss.formats.xml_output import DECLARATION, escaped, leaf, node, opening
from isogloss.runtime.errors import IsoglossError
from isogloss.store.corpora import Context
from isogloss.store.labels import Entry

_NAMESPACE = "http://www.tei-c.org/ns/1.0"


def write(material: Material, target: Source | None) -> int:
    if not material.entries:
        raise IsoglossError(
            "No entry is accepted, and a TEI dictionary cannot be empty.",
            "Lower --min-confidence, or label more pairs.",
        )
    standard, dialect = articles.varieties(material)
    with open_output(target, inputs=material.inputs) as file:
        file.write(DECLARATION + opening("TEI", {"xmlns": _NAMESPACE, "type": "lex-0"}))
        file.write(f"\n{_header(material, standard, dialect)}\n<text><body>\n")
        for lemma, entries in articles.by_lemma(material).items():
            file.write(_entry(lemma, entries, standard, dialect) + "\n")
        file.write("</body></text>\n</TEI>\n")
    return len(material.entries)


def _header(material: Material, standard: Variety, dialect: Variety) -> str:
    judges = (
        node(
            "respStmt",
            {"xml:id": identifier(kind, name)},
            leaf("resp", f"Judged by a {kind}"),
            leaf("name", name or "unnamed"),
        )
        for kind, name in sorted({(entry.judged_by, entry.judge) for entry in material.entries})
    )
    examples = " Examples are excerpts of the dialect's corpus." if material.contexts else ""
    licence = leaf("p", f"No licence is stated.{examples}")
    description = node(
        "fileDesc",
        None,
        node("titleStmt", None, leaf("title", articles.title(standard, dialect)), *judges),
        node(
            "publicationStmt",
            None,
            leaf("publisher", "Unpublished; exported with isogloss"),
            node("availability", {"status": "unknown"}, licence),
        ),
    )
    languages = node(
        "langUsage",
        None,
        leaf("language", standard.name, {"ident": standard.tag, "role": "sourceLanguage"}),
        leaf("language", dialect.name, {"ident": dialect.tag, "role": "targetLanguage"}),
    )
    return node("teiHeader", {"xml:lang": "en"}, description, node("profileDesc", None, languages))


def _entry(lemma: str, entries: Sequence[Entry], standard: Variety, dialect: Variety) -> str:
    senses = defaultdict(list)
    for entry in entries:
        senses[entry.meaning].append(entry)
    classes = "".join(
        leaf("gram", word_class(pos), {"type": "pos", "norm": pos})
        for pos in dict.fromkeys(entry.pos for entry in entries)
    )
    return node(
        "entry",
        {"xml:id": identifier("e", lemma), "xml:lang": standard.tag, "type": "mainEntry"},
        node("form", {"type": "lemma"}, leaf("orth", lemma)),
        classes and node("gramGrp", None, classes),
        *(
            node(
                "sense",
                {"xml:id": identifier("s", lemma, meaning)},
                leaf("def", meaning),
                *(f"\n  {_equivalent(entry, dialect)}" for entry in own),
            )
            for meaning, own in senses.items()
        ),
    )


def _equivalent(entry: Entry, dialect: Variety) -> str:
    attributes = {
        "type": "translationEquivalent",
        "xml:lang": dialect.tag,
        "resp": f"#{identifier(entry.judged_by, entry.judge)}",
        "cert": f"{entry.confidence:g}",
    }
    kind = "lemma" if entry.label is Label.YES else "inflected"
    return node(
        "cit",
        attributes,
        node("form", {"type": kind}, leaf("orth", entry.variant)),
        leaf("usg", entry.place, {"type": "geographic"}),
        leaf("usg", str(entry.frequency or ""), {"type": "frequency"}),
        leaf("bibl", entry.source),
        *map(_example, entry.contexts),
    )


def _example(context: Context) -> str:
    word = leaf("seg", context.word, {"type": "word"})
    quote = node("quote", None, escaped(context.before), word, escaped(context.after))
    return node("cit", {"type": "example"}, quote)
