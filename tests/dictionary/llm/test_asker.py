import csv
import os
import subprocess
import sys

import pytest

from isogloss import AskOptions, IsoglossError, Label, WordPair, Workspace
from isogloss.dictionary.llm import Asked, Item
from isogloss.dictionary.llm.answers import read_label, read_word
from isogloss.dictionary.llm.pools import prompt_pool

LABELS = """standard\tdialect\tlabel
huis\thoes\tyes
huis\thoeze\tyes
huis\thoezen\tinflected
muis\tmoes\tyes
muis\tmoezen\tinflected
luis\tloos\tno
tijd\ttied\tyes
"""


@pytest.fixture
def gronings(write):
    with Workspace.temporary("nl") as workspace:
        workspace.add_labels(write("labels.tsv", LABELS), dialect="gos")
        yield workspace


@pytest.fixture
def run(server, tmp_path):
    def run(*arguments, stdin=""):
        return subprocess.run(
            [sys.executable, "-m", "isogloss", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"OPENAI_BASE_URL": server.url},
        )

    return run


def prompt(workspace, task, item, dialect=None, **options):
    return workspace.asker(task, dialect, None, AskOptions(**options)).prompts([item])[0].text


@pytest.mark.parametrize(
    ("raw", "strict", "lenient"),
    [
        ("\nNo.", "no", "no"),
        ("```text\ninflected\n```", "inflected", "inflected"),
        ("Yes, it is the same word.", None, "yes"),
        ("<think>yes or no?</think>**No**", None, "no"),
        ("It has a plural ending.\nAnswer: inflected", None, "inflected"),
        ("Nein.", None, "no"),
        ("No doubt it is related", None, None),
        ("yes, inflected or no", None, None),
        ("It could be 'yes' or 'no'.", None, None),
        ("Yes.\nAnswer: no", None, None),
        ("nothing", None, None),
        ("", None, None),
    ],
)
def test_reading_labels(raw, strict, lenient):
    assert (read_label(raw, strict=True), read_label(raw, strict=False)) == (strict, lenient)


@pytest.mark.parametrize(
    ("raw", "strict", "lenient"),
    [
        (" Haus\n", "Haus", "Haus"),
        ('"Haus".', '"Haus".', "Haus"),
        ("যাব।", "যাব।", "যাব"),
        ("'s", "'s", "'s"),
        ("E-Werk (power station)", None, "E-Werk"),
        ("<think>hm</think>\nHaus", None, "Haus"),
        ("The word 'Heisl' translates to **Häuschen** in German.", None, "Häuschen"),
        ("The translation is Haus.", None, "Haus"),
        ("Sorry, 'Heisl' is unknown.", None, None),
        ("das Haus", None, None),
        ("?", "?", None),
        ("", None, None),
    ],
)
def test_reading_words(raw, strict, lenient):
    assert (read_word(raw, strict=True), read_word(raw, strict=False)) == (strict, lenient)


def test_half_a_word_is_no_answer():
    assert Asked("The translation is: Zeitu", cut_off=True).word is None
    assert Asked("The answer is: no", cut_off=True).label is None
    assert Asked("No. The two words diff", cut_off=True).label is Label.NO


def test_the_strict_reading_gives_the_published_figures(real_data):
    def rows(name):
        with (real_data / "dialemma" / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    gold = {row["id"]: row["de_term"] for row in rows("translation_test.csv")}
    answers = rows("llm_answers_translation_test.csv")
    for model, accuracy, errors in [
        ("llama4:scout", 0.582, 0.025),
        ("llama3.3:70b-instruct-fp16", 0.563, 0.019),
        ("mistral-large", 0.493, 0.018),
        ("mistral:7b-instruct-fp16", 0.058, 0.764),
    ]:
        read = {row["id"]: read_word(row[model], strict=True) for row in answers}
        right = sum(word == gold[key] for key, word in read.items())
        found = (right / len(gold), [*read.values()].count(None) / len(gold))
        assert found == pytest.approx((accuracy, errors), abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize(("task", "size"), [("judge", 13), ("translate", 22)])
def test_every_prompt_serves_any_dialect_in_both_languages(gronings, task, size):
    texts = {
        prompt(gronings, task, Item("kou", "koe"), prompt=t.name, prompt_language=t.language)
        for t in prompt_pool(task)
    }
    assert len(texts) == 2 * size
    for text in texts:
        assert "kou" in text and ("koe" in text) == (task == "judge")
        assert any(name in text for name in ("Gronings", "Dutch", "Niederländisch"))


def test_a_prompt_of_ones_own(gronings, write):
    own = write("own.toml", '[translate.mine]\nnl = "Wat is {variant}? {{kort}}"')
    assert prompt(gronings, "translate", "{kou}", prompt_files=[own]) == "Wat is {kou}? {kort}"
    with pytest.raises(IsoglossError, match='Choose one of "nl"'):
        prompt(gronings, "translate", "kou", prompt_files=[own], prompt_language="de")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("What is {variant}?", "not TOML"),
        ('translate = "{variant}"', "not a text for each language"),
        ('[judge.a]\nen = "{variant} {lemma}"', "no prompt for the task"),
        ('[translate.a]\nen = "{variant} {lemma}"', "unknown placeholder {lemma}"),
        ('[translate.a]\nen = "{variant:d}"', "more than a name"),
        ('[translate.a]\nen = "{variant"', "brace without"),
        ('[translate.a]\nen = "What?"', "lacks {variant}"),
        ('[translate.plain]\nen = "{variant}"', "already a prompt"),
    ],
)
def test_bad_prompts_are_refused(write, text, cause):
    with pytest.raises(IsoglossError, match=f"own.toml: .*{cause}"):
        prompt_pool("translate", extra=[write("own.toml", text)])


def test_examples_never_show_the_asked_lemma(gronings):
    judging = prompt(gronings, "judge", WordPair("Huis", "hoesie"), examples=3)
    assert "huis" not in judging
    assert all(f"(Dutch): {label}" in judging for label in Label)
    for item in ("Hoes", Item("hoesie", "huis")):
        text = prompt(gronings, "translate", item, examples=9)
        assert "huis" not in text and "\nmoes = muis\ntied = tijd\n\n" in text


@pytest.mark.slow
def test_choices_are_the_local_models_guesses():
    with Workspace.temporary("de") as workspace:
        assert "wrong: Zeitung\n" in prompt(workspace, "translate", "Zeidung", "bar", choices=1)


def test_rambling_is_an_answer_and_thinking_is_a_failure(gronings, server):
    server.replies(
        server.completion("To decide this, we first", "length"),
        server.completion(None, "length", reasoning="Let me see"),
        "koe",
    )
    options = AskOptions(base_url=server.url, concurrency=1, max_tokens=20)
    rambling, thinking = gronings.ask_words(["a", "kou"], None, "small", options)
    assert not rambling.failure and "--max-tokens" in thinking.failure
    assert gronings.asker("translate", None, "small", options).calls_needed(["a", "kou"]) == 1
    again, answer = gronings.ask_words(["a", "kou"], None, "small", options)
    assert (again.cached, again.cut_off, answer.word) == (True, True, "koe")
    assert {(own["max_tokens"], own["temperature"]) for own in server.requests} == {(20, 0)}


@pytest.mark.slow
def test_candidates_get_readable_labels_only_and_gold_stays(server, examples, write):
    with Workspace.temporary("de") as workspace:
        corpus = examples / "bar.txt"
        workspace.mine(None, corpus, dialect="bar", lemmas=3, candidates=2, ranking="levenshtein")
        gold, first, second, third, *_ = workspace.candidates()
        row = f"standard\tdialect\tlabel\n{gold.lemma.text}\t{gold.variant}\tyes\n"
        workspace.add_labels(write("gold.tsv", row), dialect="bar")
        options = AskOptions(base_url=server.url, concurrency=1, context=True)
        server.replies("Yes.", "Hard to say.", (400, "Too long"), "inflected")
        judged = workspace.llm_judging(None, "small", options, limit=3).run()
        assert [bool(answer.failure) for _, answer in judged.unlabelled] == [False, True]
        workspace.llm_judging(None, "small", options, limit=3).run()
        assert {(e.lemma, e.variant, e.label, e.judge) for e in workspace.dictionary()} == {
            (gold.lemma.text, gold.variant, "yes", "gold.tsv"),
            (first.lemma.text, first.variant, "yes", "small"),
            (third.lemma.text, third.variant, "inflected", "small"),
        }
        assert workspace.status().dialects[0].labels["model"] == 2
        assert f'"{second.variant}" in use: "' in server.requests[1]["messages"][0]["content"]


@pytest.mark.parametrize("target", ["labels.tsv", "missing/out.tsv", "."])
def test_a_bad_output_is_refused_before_any_call(gronings, tmp_path, target):
    with pytest.raises(IsoglossError):
        gronings.llm_judging(None, None, file=tmp_path / "labels.tsv", target=tmp_path / target)


@pytest.mark.slow
def test_the_command_judges_a_table(run, server, write, tmp_path):
    rows = "Haus\tHeisl\tim Heisl####x\nZeit\tZeid\t\nWeg\tWeag\t\n"
    write("pairs.tsv", f"standard\tdialect\tcontexts\n{rows}")
    command = ("judge", "pairs.tsv", "--dialect=bar", "--with=llm", "--llm=small", "--context")
    dry = run(*command, "--dry-run")
    assert '"im Heisl"' in dry.stdout and "3 calls" in dry.stderr and not server.requests
    server.reply = lambda text, request: "yes" if "Zeid" in text else "Maybe"
    done = run(*command, "--limit=2", "-o", "out.tsv")
    assert done.returncode == 1 and "2 calls to make" in done.stderr
    assert 'Haus, Heisl: The answer is unreadable: "Maybe"' in done.stderr
    lines = (tmp_path / "out.tsv").read_text("utf-8").splitlines()[1:]
    blank = [""] * 4
    assert [line.split("\t")[3:] for line in lines] == [
        blank,
        ["yes", "0.5", "model", "small"],
        blank,
    ]


@pytest.mark.slow
def test_words_are_asked_in_batches_and_reported_together(run, server, write):
    server.reply = lambda text, request: "Zeit" if "Zeid" in text else "I do not know."
    words = write("words.txt", "xy\n" + "Zeid\n" * 5000 + "xy\nyz\n")
    done = run("translate", words, "--words", "--from=bar", "--to=de", "--llm=small")
    assert done.stdout == "\n" + "Zeit\n" * 5000 + "\n\n" and len(server.requests) == 3
    assert "3 words, 1 call to make" in done.stderr and "Error: line 5003" in done.stderr
    assert "3 lines got no translation" in done.stderr


@pytest.mark.slow
def test_the_command_translates_words(run, server, write, tmp_path):
    server.reply = lambda text, request: '"Zeit".' if "Zeid" in text else "I do not know."
    command = ("translate", "--words", "--from=bar", "--to=de", "--llm=small", "-o", "out.txt")
    done = run(*command, "--keep", write("keep.txt", "Sepp"), stdin="Zeid\n\nSepp\nxy\n12\nZeid\n")
    assert (tmp_path / "out.txt").read_text("utf-8") == "Zeit\n\nSepp\n\n12\nZeit\n"
    assert (done.returncode, len(server.requests)) == (1, 2) and "Error: line 4" in done.stderr
