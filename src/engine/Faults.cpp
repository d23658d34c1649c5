#include "engine/Faults.h"

#include "passes/Abi.h"
#include "support/Messages.h"
#include "support/X86.h"

#include "llvm/ADT/StringExtras.h"

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <mutex>
#include <string_view>
#include <unistd.h>
#include <unwind.h>

namespace softwarp::engine {
namespace {

namespace layout = abi::layout;

struct Landing {
  sigjmp_buf point;
  const jit::CodeMap *code;
  Interruption interruption;
  volatile bool unwinding = false;
};

// Initial-exec, so that the handler reads it without allocating.
[[gnu::tls_model("initial-exec")]] thread_local Landing *landing;

struct Handled {
  int number;
  Fault kind;
  struct sigaction programs; ///< What the program had installed.
};

Handled handled[] = {{SIGSEGV, Fault::IllegalAddress}, {SIGILL, Fault::IllegalInstruction}};
std::atomic<const AddressSpace *> addressSpace;
bool (*hostFaultHandler)(const siginfo_t &, ucontext_t &);

_Unwind_Reason_Code noteFrame(_Unwind_Context *frame, void *) {
  Interruption &found = landing->interruption;
  int interrupted = 0; // any other frame has the address after its call
  const uintptr_t next = _Unwind_GetIPInfo(frame, &interrupted);
  const auto *instruction = reinterpret_cast<const void *>(next - !interrupted);
  if (!landing->code->contains(instruction))
    return found.depth ? _URC_END_OF_STACK : _URC_NO_REASON;
  if ((found.cutShort = found.depth == found.calls.size()))
    return _URC_END_OF_STACK;
  found.inKernelFrame = interrupted && found.depth == 0;
  found.calls[found.depth++] = instruction;
  return _URC_NO_REASON;
}

[[noreturn]] void land(Fault kind, const void *address) {
  if (!landing->unwinding) { // after a wild jump, the unwinder may fault too
    landing->unwinding = true;
    landing->interruption.kind = kind;
    landing->interruption.address = address;
    _Unwind_Backtrace(noteFrame, nullptr);
  }
  siglongjmp(landing->point, 1);
}

bool isDeviceAddress(const void *address) {
  const AddressSpace *space = addressSpace;
  return space && space->front().contains(DeviceAddress(uint64_t(address)));
}

void explainHostAccess() {
  constexpr std::string_view message =
      "softwarp: error: host code touched device memory, or CUDA memory that was freed; copy it "
      "with cudaMemcpy, or allocate it with cudaMallocManaged\n";
  (void)!write(STDERR_FILENO, message.data(), message.size());
}

void onSignal(int number, siginfo_t *info, void *machine) {
  const Handled &entry = handled[number == SIGSEGV ? 0 : 1];
  const bool fromHardware = info->si_code > 0;
  const auto *instruction = reinterpret_cast<const void *>(
      cpu::Interrupted(*static_cast<ucontext_t *>(machine)).instruction());
  if (fromHardware && AddressSpace::awaitMove())
    return;
  if (landing && fromHardware)
    land(entry.kind, info->si_addr);
  if (info->si_code == SI_TIMER && info->si_value.sival_ptr == handled) {
    // Other code may hold a lock; the next tick tries again.
    if (landing && landing->code->contains(instruction))
      land(Fault::Timeout, nullptr);
    return;
  }
  if (fromHardware && isDeviceAddress(info->si_addr)) {
    if (hostFaultHandler && hostFaultHandler(*info, *static_cast<ucontext_t *>(machine)))
      return;
    explainHostAccess();
  }

  const struct sigaction &programs = entry.programs;
  if (programs.sa_handler == SIG_DFL || programs.sa_handler == SIG_IGN) {
    // A faulting instruction runs again and meets the program's choice.
    sigaction(number, &programs, nullptr);
    if (!fromHardware)
      raise(number);
    return;
  }
  if (programs.sa_flags & SA_RESETHAND)
    signal(number, SIG_DFL);
  if (programs.sa_flags & SA_SIGINFO)
    programs.sa_sigaction(number, info, machine);
  else
    programs.sa_handler(number);
}

KernelFault describeAccess(const void *address, Dim3 block) {
  const AddressSpace &space = *addressSpace;
  const uint64_t offset =
      static_cast<const std::byte *>(address) - space.bytesAt(space.front().start);
  if (offset < layout::misaligned + layout::margin)
    return {Fault::MisalignedAddress, block, "an access is not aligned to its size"};
  if (offset == layout::denied)
    return {Fault::IllegalAddress, block,
            "an access to another device's memory, without peer access; see "
            "cudaDeviceEnablePeerAccess"};
  if (offset >= layout::end)
    return {Fault::IllegalAddress, block,
            "an access through a pointer that is null, wild or to the host's own memory"};
  const char *what = offset >= layout::local       ? "the thread's local memory"
                     : offset >= layout::shared    ? "the block's shared memory"
                     : offset >= layout::parameter ? "the kernel's parameters"
                                                   : "every allocation";
  const DeviceAddress at = space.front().start + offset;
  return {.kind = Fault::IllegalAddress,
          .block = block,
          .description =
              "an access at 0x" + llvm::utohexstr(uint64_t(at), true) + " is outside " + what,
          .address = at};
}

} // namespace

// Called again before launches, as the program may have replaced our handlers since the last one.
void installFaultHandlers() {
  static std::mutex installing;
  llvm::Expected<AddressSpace &> space = AddressSpace::get();
  if (!space)
    return llvm::consumeError(space.takeError()); // no device memory, and so no kernels
  addressSpace = &*space;
  for (Handled &entry : handled) {
    struct sigaction current;
    sigaction(entry.number, nullptr, &current);
    if (current.sa_sigaction == onSignal)
      continue;
    struct sigaction ours = {};
    ours.sa_sigaction = onSignal;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER; // we jump out of it
    const std::lock_guard lock(installing);
    sigaction(entry.number, &ours, &current);
    if (current.sa_sigaction != onSignal)
      entry.programs = current;
  }
}

void interceptHostFaults(bool (*handler)(const siginfo_t &, ucontext_t &)) {
  hostFaultHandler = handler;
}

std::optional<Interruption> catchFaults(const jit::CodeMap &code, llvm::function_ref<void()> body) {
  Landing here;
  here.code = &code;
  if (sigsetjmp(here.point, 0)) {
    landing = nullptr;
    return std::move(here.interruption);
  }
  landing = &here;
  body();
  landing = nullptr;
  return std::nullopt;
}

void interrupt(Fault kind, std::string detail) {
  landing->interruption.detail = std::move(detail);
  land(kind, nullptr);
}

void probe(const std::byte *bytes, uint64_t size) {
  for (uint64_t offset = 0; offset < size;
       offset += pageBytes - uintptr_t(bytes + offset) % pageBytes)
    (void)*static_cast<const volatile std::byte *>(bytes + offset);
}

Watchdog::Watchdog(std::chrono::steady_clock::time_point deadline) {
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGILL; // which we handle anyway
  event.sigev_value.sival_ptr = handled;
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_MONOTONIC, &event, &timer.emplace())) {
    timer.reset();
    reportWarning("the system has no timer for the watchdog");
    return;
  }
  const int64_t at = std::chrono::nanoseconds(deadline.time_since_epoch()).count();
  const itimerspec ticks = {.it_interval = {0, 1'000'000},
                            .it_value = {at / 1'000'000'000, at % 1'000'000'000}};
  timer_settime(*timer, TIMER_ABSTIME, &ticks, nullptr);
}

Watchdog::~Watchdog() {
  if (timer)
    timer_delete(*timer);
}

std::string explain(Fault kind, llvm::StringRef detail) {
  constexpr const char *descriptions[] = {
      "a thread trapped",
      "an assertion failed",
      "an illegal address",
      "a misaligned address",
      "a thread overflowed its stack; cudaLimitStackSize sets the size",
      "a call through a pointer that is no device function of that type (one in another file "
      "needs -rdc=true)",
      "a thread reached code that the compiler took to be unreachable, such as the end of a "
      "function that must return a value",
      "deadlock: every thread waits at a barrier or a warp collective that cannot complete",
      "free() of a pointer that malloc() did not return, or that was already freed",
      "it ran for longer than --watchdog allows",
      "a __host__ __device__ function called a host function, which needs -deviceemu",
      "more threads arrived at an mbarrier than its phase expects",
      "an exception was thrown, and nothing caught it",
  };
  return descriptions[size_t(kind)] + (detail.empty() ? "" : " (" + detail.str() + ")");
}

KernelFault describe(const Interruption &interruption, const jit::CodeMap &code, Dim3 block) {
  KernelFault fault =
      interruption.kind == Fault::IllegalAddress && interruption.address
          ? describeAccess(interruption.address, block)
          : KernelFault{interruption.kind, block, explain(interruption.kind, interruption.detail)};
  fault.stack = code.stackAt({interruption.calls.data(), interruption.depth});
  if (!fault.stack.empty() && fault.stack.front().line)
    fault.source = fault.stack.front().file + ":" + std::to_string(fault.stack.front().line);
  if (interruption.cutShort)
    fault.stack.push_back({"..."});
  return fault;
}

} // namespace softwarp::engine
