#include "device/Peers.h"

#include "device/Context.h"

#include <cstring>
#include <set>

using namespace llvm;

namespace softwarp::device {
namespace {

struct Peers {
  static Peers &get() {
    static Peers peers;
    return peers;
  }

  std::mutex mutex;
  std::set<std::pair<const Context *, const Context *>> enabled;
};

bool areLinked(const Device &from, const Device &to) {
  return &from != &to && from.profile.link != Profile::Link::None;
}

} // namespace

Expected<bool> canAccessPeer(int from, int to) {
  TRY_LET(source, Device::get(from));
  TRY_LET(target, Device::get(to));
  return areLinked(source, target);
}

Expected<int> linkAttribute(int attribute, int from, int to) {
  TRY_LET(linked, canAccessPeer(from, to));
  TRY(require(from != to, "a device has no link to itself", cudaErrorInvalidDevice));
  switch (attribute) {
  case cudaDevP2PAttrAccessSupported:
  case cudaDevP2PAttrCudaArrayAccessSupported:
    return linked;
  case cudaDevP2PAttrNativeAtomicSupported:
    return cantFail(Device::get(from)).profile.link == Profile::Link::NvLink;
  case cudaDevP2PAttrPerformanceRank:
  case cudaDevP2PAttrOnlyPartialNativeAtomicSupported:
    return 0;
  default:
    return fail(cudaErrorInvalidValue, "unknown attribute");
  }
}

Error enablePeerAccess(const Context &context, const Context &peer, unsigned flags) {
  TRY(requireFlags(flags, 0));
  TRY(require(areLinked(context.device, peer.device), "the devices are the same, or not linked",
              cudaErrorPeerAccessUnsupported));
  const std::lock_guard lock(Peers::get().mutex);
  return require(Peers::get().enabled.emplace(&context, &peer).second, "it is enabled already",
                 cudaErrorPeerAccessAlreadyEnabled);
}

Error disablePeerAccess(const Context &context, const Context &peer) {
  const std::lock_guard lock(Peers::get().mutex);
  return require(Peers::get().enabled.erase({&context, &peer}), "it is not enabled",
                 cudaErrorPeerAccessNotEnabled);
}

void forgetPeers(const Context &context) {
  const std::lock_guard lock(Peers::get().mutex);
  std::erase_if(Peers::get().enabled, [&](const auto &pair) {
    return pair.first == &context || pair.second == &context;
  });
}

std::vector<engine::AddressRange> findUnreachable(const Context &context,
                                                  ArrayRef<std::byte> parameters) {
  std::vector<engine::AddressRange> unreachable;
  if (Device::count() == 1)
    return unreachable;
  // Any word may be a pointer, in a struct too. One that only looks like it costs time, no more.
  for (DeviceAddress address; parameters.size() >= sizeof address;
       parameters = parameters.drop_front(sizeof address)) {
    std::memcpy(&address, parameters.data(), sizeof address);
    const AllocationRef target = context.memory.find(address);
    if (!target || target->hostCanTouch() || target->origin != Origin::Program ||
        &target->context->device == &context.device)
      continue;
    const std::lock_guard lock(Peers::get().mutex);
    if (!Peers::get().enabled.contains({&context, target->context}))
      unreachable.push_back(target->range());
  }
  return unreachable;
}

} // namespace softwarp::device
