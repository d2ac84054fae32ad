"""Translators' files, TMX and gettext's PO, as tables with a column for each language."""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

from isogloss.formats.headers import Choices, resembles
from isogloss.formats.streams import Source
from isogloss.formats.table import Table, table_of_records
from isogloss.formats.variety_names import known_names, phrase_of
from isogloss.runtime.errors import IsoglossError, quoted, reason_of

logger = logging.getLogger(__name__)

#: A line, and its texts by column.
_Record = tuple[int, dict[str, str]]

#: The property by which our own export marks the pairs for tuning.
USE_COLUMN = "x-use"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
#: These hold the formatting codes of the translated document, and no text.
_CODES = ("{*}bpt", "{*}ept", "{*}it", "{*}ph", "{*}ut")


def is_tmx(lines: list[str]) -> bool:
    head = "".join(lines[:50]).lstrip()
    return head.startswith("<") and "<tmx" in head


def is_po(lines: list[str]) -> bool:
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    return bool(re.match(r'\s*msg(id|ctxt) +"', first))


def tmx_table(lines: list[str], source: Source, language: str | None) -> Table:
    from lxml import etree

    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring("\n".join(lines).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = f"The XML is damaged: {reason_of(error)}."
        raise IsoglossError(cause, "Export it again.", file=source) from None
    if next(root.iter(etree.Entity), None) is not None:
        raise IsoglossError("The XML declares entities.", "Write them out.", file=source)
    etree.strip_elements(root, *_CODES, with_tail=False)
    records: list[_Record] = []
    for unit in root.iter("{*}tu"):
        texts: dict[str, list[str]] = {}
        for seg in unit.iterfind("{*}tuv/{*}seg"):
            side: Any = seg.getparent()
            tag = side.get(_XML_LANG, side.get("lang", "")).lower().replace("_", "-")
            texts.setdefault(tag, []).append("".join(map(str, seg.itertext())))
        uses = (p.text for p in unit.iterfind("{*}prop") if p.get("type") == USE_COLUMN)
        use = {USE_COLUMN: "tuning"} if "tuning" in uses else {}
        # A unit may hold several translations into one language.
        for at in range(max(map(len, texts.values()), default=0)):
            cells = {tag: own[min(at, len(own) - 1)] for tag, own in texts.items()}
            records.append((cast(int, unit.sourceline), cells | use))
    properties = {p.get("type", "") for p in root.iterfind("{*}body//{*}prop")} - {USE_COLUMN}
    if properties:
        logger.warning("%s: The properties %s are not read.", source, quoted(sorted(properties)))
    tags = dict.fromkeys(tag for _, cells in records for tag in cells if tag != USE_COLUMN)
    own = [tag for tag in tags if _variety(tag) == language]
    stated = [h.get("srclang", "").lower() for h in root.iter("{*}header")]
    standard = next((t for t in (language, f"{language}-{language}", *stated) if t in own), None)
    # Two tags of one language, such as de-DE and de-CH, stay two columns.
    short = [_variety(tag) for tag in tags]
    names = {tag: _variety(tag) if short.count(_variety(tag)) == 1 else tag for tag in tags}
    if standard and language:
        names[standard] = language
    return _tagged(records, names | {USE_COLUMN: USE_COLUMN}, source)


def _tagged(records: Iterable[_Record], names: dict[str, str], source: Source) -> Table:
    renamed = ((line, {names[c]: own[c] for c in names if c in own}) for line, own in records)
    return replace(table_of_records(renamed, source), tagged=True)


def _variety(tag: str) -> str:
    """Return the variety in a language tag: `bar` for `bar-DE`, and `tal` for `de-x-tal`."""
    if phrase_of(tag) in known_names().dialects:
        return tag
    code = re.split("[-_@]", tag)[0]
    return tag.partition("-x-")[2] or known_names().languages.get(code, code)


def _messages(lines: list[str], source: Source) -> tuple[str, dict[tuple[str, str, int], _Record]]:
    """A catalogue's language, and each translation by its context, original and plural form."""
    import polib

    # polib would also end a line at these, inside a string.
    text = re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", "\n".join(lines))
    try:
        catalogue = polib.pofile(text, encoding="utf-8")
    except OSError as error:
        raise IsoglossError(f"{reason_of(error)}.", "Correct that line.", file=source) from None
    rows = {}
    for entry in catalogue:
        for form, translation in (entry.msgstr_plural or {0: entry.msgstr}).items():
            original = entry.msgid_plural if form else entry.msgid
            is_sure = not (entry.fuzzy or entry.obsolete)
            cells = {"msgid": original, "msgstr": translation, "label": "yes" if is_sure else ""}
            key = (entry.msgctxt or "", original, form)
            if is_sure or key not in rows:
                rows[key] = (entry.linenum or 1, cells)
    return _variety(catalogue.metadata.get("Language", "").lower()), rows


def po_table(lines: list[str], source: Source, choices: Choices) -> Table:
    """The originals are the standard, unless the catalogue itself is in the standard."""
    code, messages = _messages(lines, source)
    table = table_of_records(messages.values(), source)
    if choices.standard_column or choices.dialect_column:
        return table
    if sum(bool(r.cells["msgstr"]) for r in table.rows) >= 5 and not resembles(
        table, "msgid", "msgstr"
    ):
        raise IsoglossError(
            "The originals are so unlike their translations that they seem to be in another "
            "language, such as English.",
            "Name two catalogues: the standard's, then the dialect's. If the originals are the "
            "standard, pass --standard-column msgid --dialect-column msgstr.",
            file=source,
        )
    standard, dialect = ("msgstr", "msgid") if code == choices.language else ("msgid", "msgstr")
    return _tagged(messages.values(), _po_columns(standard, dialect, code), source)


def joined_po_table(files: list[tuple[Source, list[str]]], choices: Choices) -> Table | None:
    """The pairs of the standard's catalogue and a dialect's; None unless one is the standard's."""
    catalogues = [_messages(lines, source) for source, lines in files]
    catalogues.sort(key=lambda catalogue: catalogue[0] != choices.language)
    (first, standard), (code, dialect) = catalogues
    if not first == choices.language != code:
        return None
    for key, (_, cells) in dialect.items():
        other = standard[key][1] if key in standard else {"msgstr": "", "label": "yes"}
        cells.update(msgid=other["msgstr"], label=other["label"] and cells["label"])
    return _tagged(dialect.values(), _po_columns("msgid", "msgstr", code), files[1][0])


def _po_columns(standard: str, dialect: str, code: str) -> dict[str, str]:
    is_dialect = code and code not in known_names().languages
    return {standard: "standard", dialect: code if is_dialect else "dialect", "label": "label"}
