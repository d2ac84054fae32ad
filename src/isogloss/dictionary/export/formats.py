"""The choice of an export's format, and the way to the module that writes it.

The format is the one that the user names, or else that of the file's extension. Working formats
are tables that `add words` reads back, so they always name each entry's judge. Published formats
are dictionaries for readers, which name judges and quote the corpus only on request.
"""

import logging
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import cast

from isogloss.dictionary.builtin_entries import builtin_entries
from isogloss.dictionary.entries import dictionary_of
from isogloss.dictionary.export import hunspell
from isogloss.dictionary.export.material import Material
from isogloss.formats import EXPORT_COLUMNS, Source, TableFormat, write_dialemma, write_table
from isogloss.formats.overwrite_guard import Stored
from isogloss.runtime.errors import IsoglossError, quoted
from isogloss.runtime.options import ExportFormat, choose
from isogloss.runtime.progress import step
from isogloss.store import Database, source_files, varieties
from isogloss.store.catalogue import Catalogue
from isogloss.translate.frozen_model import freeze
from isogloss.translate.models import Models

_log = logging.getLogger(__name__)

#: `add words` reads these back, and needs each judge's name to count people's votes.
WORKING_FORMATS = {ExportFormat.CSV, ExportFormat.TSV, ExportFormat.XLSX, ExportFormat.JSONL}
_SYNONYM_FORMATS = (ExportFormat.SOLR, ExportFormat.ELASTICSEARCH)
#: These name judges unasked. Synonym files name only models, in comments.
_NAMING_FORMATS = {*WORKING_FORMATS, *_SYNONYM_FORMATS}
#: The dictionaries for readers, which have a place for contexts.
PUBLISHED_FORMATS = (ExportFormat.SITE, ExportFormat.TEI, ExportFormat.LIFT, ExportFormat.CLDF)


def export(
    database: Database,
    catalogue: Catalogue,
    models: Models,
    dialect: str | None,
    target: Source | None,
    *,
    format: str | None,
    min_confidence: float,
    contexts: bool,
    names: bool,
    to_standard: bool,
    force: bool,
) -> int:
    """Write a dialect's dictionary or frozen model, and return the number of items written."""
    kind = _format_of(target, format)
    _check_extras(kind, contexts=contexts, names=names)
    if to_standard and kind not in _SYNONYM_FORMATS:
        fix = f"Leave it out, or choose one of {quoted(_SYNONYM_FORMATS)}."
        raise IsoglossError("--to-standard turns only synonyms round.", fix)
    writes = Stored.FROZEN_MODEL if kind is ExportFormat.MODEL else None
    for file in () if force else _files_written(target, kind):
        source_files.protect(database, file, writes)
    named = catalogue.existing(dialect)
    is_builtin = named.name not in varieties.dialects(database)
    if kind is ExportFormat.MODEL:
        if is_builtin:
            raise IsoglossError(f'"{named.name}" is built in, and has no data here to freeze.')
        return freeze(database, models, named, target)
    if is_builtin and kind not in _SYNONYM_FORMATS:
        raise IsoglossError(
            f'"{named.name}" is built in, and has no dictionary here.',
            f'It gives synonyms ({quoted(_SYNONYM_FORMATS)}). For a dictionary, run "isogloss '
            'mine" and "judge", or add a word list.',
        )
    if is_builtin:
        with step("Listing the dialect's words"):
            entries = builtin_entries(models.dialect(named), min_confidence)
    else:
        entries = dictionary_of(database, named.name, min_confidence)
    names = names or kind in _NAMING_FORMATS
    material = Material(
        database, catalogue.language, named.name, entries, contexts, names, to_standard
    )
    return _write_dictionary(material, target, kind)


def _check_extras(format: ExportFormat, *, contexts: bool, names: bool) -> None:
    """Refuse to be asked for what the format never holds."""
    if contexts and format not in PUBLISHED_FORMATS:
        raise IsoglossError(
            f"The format {format} holds no contexts.",
            f"Leave out --contexts, or choose one of {quoted(PUBLISHED_FORMATS)}.",
        )
    if names and format in {ExportFormat.MODEL, ExportFormat.HUNSPELL}:
        raise IsoglossError(f"The format {format} holds no names.", "Leave out --names.")


def _write_dictionary(material: Material, target: Source | None, format: ExportFormat) -> int:
    """Return the number of items written. Each format of another tool has a module of its name."""
    if format not in WORKING_FORMATS:
        return int(import_module(f"{__package__}.{format}").write(material, target))
    entries, inputs = material.entries, material.inputs
    if format is ExportFormat.JSONL:
        write_dialemma(target, (entry.pair for entry in entries), inputs=inputs)
        return len(entries)
    rows = (
        (
            *(e.lemma, e.variant, e.label.value, f"{e.confidence:g}", e.pos, str(e.frequency)),
            *(e.judged_by, e.judge, e.meaning, e.place, e.source),
        )
        for e in entries
    )
    write_table(target, EXPORT_COLUMNS, rows, format=cast(TableFormat, format.value), inputs=inputs)
    return len(entries)


def _files_written(target: Source | None, format: ExportFormat) -> Sequence[Source | None]:
    return hunspell.files(target) if format is ExportFormat.HUNSPELL else [target]


def named_format(target: Source | None) -> ExportFormat | None:
    """The format that a file's extension names."""
    name = str(target).lower()
    # Several formats are XML, so "words.xml" says nothing, while "words.tei.xml" says TEI.
    if name.endswith((".tei.xml", ".lift.xml", ".tmx.xml")):
        name = name.removesuffix(".xml")
    return next((own for own in ExportFormat if Path(name).suffix == f".{own}"), None)


def _format_of(target: Source | None, format: str | None) -> ExportFormat:
    """The format that is named, else that of the file's extension; TSV for standard output."""
    to_file = target not in {None, "-"}
    extension = named_format(target)
    if format in {ExportFormat.XLSX, ExportFormat.MODEL} and not to_file and sys.stdout.isatty():
        raise IsoglossError(f"The format {format} cannot be shown here.", "Name a file with -o.")
    if format and extension and extension != format:
        _log.warning("%s will hold %s, whatever its extension says.", target, format)
    if format is None and to_file:
        format = extension
        if format is None:
            raise IsoglossError(
                "The extension does not say which format to write.",
                f"Name one with --format: {quoted(ExportFormat)}.",
                file=target,
            )
    return choose(ExportFormat, format or ExportFormat.TSV, "a format")
