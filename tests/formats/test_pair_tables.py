"""Word lists and sentence pairs in the shapes that people have them in."""

import json

import openpyxl
import pytest

from isogloss import Workspace
from isogloss.dictionary.cells import cell_words
from isogloss.formats import read_word_pairs
from isogloss.formats.headers import Choices
from isogloss.formats.pair_tables import read_pair_tables
from isogloss.formats.pairs import read_sentence_pairs, sentence_pairs
from isogloss.formats.sentence_files import Skip
from isogloss.runtime.errors import IsoglossError

WIDE = """Nr,Deutsch,Bern,Wallis,Englisch,Thema,Plural
1,Kirche,Chiuche,Chircha,church,Ort,Kirchen
2,Abend,Aabe,Abund,evening,Zeit,Abende
3,Milch,Miuch,?,milk,Essen,
4,Milch,Miuch,,milk,Essen,
"""


def held(file):
    return {part.dialect: part.items for part in file.parts}


def words(path, **flags):
    found = read_word_pairs(path, language="de", dialect="gsw", **flags).pairs
    return [(pair.lemma, pair.variant) for pair in found]


def together(*paths):
    (table,) = read_pair_tables(paths, Choices("de"))
    return sentence_pairs(table, Choices("de"))


def test_dialects_of_unknown_names_are_read_and_other_columns_reported(file):
    read = read_sentence_pairs(file(WIDE), language="de")
    assert {name: len(pairs) for name, pairs in held(read).items()} == {"bern": 3, "wallis": 2}
    assert list(read.columns.left) == ["Nr", "Englisch", "Thema", "Plural"]
    assert read.columns.left["Englisch"] == ["church", "evening", "milk"]


@pytest.mark.slow
def test_a_wide_word_list_is_one_import(file):
    with Workspace.temporary("de") as workspace:
        (added,) = workspace.add_words(file(WIDE))
        counts = {name: (d.kept, d.merged, d.skipped) for name, d in added.dialects.items()}
        assert counts == {"bern": (3, 1, []), "wallis": (2, 0, [4, 5])}
        found = {(entry.dialect, entry.variant) for entry in workspace.lookup("Abend")}
        assert found == {("bern", "Aabe"), ("wallis", "Abund")}
        workspace.remove(added.record.id)
        assert not workspace.lookup("Abend")


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("Stimmt das?", "ja", "nein"),
        ("is_valid", "1.0", "0.0"),
        ("OK", "x", ""),
        ("ok", "✔️", "x"),
        ("Anna", "richtig", "Falsch"),
        ("verdict", "TRUE", "FALSE"),
        ("Correct", "y", "?"),
        ("Stimmt?", "stimmt", "stimmt nicht"),
        ("Fehler?", "passt", "passt nicht"),
        ("Urteil", "+", "-"),
        ("Urteil", "gut", "schlecht"),
        ("Wrong?", "no", "yes"),
        ("falsch", "", "x"),
        ("Kontrolle", "i.O.", "n.i.O."),
        ("Stimmt?", "jo", "nö"),
    ],
)
def test_verdicts_under_any_heading(file, heading, right, wrong):
    path = file(f"de,gsw,{heading}\nAbend,Aabe,{right}\nMilch,Anke,{wrong}\n")
    assert held(read_sentence_pairs(path, language="de")) == {"gsw": [("Abend", "Aabe")]}
    with Workspace.temporary("de") as workspace:
        workspace.add_words(path)
        assert [entry.variant for entry in workspace.dictionary("gsw")] == ["Aabe"]


def test_a_yes_that_may_answer_anything_is_refused(file):
    path = file("de,gsw,veraltet\nAbend,Aabe,nein\nButter,Anke,ja\n")
    with pytest.raises(IsoglossError, match=r'"veraltet".*--label-column none'):
        read_sentence_pairs(path, language="de")
    assert len(read_sentence_pairs(path, language="de", label_column="none").parts[0].items) == 2
    (part,) = read_sentence_pairs(path, language="de", label_column="3").parts
    assert (part.items, part.skipped) == ([("Butter", "Anke")], {Skip.REJECTED: [2]})


@pytest.mark.parametrize("heading", ["Stimmt?", "richtig/falsch"])
def test_unknown_answers_to_a_clear_question_are_refused(file, heading):
    path = file(f"de,gsw,{heading}\nAbend,Aabe,mou\nMilch,Anke,äuä\nKirche,Chile,mou\n")
    with pytest.raises(IsoglossError, match=r"--label-column|not a value"):
        words(path)


def test_dialects_whose_words_resemble_only_each_other(file):
    path = file("Deutsch,Thun,Biel,Thema\nButter,Anke,Angge,Essen\nKuss,Müntschi,Müntsch,Liebe\n")
    assert list(held(read_sentence_pairs(path, language="de"))) == ["thun", "biel"]


def test_an_unknown_verdict_is_refused_with_its_line(file):
    with pytest.raises(IsoglossError, match='line 3: "maybe" is not a value for Correct'):
        words(file("de,gsw,Correct\nAbend,Aabe,y\nMilch,Anke,maybe\n"))


@pytest.mark.parametrize(
    ("heading", "remark"), [("Ueli", "kenne ich nicht"), ("Kommentar", "falsche Bedeutung")]
)
def test_remarks_of_rejection_stop_the_import(file, heading, remark):
    path = file(f"de,gsw,{heading}\nAbend,Aabe,\nMilch,Anke,{remark}\n")
    with pytest.raises(IsoglossError, match=f"line 3.*{remark}.*--label-column"):
        words(path)
    assert len(words(path, label_column="none")) == 2
    read = read_word_pairs(path, language="de", dialect="gsw", label_column=heading)
    assert [pair.label for pair in read.pairs] == ["yes", "no"]


def test_glosses_are_no_rejections(file):
    assert len(words(file("de,gsw,English\nnie,nie,never\nnicht,nöd,not\nHaus,Huus,house\n"))) == 3


def test_row_numbers_are_neither_suggested_nor_stored(file):
    path = file("Nr,Links,Rechts\n1,Abend,Aabe\n2,Milch,Miuch\n")
    for flags in ({}, {"standard_column": "1", "dialect_column": "2"}):
        with pytest.raises(IsoglossError, match="--standard-column 2 --dialect-column 3"):
            words(path, **flags)


@pytest.mark.parametrize("flags", [{}, {"standard_column": "1", "dialect_column": "2"}])
def test_a_list_with_a_title_and_an_odd_line(file, flags):
    path = file("Vom Grosi\nAbend = Aabe = Obe\nButter Anke\nMilch=Miuch\nHaus = Huus\n")
    read = read_word_pairs(path, language="de", dialect="gsw", **flags)
    assert [pair.variant for pair in read.pairs] == ["Aabe / Obe", "Miuch", "Huus"]
    assert read.skipped == [3]


def test_counts_are_no_verdicts(file):
    assert len(words(file("id,de,gsw,freq,stars\n0,Abend,Aabe,1,1\n1,Milch,Miuch,0,4\n"))) == 2


@pytest.mark.parametrize(
    ("cell", "other", "expected"),
    [
        ("Chatz (f.)", "Katze", [("Chatz", ["f."])]),
        ("Chatz f.", "Katze", [("Chatz", ["f."])]),
        ("Chatz, d' / Büsi [klein, lieb]", "Katze", [("Chatz", ["d'"]), ("Büsi", ["klein, lieb"])]),
        ("Hund, dr, -e", "Hund, der", [("Hund", ["dr", "-e"])]),
        ("dänn, de", "dann", [("dänn", []), ("de", [])]),
        ("Dr, de", "der", [("Dr", []), ("de", [])]),
        ("Anke oder Butter?", "Butter", [("Anke", []), ("Butter", ["?"])]),
        ("Anke (alt oder rar)", "Butter", [("Anke", ["alt oder rar"])]),
        ("jetz oder nie", "jetzt oder nie", [("jetz oder nie", [])]),
        ("gäll?", "nicht wahr?", [("gäll?", [])]),
        ("keine Ahnung", "Butter", []),
        ("gah(n)", "gehen", [("gahn", []), ("gah", [])]),
        ("-ig, -ge", "-ung", [("-ig", []), ("-ge", [])]),
        ("jo, gnau", "ja, genau", [("jo, gnau", [])]),
        ('["Aabe", "Obe"]', "Abend", [("Aabe", []), ("Obe", [])]),
        *((cell, "Abend", []) for cell in ("??", "\u2013", "n/a", "(fehlt)")),
    ],
)
def test_notes_in_cells(cell, other, expected):
    assert cell_words(cell, other, "/;,", "de") == expected


def test_notes_are_looked_up(file):
    with Workspace.temporary("de") as workspace:
        workspace.add_words(file("de;gsw;meaning\nKatze, die;Büsi (n.);pet\n"))
        (entry,) = workspace.lookup("Katze")
        assert (entry.variant, entry.meaning) == ("Büsi", "pet; die; n.")


@pytest.mark.parametrize("header", ["", "source,target\n", "Mundart,Wort\n"])
def test_columns_by_number_lose_no_row_and_add_none(file, header):
    path = file(f"{header}jo,ja\nAabe,Abend\n")
    assert words(path, standard_column="2", dialect_column="1") == [("ja", "jo"), ("Abend", "Aabe")]


@pytest.mark.parametrize(
    "text",
    [
        "# Mine\ngsw = de\nAabe = Abend\n\nMiuch, Milch = Milch\n",
        "de → gsw\nAbend → Aabe\nMilch → Miuch, Milch\n",
        json.dumps([{"de": "Abend", "gsw": "Aabe"}, {"de": "Milch", "gsw": "Miuch, Milch"}]),
        '```json\n[["de", "gsw"], ["Abend", "Aabe"], ["Milch", "Miuch, Milch"]]\n```\n',
        json.dumps([["de", "gsw"], ["Abend", "Aabe"], ["Milch", "Miuch, Milch"]], indent=1),
        '{\n"v": [1], "data": [{"translation": {"de": "Abend", "gsw": "Aabe"}},\n'
        '{"translation": {"de": "Milch", "gsw": "Miuch, Milch"}}]}',
    ],
)
def test_lists(file, text):
    assert words(file(text)) == [("Abend", "Aabe"), ("Milch", "Miuch, Milch")]


def test_a_number_picks_a_column_under_a_header(file):
    assert words(file(WIDE), dialect_column="4")[0] == ("Kirche", "Chircha")


def test_a_json_list_has_its_lines(file):
    path = file('[\n{"de": "Abend",\n "gsw": "Aabe"},\n{"de": "Milch"}\n]')
    assert read_word_pairs(path, language="de", dialect=None).skipped == [4]
    with pytest.raises(IsoglossError, match="line 2: The JSON is not valid"):
        words(file('[\n{"de": "Abend" "gsw": "Aabe"}]'))


def test_tmx_with_regions_and_inline_tags(file):
    sides = {
        "en-GB": "Good evening",
        "DE-de": "Guten <bpt i='1'>&lt;b></bpt>Abend<ept i='1'>&lt;/b></ept>",
        "gsw-CH": "Guete <hi>Aabe</hi>",
        "de-AT": "Guadn Obnd",
    }
    unit = "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in sides.items())
    text = (
        f'<?xml version="1.0" encoding="UTF-16"?>\n<tmx><header/><body><tu>{unit}</tu></body></tmx>'
    )
    assert held(read_sentence_pairs(file(text.encode("utf-16")), language="de")) == {
        "gsw": [("Guten Abend", "Guete Aabe")],
        "de-at": [("Guten Abend", "Guadn Obnd")],
    }
    with pytest.raises(IsoglossError, match="XML is damaged"):
        read_sentence_pairs(file(text[:-9]), language="de")


@pytest.mark.parametrize("dialect", ["gsw", "emmental"])
def test_exported_tmx_is_read_back(file, tmp_path, dialect):
    with Workspace.temporary("de") as first, Workspace.temporary("de") as second:
        first.add_pairs(file("standard,dialect\nDu & <ich>,Du & <ig>\n"), dialect=dialect)
        first.export(dialect, tmp_path / "out.tmx", format="tmx")
        second.add_pairs(tmp_path / "out.tmx")
        assert second.pairs(dialect) == [("Du & <ich>", "Du & <ig>")]


def test_tmx_keeps_the_pairs_for_tuning_apart(file, tmp_path, caplog):
    learned, held_out = ("Guten Abend", "Guete Aabe"), ("Das Haus", "S Huus")
    with Workspace.temporary("de") as workspace:
        for pair in (held_out, learned):
            table = file("standard,dialect\n" + ",".join(pair))
            workspace.add_pairs(table, dialect="gsw", tuning=pair is held_out)
        workspace.export("gsw", tmp_path / "out.tmx", format="tmx", names=True)
    (table,) = read_pair_tables([tmp_path / "out.tmx"], choices := Choices("de"))
    assert 'properties "x-source" are not read' in caplog.text
    assert held(sentence_pairs(table, choices)) == {"gsw": [held_out, learned]}
    for tuning, pair, reason in (
        (False, learned, Skip.FOR_TUNING),
        (True, held_out, Skip.NOT_FOR_TUNING),
    ):
        read = sentence_pairs(table, choices, tuning=tuning)
        assert (held(read), list(read.parts[0].skipped)) == ({"gsw": [pair]}, [reason])


def catalogue(language, messages):
    return f'msgid ""\nmsgstr "Language: {language}\\n"\n\n' + "".join(
        f'msgid "{original}"\nmsgstr "{translation}"\n\n' for original, translation in messages
    )


def test_po(file):
    text = catalogue("gsw_CH", [("Leer", "")]) + (
        '#, fuzzy\nmsgid "Milch"\nmsgstr "Anke"\n\n'
        'msgctxt "menu"\nmsgid "Guten "\n"Abend"\nmsgstr "Guete Aabe"\n\n'
        'msgid "Haus"\nmsgid_plural "Häuser"\nmsgstr[0] "Huus"\nmsgstr[1] "Hüser"\n'
    )
    read = read_sentence_pairs(file(text), language="de")
    assert held(read) == {
        "gsw": [("Guten Abend", "Guete Aabe"), ("Haus", "Huus"), ("Häuser", "Hüser")]
    }
    assert read.parts[0].skipped == {Skip.EMPTY_SIDE: [4], Skip.UNCONFIRMED: [7]}


def test_catalogues_of_english_originals_give_pairs_only_together(file):
    english = ["Quit", "Save", "Evening", "Window", "Search"]
    german = ["Beenden", "Speichern", "Abend", "Fenster", "Suchen"]
    swiss = ["Beände", "Spichere", "Aabe", "Fänschter", "Sueche"]
    dialect = file(catalogue("gsw", zip(english, swiss, strict=True)), "gsw.po")
    standard = file(catalogue("de", list(zip(english, german, strict=True))[::-1]), "de.po")
    with pytest.raises(IsoglossError, match="Name two catalogues"):
        read_sentence_pairs(dialect, language="de")
    assert held(together(standard, dialect)) == {"gsw": list(zip(german, swiss, strict=True))}


def test_parallel_texts(file):
    standard = file("Ja, gut.\n\nNein, nie.\n\n", "a.de")
    dialect = file("Jo, guet.\n\nNei, nie.\n", "a.gsw")
    expected = {"gsw": [("Ja, gut.", "Jo, guet."), ("Nein, nie.", "Nei, nie.")]}
    assert held(together(standard, dialect)) == held(together(dialect, standard)) == expected
    with pytest.raises(IsoglossError, match=r"has 3 lines, but .* has 1"):
        together(standard, file("Jo, guet.\n", "b.gsw"))


def test_two_lists_are_no_parallel_texts(file):
    lists = file("Abend,Aabe\nMilch,Miuch\n", "a.txt"), file("Haus,Huus\nja,jo\n", "b.txt")
    assert len(read_pair_tables(lists, Choices("de"))) == 2


def test_sheets_with_one_header_need_a_choice(tmp_path):
    book = openpyxl.Workbook()
    for title, variant in (("Bern", "Aabe"), ("Basel", "Oobe")):
        sheet = book.create_sheet(title)
        sheet.append(["de", "gsw"])
        sheet.append(["Abend", variant])
    book.save(path := tmp_path / "two.xlsx")
    with pytest.raises(IsoglossError, match=r'"Bern", "Basel".*--sheet'):
        words(path)
    assert words(path, sheet="Basel") == [("Abend", "Oobe")]
