"""A built-in dialect may miss a word, but must not lose a negation or change a number."""

import pytest

import isogloss

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("dialect", "language", "text", "kept"),
    [
        ("gsw", "de", "De Bus isch nanig da", "noch nicht"),
        ("swg", "de", "Des han i edda gwisst", "nicht"),
        ("nno", "nb", "Han skalkje reise", "skal ikke"),
        ("nb-dialects", "nb", "Æ kan'kje svømme", "kan ikke"),
        ("ctg", "bn", "আঁই নবুঝি", "না"),
        ("nds", "de", "Mien Oma is tachentig Johr oolt", "achtzig"),
        ("ltz", "de", "Meng Bomi huet nonzeg Joer", "neunzig"),
        ("gsw", "de", "Si isch sächsedriissg Jahr alt", "sechsunddreißig"),
        ("nb-dialects", "nb", "Æ har god tid", "tid"),
    ],
)
def test_it_stays_in_the_translation(dialect, language, text, kept):
    assert f" {kept} " in f" {isogloss.translator(dialect, language).translate(text).text} "
