#include "device/Card.h"

#include "support/Files.h"
#include "support/Settings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

using namespace llvm;

namespace softwarp::device {
namespace {

std::vector<Profile> readProfiles() {
  std::vector<Profile> all;
#define PROFILE(model, gibibytes, link)                                                            \
  all.push_back({model, uint64_t(gibibytes) << 30, Profile::Link::link,                            \
                 all.empty() ? Profile().attributes : all.front().attributes});
#define ATTRIBUTE(name, value) all.back().attributes[cudaDevAttr##name] = value;
#include "device/Profiles.def"
#undef PROFILE
#undef ATTRIBUTE
  return all;
}

/// "RTX 4090" and "rtx-4090" are one name.
std::string normalized(StringRef name) {
  std::string letters = name.lower();
  std::erase_if(letters, std::not_fn(isAlnum));
  return letters;
}

/// What is installed, within the limits of the process's control group and of those above it.
uint64_t hostMemory() {
  uint64_t bytes = uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const std::string groups = readSystemFile("/proc/self/cgroup");
  for (StringRef line : split(groups, '\n')) {
    const auto [controllers, group] = line.split(':').second.split(':');
    const bool unified = controllers.empty();
    if (!unified && controllers != "memory")
      continue;
    for (StringRef path = group; !path.empty(); path = sys::path::parent_path(path))
      if (uint64_t most = 0;
          to_integer(readSystemFile("/sys/fs/cgroup/" + controllers + path +
                                    (unified ? "/memory.max" : "/memory.limit_in_bytes")),
                     most, 10))
        bytes = std::min(bytes, most);
  }
  return bytes;
}

/// An entry is a card's index, or enough of its UUID to tell it from the others.
const Card *findCard(ArrayRef<Card> cards, StringRef entry) {
  if (entry.starts_with("GPU-") && entry != "GPU-")
    return find_singleton<const Card>(cards, [&](const Card &card, bool) {
      return StringRef(card.uuidText()).starts_with_insensitive(entry) ? &card : nullptr;
    });
  entry.consume_front("+");
  size_t index = 0;
  return !entry.consumeInteger(10, index) && index < cards.size() ? &cards[index] : nullptr;
}

} // namespace

Expected<const Profile &> Profile::chosen() {
  static const std::vector<Profile> profiles = readProfiles();
  const std::string &name = settings().device;
  for (const Profile &profile : profiles)
    if (name.empty() || normalized(name) == normalized(profile.model))
      return profile;
  const auto models = map_range(profiles, [](const Profile &profile) { return profile.model; });
  return failLoudly(cudaErrorNoDevice, "--device or SOFTWARP_DEVICE is '" + name +
                                           "', which is none of " + join(models, ", "));
}

uint64_t Profile::emulatedMemory() const {
  const uint64_t asked = settings().memory.bytes;
  return asked ? asked : std::min(memoryBytes, hostMemory());
}

Card::Card(const Profile &profile, unsigned index)
    : profile(profile), index(index), attributes(profile.attributes) {
  attributes[cudaDevAttrMultiProcessorCount] = std::clamp(settings().multiprocessors, 1u, 1024u);
  attributes[cudaDevAttrKernelExecTimeout] = settings().watchdog > 0;
  attributes[cudaDevAttrPciBusId] = index;
  attributes[cudaDevAttrMultiGpuBoardGroupID] = index;
}

Expected<std::vector<Card>> Card::all() {
  TRY_LET(profile, Profile::chosen());
  if (settings().devices > limit)
    return failLoudly(cudaErrorNoDevice,
                      "--devices or SOFTWARP_DEVICES is more than " + Twine(limit));
  std::vector<Card> cards;
  while (cards.size() < settings().devices)
    cards.push_back(Card(profile, cards.size()));
  return cards;
}

Expected<std::vector<Card>> Card::visible() {
  TRY_LET(cards, all());
  TRY(require(!cards.empty(), "--devices is 0", cudaErrorNoDevice));
  const char *list = std::getenv("CUDA_VISIBLE_DEVICES");
  if (!list)
    return std::move(cards);
  std::vector<Card> listed;
  for (StringRef entry : split(list, ',')) {
    const Card *card = findCard(cards, entry.trim());
    if (!card)
      break; // it hides those after it too
    TRY(require(none_of(listed, [&](const Card &other) { return other.index == card->index; }),
                "CUDA_VISIBLE_DEVICES lists a device twice", cudaErrorInvalidDevice));
    listed.push_back(*card);
  }
  TRY(require(!listed.empty(), "CUDA_VISIBLE_DEVICES hides every device", cudaErrorNoDevice));
  return listed;
}

Expected<unsigned> Card::indexOnBus(const char *id) {
  TRY(require(id, "the bus id is null"));
  unsigned domain = 0, bus = 0, slot = 0;
  if (std::sscanf(id, "%x:%x:%x", &domain, &bus, &slot) != 3) {
    domain = 0;
    TRY(require(std::sscanf(id, "%x:%x", &bus, &slot) == 2, "this is no PCI bus id"));
  }
  return domain == 0 && slot == 0 ? bus : limit;
}

Expected<int> Card::query(int attribute) const {
  TRY(require(size_t(attribute) < attributes.size() && attributes[attribute], "unknown attribute"));
  return *attributes[attribute];
}

CUuuid Card::uuid() const {
  CUuuid id = {{char(index)}}; // first, as people abbreviate UUIDs
  copy(StringRef("softwarp device"), id.bytes + 1);
  return id;
}

std::string Card::uuidText() const {
  const CUuuid id = uuid();
  std::string digits = toHex(StringRef(id.bytes, sizeof id.bytes), /*LowerCase=*/true);
  for (size_t position : {20, 16, 12, 8})
    digits.insert(position, "-");
  return "GPU-" + digits;
}

std::string Card::pciBusId() const { return formatv("0000:{0:X-2}:00.0", index); }

} // namespace softwarp::device
