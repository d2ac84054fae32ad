from collections import Counter
from random import Random

import numpy as np
import pytest

from isogloss.text import Kind, clean, sentence_spans, sentences, tokenize
from isogloss.text.jit import bounds_of, code_points
from isogloss.text.string_table import StringTable
from isogloss.text.word_index import index_words

PIECES = [
    *"  \t\n\u00a0\u2028\x1c\u00ad\u200d.,:;!?()\"„“”»«‚–'’ʼ-_@#<>{}`=/\\1٣²ℹ😀।aDsß\u0308\ud83d𐐀",
    *[" ", ", ", ". "] * 6,
    *["Haus", "de", "www", "mailto", "http://", "u\u0308", "<a b=c d>", "x a.de", "E-Mail"],
    *["ভাষা", "ন", "\u09df", "\u09af\u09bc", "ক\u09c7\u09be", "\u09a4\u09cd\u200d", "\u09be", "১৯"],
]


def texts(count, pieces=PIECES):
    random = Random(0)
    return ["".join(random.choices(pieces, k=random.randrange(12))) for _ in range(count)]


def assert_tokenizers(group):
    index = index_words(group)
    columns = index.sentence_numbers(), index.starts, index.ends, index.numbers
    found = [[] for _ in group]
    for sentence, start, end, number in zip(*(own.tolist() for own in columns), strict=True):
        offset = index.bounds[sentence]
        found[sentence].append((start - offset, end - offset, index.forms[number]))
    for text, own in zip(group, found, strict=True):
        tokens = [token for token in tokenize(text) if token.kind is Kind.WORD]
        assert own == [(token.start, token.end, clean(token.text)) for token in tokens], text
    counts = Counter(), Counter()
    for counter, row in zip(counts, index.counts().tolist(), strict=True):
        for form, count in zip(index.forms, row, strict=True):
            counter[form] += count
    assert counts[0] == Counter(word[2] for own in found for word in own)
    assert counts[1] == Counter(own[0][2] for own in found if own)


@pytest.mark.slow
@pytest.mark.parametrize(
    "group",
    [
        texts(12_000),
        texts(12_000, [*' .:;,-/()»"”1aDÄ\u0308', "www", "mailto", "de", "http", "a.de", "1.com"]),
        [f"{own}a {own}1 a{own} a.{own} 1{own}a" for own in map(chr, range(0x2100))],
        [],
        ["", " ", "1"],
        [*"abc"],
    ],
    ids=["anything", "nearly plain", "each character", "nothing", "no words", "full"],
)
def test_the_words_are_the_tokenizers(group):
    assert_tokenizers(group)


@pytest.mark.slow
def test_the_table_numbers_strings_as_a_dict_does():
    table, plain = StringTable(np.int32), {}
    strings = [*texts(5000, "ab\0"), "long" * 2000, *map(str, range(200_000))]
    for group in (strings[::2], strings):
        bounds = bounds_of(group)
        numbers = table.add(code_points("".join(group)), bounds[:-1], bounds[1:])
        assert numbers.tolist() == [plain.setdefault(own, len(plain)) for own in group]
    assert table.lines().tolist() == code_points("\n".join([*plain, ""])).tolist()


def test_sentences_cover_the_text_and_end_with_its_lines():
    for text in texts(4000):
        assert "".join(text[start:end] for start, end in sentence_spans(text)) == text
        by_line = [own for line in text.split("\n") for own in sentences(line)]
        assert list(sentences(text)) == by_line, text
