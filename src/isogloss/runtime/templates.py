"""Filling HTML templates. Those in data/reports share one style sheet."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


def environment(folder: str) -> "Environment":
    """Make a Jinja environment for the templates in a folder of the packaged data."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    made = Environment(
        loader=PackageLoader("isogloss", f"data/{folder}"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= {"count": "{:,}".format, "points": "{:z.1f}".format}
    return made


def render(template: str, **values: object) -> str:
    return environment("reports").get_template(template).render(**values)
