"""Record additions to the public interface in tests/compatibility/interface.txt.

    python tools/pin_interface.py

It refuses a change that breaks callers. To make one on purpose, edit the file's lines by hand.
"""

import sys
from pathlib import Path

from interface import Interface, current, is_visible

PIN = Path(__file__).resolve().parent.parent / "tests" / "compatibility" / "interface.txt"
_HEADER = "# The public interface. Record additions with: python tools/pin_interface.py\n"


def parse(text: str) -> Interface:
    pinned: Interface = {}
    for line in text.splitlines():
        if line.startswith(" "):
            name, _, description = line.strip().partition(": ")
            pinned[next(reversed(pinned))][name] = description
        elif line and not line.startswith("#"):
            pinned[line] = {}
    return pinned


def render(interface: Interface) -> str:
    return _HEADER + "".join(
        f"{heading}\n" + "".join(f"    {name}: {own}\n" for name, own in members.items())
        for heading, members in sorted(interface.items())
    )


def compare(pinned: Interface, now: Interface) -> tuple[list[str], list[str]]:
    """The differences that break callers, and the additions that do not."""
    broken = [
        f"{heading} is gone" for heading in pinned if heading not in now and is_visible(heading)
    ]
    added = [heading for heading in now if heading not in pinned]
    for heading in filter(now.__contains__, pinned):
        old, new = pinned[heading], now[heading]
        for name, description in (old | new).items():
            if name not in new:
                broken.append(f"{heading}: {name} is gone")
            elif name not in old and description.startswith("required"):
                broken.append(f"{heading}: {name} is new and required")
            elif name not in old:
                added.append(f"{heading}: {name}")
            elif description != old[name] == description.replace("optional", "required", 1):
                added.append(f"{heading}: {name} may be left out")
            elif old[name] != description:
                broken.append(f'{heading}: {name} was "{old[name]}" and is "{description}"')
    return broken, added


def record(now: Interface, pin: Path = PIN) -> list[str]:
    pinned = parse(pin.read_text("utf-8"))
    broken, added = compare(pinned, now)
    if broken:
        sys.exit("\n".join(["Nothing was recorded, since this would break callers:", *broken]))
    pin.write_text(render(pinned | now), "utf-8", newline="\n")
    return added


if __name__ == "__main__":
    print(f"Additions recorded: {len(record(current()))}")
