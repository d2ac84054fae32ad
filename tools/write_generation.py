"""Write today's formats as a new generation in tests/compatibility/generations/.

    python tools/write_generation.py

It needs the `neural` extra and spaCy's German model. Older generations are never touched. All
text is model-written, and the labels and ratings of the two "people" are made up.
"""

import json
import lzma
import shutil
import sys
import tempfile
import threading
import zipfile
from contextlib import chdir
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import generations as stored
from generations import DIALECT, PEOPLE

from isogloss import Answer, AskOptions, Workspace
from isogloss.formats import Utterance, read_utterances
from isogloss.nlu import train
from isogloss.store import FILE_NAME

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES, INPUTS = ROOT / "examples", ROOT / "tools" / "generation_inputs"
LARGEST_FILE = 300_000
#: None of these is among the pairs, and some words are in no list: those need the stored fits.
TO_TRANSLATE = {
    DIALECT: ["Da Voda hod koa Zeit.", "De Muadda kimmt heid ned.", "Da Somma is koid im Goatn."],
    "de": ["Der Bruder liest die Zeitung.", "Das Wetter ist nicht gut.", "Der Keller ist kalt."],
}
TO_PREDICT = [
    "Ruf bitte Anna an.",
    "Kannst du Thomas anrufen?",
    "Wie wird das Wetter morgen in Hamburg?",
    "Weck mich um sieben Uhr.",
]


class _Llm(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        choice = {"message": {"content": "Zeitung"}, "finish_reason": "stop"}
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: object) -> None:
        pass


def fill(workspace: Workspace) -> None:
    # The built-in model would put its 2 MB of weights into the fit.
    corpora = EXAMPLES / "de.txt", EXAMPLES / "bar.txt"
    workspace.mine(*corpora, dialect=DIALECT, like="none", lemmas=20, candidates=2)
    workspace.add_words(EXAMPLES / "words.tsv", dialect=DIALECT)
    workspace.add_labels(EXAMPLES / "labels.tsv", dialect=DIALECT)
    workspace.add_pairs(INPUTS / "pairs.tsv", dialect=DIALECT)
    workspace.add_pairs(INPUTS / "tuning.tsv", dialect=DIALECT, tuning=True)
    workspace.add_transcripts(INPUTS / "transcripts.txt", dialect=DIALECT)
    workspace.judge()
    _review(workspace)
    teaching = workspace.teach()
    teaching.answer(PEOPLE[0], Answer("I hob ", "koa", " Zeit.", "keine"), request="first")
    teaching.answer(PEOPLE[1], Answer("Des is ", "a", " Gfrett.", ""))
    teaching.answer(PEOPLE[1], Answer("Des is a ", "Gfrett", ".", "Freude"))
    teaching.undo(PEOPLE[1], request="second")
    ratings = workspace.ratings()
    ratings.sample(EXAMPLES / "assistant.yml", per_rule=1)
    first, second = (item.id for item in ratings.items()[:2])
    ratings.rate(first, PEOPLE[0], 5, "Geht scho.")
    ratings.rate(first, PEOPLE[1], 3)
    ratings.rate(second, PEOPLE[0], None)
    with HTTPServer(("127.0.0.1", 0), _Llm) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = AskOptions(base_url=f"http://127.0.0.1:{server.server_port}/v1")
        workspace.ask_words(["Zeidung"], DIALECT, "scripted", options)
        server.shutdown()


def _review(workspace: Workspace) -> None:
    review, (one, other) = workspace.review(), PEOPLE
    review.set_overlap(2)
    agreed, disputed, skipped, undone = (
        (item.lemma, item.variant) for item in review.next(one, limit=4)[:4]
    )
    for name, label in zip(PEOPLE, ("yes", "no"), strict=True):
        review.decide(name, *agreed, "yes", request="first")
        review.decide(name, *disputed, label)
    review.settle(one, *disputed, "inflected")
    review.decide(one, *skipped, "skip")
    review.decide(other, *undone, "no")
    review.undo(other)
    review.add_variant(other, "Kartoffel", "Erdapfe", meaning="potato", place="Passau")
    review.list_unmatched()
    review.next(other, limit=2)


def write_joint(utterances: list[Utterance], target: Path) -> None:
    import torch
    import transformers

    from isogloss.nlu import JointSettings, train_joint

    torch.set_num_threads(1)
    torch.manual_seed(0)
    # The model keeps its encoder's name, so that is a relative one.
    encoder = Path("tiny-random-encoder")
    encoder.mkdir()
    words = {word.strip(".,?!") for own in utterances for word in own.text.split()}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *".,?!", *sorted(words - {""})]
    (encoder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    tokenizer = transformers.BertTokenizer.from_pretrained(encoder, do_lower_case=False)
    tokenizer.save_pretrained(encoder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=32,
    )
    transformers.BertModel(config).save_pretrained(encoder)
    settings = JointSettings(
        epochs=16, batch_size=12, learning_rate=2e-2, dropout=0.1, device="cpu"
    )
    train_joint(utterances, "de", encoder, settings=settings).save(target)


def build(folder: Path) -> None:
    with Workspace.open(folder / "workspace", language="de") as workspace:
        fill(workspace)
        workspace.export(DIALECT, folder / "frozen.model", format="model")
    database = folder / "workspace" / FILE_NAME
    for table in stored.tables(database):
        if not stored.sql(database, f"SELECT 1 FROM {table}"):
            sys.exit(f'The table "{table}" is empty. Put something into it in fill().')
    utterances = list(read_utterances(EXAMPLES / "assistant.yml").utterances)
    train(utterances, "de").save(folder / "light.model")
    with chdir(folder):
        write_joint(utterances, folder / "joint")
    for path in filter(Path.is_file, folder.rglob("*")):
        if any(str(place).encode() in path.read_bytes() for place in (ROOT, folder)):
            sys.exit(f"{path.name} holds a path of this machine.")


def pack(folder: Path, generation: Path) -> None:
    generation.mkdir()
    for name, path in (
        ("workspace.sqlite.xz", folder / "workspace" / FILE_NAME),
        ("frozen.model.xz", folder / "frozen.model"),
    ):
        (generation / name).write_bytes(lzma.compress(path.read_bytes()))
    shutil.copyfile(folder / "light.model", generation / "light.model")
    with zipfile.ZipFile(generation / "joint.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(filter(Path.is_file, (folder / "joint").rglob("*"))):
            archive.write(path, path.relative_to(folder / "joint"))
    for path in generation.iterdir():
        if (size := path.stat().st_size) > LARGEST_FILE:
            sys.exit(f"{path.name} has {size:,} bytes. Keep it under {LARGEST_FILE:,}.")


def record(folder: Path) -> str:
    workspace = folder / "workspace"
    keys = [key for (key,) in stored.sql(workspace / FILE_NAME, "SELECT key FROM answers")]
    recorded = {
        "frozen": stored.translations(folder / "frozen.model", TO_TRANSLATE),
        "light": stored.predictions(folder / "light.model", TO_PREDICT),
        "joint": stored.predictions(folder / "joint", TO_PREDICT),
        "answers": stored.cached_answers(workspace, keys),
        "workspace": stored.content(workspace),
    }
    return json.dumps(recorded, ensure_ascii=False, indent=1) + "\n"


def publish(draft: Path) -> Path:
    """Copy `draft` under the next number. `copytree` refuses a folder that exists."""
    last = max((int(old.name) for old in stored.generations()), default=0)
    return shutil.copytree(draft, stored.GENERATIONS / f"{last + 1:03}")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        built, draft, opened = (Path(temporary, name) for name in ("built", "draft", "opened"))
        build(built)
        pack(built, draft)
        (draft / stored.RECORD).write_text(record(stored.unpack(draft, opened)), "utf-8")
        print(publish(draft))


if __name__ == "__main__":
    main()
