import pytest

from isogloss.llm import Answer


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("<think>Is it\n'no'?</think>\n\nyes", "yes"),
        ("Maybe no.</think>yes.", "yes"),
        ("Here:\n```text\nHaus\n```", "Haus"),
        ("```Haus```", "Haus"),
        ('"Haus".', "Haus"),
        ("**„Haus.“**", "Haus"),
        ("ঘর।", "ঘর"),
        ("'d'Leit'", "d'Leit"),
        ("'s Haus", "'s Haus"),
        ('"a" or "b"', '"a" or "b"'),
        ('"', '"'),
    ],
)
def test_the_lenient_reading(raw, text):
    assert Answer(raw).text == text
