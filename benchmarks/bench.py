#!/usr/bin/env python3
"""Reproduces the figures of docs/performance.md. Each row has two times, and their ratio."""

import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import latency
import suites
from measuring import HERE, Failure, Setup, Skipped, run

Part = Callable[[Setup], None]


def run_comparison(setup: Setup, name: str, *flags: str) -> None:
    print(run(setup.build(HERE / "comparisons" / f"{name}.cu", *flags)), end="")


def launches(setup: Setup) -> None:
    """Each of 100,000 tiny launches on one stream, over an empty OpenMP parallel region"""
    run_comparison(setup, "launches", "-Xcompiler", "-fopenmp")


def thrust(setup: Setup) -> None:
    """Thrust on 16 million integers, over the host's own algorithms"""
    run_comparison(setup, "thrust", "-Xcompiler", "-fopenmp,-march=native")


def wmma(setup: Setup) -> None:
    """A product on the tensor cores, over the tiled kernel for floats"""
    run_comparison(setup, "wmma", "-arch=sm_90")


def libraries(setup: Setup) -> None:
    """cuBLAS and cuFFT, over the libraries under them"""
    linked = ("cublas", "cufft", "openblas64", "fftw3f_threads", "fftw3f")
    run_comparison(setup, "libraries", *(f"-l{library}" for library in linked))


def by_name(*parts: Part) -> dict[str, Part]:
    return {part.__name__.replace("_", "-"): part for part in parts}


USUAL = (
    by_name(suites.kernels, suites.opencl, suites.avx2, suites.cores)
    | by_name(latency.first_run, latency.build, latency.start, latency.growth)
    | by_name(launches, thrust, wmma, libraries)
)
PARTS = USUAL | by_name(suites.check_memory, suites.check, suites.profile)


def find_nvcc() -> Path | None:
    """NVIDIA's, which has ptxas beside it, and not softwarp's of the same name."""
    for folder in (*os.get_exec_path(), "/usr/local/cuda/bin"):
        if (nvcc := shutil.which("nvcc", path=folder)) and shutil.which("ptxas", path=folder):
            return Path(nvcc)
    return None


def describe_machine() -> str:
    cpu = Path("/proc/cpuinfo").read_text()
    models = re.findall(r"model name\s*: (.*)", cpu)
    vectors = [name for name in ("avx2", "avx512f") if name in cpu.split()]
    cores = len(os.sched_getaffinity(0))
    return ", ".join([models[0], f"{cores} cores", *vectors, f"load {os.getloadavg()[0]:.1f}"])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:14}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", default=list(USUAL), metavar="PART", help="default: all but the tools")
    add("--suite", type=Path, action="append", help="a folder of kernels and twins; repeatable")
    add("--kernel", action="append", default=[], help="only this kernel of the suite; repeatable")
    add("--rounds", type=int, default=1, help="measure this often, and keep the least times")
    add("--tolerance", type=float, default=1e-3, help="how far checksums may differ, relatively")
    add("--softwarp", type=Path, default=HERE.parent / "build/bin/softwarp", help="its path")
    add("--nvcc", type=Path, default=find_nvcc(), help="the path of NVIDIA's compiler")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part named {unknown[0]}; the parts are {', '.join(PARTS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    print(describe_machine())
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SOFTWARP_CACHE_DIR"] = f"{scratch}/cache"
        setup = Setup(
            softwarp=arguments.softwarp,
            nvcc=arguments.nvcc,
            suites=tuple(arguments.suite or (HERE / "classic", HERE / "kernels")),
            kernels=tuple(arguments.kernel),
            rounds=arguments.rounds,
            tolerance=arguments.tolerance,
            scratch=Path(scratch),
        )
        for name in arguments.parts:
            print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
            try:
                PARTS[name](setup)
            except Skipped as reason:
                print(f"skipped, as {reason}")
            except Failure as failure:
                print(f"FAILED: {failure}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
