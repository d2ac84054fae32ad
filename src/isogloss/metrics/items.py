"""The items of a test set: lined up across sequences, and sliced by class."""

from collections.abc import Sequence, Sized

from isogloss.runtime.errors import IsoglossError


def require_aligned(**columns: Sized | None) -> None:
    """Refuse columns that are empty or differ in length. One that is None is passed over."""
    lengths = {name: len(column) for name, column in columns.items() if column is not None}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{name} {length}" for name, length in lengths.items())
        raise IsoglossError(f"The lengths differ: {listed}.", "Give one of each for every item.")
    if not any(lengths.values()):
        raise IsoglossError("There is nothing to score.", "Give at least one item.")


def members_by_class(classes: Sequence[str] | None) -> dict[str, list[int]]:
    """The positions of each class's items, largest class first. An empty name is no class."""
    members: dict[str, list[int]] = {}
    for position, name in enumerate(() if classes is None else classes):
        if name:
            members.setdefault(name, []).append(position)
    return dict(sorted(members.items(), key=lambda entry: (-len(entry[1]), entry[0])))
