// Which sectors a warp's samples need. A GPU keeps an image in tiles, so that texels which are
// close in either direction share them. Here a line is 32 bytes of 4 rows, and a sector 16 bytes
// of 2.
#include "devicelib/texture/Addressing.h"
#include "passes/observe/Counting.h"
#include "profile/tool/SiteCounter.h"
#include "support/Bits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace softwarp::profile {
namespace {

namespace texture = devicelib::texture;
using passes::Counted;
using texture::Geometry;

class TextureCounter final : public SiteCounter {
public:
  explicit TextureCounter(const passes::Site &site)
      : kind(Counted(site.kind)), geometry(Geometry(site.detail[0])) {}

  void count(const engine::Event &event, const BlockView &view) override {
    ++requests;
    // The texture unit takes a warp four lanes at a time.
    for (uint32_t quad = 0xf; quad; quad <<= 4)
      countQuad(event.values, event.lanes & quad, view);
  }

  void addTo(Counters &counters) const override {
    counters[Counter::TextureRequests] += requests;
    traffic.addTo(counters, /*textures=*/true);
  }

private:
  void countQuad(const abi::EventValues &values, uint32_t lanes, const BlockView &view) {
    sectors.clear();
    const engine::AddressSpace &space = llvm::cantFail(engine::AddressSpace::get());
    const auto &[objects, first, second] = values.operands;
    forEachBit(lanes, [&](unsigned lane) {
      const auto &image = *reinterpret_cast<const texture::Descriptor *>(
          space.bytesAt(engine::DeviceAddress(objects[lane])));
      const auto words = std::bit_cast<std::array<int, 4>>(std::array{first[lane], second[lane]});
      if (image.geometry != geometry)
        return;
      if (kind == Counted::Fetch)
        touch(image, levelOf(image, words[3]), words[0], words[1], words[2]);
      else
        sample(image, words);
    });
    llvm::sort(sectors);
    sectors.erase(llvm::unique(sectors), sectors.end());
    for (const uint64_t sector : sectors)
      view.access(Route::Load, {{sectorAt(sector)}}, 0, traffic);
  }

  static const texture::Level &levelOf(const texture::Descriptor &image, int level) {
    return image.levels[std::clamp(level, 0, image.levelCount - 1)];
  }

  void sample(const texture::Descriptor &image, std::array<int, 4> words) {
    const auto real = [&](int index) { return std::bit_cast<float>(words[index]); };
    const texture::Point point = locate(image, geometry, {real(0), real(1), real(2)},
                                        geometry == Geometry::Flat ? words[2] : 0);
    const texture::Level &level = levelOf(image, words[3] / texture::fixedOne);
    const auto texelsAlong = [&](int which, float coordinate) -> llvm::SmallVector<int, 2> {
      const texture::Axis axis = axisOf(image, level, which, 0);
      if (!image.blendsTexels && kind != Counted::Gather)
        return {axis.resolve(axis.nearest(coordinate))};
      const int index = axis.between(coordinate, /*clamps=*/true).index;
      return {axis.resolve(index), axis.resolve(index + 1)};
    };
    for (const int slice : geometry == Geometry::Volume ? texelsAlong(2, point.z)
                                                        : llvm::SmallVector<int, 2>{point.slice})
      for (const int y : texelsAlong(1, point.y))
        for (const int x : texelsAlong(0, point.x))
          touch(image, level, x, y, slice);
  }

  void touch(const texture::Descriptor &image, const texture::Level &level, int x, int y,
             int slice) {
    if ((x | y | slice) < 0 || x >= level.size[0]) // the border
      return;
    const uint64_t byte = uint64_t(x) * image.texelBytes, row = y;
    const uint64_t offset = level.size[1] == 1
                                ? byte
                                : row / 4 * llvm::alignTo(level.rowBytes * 4, lineBytes) +
                                      byte / 32 * lineBytes +
                                      (row / 2 % 2 * 2 + byte / 16 % 2) * sectorBytes;
    const auto start = reinterpret_cast<uint64_t>(level.texels) + slice * level.sliceBytes;
    sectors.push_back(llvm::alignDown(start + offset, sectorBytes));
  }

  const Counted kind;
  const Geometry geometry;
  uint64_t requests = 0;
  Traffic traffic;
  std::vector<uint64_t> sectors;
};

} // namespace

std::unique_ptr<SiteCounter> createTextureCounter(const passes::Site &site) {
  return std::make_unique<TextureCounter>(site);
}

} // namespace softwarp::profile
