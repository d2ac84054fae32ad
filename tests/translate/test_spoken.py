import pytest


@pytest.mark.parametrize(
    ("dialect", "standard"),
    [
        ("Gibma a Bia", "Gib mir ein Bier"),
        ("Des konni ned", "Das kann ich nicht"),
        ("Mochs Fenster zua", "Mach das Fenster zu"),
        ("Schreibs auf, bevors z'spad is", "Schreib es auf, bevor es zu spät ist"),
        ("Sog ma, obst kimmst", "Sag mir, ob du kommst"),
        ("Des is a guads, bluadigs Stück", "Das ist ein gutes, blutiges Stück"),
    ],
)
def test_clitics_come_off_their_host_and_endings_do_not(forth, dialect, standard):
    assert forth.translate(dialect).text == standard


@pytest.mark.parametrize(
    ("dialect", "standard"),
    [
        ("I kauf a Brot", "Ich kaufe ein Brot"),
        ("Des soi i ned", "Das soll ich nicht"),
        ("Des woaß i schon", "Das weiß ich schon"),
    ],
)
def test_only_a_verb_that_lost_its_ending_gets_it_back(forth, dialect, standard):
    assert forth.translate(dialect).text == standard


def test_a_short_form_that_the_standard_has_too_gets_its_ending_as_an_alternative(forth):
    verb = forth.translate("Des brauch i ned").choices[1]
    assert {own.text for own in verb.alternatives[:2]} == {"brauch", "brauche"}


@pytest.mark.parametrize("text", ["Ich kaufe ein Haus.", "morgen kaufe ich brot", "ICH KAUFE BROT"])
def test_the_first_person_loses_its_ending(back, text):
    assert back.translate(text).text.lower().split()[1].endswith("f")


def test_a_foreign_title_stays_and_the_same_words_outside_it_do_not(forth, back):
    translation = forth.translate("Des is a Liad, des hoaßt life is a highway")
    assert translation.text == "Das ist ein Lied, das heißt life is a highway"
    assert back.translate("ich mag shape of your heart").text == "i mog shape of your heart"


def test_lower_case_stays_lower_case_and_keeps_its_names(back):
    assert back.translate("das wetter für peter").text == "des weda fia peter"


def test_a_name_in_lower_case_keeps_its_apostrophe(forth):
    assert forth.translate("wo ist anna's tasche").text == "wo ist anna's tasche"
