#include "device/stream/StreamValues.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "support/Spin.h"

#include <thread>

namespace softwarp::device {
namespace {

using Kind = ValueAccess::Kind;

constexpr std::chrono::microseconds pollInterval(100);

Expected<AllocationRef> findWord(const Memory &memory, const ValueAccess &access) {
  AllocationRef allocation = memory.find(access.address);
  TRY(require(allocation && uint64_t(access.address) % access.bytes == 0,
              "the address is misaligned, or not one that the device can reach"));
  TRY(memory.checkRange(*allocation, {access.address, access.bytes},
                        access.kind == Kind::Write ? Use::Write : Use::Read));
  return allocation;
}

template <class Word> bool satisfies(Word found, Kind kind, Word value) {
  switch (kind) {
  case Kind::AwaitAtLeast:
    return std::make_signed_t<Word>(found - value) >= 0; // counters may wrap
  case Kind::AwaitAnd:
    return (found & value) != 0;
  case Kind::AwaitNor:
    return Word(~(found | value)) != 0;
  default:
    return found == value;
  }
}

template <class Word> void perform(const Context &context, ValueAccess access, std::byte *bytes) {
  const std::atomic_ref word(*reinterpret_cast<Word *>(bytes));
  if (access.kind == Kind::Write)
    return word.store(Word(access.value));
  while (!spinUntil([&] { return satisfies<Word>(word, access.kind, access.value); }) &&
         context.fault() == cudaSuccess)
    std::this_thread::sleep_for(pollInterval);
}

} // namespace

Error checkValues(const Memory &memory, llvm::ArrayRef<ValueAccess> accesses) {
  for (const ValueAccess &access : accesses)
    TRY(findWord(memory, access).takeError());
  return Error::success();
}

Error accessValues(Stream &stream, llvm::ArrayRef<ValueAccess> accesses) {
  const Context &context = stream.context;
  for (const ValueAccess &access : accesses) {
    TRY_LET(allocation, findWord(context.memory, access));
    TRY(stream.submitToDevice(
        [&context, access, allocation] {
          (access.bytes == 4
               ? perform<uint32_t>
               : perform<uint64_t>)(context, access, allocation->bytesAt(access.address));
        },
        track(stream, activity::Value{access})));
  }
  return Error::success();
}

} // namespace softwarp::device
