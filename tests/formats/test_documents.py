"""Chats, subtitles, annotation files, Word and HTML. Every input is model-written."""

import logging
import time
import zipfile
from contextlib import suppress

import pytest

from isogloss.formats import read_corpus
from isogloss.formats.documents import document_reader
from isogloss.formats.transcripts import read_transcripts
from isogloss.runtime.errors import IsoglossError


def read(text, name="file.txt", tier=None):
    reader = document_reader(name, text[:16_000], tier)
    return reader and [text for _, text in reader(text.split("\n"), name)]


@pytest.mark.parametrize(
    "stamp",
    [
        "05.11.23, 09:41 - ",
        "11/5/23, 9:41\u202fAM - ",
        "5/11/2023, 9:41 p.\xa0m. - ",
        "2023-11-05 09:41 - ",
        "05-11-2023 09:41 - ",
        "5.11.2023 klo 9.41 - ",
        "05/11/2023 à 09:41 - ",
        "2023-11-05, 09 h 41 - ",
        "05.11.23, 9:41 vorm. – ",
        "2023. 11. 5. 오전 9:41 - ",
        "2023/11/5 上午9:41 - ",
        "09:41, 05/11/2023 - ",
        "৫/১১/২৩, ৯:৪১ PM - ",
        "\u200f٥\u200f/١١\u200f/٢٠٢٣، ٩:٤١ ص - ",
        "[05.11.23, 09:41:07] ",
        "[11/5/23, 9:41:07\u202fPM] ",
        "[09:41, 5.11.2023] ",
        "05.11.23 09:41:07: ",
    ],
)
def test_chat_in_each_locale(stamp):
    chat = f"{stamp}Resi M.: Um 10:30: Kirch\nund dann?\n\n{stamp}\u202a+43 660 1234\u202c: Jo"
    assert read(chat) == ["Um 10:30: Kirch\nund dann?", "Jo"]


def test_android_notices(caplog):
    entries = [
        "Nachrichten sind Ende-zu-Ende-verschlüsselt. Nicht einmal WhatsApp kann sie lesen.",
        "Resi hat den Betreff von „Fest“ zu „Fest: Mai“ geändert.",
        "Resi Moser: <Médias omis>",
        "Resi Moser: \u200eIMG-20231105-WA0001.jpg (Datei angehängt)\nUnsa Hund",
        "Resi Moser: Toni Huber.vcf (file attached)",
        "Resi Moser: Diese Nachricht wurde gelöscht.",
        "Resi Moser: null",
        "Resi Moser: Standort: https://maps.google.com/?q=48.1,11.5",
        "Resi Moser: UMFRAGE:\nWann?\nOPTION: Heid (2 Stimmen)\nOPTION: Moang (0 Stimmen)\n",
        "Toni: Basst scho <Diese Nachricht wurde bearbeitet.>",
        "Toni: @Resi Moser @491701234567 @\u2068Xaver Bichl\u2069 kemmts?",
        "Toni: Eikaffa:\nMilli\nObst: Epfe (rode)",
        "Toni: I mog di <3",
    ]
    with caplog.at_level(logging.INFO):
        found = read("\n".join(f"05.11.23, 09:41 - {entry}" for entry in entries))
    kept = ["Unsa Hund", "Basst scho", "kemmts?", "Eikaffa:\nMilli\nObst: Epfe (rode)"]
    assert found == [*kept, "I mog di <3"]
    (message,) = caplog.messages
    assert "WhatsApp chat. Messages: 5" in message
    assert "media (8)" in message


def test_ios_notices():
    at = "[05.11.23, 09:41:07]"
    lines = [
        f"{at} Stammtisch: \u200eResi on lisännyt sinut",
        f"\u200e{at} Resi: \u200ekuva jätetty pois",
        f"\u200e{at} Resi: Schau her \u200e<liite: 00000012-PHOTO.jpg>",
        f"\u200e{at} Resi: Brief Moser.pdf • \u200e2 sivua \u200easiakirja jätetty pois",
        f"{at} ~\u202fToni: Sauba \u200e<Tätä viestiä muokattiin>",
        f"{at} Toni: \u200eKYSELY:\nWann?\n\u200eVAIHTOEHTO: Heid (1 ääni)",
    ]
    assert read("\n".join(lines)) == ["Schau her", "Sauba"]


@pytest.mark.parametrize(
    "text",
    [
        "05.11.23, 09:41 - Aufgstandn\n05.11.23, 10:00 - Kaffä\n05.11.23, 12:00 - Essn: Knedl",
        "Ea hod gschriem:\n05.11.23, 09:41 - Toni: Servus\n05.11.23, 09:42 - Resi: Ja\nDes wars.",
        "05.11.23, 09:41 - Treffpunkt: Kirch\n" + "Mia gengan z Fuaß.\n" * 20,
        "05.11.23, 09:41 - Toni schreibt ma auf WhatsApp\n" + "Mia gengan z Fuaß.\n" * 20,
        "1\tDes is a Satz.\n2\tDes aa.",
        "id\tstart\tend\ttext\na\t0.5\t1.5\tServus",
        "speaker,start,text\nA,00:00:01.000,Servus\nB,00:00:02.000,Jo",
        "Mia redn.\n" * 9 + "0.5\t1.5\tServus",
        "Bua: Junge\nDeandl: Mädchen\nGoaß: Ziege\nKas: Käse",
        "<laugh> jo mei\n<p> is a Marke",
        "",
    ],
)
def test_other_text_is_no_document(text):
    assert read(text) is None


def test_the_senders_names_are_taken_out_of_messages(file):
    entries = [
        "Ueli Klein: Hoi Vreneli, isch Vrenelis Hund dihei?",
        "Ueli Klein: Klein isch er, ganz klein und blibt klein gäll",
        "Ueli Klein: [04.11., 08:00] Ruedi Amstutz: Gruess vom RUEDI",
        "Vreneli: Ueli",
    ]
    path = file("\n".join(f"05.11.23, 09:41 - {entry}" for entry in entries))
    expected = [
        "Hoi, isch Hund dihei?",
        "Klein isch er, ganz klein und blibt klein gäll",
        "Gruess vom",
    ]
    assert list(read_corpus(path)) == expected
    assert read_transcripts(path, language="de").parts[0].items == expected


@pytest.mark.parametrize(
    ("sender", "message", "rest"),
    [
        ("Ruedi Amstutz", "hoi ruedi chunsch", "hoi chunsch"),
        ("Ruedi Amstutz", "isch das ruedis velo", "isch das velo"),
        ("Aino Korhonen", "Soitin Ainolle ja Korhoselle eilen", "Soitin ja eilen"),
        ("সালমা খাতুন", "সালমারে কও", "কও"),
        ("Der Chef", "der Hund isch da", "der Hund isch da"),
        ("Eva von Arx", "Gruess von Eva", "Gruess von"),
    ],
)
def test_a_name_goes_in_any_case_and_form(sender, message, rest):
    chat = f"05.11.23, 09:41 - Toni: {message}\n05.11.23, 09:42 - {sender}: jo"
    assert read(chat) == [rest, "jo"]


def test_a_signature_does_not_make_a_name_a_word():
    assert read("05.11.23, 09:41 - Ruedi: tschau ruedi\n" * 3) == ["tschau"] * 3


@pytest.mark.parametrize(
    "lines",
    [
        ["Ausflug", *(f"05.11.23, 09:41 - Resi: {text}" for text in ("Jo", "Naa", "Gell"))],
        ["Resi Moser: Jo #00:00:03-1#", "I: Naa #00:00:05-9#", "Gell"],
        ["Resi: Jo", "Resi: Naa", "[01:05] Resi: Gell, Resi"],
    ],
)
def test_chats_and_interviews_as_text_and_in_word(lines):
    body = "".join(f"<w:p><w:t>{line}</w:t></w:p>" for line in lines)
    for text in ("\n".join(lines), f"<w:document>{body}</w:document>"):
        assert read(text) == ["Jo", "Naa", "Gell"]


def test_speakers_in_cues():
    names = ["Dr. Ueli Amstutz", "Speaker 2", "SPEAKER_01", "Arx,\xa0Eva", "Eva von Arx", "সালমা"]
    cues = [*(f"{name}: Hoi" for name in names), "Er seit: Nei"]
    vtt = "WEBVTT\n" + "".join(f"\n00:01.000 --> 00:02.000\n{cue}\n" for cue in cues)
    assert read(vtt) == ["Hoi"] * len(names) + ["Er seit: Nei"]


def test_substation():
    fields = "0,0:00:01.00,0:00:02.00,Default,Ueli,0,0,0,,"
    events = [
        f"Comment: {fields}prüfen",
        rf"Dialogue: {fields}{{\i1}}Jo, gäll{{\i0}}\Nscho",
        rf"Dialogue: {fields}{{\p1}}m 0 0 l 9 9{{\p0}}",
    ]
    assert read("[Script Info]\nTitle: Film\n[Events]\n" + "\n".join(events)) == ["Jo, gäll scho"]


def test_srt():
    srt = (
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font color='red'>Wia oid\nbist?</font>\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\n- RESI: Boid\n- 40\n"
        "3\n00:00:05,000 --> 00:00:06,000\n♪ [Musik] ♪\n\n"
        "4\n\n00:00:07,000 --> 00:00:08,000\n\nNOTE is a Wort\n\n"
        "5\n00:00:09,000 --> 00:00:10,000\n1984\n"
    )
    assert read(srt) == ["Wia oid bist?", "Boid 40", "NOTE is a Wort", "1984"]


def test_webvtt():
    vtt = (
        "WEBVTT - Film\nLanguage: bar\n\nSTYLE\n::cue { color: red }\n\nNOTE vom Toni\nzwoa\n\n"
        "intro\n00:01.000 --> 00:02.000 line:0\n<v.loud Resi Moser>Brot &amp; Kas</v>\n\n"
        "NOTE\nprüfen\n\nzweiter Teil\n00:03.000 --> 00:04.000\n<c.a>3 &lt; 4</c>\n\nNOTE Schluss"
    )
    assert read(vtt) == ["Brot & Kas", "3 < 4"]


def test_rolling_captions_are_read_once():
    vtt = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \njo<00:00:01.500><c> mei</c>\n\n"
        "00:02.000 --> 00:02.010\njo mei\n \n\n"
        "00:02.010 --> 00:03.000\njo mei\nso<00:00:02.500><c> is</c>\n"
    )
    assert read(vtt) == ["jo mei", "so is"]


def textgrid(tiers, short=False):
    fields = [("xmin", 0), ("xmax", 9), ("size", len(tiers))]
    for name, texts in tiers.items():
        fields += [("class", '"IntervalTier"'), ("name", f'"{name}"'), ("xmin", 0), ("xmax", 9)]
        fields.append(("intervals: size", len(texts)))
        for at, text in enumerate(texts):
            fields += [(f"intervals [{at + 1}]:\n xmin", at), ("xmax", at + 1)]
            fields.append(("text", f'"{text}"'))
    body = "\n".join(str(value) if short else f"  {key} = {value} " for key, value in fields)
    return f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n{body}\n'


@pytest.mark.parametrize("short", [False, True])
def test_textgrid(short, caplog):
    tiers = {
        "Resi": ['Sog ""Servus""!\nGlei', ""],
        "Toni": ["", "Naa"],
        "Resi-x": ["about her", ""],
        "Übersetzung": ["Sag Hallo", "Nein"],
        "phones": ["s", "n"],
    }
    with caplog.at_level(logging.INFO):
        assert read(textgrid(tiers, short)) == ['Sog "Servus"! Glei', "Naa"]
    assert all(name in caplog.text.partition("Left out")[2] for name in list(tiers)[2:])


def test_a_tier_that_lists_the_speakers_is_no_speech():
    assert read(textgrid({"Speaker": ["Resi", "Toni"], "rec": ["Jo", "Naa"]})) == ["Jo", "Naa"]
    assert read(textgrid({"speaker 1": ["Jo", ""], "rec": ["", "Naa"]})) == ["Jo", "Naa"]
    assert read(textgrid({"speaker": ["Jo"]})) == ["Jo"]


def test_an_unclear_tier_must_be_named(tmp_path):
    path = tmp_path / "talk.TextGrid"
    path.write_text(textgrid({"one": ["Nein", "Ja"], "two": ["Naa", "Jo"]}), "utf-16")
    with pytest.raises(IsoglossError, match=r"same times.*--dialect-column"):
        read_transcripts(path, language="de")
    with pytest.raises(IsoglossError, match='no tier "three"'):
        read_transcripts(path, language="de", dialect_column="three")
    (part,) = read_transcripts(path, language="de", dialect_column="two").parts
    assert part.items == ["Naa", "Jo"]


def eaf(*tiers):
    body = "".join(
        f"<TIER {attributes}><ANNOTATION><ALIGNABLE_ANNOTATION TIME_SLOT_REF1='a{at}' "
        f"TIME_SLOT_REF2='b{at}'>\n<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        "</ALIGNABLE_ANNOTATION></ANNOTATION></TIER>"
        for at, (attributes, text) in enumerate(tiers)
    )
    return f'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>'


def test_eaf():
    speakers = eaf(
        ("TIER_ID='Resi'", "Brot &amp; Kas"),
        ("TIER_ID='x' PARENT_REF='Resi'", "bread"),
        ("TIER_ID='y' LINGUISTIC_TYPE_REF='comment'", "laut"),
        ("TIER_ID='Toni'", "Jo"),
    )
    assert read(speakers) == ["Brot & Kas", "Jo"]
    toolbox = eaf(
        ("TIER_ID='ref@A'", "story.001"),
        ("TIER_ID='tx@A' PARENT_REF='ref@A'", "Naa"),
        ("TIER_ID='ft@A' PARENT_REF='ref@A'", "No"),
    )
    assert read(toolbox) == ["Naa"]


@pytest.mark.parametrize(
    "row",
    [
        "{tier}\tResi\t00:00:0{at}.000\t{at}.0\t00:00:0{at}.900\t{at}.9\t{text}",
        "{tier}\t\t{at}000\t{at}900\t900\t{text}\ttalk.eaf",
        "{tier}\t00:00:0{at}:12\t{text}",
        '"{tier}","",00:00:0{at}.000,00:00:0{at}.900,"{text}"',
        '"{tier}"\t"00:00:0{at}.000"\t"{text}"',
    ],
)
def test_elan_export(row):
    rows = [("A", 1, "Naa"), ("A", 3, ""), ("De Vries", 4, "Jo"), ("A_gloss", 1, "NEG")]
    lines = [row.format(tier=tier, at=at, text=text) for tier, at, text in rows]
    found = read("\n".join(['"#file:///talk.wav -- offset: 0"', "", *lines]))
    assert found == ["Naa", "Jo"]


def test_elan_export_with_a_column_for_each_tier():
    header = "Begin Time - msec\tEnd Time - msec\tResi\tToni\tEnglish\tFile\n"
    assert read(header + "0\t9\tNaa\t\tNo\ta.eaf\n9\t20\t\tJo\tYes\ta.eaf") == ["Naa", "Jo"]


def test_word():
    body = (
        "<w:p><w:r><w:t>Gri</w:t></w:r><w:ins><w:r><w:t>aß</w:t><w:tab/><w:t>di</w:t></w:r></w:ins>"
        "<w:del><w:r><w:delText>weg</w:delText></w:r></w:del>"
        "<w:moveFrom><w:r><w:t>fort</w:t></w:r></w:moveFrom><w:instrText>PAGE</w:instrText></w:p>"
        "<w:p/><w:p><mc:Choice><w:p><w:t>Kastl</w:t></w:p></mc:Choice>"
        "<mc:Fallback><w:p><w:t>Kastl</w:t></w:p></mc:Fallback></w:p>"
    )
    assert read(f"<w:document>{body}</w:document>") == ["Griaß di", "Kastl"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE w:document [<!ENTITY a "b">]><w:document>&a;</w:document>', "entities"),
        ("<w:document>" + "<a>" * 60, "deeper than 50"),
        ("<ANNOTATION_DOCUMENT><TIER>", "cut short"),
        ("<ANNOTATION_DOCUMENT>\n</TIER>", "line 2.*damaged"),
        (textgrid({"a": ["Servus"]})[:-5], "ends inside a text"),
    ],
)
def test_bad_documents(text, cause):
    with pytest.raises(IsoglossError, match=cause):
        read(text)


def test_html():
    page = (
        '<!DOCTYPE html><meta charset="iso-8859-1"><title>Seite</title><style>p{}</style>'
        "<nav><a>Start</a></nav><h1>Gr&uuml;aß <b>di</b></h1><p>oans\nzwoä<p>drei<br>viere"
        "<script>if (a<b) x('<p>')</script><!-- nix --><ul><li>a<li hidden>b<li>c<del>d</del></ul>"
    )
    assert read(page) == ["Grüaß di", "oans zwoä", "drei", "viere", "a", "c"]
    assert read("<p>oans</p>", "part.html") == ["oans"]


def test_html_that_never_closes_its_tags_loses_nothing():
    assert len(read("<html>" + "<div><font>Zeile\n" * 5000)) == 5000


@pytest.mark.parametrize("piece", ["<", "<a", "@", " ", "1", ".", "[", "(", ":", "\t", "1\t"])
@pytest.mark.parametrize(
    "start", ["", "05.11.23, 09:41 - A: a\n05.11.23, 09:41 - A: ", "WEBVTT\n\n0:01 --> 0:02\n"]
)
def test_long_runs_are_quick(start, piece):
    before = time.process_time()
    with suppress(IsoglossError):
        read(start + piece * 50_000 + "a")
    assert time.process_time() - before < 2


def test_each_cue_is_a_transcript(tmp_path):
    path = tmp_path / "film.srt"
    cue = "{0}\r\n00:00:0{0},000 --> 00:00:0{0},900\r\nSatz {0}, gell\r\n\r\n"
    path.write_bytes("".join(map(cue.format, range(3))).encode("utf-8-sig"))
    (part,) = read_transcripts(path, language="de").parts
    assert part.items == [f"Satz {n}, gell" for n in range(3)]


def test_other_xml_holds_no_transcripts(tmp_path):
    (path := tmp_path / "talk.trs").write_text('<?xml version="1.0"?>\n<Trans>Jo</Trans>')
    with pytest.raises(IsoglossError, match="This is XML"):
        read_transcripts(path, language="de")


@pytest.mark.parametrize(
    "members",
    [
        {
            "_chat.txt": "[05.11.23, 09:41:07] Resi: Griaß di\r\n[05.11.23, 09:42:00] Toni: Jo",
            "00000003-PHOTO.jpg": b"\xff\xd8\xff\0",
            "Toni Huber.vcf": "BEGIN:VCARD",
        },
        {
            "[Content_Types].xml": "<Types/>",
            "word/comments.xml": "<w:comments><w:p><w:t>Toni</w:t></w:p></w:comments>",
            "word/document.xml": "<w:document><w:p><w:t>Griaß di</w:t></w:p>"
            "<w:p><w:t>Jo</w:t></w:p></w:document>",
        },
    ],
)
def test_a_zipped_chat_and_a_docx_give_transcripts_and_a_corpus(members, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "file", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    (part,) = read_transcripts(path, language="de").parts
    assert part.items == list(read_corpus(path)) == ["Griaß di", "Jo"]


def test_elan_export_named_as_a_table(tmp_path, caplog):
    rows = "A\t\t00:00:01.000\t00:00:02.000\tNaa\nB\t\t00:00:03.000\t00:00:04.000\tJo\n"
    (path := tmp_path / "talk.tsv").write_text(rows)
    assert list(read_corpus(path)) == ["Naa", "Jo"]
    assert "running text" not in caplog.text
