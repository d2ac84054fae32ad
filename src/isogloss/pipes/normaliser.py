"""The spaCy component "isogloss_normaliser".

It annotates each Doc with its standard-language reading. A saved pipeline holds a frozen copy of
each dialect's model and none of the user's paths, so it also runs where the workspace is absent.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from isogloss.pipes.annotations import add_extensions, annotate
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.options import AUTO

if TYPE_CHECKING:
    from isogloss.translate.normaliser.normaliser import Normaliser
    from isogloss.workspace import Workspace

_MODEL, _WORDS, _KEEP = "model.isogloss", "vocabulary.json", "keep.json"
_SAVE_AGAIN = "Save the pipeline again."


class NormaliserPipe:
    """The component. It loads on first use, as `spacy.load` builds it before reading its files.

    >>> import spacy
    >>> nlp = spacy.blank("de")
    >>> _ = nlp.add_pipe("isogloss_normaliser", config={"dialect": "bar"})
    >>> nlp("I hob koa Zeit")._.normalised_text
    'Ich habe keine Zeit'
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        dialect: str,
        workspace: str | None,
        vocabulary: str | None,
        keep: str | list[str] | None = None,
    ) -> None:
        self._language = nlp.lang if dialect == AUTO else None
        self._keep = keep
        self._nlp: Language | None = nlp
        self._name = name
        self._dialect = dialect
        self._workspace = workspace
        self._vocabulary = vocabulary
        self._saved: dict[str, bytes] | None = None
        add_extensions()

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        """Take the user's paths out of the pipeline's config, which spaCy saves with it.

        `add_pipe` stores that config after the factory has run, and then sets this name. There is
        no later chance, as `to_disk` and `to_bytes` write the config before any component.
        """
        if self._nlp is not None:
            self._nlp.get_pipe_config(self._name).update(workspace=None, vocabulary=None, keep=None)
        self._nlp, self._name = None, name

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        # A process that spaCy spawned has not run __init__.
        add_extensions()
        remaining = iter(docs)
        while batch := list(islice(remaining, batch_size)):
            yield from map(
                annotate, batch, self._normaliser.normalise_many([d.text for d in batch])
            )

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        from isogloss.formats.output import make_folder, open_output

        folder, files = make_folder(path), self._files()
        for stale in folder.glob(f"*-{_MODEL}"):
            stale.unlink()
        for name, content in files.items():
            with open_output(folder / name, binary=True) as file:
                file.write(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        try:
            more = [*Path(path).glob(f"*-{_MODEL}"), *Path(path).glob(_KEEP)]
            files = [Path(path, _MODEL), Path(path, _WORDS), *more]
            return self._restore({file.name: file.read_bytes() for file in files})
        except OSError as error:
            cause = f"This cannot be read: {error.strerror}."
            raise IsoglossError(cause, _SAVE_AGAIN, file=error.filename) from None

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps(self._files()))

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        try:
            files = srsly.msgpack_loads(content)
            return self._restore({name: bytes(files[name]) for name in (_MODEL, _WORDS, *files)})
        except (ValueError, TypeError, KeyError):
            raise IsoglossError("These bytes are no saved normaliser.", _SAVE_AGAIN) from None

    def __getstate__(self) -> dict[str, Any]:
        """Each process that spaCy spawns loads its own translator."""
        return {name: value for name, value in vars(self).items() if name != "_normaliser"}

    def _restore(self, files: dict[str, bytes]) -> Self:
        self._saved = files
        vars(self).pop("_normaliser", None)
        return self

    def _files(self) -> dict[str, bytes]:
        """The files that a saved pipeline needs. A built-in model needs only an empty one."""
        models = []
        # A loaded model is frozen again, since an earlier release may have left private text in it.
        with ExitStack() as stack:
            file = Path(stack.enter_context(TemporaryDirectory()), _MODEL)
            for workspace in self._workspaces(stack):
                names = workspace.dialects()
                if self._dialect != AUTO:
                    # This fails for a dialect that is neither there nor built in.
                    names = list({workspace.explore(self._dialect).name}.intersection(names))
                for name in names:
                    workspace.export(name, file, format="model", force=True)
                    models.append(file.read_bytes())
        files = {f"{at}-{_MODEL}" if at else _MODEL: own for at, own in enumerate(models or [b""])}
        lists = {_WORDS: sorted(self._words()), _KEEP: self._kept()}
        return files | {name: json.dumps(own).encode() for name, own in lists.items()}

    def _words(self) -> Iterable[str]:
        from isogloss.translate.normaliser.assistant_words import read_vocabulary

        if self._saved is None and self._vocabulary is not None:
            return read_vocabulary(self._vocabulary)
        return self._saved_list(_WORDS)

    def _kept(self) -> list[str]:
        from isogloss.formats import read_all_lines

        if self._saved is None and self._keep is not None:
            return read_all_lines(self._keep) if isinstance(self._keep, str) else self._keep
        return self._saved_list(_KEEP)

    def _saved_list(self, name: str) -> list[str]:
        try:
            return [str(word) for word in json.loads((self._saved or {}).get(name, "[]"))]
        except (ValueError, TypeError, RecursionError):
            raise IsoglossError("This file is damaged.", _SAVE_AGAIN, file=name) from None

    def _workspaces(self, stack: ExitStack) -> list["Workspace"]:
        """Each saved model; or else the one workspace, which is empty for a built-in dialect."""
        from isogloss.workspace import Workspace, open_workspace

        found = []
        for name, content in sorted((self._saved or {}).items()):
            if content and name.endswith(_MODEL):
                # Opening reads the whole file into memory.
                with TemporaryDirectory() as folder:
                    Path(folder, _MODEL).write_bytes(content)
                    found.append(stack.enter_context(Workspace.open(Path(folder, _MODEL))))
        own = self._workspace if self._saved is None else None
        language = None if own else self._language
        return found or [stack.enter_context(open_workspace(own, language, self._dialect))]

    @cached_property
    def _normaliser(self) -> "Normaliser":
        from isogloss.translate.detecting_translator import DetectingTranslator
        from isogloss.translate.normaliser.normaliser import Normaliser

        with ExitStack() as stack:
            first, *others = self._workspaces(stack)
            if others:
                own = [one for workspace in (first, *others) for one in workspace.detectable()]
                translator = DetectingTranslator.of(first.language, own, self._kept())
                return Normaliser(translator, vocabulary=self._words())
            standardiser = first.standardiser(self._dialect, keep=self._kept())
        return Normaliser(standardiser, vocabulary=self._words())


@Language.factory(
    "isogloss_normaliser",
    default_config={"workspace": None, "vocabulary": None, "keep": None},
    assigns=["token.norm", "doc._.normalised_text", "token._.normalised_span"],
)
def make_normaliser(
    nlp: Language,
    name: str,
    dialect: str,
    workspace: str | None,
    vocabulary: str | None,
    keep: str | list[str] | None,
) -> NormaliserPipe:
    return NormaliserPipe(nlp, name, dialect, workspace, vocabulary, keep)
