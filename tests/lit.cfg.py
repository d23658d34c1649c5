"""Configures lit. RUN lines are run by bash, with softwarp and LLVM's tools on the PATH."""

import os
import shlex
import shutil
import sys
from pathlib import Path

tests = Path(__file__).parent
sys.path.insert(0, str(tests))
from golden import ShellOrGoldenTest

config.name = "softwarp"
config.test_format = ShellOrGoldenTest(execute_external=True)
config.test_source_root = str(tests)
config.suffixes = [".cu", ".ll", ".ptx", ".test"]
config.excludes = ["Inputs"]

config.environment["PATH"] = os.pathsep.join(
    [f"{config.build_dir}/bin", config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["SOFTWARP_CACHE_DIR"] = config.cache_dir
config.environment["HOME"] = f"{config.build_dir}/tests"  # Open MPI 5 does not start without one
config.substitutions += [
    ("%{build}", shlex.quote(config.build_dir)),
    ("%{root}", shlex.quote(str(tests.parent))),
    ("%{python}", shlex.quote(sys.executable)),
]

# `REQUIRES: avx2`, for tests that run code for one kind of CPU.
config.available_features |= {"avx2", "avx512f"} & set(Path("/proc/cpuinfo").read_text().split())

config.available_features |= set(filter(shutil.which, ["dpkg", "gdb"]))

# `REQUIRES: python-packages`, which scripts/install-python-packages provides.
if Path(config.build_dir, "python-venv/installed").exists():
    config.available_features.add("python-packages")

# `REQUIRES: cccl`, which scripts/install-cccl provides.
if Path(config.build_dir, "include/cccl").exists():
    config.available_features.add("cccl")

# `REQUIRES: nvcc`, for tests that take NVIDIA's toolkit as a peer. Ours has no ptxas.
if ptxas := shutil.which("ptxas"):
    toolkit = Path(ptxas).resolve().parent.parent
    tools = os.pathsep.join([f"{config.build_dir}/libexec", os.environ["PATH"]])
    if (toolkit / "bin/nvcc").exists() and shutil.which("cuobjdump", path=tools):
        config.available_features.add("nvcc")
        config.substitutions.append(("%{nvidia}", shlex.quote(str(toolkit))))

# `REQUIRES: chromium`. It opens only our own files, so it needs no sandbox and gets no network.
browsers = map(shutil.which, ["chromium-headless-shell", "chromium", "google-chrome"])
if browser := next(filter(None, browsers), None):
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"]
    config.available_features.add("chromium")
    config.substitutions.append(("%{chromium}", shlex.join([browser, *flags])))
