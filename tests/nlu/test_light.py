import json
import zipfile
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss import IsoglossError
from isogloss.formats import Slot, Utterance
from isogloss.nlu import Prediction, load_model, predictor_of, train
from isogloss.rules.markup import marked, unmarked

CITIES = ["Kiel", "Bonn", "Bad Tölz", "Gießen", "Ulm", "Trier"]
DAYS = ["heute", "morgen", "am Montag"]
FRAMES = {
    "weather": "Wie wird das Wetter [day: {day}] in [city: {city}]?",
    "ticket": "Buche ein Ticket nach [city: {city}] für [day: {day}]",
    "news": "Lies mir die Nachrichten aus [city: {city}] vor.",
}


def utterance(intent, text):
    plain = unmarked(text)
    return Utterance(plain.text, intent, plain.slots)


def answer(model, text):
    [prediction] = model.predict([text])
    return prediction.intent, marked(Utterance(text, slots=prediction.slots))


EXAMPLES = [
    utterance(intent, frame.format(city=city, day=day))
    for (intent, frame), city, day in product(FRAMES.items(), CITIES, DAYS)
]


@pytest.fixture(scope="module")
def model():
    return train(EXAMPLES, "de")


def test_finds_a_value_that_it_has_not_seen(model):
    assert answer(model, "buche ein ticket nach Passau für morgen") == (
        "ticket",
        "buche ein ticket nach [city: Passau] für [day: morgen]",
    )


def test_offsets_point_into_the_text_as_it_was_written(model):
    text = "  WIE wird das Wet\u00adter heute\tin Bad  To\u0308lz?"
    assert answer(model, text) == (
        "weather",
        "  WIE wird das Wet\u00adter [day: heute]\tin [city: Bad  To\u0308lz]?",
    )


@pytest.mark.slow
@given(st.lists(st.text(st.characters() | st.sampled_from("\0\ud800 Kiel")), max_size=4))
def test_any_text_gets_one_prediction_with_slots_in_order(model, texts):
    for text, prediction in zip(texts, model.predict(texts), strict=True):
        edges = [0, *(edge for s in prediction.slots for edge in (s.start, s.end)), len(text)]
        assert prediction.intent in FRAMES and edges == sorted(edges)


@pytest.mark.parametrize(
    ("language", "frame", "values"),
    [
        ("bn", "আজ [city: {}] বৃষ্টি হবে।", ["ঢাকায়", "সিলেটে", "খুলনায়", "রংপুরে"]),
        ("zh", "今天[city: {}]天气怎么样", ["北京", "上海", "哈尔滨", "成都"]),
        ("de", "Fahr über [city: {0}] [city: Ulm] heim", ["Kiel", "Bonn", "Trier", "Hof"]),
        ("de", "Buche die [city: {}]-Reise", ["Kiel", "Bonn", "Trier", "Hof"]),
    ],
    ids=["vowel signs", "no spaces", "side by side", "inside a token"],
)
def test_slots_come_back_whole(language, frame, values):
    *seen, new = (frame.format(value) for value in values)
    model = train([utterance("only", text) for text in seen * 3], language)
    assert answer(model, unmarked(new).text) == ("only", new)


def test_two_intents_without_slots():
    model = train([Utterance("ja gerne", "yes"), Utterance("nein danke", "no")], "de")
    assert model.predict(["nein", "ja"]) == [Prediction("no"), Prediction("yes")]


def test_a_training_slot_may_end_inside_a_word():
    examples = [Utterance("Kielreise buchen", "book", (Slot("city", 0, 4),))] * 5
    assert answer(train(examples, "de"), "Kiel reise buchen")[1] == "[city: Kiel] reise buchen"


def test_a_saved_model_is_the_same_model(model, tmp_path):
    model.save(tmp_path / "model")
    texts = ["Wetter in Hof", "Ticket für heute", "Nachrichten aus Ulm"]
    assert predictor_of(tmp_path / "model").predict(texts) == model.predict(texts)
    assert load_model(tmp_path / "model").language == "de"


def test_the_seed_decides_the_file(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(EXAMPLES, "de", seed=seed).save(tmp_path / name)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_the_dev_set_chooses_the_regularisation():
    # One example of the rare intent wins its own word only under weak regularisation.
    examples = [Utterance("licht an", "on")] * 20 + [Utterance("licht an später", "later")]
    texts = [f"licht an {'später'[:size]}" for size in range(1, 7)]
    late = [
        [own.intent for own in train(examples, "de", dev=dev).predict(texts)].count("later")
        for dev in ([Utterance(text, intent) for text in texts] for intent in ("on", "later"))
    ]
    assert late[0] < late[1]


@pytest.mark.parametrize(
    ("examples", "language", "message"),
    [
        ([], "de", "has no utterances"),
        ([Utterance(" ", "empty")], "de", "has no utterances"),
        ([Utterance("Licht an", line=7)], "de", 'line 7: "Licht an" .* has no intent'),
        (EXAMPLES, "Deutsch!", "not a language code"),
    ],
)
def test_bad_training_data(examples, language, message):
    with pytest.raises(IsoglossError, match=message):
        train(examples, language)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "version 99.*Upgrade"),
        ({"version": 0}, "Train it again"),
        ({"kind": "other"}, "not an intent and slot model"),
        ({"intents": ["one"]}, "damaged"),
    ],
)
def test_a_file_of_another_kind_is_refused(model, tmp_path, change, message):
    model.save(tmp_path / "old")
    with zipfile.ZipFile(tmp_path / "old") as old, zipfile.ZipFile(tmp_path / "new", "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        members["model.json"] = json.dumps(json.loads(members["model.json"]) | change)
        for name, content in members.items():
            new.writestr(name, content)
    with pytest.raises(IsoglossError, match=message):
        load_model(tmp_path / "new")


def test_a_damaged_file_is_refused(model, tmp_path):
    model.save(path := tmp_path / "model")
    whole = path.read_bytes()
    middle = len(whole) // 2
    for content in (b"", whole[:middle], whole[:middle] + bytes(40) + whole[middle + 40 :]):
        path.write_bytes(content)
        with pytest.raises(IsoglossError, match="damaged"):
            load_model(path)
    with pytest.raises(IsoglossError, match="folder is not an intent and slot model"):
        load_model(tmp_path)
