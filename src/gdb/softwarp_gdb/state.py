"""The resident blocks and their threads, from the records of src/engine/debug/Debugger.cpp."""

import struct
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import gdb

WARP_SIZE = 32

_FOCUS = struct.Struct("=12IQ")
_STEPPING_OFFSET = 60
_VIEW = struct.Struct("=64xQ")
_BLOCK = struct.Struct("=4Q10I")
_THREAD = struct.Struct("=3Q2I")


class Dim3(NamedTuple):
    x: int
    y: int
    z: int

    def __str__(self) -> str:
        return f"({self.x},{self.y},{self.z})"

    @property
    def volume(self) -> int:
        return self.x * self.y * self.z

    def position(self, linear: int) -> "Dim3":
        return Dim3(linear % self.x, linear // self.x % self.y, linear // self.x // self.y)


class State(Enum):
    NOT_STARTED = 0
    RUNNING = 1
    READY = 2
    AT_COLLECTIVE = 3
    AT_BARRIER = 4
    EXITED = 5

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Block:
    records: int
    kernel_address: int
    shared: int
    index: Dim3
    shape: Dim3
    grid: Dim3
    host_thread: int
    kernel: int = field(compare=False)
    """Counts the running launches from 0."""

    def threads(self) -> list["Thread"]:
        records = _THREAD.iter_unpack(_read(self.records, _THREAD.size * self.shape.volume))
        return [Thread(self, linear, *record) for linear, record in enumerate(records)]

    def thread(self, linear: int) -> "Thread":
        return Thread(self, linear, *_unpack(_THREAD, self.records + _THREAD.size * linear))


@dataclass(frozen=True)
class Thread:
    """Equal to itself at any other time."""

    block: Block
    linear: int
    resumes_at: int = field(compare=False)
    frame: int = field(compare=False)
    stack: int = field(compare=False)
    code: int = field(compare=False)
    between_lines: int = field(compare=False)

    def __str__(self) -> str:
        return (
            f"kernel {self.block.kernel}, block {self.block.index}, thread {self.index}, "
            f"warp {self.warp}, lane {self.lane}"
        )

    @property
    def state(self) -> State:
        return State(self.code)

    @property
    def pc(self) -> int:
        """The code of a wait between two lines seems to belong to the first."""
        if not self.between_lines:
            return self.resumes_at
        line = gdb.find_pc_line(self.resumes_at)
        return self.resumes_at if line.pc == self.resumes_at else line.last + 1

    @property
    def has_frames(self) -> bool:
        return self.state != State.NOT_STARTED

    @property
    def index(self) -> Dim3:
        return self.block.shape.position(self.linear)

    @property
    def warp(self) -> int:
        return self.linear // WARP_SIZE

    @property
    def lane(self) -> int:
        return self.linear % WARP_SIZE

    def builtins(self) -> bytes:
        """What `read_builtins` gives while this thread runs."""
        block = self.block
        return _FOCUS.pack(*self.index, *block.index, *block.shape, *block.grid, block.shared)


def _read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def _unpack(layout: struct.Struct, address: int) -> tuple[int, ...]:
    return layout.unpack(_read(address, layout.size))


_views: dict[int, int] = {}
"""By process. Looking a symbol up is slow, and conditions ask at every hit."""


def _view() -> int:
    """0 in a process that has not loaded softwarp."""
    process = gdb.selected_inferior().pid
    if process and process not in _views:
        try:
            symbol = gdb.parse_and_eval("&'softwarp::engine::debuggerView'")
        except gdb.error:
            return 0
        _views[process] = int(symbol)
    return _views.get(process, 0)


def blocks() -> list[Block]:
    found = []
    launches: dict[int, int] = {}
    (address,) = _unpack(_VIEW, _view()) if _view() else (0,)
    while address:
        address, records, kernel, shared, *words, host_thread = _unpack(_BLOCK, address)
        index, shape, grid = (Dim3(*words[i : i + 3]) for i in (0, 3, 6))
        launch = launches.setdefault(host_thread, len(launches))
        found.append(Block(records, kernel, shared, index, shape, grid, host_thread, launch))
    return found


def read_builtins() -> bytes:
    """The values behind threadIdx and its kin, and the address of shared memory."""
    return _read(_view(), _FOCUS.size)


def write_builtins(values: bytes) -> None:
    gdb.selected_inferior().write_memory(_view(), values)


def set_stepping(stepping: bool) -> None:
    gdb.selected_inferior().write_memory(_view() + _STEPPING_OFFSET, bytes([stepping]))


def in_focus() -> Thread | None:
    """The CUDA thread whose registers the selected host thread has."""
    resident = blocks()
    if not resident:
        return None
    words = _FOCUS.unpack(read_builtins())
    thread, index = Dim3(*words[:3]), Dim3(*words[3:6])
    for block in resident:
        if block.host_thread == gdb.selected_thread().ptid[1] and block.index == index:
            found = block.thread((thread.z * block.shape.y + thread.y) * block.shape.x + thread.x)
            return found if found.has_frames else None
    return None


def is_alive(thread: Thread) -> bool:
    return any(
        (now := block.thread(thread.linear)) == thread and now.state != State.EXITED
        for block in blocks()
        if block.records == thread.block.records
    )
