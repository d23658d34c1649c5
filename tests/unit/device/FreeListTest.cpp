#include "device/memory/FreeList.h"

#include <gtest/gtest.h>
#include <random>

using namespace softwarp::device;

TEST(FreeList, NeverOverlapsAndMergesBackIntoOneRange) {
  constexpr uint64_t size = 4096;
  const DeviceAddress base{1 << 20};
  FreeList list;
  list.give({base, size});
  std::mt19937 random(1);
  std::vector<AddressRange> taken;
  std::string inUse(size, '.');

  for (int step = 0; step < 20000; ++step) {
    if (taken.empty() || random() % 100 < 55) {
      const uint64_t bytes = 1 + random() % 200;
      const std::string gap(bytes, '.');
      const std::optional<DeviceAddress> start = list.take(bytes);
      ASSERT_EQ(start.has_value(), inUse.find(gap) != std::string::npos);
      if (!start)
        continue;
      ASSERT_EQ(inUse.substr(*start - base, bytes), gap);
      inUse.replace(*start - base, bytes, bytes, '#');
      taken.push_back({*start, bytes});
    } else {
      std::swap(taken[random() % taken.size()], taken.back());
      list.give(taken.back());
      inUse.replace(taken.back().start - base, taken.back().size, taken.back().size, '.');
      taken.pop_back();
    }
  }
  for (AddressRange range : taken)
    list.give(range);
  EXPECT_EQ(list.take(size), base);
}

TEST(FreeList, KeepsRangesApartAtItsBoundary) {
  FreeList list(/*boundary=*/64);
  list.give({DeviceAddress{32}, 32});
  list.give({DeviceAddress{128}, 16});
  EXPECT_EQ(list.give({DeviceAddress{64}, 64}).size, 64U);
  EXPECT_EQ(list.take(65), std::nullopt);
  EXPECT_EQ(list.give({DeviceAddress{0}, 32}).size, 64U);
}
