// What one launch has done to each page of memory that it touched.
#pragma once

#include "check/kernel/Definedness.h"
#include "check/kernel/Touches.h"
#include "check/kernel/races/PageHistory.h"

#include <deque>
#include <map>
#include <mutex>

namespace softwarp::check {

struct Page {
  Page(const Scene &scene, DeviceAddress start);

  const DeviceAddress start;
  const __softwarp::Space space;
  std::byte *const contents;
  DefinedPage &defined;
  PageHistory history;
  Touches touches;
};

/// Accesses of one size, within one page, by neighbouring lanes.
struct Span {
  uint32_t length() const { return isBroadcast ? bytes : bytes * lanes; }
  uint32_t offsetOf(unsigned index) const { return isBroadcast ? offset : offset + index * bytes; }

  Page &page;
  uint32_t offset, bytes;
  unsigned firstLane, lanes;
  bool isBroadcast; ///< Whether all have one address. Otherwise each follows the one before.
};

class Pages {
  static constexpr uint64_t chunkPages = 512;
  using Chunk = std::array<std::atomic<Page *>, chunkPages>;

public:
  explicit Pages(const Scene &scene) : scene(scene) {}

  /// One worker's way to them, which seldom takes a lock.
  class View {
  public:
    explicit View(Pages &pages) : pages(pages) {}

    Page &operator[](DeviceAddress address) {
      const uint64_t page = uint64_t(address) / pageBytes, number = page / chunkPages;
      auto &[cached, chunk] = recent[(number ^ number >> 11) % recent.size()];
      if (cached != number || !chunk) [[unlikely]]
        cached = number, chunk = &pages.chunkAt(number);
      Page *found = (*chunk)[page % chunkPages].load(std::memory_order_acquire);
      return found ? *found : pages.add(*chunk, page);
    }

  private:
    Pages &pages;
    std::array<std::pair<uint64_t, Chunk *>, 128> recent{};
  };

  Footprint footprint() const;

  HistoryBudget budget;

private:
  Chunk &chunkAt(uint64_t number);
  Page &add(Chunk &chunk, uint64_t page);

  const Scene &scene;
  std::mutex mutex;
  std::map<uint64_t, Chunk> chunks;
  std::deque<Page> pages;
};

} // namespace softwarp::check
