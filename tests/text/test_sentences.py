import pytest

from isogloss.text import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["ডা. করিম আইছে।", "মো. সেলিম যায় নাই।"],
        ["মোছা. সালমা কই?", "এম. এইচ. খান জানে।"],
        ["৩০০ খ্রি. পূ. থেকে"],
        ["डॉ. शर्मा और प्रो. राव आए।"],
        ["கி. ராஜா வந்தார்.", "அவர் சென்றார்."],
        ["আমি ভাত খাই.", "তুমি খাও."],
        ["ওরা খুঁজছিলেন.", "আমি যাই।"],
        ["तो घरी आहे.", "मी येतो."],
        ["Des is so.", "Gell?"],
        ["D Fr. Moser wohnt in St. Gallen.", "Sie chunt am ca. 9 Uhr."],
    ],
)
def test_an_abbreviation_ends_no_sentence(expected):
    assert list(sentences(" ".join(expected))) == expected
