"""Builds and times programs, and prints the rows of the report."""

import os
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

Word = str | Path
Environment = Mapping[str, str]


class Failure(Exception):
    """A figure cannot be had, or its program gave a wrong result."""


class Skipped(Exception):
    """This machine lacks what a figure needs."""


@dataclass(frozen=True)
class Setup:
    """What the command line has chosen."""

    softwarp: Path
    nvcc: Path | None
    suites: tuple[Path, ...]
    kernels: tuple[str, ...]
    rounds: int
    tolerance: float
    scratch: Path

    def build(self, source: Path, *flags: str) -> Path:
        program = self.scratch / source.stem
        run(self.softwarp, "cc", "-O3", source, "-o", program, *flags)
        return program

    def nvidia_compiler(self) -> Path:
        if not self.nvcc:
            raise Skipped("NVIDIA's nvcc is not installed; --nvcc gives its path")
        return self.nvcc


def run(*command: Word, env: Environment | None = None) -> str:
    """Gives the command's output."""
    try:
        done = subprocess.run(
            command, env={**os.environ, **(env or {})}, capture_output=True, text=True, check=False
        )
    except OSError as error:
        raise Failure(str(error)) from error
    if done.returncode:
        words = " ".join(map(str, command))
        raise Failure(f"{words} ended with status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def milliseconds(*command: Word, env: Environment | None = None) -> float:
    """From the command's start to its exit."""
    start = time.perf_counter()
    run(*command, env=env)
    return 1000 * (time.perf_counter() - start)


def report(name: str, ours: float, peer: str, theirs: float) -> float:
    """Prints a row as comparisons/comparison.h does, and gives its ratio."""
    print(f"{name:32} {ours:9.2f} ms   {peer:16} {theirs:9.2f} ms   {ours / theirs:6.2f}")
    return ours / theirs
