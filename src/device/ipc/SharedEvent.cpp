#include "device/ipc/SharedEvent.h"

#include "llvm/Support/FileSystem.h"

#include <atomic>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::device {
namespace {

constexpr SharedFile::Purpose purpose = {"event", cudaErrorMapBufferObjectFailed};
constexpr uint64_t processLimit = 1 << 22; // Linux's

struct ExportedEvent {
  SharedFile::Name file;
  uint64_t unused[6];
};

} // namespace

struct SharedEvent::Board {
  std::atomic<Ticket> &slotOf(Ticket ticket) {
    return handedIn[uint64_t(ticket) / processLimit % handedIn.size()];
  }

  std::atomic<Ticket> latest;
  std::array<std::atomic<Ticket>, 4095> handedIn;
};

Expected<std::shared_ptr<SharedEvent>> SharedEvent::map(std::shared_ptr<SharedFile> file) {
  void *pages =
      mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, file->descriptor, 0);
  if (pages == MAP_FAILED)
    return systemFailure(cudaErrorMapBufferObjectFailed, "cannot map an event");
  return std::shared_ptr<SharedEvent>(
      new SharedEvent(std::move(file), *static_cast<Board *>(pages)));
}

SharedEvent::~SharedEvent() { munmap(&board, sizeof board); }

Expected<std::shared_ptr<SharedEvent>> SharedEvent::create() {
  TRY_LET(file, SharedFile::create(purpose, sizeof(Board)));
  return map(file);
}

Expected<std::shared_ptr<SharedEvent>> SharedEvent::open(const cudaIpcEventHandle_t &handle) {
  const SharedFile::Name name = std::bit_cast<ExportedEvent>(handle).file;
  TRY(require(name.process != getpid(), "a process cannot open its own handle",
              cudaErrorDeviceUninitialized));
  TRY_LET(file, SharedFile::open(purpose, name));
  return map(file);
}

cudaIpcEventHandle_t SharedEvent::handle() const {
  return std::bit_cast<cudaIpcEventHandle_t>(ExportedEvent{file->name()});
}

SharedEvent::Ticket SharedEvent::take() {
  for (Ticket last = latest();;) {
    const auto next = Ticket((uint64_t(last) / processLimit + 1) * processLimit + getpid());
    if (board.latest.compare_exchange_weak(last, next))
      return next;
  }
}

void SharedEvent::handIn(Ticket ticket) {
  std::atomic<Ticket> &slot = board.slotOf(ticket);
  for (Ticket old = slot; old < ticket && !slot.compare_exchange_weak(old, ticket);) {
  }
}

SharedEvent::Ticket SharedEvent::latest() const { return board.latest; }

bool SharedEvent::isOver(Ticket ticket) const {
  // Unlike a signal, this also finds a process that has ended but is not yet reaped.
  return board.slotOf(ticket) >= ticket ||
         sys::fs::access("/proc/" + Twine(uint64_t(ticket) % processLimit) + "/exe",
                         sys::fs::AccessMode::Exist) == std::errc::no_such_file_or_directory;
}

} // namespace softwarp::device
