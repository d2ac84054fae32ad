"""A tiny encoder with random weights, trained for real."""

import itertools
import json
import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from isogloss.cli.terminal import reporting
from isogloss.formats import write_utterances
from isogloss.formats.utterance import Slot, Utterance
from isogloss.nlu import load_model, predictor_of, train
from isogloss.nlu.files import train_file
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.progress import showing_progress

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from isogloss.nlu.joint import JointSettings, load_joint, train_joint  # noqa: E402
from isogloss.nlu.joint.batches import Example, batch_of  # noqa: E402
from isogloss.nlu.joint.crf import Crf  # noqa: E402
from isogloss.nlu.joint.network import Network  # noqa: E402
from isogloss.nlu.joint.subwords import Subwords  # noqa: E402

pytestmark = pytest.mark.slow

FRAMES = {
    "alarm": ("weck mich um ", "time", ["sieben", "halb acht", "neun uhr", "zehn"]),
    "weather": ("regnet es in ", "place", ["kiel", "bad tölz", "ulm", "passau"]),
    "music": ("spiel ", "genre", ["jazz", "alte schlager", "rock", "polka"]),
}
OPENINGS, CLOSINGS = ["", "bitte ", "hey du "], ["", " bitte", " danke dir"]
QUICK = JointSettings(epochs=16, batch_size=12, learning_rate=2e-2, dropout=0.1, device="cpu")
SHORT = replace(QUICK, epochs=3, batch_size=32)


def said(opening, intent, value, closing):
    frame, kind, _ = FRAMES[intent]
    start = len(opening + frame)
    slot = Slot(kind, start, start + len(value))
    return Utterance(opening + frame + value + closing, intent, (slot,))


ALL = [
    said(opening, intent, value, closing)
    for intent, (_, _, values) in FRAMES.items()
    for opening, value, closing in itertools.product(OPENINGS, values, CLOSINGS)
]
random.Random(0).shuffle(ALL)
TRAIN, DEV, TEST = ALL[:72], ALL[72:88], ALL[88:]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = {word for own in ALL for word in own.text.split()} - {"passau", "schlager"}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "unused", "pass", "##au", "a", "##a"]
    pieces += ["schla", "##ger", "wecka", *sorted(words)]
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    transformers.BertTokenizer.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=18,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def model(encoder):
    return train_joint(TRAIN, "de", encoder, dev=DEV, settings=QUICK)


@pytest.fixture
def saved(model, tmp_path):
    model.save(tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture
def data(tmp_path):
    write_utterances(tmp_path / "train.conll", TRAIN)
    return tmp_path / "train.conll"


def right(model, utterances):
    answers = zip(utterances, model.predict([own.text for own in utterances]), strict=True)
    return sum((a.intent, a.slots) == (b.intent, b.slots) for a, b in answers) / len(utterances)


def same_weights(first, second):
    pairs = zip(first.network.parameters(), second.network.parameters(), strict=True)
    return all(torch.equal(*pair) for pair in pairs)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def stopped_at(epoch):
    @contextmanager
    def display(description, total):
        if description.startswith(f"Epoch {epoch} "):
            raise KeyboardInterrupt
        yield lambda amount: None

    with showing_progress(display), pytest.raises(KeyboardInterrupt):
        yield


def test_it_keeps_the_name_of_its_encoders_folder_and_no_path(model, encoder, saved):
    assert model.encoder == encoder.name
    assert not any(str(encoder.parent).encode() in own for own in contents(saved).values())


def test_it_learns(model):
    assert model.history[0].slot_f1 < 90
    assert right(model, TEST) >= 0.9
    assert "tölz" in model.vocabulary


@pytest.mark.parametrize("spread", [1, 25])
def test_the_crf_agrees_with_brute_force(spread):
    names, lengths = ["O", "B-x", "I-x", "B-y", "I-y"], [6, 1, 3, 5]
    torch.manual_seed(spread)
    crf = Crf(names)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter)
    emissions = (spread * torch.randn(4, 6, 5)).requires_grad_()
    gold = torch.tensor([[1, 2, 2, 0, 3, 4]] * 4)
    expected, best = [], []
    for row, length in enumerate(lengths):
        paths = [
            path
            for path in itertools.product(range(5), repeat=length)
            if all(b not in (2, 4) or a in (b - 1, b) for a, b in itertools.pairwise((0, *path)))
        ]
        tags = torch.tensor(paths)
        scores = emissions[row, torch.arange(length), tags].double().sum(1)
        scores = scores + crf.transitions[tags[:, :-1], tags[:, 1:]].sum(1)
        scores = scores + crf.first[tags[:, 0]] + crf.last[tags[:, -1]]
        expected.append(-scores.log_softmax(0)[paths.index(tuple(gold[row, :length].tolist()))])
        best.append(list(paths[scores.argmax()]))
    found, wanted = crf.loss(emissions, gold, torch.tensor(lengths)), torch.stack(expected).float()
    torch.testing.assert_close(found, wanted)
    inputs = [emissions, *crf.parameters()]
    torch.testing.assert_close(*(torch.autograd.grad(x.sum(), inputs) for x in (found, wanted)))
    assert crf.decode(emissions, torch.tensor(lengths)) == best


@pytest.mark.parametrize("window", [8, 9, 16])
def test_every_word_is_read_at_its_first_subword(model, window):
    tokenizer = model.subwords.tokenizer
    firsts = {"passau": "pass", "\u200b": "[UNK]", "a" * 60: "a", "ulm": "ulm", "\ud800": "[UNK]"}
    for count in range(1, 40):
        words = random.Random(count).choices(list(firsts), k=count)
        [encoded] = Subwords(tokenizer, window).encode([words])
        read = [encoded.windows[own][at] for own, at in encoded.places]
        assert tokenizer.convert_ids_to_tokens(read) == [firsts[word] for word in words]
        assert max(map(len, encoded.windows)) <= window


def test_slots_are_learned_past_the_window_and_after_words_without_subwords(encoder):
    def long(utterances):
        opening = "du \ue000 " * 10
        return [
            Utterance(opening + own.text, own.intent, (Slot(s.type, s.start + 50, s.end + 50),))
            for own in utterances
            for s in own.slots
        ]

    model = train_joint(long(TRAIN), "de", encoder, settings=QUICK)
    assert model.subwords.tokenizer.tokenize("\ue000") == []
    assert right(model, long(TEST)) >= 0.9


def test_an_answer_does_not_depend_on_the_batch(model):
    texts = ["", " ", "spiel rock " * 30, *(own.text for own in TEST)]
    assert model.predict(texts) == [model.predict([text])[0] for text in texts]
    assert model.predict([""])[0].slots == ()
    assert model.predict([]) == []


def test_padding_is_hidden_from_the_encoder(model):
    encoded = model.subwords.encode([["spiel", "rock"], ["du"] * 9])
    examples, network = [Example(own) for own in encoded], model.network
    alone, padded = (network(batch_of(own, 0, network.device)) for own in (examples[:1], examples))
    torch.testing.assert_close(alone[1][0], padded[1][0, :2], atol=1e-4, rtol=1e-4)


def test_only_the_embeddings_of_seen_subwords_move(model, encoder):
    before = transformers.AutoModel.from_pretrained(encoder).get_input_embeddings().weight
    moved = (before != model.network.encoder.get_input_embeddings().weight).any(1)
    ids = model.subwords.tokenizer.convert_tokens_to_ids(["unused", "wecka", "spiel", "##au"])
    assert moved[ids].tolist() == [False, False, True, True]


def test_copies_are_learned_but_stay_out_of_the_vocabulary(encoder):
    copies = [[Utterance("wecka", "snooze")] if own.intent == "alarm" else [] for own in TRAIN]
    model = train_joint(TRAIN, "de", encoder, settings=QUICK, copies=copies)
    assert [own.intent for own in model.predict(["wecka", "weck mich um zehn"])] == [
        "snooze",
        "alarm",
    ]
    assert "wecka" not in model.vocabulary
    with pytest.raises(IsoglossError, match="copies for 1"):
        train_joint(TRAIN, "de", encoder, copies=[[]])


def test_the_best_epoch_is_kept_also_after_resuming(encoder, tmp_path):
    # The better the model learns, the worse it does on these.
    dev = [Utterance(own.text, intent) for own in DEV for intent in FRAMES if intent != own.intent]
    options = {"dev": dev, "settings": QUICK}
    whole = train_joint(TRAIN, "de", encoder, **options)
    with stopped_at(QUICK.epochs):
        train_joint(TRAIN, "de", encoder, checkpoints=tmp_path, **options)
    resumed = train_joint(TRAIN, "de", encoder, checkpoints=tmp_path, **options)
    answers = zip(dev, resumed.predict([own.text for own in dev]), strict=True)
    accuracy = 100 * sum(a.intent == b.intent for a, b in answers) / len(dev)
    scores = [epoch.intent_accuracy for epoch in resumed.history]
    assert accuracy == max(scores) > scores[-1]
    assert resumed.history == whole.history
    assert same_weights(resumed, whole)


def test_a_stopped_run_keeps_the_old_model_and_resumes_to_the_same_result(
    encoder, data, saved, tmp_path, capsys
):
    def run(target):
        train_file(data, target, "de", encoder=encoder, settings=SHORT)
        return load_model(target)

    before = contents(saved)
    with stopped_at(3):
        run(saved)
    assert contents(saved) == before
    with reporting():
        assert same_weights(run(saved), run(tmp_path / "other"))
    said = capsys.readouterr().err
    assert "Resuming after epoch 2" in said and "Warning:" not in said
    assert {path.name for path in tmp_path.iterdir()} == {"model", "other", data.name}


@pytest.mark.parametrize("fault", ["other data or settings", "damaged"])
def test_a_checkpoint_that_does_not_fit_is_not_used(encoder, tmp_path, caplog, fault):
    with stopped_at(2):
        train_joint(TRAIN, "de", encoder, settings=SHORT, checkpoints=tmp_path)
    if fault == "damaged":
        (tmp_path / "checkpoint-1.safetensors").write_bytes(b"cut")
    options = {"settings": SHORT, "seed": int(fault != "damaged")}
    again = train_joint(TRAIN, "de", encoder, checkpoints=tmp_path, **options)
    assert fault in caplog.text
    assert same_weights(again, train_joint(TRAIN, "de", encoder, **options))


def test_seeds_differ_and_leave_the_global_generator_alone(encoder):
    state = torch.get_rng_state()
    models = [train_joint(DEV, "de", encoder, settings=SHORT, seed=seed) for seed in (0, 1)]
    assert not same_weights(*models)
    assert torch.equal(state, torch.get_rng_state())


def test_the_folder_needs_nothing_else(model, saved, encoder, tmp_path):
    moved = saved.rename(tmp_path / "moved")
    away = encoder.rename(tmp_path / "away")
    try:
        loaded = predictor_of(moved)
    finally:
        away.rename(encoder)
    texts = [own.text for own in TEST]
    assert loaded.predict(texts) == model.predict(texts)
    assert (loaded.vocabulary, loaded.history) == (model.vocabulary, model.history)
    assert {path.suffix for path in contents(moved)} <= {".json", ".safetensors", ".txt"}


def test_each_damaged_file_is_named(saved):
    for path, content in contents(saved).items():
        path.write_bytes(content[:-9])
        with pytest.raises(IsoglossError, match=f"{path.name} (has changed|is damaged)"):
            load_model(saved)
        path.write_bytes(content)
    shutil.rmtree(saved / "encoder")
    with pytest.raises(IsoglossError, match="is missing"):
        load_model(saved)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "Upgrade isogloss"),
        ({"tags": ["O"]}, "damaged"),
        ({"files": 1}, "damaged"),
    ],
)
def test_a_newer_or_edited_description_is_refused(saved, change, message):
    path = saved / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(IsoglossError, match=message):
        load_model(saved)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("CUDA error: unknown error", "device .* failed: CUDA error"),
        ("out of memory", "Memory ran"),
    ],
)
def test_a_failing_device_is_not_blamed_on_the_model(saved, monkeypatch, fault, message):
    def fail(network, device):
        raise RuntimeError(fault)

    monkeypatch.setattr(Network, "to", fail)
    with pytest.raises(IsoglossError, match=message):
        load_model(saved)


def test_only_a_model_is_replaced(model, saved, data, tmp_path):
    (saved / "notes.txt").write_text("mine")
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    for target, message in [
        (tmp_path, "also an input"),
        (data, "also an input"),
        (tmp_path / "own", "folder is not a model"),
        (tmp_path / "own" / "notes.txt", "This is not a model"),
        (saved, "would delete .notes.txt"),
        (tmp_path / "no" / "model", "does not exist"),
    ]:
        # The encoder is unknown too: the target is checked before any work is done.
        with pytest.raises(IsoglossError, match=message):
            train_file(data, target, "de", encoder=tmp_path / "none")
    assert contents(tmp_path) == before
    train(TRAIN, "de").save(tmp_path / "light")
    with pytest.raises(IsoglossError, match=r"light .* model.*--force"):
        model.save(tmp_path / "light")
    model.save(tmp_path / "light", force=True)
    assert load_model(tmp_path / "light").tags == model.tags


def test_a_failed_save_keeps_the_old_model(model, saved, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = contents(tmp_path)
    monkeypatch.setattr("isogloss.nlu.joint.model.save_file", full)
    with pytest.raises(IsoglossError, match="disk is full"):
        model.save(saved)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("missing", ["*", "model.safetensors", "[tv]o*"])
def test_an_unknown_or_partial_encoder_is_explained(encoder, tmp_path, missing):
    shutil.copytree(encoder, tmp_path / "partial")
    for path in (tmp_path / "partial").glob(missing):
        path.unlink()
    with pytest.raises(IsoglossError, match=r"encoder .* could not be loaded"):
        train_joint(TRAIN, "de", tmp_path / "partial")


def test_an_encoder_that_is_nowhere_is_not_blamed_on_the_network_alone():
    from isogloss.nlu.joint.encoders import load_encoder

    with pytest.raises(IsoglossError, match=r"(?s)was not found: it is no folder.*spelling"):
        load_encoder("no-such-encoder", offline=True)


def test_running_out_of_memory_is_explained(encoder, monkeypatch):
    monkeypatch.setattr(Network, "loss", lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(IsoglossError, match=r"Memory ran out.*--batch-size"):
        train_joint(TRAIN, "de", encoder, settings=SHORT)


@pytest.mark.parametrize(
    "bad",
    [{"epochs": 0}, {"learning_rate": float("nan")}, {"device": "gpu"}, {"device": "cuda:99"}],
)
def test_bad_settings_are_explained(encoder, bad):
    with pytest.raises(IsoglossError, match=str(*bad.values())):
        train_joint(TRAIN, "de", encoder, settings=JointSettings(**bad))


def test_a_missing_extra_prints_its_install_line(data, tmp_path):
    code = "import sys; sys.modules['torch'] = None; from isogloss.cli import main; main()"
    arguments = ["nlu", "train", data, "-o", tmp_path / "m", "--language", "de", "--encoder", "x"]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install" in done.stderr and '"torch>=' in done.stderr


def test_the_command_trains_and_predicts(encoder, data, tmp_path):
    from typer.testing import CliRunner

    from isogloss.cli.nlu import app

    target, flags = str(tmp_path / "m"), ["--epochs", "2", "--batch-size", "64", "--device", "cpu"]
    command = ["train", str(data), "-o", target, "--language", "de", "--dev", str(data), *flags]
    assert "needs --encoder" in str(CliRunner().invoke(app, command).exception)
    assert CliRunner().invoke(app, [*command, "--encoder", str(encoder)]).exit_code == 0
    assert len(load_model(target).history) == 2
    assert CliRunner().invoke(app, ["predict", target, str(data)]).stdout.count("# intent") == 72


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_a_gpu_trains_resumes_and_agrees_with_the_cpu(encoder, tmp_path):
    def trained():
        settings = replace(QUICK, device="cuda")
        return train_joint(
            TRAIN, "de", encoder, dev=DEV, settings=settings, checkpoints=tmp_path / "c"
        )

    texts, model = [own.text for own in TEST], trained()
    found = model.predict(texts)
    right = sum(
        (a.intent, a.slots) == (b.intent, b.slots) for a, b in zip(found, TEST, strict=True)
    )
    assert right >= 0.9 * len(TEST)
    assert trained().predict(texts) == found
    model.save(tmp_path / "m")
    for device in ("cuda", "cpu"):
        assert load_joint(tmp_path / "m", device=device).predict(texts) == found
