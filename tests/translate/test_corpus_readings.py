from isogloss.dialects import Evidence, learn_dialect
from isogloss.formats import Label, WordPair
from isogloss.translate import Translator


def test_a_rejected_pair_leaves_a_word_to_be_read_from_the_text():
    pairs = [WordPair("in", "i", Label.NO), WordPair("nicht", "ned", Label.YES)]
    dialect = learn_dialect("own", "de", Evidence(pairs))
    assert Translator(dialect, True).decoder.reader.proposers.listed == {"ned"}
