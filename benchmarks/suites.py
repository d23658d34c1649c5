"""The figures that come from a suite of kernels with native twins.

A suite is a folder in which each NAME.cu has a twin, NAME.cpp or else native.cpp. Both programs
take kernels' names, or --list, and print `name milliseconds checksum`. So does NAME.opencl.cpp, if
it is there.
"""

import functools
import itertools
import math
import os
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from measuring import Environment, Failure, Setup, Skipped, Word, report, run

AVX2 = "x86-64-v3"


@dataclass(frozen=True)
class Way:
    """One way to run a program's kernels."""

    name: str
    command: Sequence[Word]
    env: Environment = field(default_factory=dict)

    def measure(self, kernel: str) -> tuple[float, float]:
        _, milliseconds, checksum = run(*self.command, kernel, env=self.env).split()
        return float(milliseconds), float(checksum)


@dataclass(frozen=True)
class Family:
    """A program of the suite, and those of its kernels that are wanted."""

    source: Path
    program: Path
    kernels: list[str]


def sources(setup: Setup) -> Iterator[Path]:
    for suite in setup.suites:
        if not (found := sorted(suite.glob("*.cu"))):
            raise Failure(f"{suite} has no .cu file")
        yield from found


@functools.cache
def families(setup: Setup) -> list[Family]:
    found = []
    for source in sources(setup):
        program = setup.build(source)
        names = run(program, "--list").split()
        if wanted := [name for name in names if name in (setup.kernels or names)]:
            found.append(Family(source, program, wanted))
    if unknown := set(setup.kernels).difference(*(family.kernels for family in found)):
        raise Failure(f"there is no kernel named {' or '.join(sorted(unknown))}")
    return found


def native(setup: Setup, family: Family, cpu: str) -> Way:
    twin = family.source.with_suffix(".cpp")
    program = family.program.with_suffix(f".{cpu}")
    flags = ["-std=c++17", "-O3", f"-march={cpu}", "-mprefer-vector-width=512", "-ffast-math"]
    source = twin if twin.exists() else twin.with_stem("native")
    run("g++", *flags, "-fopenmp", source, "-o", program)
    return Way("native", [program], {"OMP_PROC_BIND": "true"})


def compare(setup: Setup, kernel: str, ours: Way, *peers: Way) -> float:
    """Our time over the fastest peer's. They take turns, and each has the least of its times."""
    turns = [[way.measure(kernel) for way in (ours, *peers)] for _ in range(setup.rounds)]
    for (_, checksum), *others in turns:
        for peer, (_, expected) in zip(peers, others, strict=True):
            if not math.isclose(checksum, expected, rel_tol=setup.tolerance):
                raise Failure(f"{kernel}: {ours.name} gives {checksum}, {peer.name} {expected}")
    our_time, *their_times = (min(side)[0] for side in zip(*turns, strict=True))
    best, name = min(zip(their_times, (peer.name for peer in peers), strict=True))
    return report(kernel, our_time, name, best)


def summarise(setup: Setup, ways: Callable[[Family], Sequence[Way]]) -> None:
    """A table for each suite. A family's first way is ours, and it may have none."""
    for suite, members in itertools.groupby(families(setup), lambda family: family.source.parent):
        ratios = [
            compare(setup, kernel, *sides)
            for family in members
            if (sides := ways(family))
            for kernel in family.kernels
        ]
        if ratios:
            mean, least, most = statistics.geometric_mean(ratios), min(ratios), max(ratios)
            print(f"{suite.name}: geometric mean {mean:.2f}, from {least:.2f} to {most:.2f}")


def against_native(setup: Setup, cpu: str, env: Environment) -> None:
    summarise(setup, lambda f: (Way("softwarp", [f.program], env), native(setup, f, cpu)))


def kernels(setup: Setup) -> None:
    """The suite's kernels, over their native twins"""
    against_native(setup, "native", {})


def opencl(setup: Setup) -> None:
    """The same, over the fastest of the OpenCL runtimes that OCL_ICD_VENDORS lists"""
    if "OCL_ICD_VENDORS" not in os.environ:
        raise Skipped("OCL_ICD_VENDORS names no runtime")
    runtimes = os.environ["OCL_ICD_VENDORS"].split(":")

    def ways(family: Family) -> list[Way]:
        twin, program = family.source.with_suffix(".opencl.cpp"), family.program.with_suffix(".cl")
        if not twin.exists():
            return []
        # A runtime may come with a newer C++ library than the compiler's.
        run("g++", "-O2", twin, "-o", program, "-lOpenCL", "-static-libstdc++", "-static-libgcc")
        return [Way("softwarp", [family.program])] + [
            Way(f"runtime {number}", [program], {"OCL_ICD_VENDORS": runtime})
            for number, runtime in enumerate(runtimes, start=1)
        ]

    summarise(setup, ways)


def avx2(setup: Setup) -> None:
    """The same, with both sides held to AVX2"""
    against_native(setup, AVX2, {"SOFTWARP_CPU": AVX2})


def cores(setup: Setup) -> None:
    """The kernels on one core, over the same on two"""
    usable = [str(core) for core in sorted(os.sched_getaffinity(0))]
    if len(usable) < 2:
        raise Skipped("there is only one core")

    def on(name: str, count: int, family: Family) -> Way:
        return Way(name, ["taskset", "--cpu-list", ",".join(usable[:count]), family.program])

    summarise(setup, lambda family: (on("one core", 1, family), on("two cores", 2, family)))


def under_tool(setup: Setup, *verb: str) -> None:
    def ways(family: Family) -> tuple[Way, Way]:
        return Way(verb[0], [setup.softwarp, *verb, family.program]), Way("run", [family.program])

    summarise(setup, ways)


def check_memory(setup: Setup) -> None:
    """The kernels under `check --checks memory`, over a plain run"""
    under_tool(setup, "check", "--checks", "memory")


def check(setup: Setup) -> None:
    """The kernels under all the checks, over a plain run"""
    under_tool(setup, "check")


def profile(setup: Setup) -> None:
    """The kernels under the profiler, over a plain run"""
    under_tool(setup, "profile")
