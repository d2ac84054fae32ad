"""The command that adds an extra to this installation."""

import os
import re
import shlex
import shutil
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path


def install_line(extra: str) -> str:
    """Name the extra's own packages: an index may hold a stranger's package under our name."""
    # Double quotes are the only ones that sh, PowerShell and cmd all understand.
    packages = " ".join(f'"{requirement}"' for requirement in _requirements(extra))
    python = _python()
    if not find_spec("pip"):
        installer = f"uv pip install --python {python}"
    else:
        installer = f"{python} -m pip install"
    # With no metadata, this is a clone on PYTHONPATH.
    return f"{installer} {packages}" if packages else f'{installer} "{_clone()}[{extra}]"'


def _requirements(extra: str) -> list[str]:
    try:
        declared = metadata.requires("isogloss") or []
    except metadata.PackageNotFoundError:
        return []
    of_extra = re.compile(rf"(.+?)\s*;\s*extra == [\"']{re.escape(extra)}[\"']")
    return [found[1] for line in declared if (found := of_extra.fullmatch(line))]


def _python() -> str:
    """Return the command for this interpreter. A bare `python` may be another environment's."""
    found = shutil.which("python")
    if found and Path(found).parent == Path(sys.executable).parent:
        return "python"
    if os.name != "nt":
        return shlex.quote(sys.executable)
    return f'"{sys.executable}"' if " " in sys.executable else sys.executable


def _clone() -> Path:
    return Path(__file__).parents[3]
