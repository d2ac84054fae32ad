"""eWAVE's CLDF tables: which variety of English has which feature."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from isogloss.formats.streams import Source
from isogloss.formats.table import read_table
from isogloss.runtime.errors import IsoglossError

#: Pervasive, common, rare. D is attested absence, X does not apply, ? is unknown.
ATTESTED = ("A", "B", "C")
_RATINGS = (*ATTESTED, "D", "X", "?", "")


@dataclass(frozen=True, slots=True)
class Variety:
    name: str
    abbreviation: str
    #: The rating of each attested feature, by its number.
    features: dict[int, str]


def read_varieties(folder: Source) -> list[Variety]:
    """`folder` holds languages.csv and values.csv, itself or in its subfolder cldf."""
    given = Path(folder).parent if Path(folder).is_file() else Path(folder)
    tables = next(
        (own for own in (given, given / "cldf") if (own / "values.csv").is_file()),
        None,
    )
    if tables is None:
        raise IsoglossError(
            "There is no values.csv here.",
            "Name the folder with eWAVE's CLDF tables, languages.csv and values.csv.",
            file=folder,
        )
    features: dict[str, dict[int, str]] = defaultdict(dict)
    file = tables / "values.csv"
    for line, (variety, number, rating) in _cells(file, "Language_ID", "Parameter_ID", "Value"):
        if not (number.isdecimal() and len(number) < 5) or rating.upper() not in _RATINGS:
            raise IsoglossError(
                f'"{number[:20]}" and "{rating[:20]}" are not a feature\'s number and its rating.',
                "A rating is A, B, C, D, X or ?. Get a fresh copy of the tables.",
                file=file,
                line=line,
            )
        if rating.upper() in ATTESTED:
            features[variety][int(number)] = rating.upper()
    return [
        Variety(name, abbreviation, features[key])
        for _, (key, name, abbreviation) in _cells(tables / "languages.csv", "ID", "Name", "abbr")
    ]


def _cells(file: Path, *names: str) -> Iterator[tuple[int, list[str]]]:
    table = read_table(file)
    columns = [table.require(name, "") for name in names]
    return ((row.line, [row.cells[column] for column in columns]) for row in table.rows)
