from isogloss.formats.sentence_pair import SentencePair
from isogloss.retrieval import pair_retriever
from isogloss.retrieval.word_matches import WordMatcher


def search(sentences, query, n, **options):
    pairs = [SentencePair(sentence, sentence.upper()) for sentence in sentences]
    [found] = pair_retriever({"d": pairs}, "d", to_standard=False, **options).retrieve([query], n)
    return [example.standard for example in found]


def test_later_examples_bring_the_words_that_are_missing():
    sentences = [f"mein alter Hund {verb}" for verb in ("bellt", "liegt", "döst")]
    sentences += ["sie isst gerne Käse", "es regnet", "wo bist du"]
    query = "mein alter Hund mag Käse"
    assert "sie isst gerne Käse" in search(sentences, query, 2)
    assert "sie isst gerne Käse" not in search(sentences, query, 2, coverage=False)


def test_rare_words_count_more():
    assert search(["und a", "und b", "und c", "und d", "Axt e"], "und Axt", 1) == ["Axt e"]


def test_near_spellings_and_stems_count_in_part():
    matcher = WordMatcher([["wasser"], ["wassa"], ["wasserleitungsrohrbruch"], ["bier"], ["1999"]])
    [(same, near, stem, other, _), number] = matcher.matches(["wasser", "1998"])
    assert 1 == same > near > stem > other == 0
    assert not number.any()


def test_a_whole_document_as_one_query():
    query = " ".join(f"{a}{b}{c}" for a in "bcdfghjk" for b in "aeiou" for c in "lmnprstvwx")
    assert search(["bal kux", "zzz"], query, 5) == ["bal kux"]
