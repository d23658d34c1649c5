#!/usr/bin/env python3
"""Checks the #include lines and the links in src/ against the table in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "src"
ROW = re.compile(r"^\| `src/([\w/]+)` \|.*\|(.*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'^#\s*include "(.*?)"', re.MULTILINE)
LINKS = re.compile(r"(?:\bUSES|LINK_LIBRARIES |target_link_libraries\(\S+)([^)]*)")

Layers = dict[str, set[str]]
"""For each folder of the table, all that it may use: itself, what it names, and what those may."""


def read_layers() -> Layers:
    layers: Layers = {}
    for folder, uses in ROW.findall((ROOT / "docs/architecture.md").read_text()):
        layers[folder] = {folder}
        for used in re.findall(r"\b[a-z][a-z/]*", uses):
            if used not in layers:
                sys.exit(f"docs/architecture.md: {folder} uses {used}, which is not above it")
            layers[folder] |= layers[used]
    return layers


def layer_of(path: Path, layers: Layers) -> str:
    for folder in path.relative_to(SOURCES).parents:
        if str(folder) in layers:
            return str(folder)
    sys.exit(f"docs/architecture.md: the table has no row for {path.relative_to(ROOT)}")


def wrong_includes(path: Path, layers: Layers) -> Iterator[str]:
    for name in INCLUDE.findall(path.read_text()):
        for header in ((path.parent / name).resolve(), SOURCES / name):
            if header.exists() and layer_of(header, layers) not in layers[layer_of(path, layers)]:
                yield name


def wrong_links(path: Path, layers: Layers) -> Iterator[str]:
    """A CMakeLists.txt builds the rows below it too, and a library has its top folder's name."""
    own = layer_of(path, layers)
    rows = [row for row in layers if Path(row).is_relative_to(own)]
    allowed = {Path(used).parts[0] for row in rows for used in layers[row]}
    for name in re.findall(r"\bsoftwarp_(\w+)", " ".join(LINKS.findall(path.read_text()))):
        folder = "device" if name == "core" else name
        if folder in layers and folder not in allowed:
            yield f"softwarp_{name}"


def main() -> None:
    layers = read_layers()
    faults = [
        f"{path.relative_to(ROOT)}: the table in docs/architecture.md does not let it use {name}"
        for path in sorted(SOURCES.rglob("*"))
        if path.suffix in (".h", ".cpp", ".inc", ".def", ".txt")
        for name in (wrong_links if path.suffix == ".txt" else wrong_includes)(path, layers)
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
