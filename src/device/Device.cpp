#include "device/Device.h"

#include "device/Context.h"
#include "device/Process.h"

using namespace llvm;

namespace softwarp::device {
namespace {

std::array<Device *, Card::limit> devices;
std::atomic<int> deviceCount;

} // namespace

Device::Device(const Card &card, int ordinal, Memory &memory)
    : Card(card), ordinal(ordinal), memory(memory) {
  primaryContext = Context::create(*this);
}

Expected<Device &> Device::get(int ordinal) {
  TRY(checkNotForked());
  if (!hasStarted()) {
    TRY_LET(cards, Card::visible());
    TRY_LET(memory, Memory::get());
    static std::once_flag once;
    std::call_once(once, [&] {
      for (const auto [index, card] : enumerate(cards))
        devices[index] = new Device(card, int(index), memory);
      deviceCount = int(cards.size());
    });
  }
  TRY(require(ordinal >= 0 && ordinal < count(), "there is no such device",
              cudaErrorInvalidDevice));
  return *devices[ordinal];
}

int Device::count() { return deviceCount; }

Expected<int> Device::ordinalOnBus(const char *id) {
  TRY_LET(index, indexOnBus(id));
  TRY(get(0).takeError());
  for (const Device *device : ArrayRef(devices).take_front(count()))
    if (device->index == index)
      return device->ordinal;
  return fail(cudaErrorInvalidDevice, "no visible device has this bus id");
}

void Device::retainPrimary() {
  const std::lock_guard lock(mutex);
  ++primaryUsers;
  primaryContext->activate();
}

Context &Device::startPrimaryForRuntime() {
  std::call_once(retainedByRuntime, [this] { retainPrimary(); });
  primaryContext->activate();
  return *primaryContext;
}

Error Device::releasePrimary() {
  const std::lock_guard lock(mutex);
  TRY(require(primaryUsers > 0, "the primary context is not retained",
              cudaErrorDeviceUninitialized));
  return --primaryUsers == 0 ? primaryContext->reset() : Error::success();
}

Error storeText(char *buffer, int length, StringRef text) {
  TRY(require(buffer && length > 0, "the buffer is null or empty"));
  *copy(text.take_front(length - 1), buffer) = '\0';
  return Error::success();
}

} // namespace softwarp::device
