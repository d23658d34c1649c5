// Lanes that read the same level of the same texture go together, which as a rule is all of them.
// The work is cut into short loops over the lanes, for the compiler to vectorise, and the
// descriptor's choices are made between the loops.
#include "devicelib/texture/Sampler.h"

#include "devicelib/texture/Filtering.h"
#include "support/X86.h"

#include "llvm/ADT/bit.h"

#include <array>
#include <cstring>
#include <span>

namespace softwarp::devicelib::texture {
namespace {

template <unsigned lanes> void forEach(auto body) {
#pragma clang loop unroll(disable) vectorize_width(8)
  for (unsigned lane = 0; lane < lanes; ++lane)
    body(lane);
}

/// Gives `body` a copy of its own, in which `value` is a constant, for each of the `usual` values.
template <auto... usual> void specialise(auto value, auto body) {
  if (!((value == usual && (body(usual), true)) || ...))
    body(value);
}

int clampLevel(const Descriptor &texture, int level) {
  const int biased = level == __softwarp::baseLevel ? 0 : level + texture.levelBias;
  const int clamped = std::max(std::min(biased, texture.maxLevel), texture.minLevel);
  return texture.blendsLevels ? clamped : share(clamped, 1) * fixedOne;
}

/// Reads in every lane, as any coordinates lead to a texel.
template <unsigned lanes> class Sampler {
public:
  template <class T> using Each = std::array<T, lanes>;
  using Words = std::array<Each<uint32_t>, 2>;

  Sampler(const Descriptor &texture, Wish wish, const Reads &reads, Reach reach)
      : texture(texture), wish(wish), reach(reach) {
    while (channels < wish.channels && encodingOf(channels) != Encoding::Absent)
      ++channels;
    specialise<true, false>(wish.geometry == Geometry::Cube, [&](bool isCube) {
      forEach<lanes>([&](unsigned i) {
        const Point point = locate(texture, isCube ? Geometry::Cube : Geometry::Flat,
                                   {reads.x[i], reads.y[i], reads.z[i]}, reads.layers[i]);
        coordinates[0][i] = point.x;
        coordinates[1][i] = point.y;
        coordinates[2][i] = point.z;
        slices[i] = point.slice;
      });
    });
  }

  void readNearest(Words &words, int levelIndex) {
    const Level level = levelAt(levelIndex);
    Each<int> indices[] = {{}, {}, slices};
    for (int which = 0; which < (isVolume() ? 3 : 2); ++which)
      withAxis(level, which, [&](Axis axis) {
        forEach<lanes>([&](unsigned i) {
          indices[which][i] = axis.resolve(axis.nearest(coordinates[which][i]));
        });
      });
    Each<const char *> texels;
    forEach<lanes>([&](unsigned i) {
      texels[i] = texelAt(texture, level, indices[0][i], indices[1][i], indices[2][i]);
    });
    load(words, texels);
    for (unsigned c = 0; c < channels; ++c)
      withEncoding(c, [&](Encoding encoding) {
        forEach<lanes>([&](unsigned i) {
          words[c][i] = wordOf(encoding, texture.channelBits, int32_t(words[c][i]));
        });
      });
  }

  void readFiltered(Words &words, int levelIndex, const Each<int> &details) {
    for (unsigned c = 0; c < channels; ++c) {
      sums[c].fill(-0.0);
      totals[c].fill(0);
    }
    for (int coarser = 0; coarser <= int(texture.blendsLevels); ++coarser) {
      Each<int> weights;
      forEach<lanes>([&](unsigned i) {
        const int fraction = details[i] & (fixedOne - 1);
        weights[i] = coarser ? fraction : fixedOne - fraction;
      });
      addLevel(levelAt(levelIndex + coarser), weights);
    }
    for (unsigned c = 0; c < channels; ++c)
      withEncoding(c, [&](Encoding encoding) {
        forEach<lanes>([&](unsigned i) {
          words[c][i] = isNormalized(encoding)
                            ? roundNormalized(encoding, texture.channelBits, totals[c][i])
                            : roundSum(encoding, sums[c][i]);
        });
      });
  }

private:
  struct Positions {
    Position operator[](unsigned i) const { return {index[i], fraction[i]}; }

    Each<int> index, fraction;
  };

  /// One of a quad's four texels.
  struct Corner {
    Each<const char *> texels;
    Each<int> weights;
    Words bits;
  };

  bool isVolume() const { return wish.geometry == Geometry::Volume; }
  Encoding encodingOf(unsigned c) const { return texture.encodings[wish.firstChannel + c]; }

  void withEncoding(unsigned c, auto body) const {
    using enum Encoding;
    specialise<Float, UnsignedNormalized, Half, Srgb, SignedNormalized>(encodingOf(c), body);
  }

  void withAxis(const Level &level, int which, auto body) const {
    const Axis axis = axisOf(texture, level, which, wish.offsets);
    if (axis.step == 0 && axis.mode == cudaAddressModeClamp)
      body(Axis{cudaAddressModeClamp, 0, axis.size, axis.offset});
    else
      body(axis);
  }

  Level levelAt(int index) const {
    Level level = texture.levels[std::min(index, texture.levelCount - 1)];
    const char *last = addressOf(level, uint64_t(level.size[0]) * texture.texelBytes,
                                 level.size[1] - 1, level.slices - 1);
    level.texels = static_cast<const char *>(
        reach(level.texels, uint32_t(std::min<uint64_t>(last - level.texels, UINT32_MAX)), false));
    return level;
  }

  Positions positionsAlong(const Level &level, int which, bool clamps) const {
    Positions positions;
    withAxis(level, which, [&](Axis axis) {
      forEach<lanes>([&](unsigned i) {
        const float coordinate = coordinates[which][i];
        const Position position = texture.blendsTexels ? axis.between(coordinate, clamps)
                                                       : Position{axis.nearest(coordinate), 0};
        positions.index[i] = position.index;
        positions.fraction[i] = position.fraction;
      });
    });
    return positions;
  }

  void addLevel(const Level &level, const Each<int> &weights) {
    const Positions x = positionsAlong(level, 0, !texture.seamless),
                    y = positionsAlong(level, 1, !texture.seamless);
    Positions z;
    if (isVolume())
      z = positionsAlong(level, 2, /*clamps=*/true);
    Each<int> shares = weights;
    for (int behind = 0; behind <= int(isVolume()); ++behind) {
      if (isVolume())
        withAxis(level, 2, [&](Axis depth) {
          forEach<lanes>([&](unsigned i) {
            const int inFront = share(weights[i], fixedOne - z.fraction[i]);
            shares[i] = behind ? weights[i] - inFront : inFront;
            slices[i] = depth.resolve(z.index[i] + behind);
          });
        });
      std::array<Corner, 4> corners;
      findCorners(corners, level, x, y, shares);
      addCorners(corners);
    }
  }

  void findCorners(std::array<Corner, 4> &corners, const Level &level, const Positions &x,
                   const Positions &y, const Each<int> &weights) const {
    const auto find = [&](Axis across, Axis down, bool seamless) {
      forEach<lanes>([&](unsigned i) {
        const Quad quad =
            quadAround(texture, level, across, down, x[i], y[i], slices[i], weights[i], seamless);
#pragma unroll
        for (unsigned corner = 0; corner < 4; ++corner) {
          corners[corner].texels[i] = quad.texels[corner];
          corners[corner].weights[i] = quad.weights[corner];
        }
      });
    };
    const Axis across = axisOf(texture, level, 0, 0), down = axisOf(texture, level, 1, 0);
    if (texture.seamless)
      find(across, down, true);
    else if (across.mode == cudaAddressModeClamp && down.mode == cudaAddressModeClamp)
      find({cudaAddressModeClamp, 0, across.size}, {cudaAddressModeClamp, 0, down.size}, false);
    else
      find(across, down, false);
  }

  /// Many reads are at the centres of texels or of rows, and so need only some of the corners.
  void addCorners(std::array<Corner, 4> &corners) {
    std::array<const Corner *, 4> used;
    unsigned count = 0;
    for (Corner &corner : corners) {
      int any = 0;
      forEach<lanes>([&](unsigned i) { any |= corner.weights[i]; });
      if (any) {
        load(corner.bits, corner.texels);
        used[count++] = &corner;
      }
    }
    for (unsigned c = 0; c < channels; ++c)
      withEncoding(c, [&](Encoding encoding) { addChannel({used.data(), count}, c, encoding); });
  }

  void addChannel(std::span<const Corner *const> corners, unsigned c, Encoding encoding) {
    if (isNormalized(encoding)) {
      for (const Corner *corner : corners)
        forEach<lanes>(
            [&](unsigned i) { totals[c][i] += int32_t(corner->bits[c][i]) * corner->weights[i]; });
      return;
    }
    Each<int> exponents;
    exponents.fill(1);
    for (const Corner *corner : corners)
      forEach<lanes>([&](unsigned i) {
        exponents[i] = std::max(
            exponents[i], exponentOf(encoding, int32_t(corner->bits[c][i]), corner->weights[i]));
      });
    Each<double> sum;
    sum.fill(-0.0);
    for (const Corner *corner : corners)
      forEach<lanes>([&](unsigned i) {
        sum[i] += weigh(encoding, int32_t(corner->bits[c][i]), corner->weights[i], exponents[i]);
      });
    forEach<lanes>([&](unsigned i) { sums[c][i] += sum[i] * unitOf(encoding, exponents[i]); });
  }

  /// Two narrow channels come with one load.
  void load(Words &bits, const Each<const char *> &texels) const {
    const unsigned width = texture.channelBits, first = wish.firstChannel * width / 8;
    for (unsigned word = 0; word * 32 < channels * width; ++word)
      specialise<1U, 2U>(channels * width / 8, [&](unsigned bytes) {
#pragma clang loop vectorize(disable) unroll_count(8) // plain loads beat gathers
        for (unsigned i = 0; i < lanes; ++i) {
          uint32_t loaded = 0;
          std::memcpy(&loaded, texels[i] + first + 4 * word, bytes == 1 || bytes == 2 ? bytes : 4);
          bits[word][i] = loaded;
        }
      });
    if (width == 32)
      return;
    const Each<uint32_t> packed = bits[0];
    for (unsigned c = 0; c < channels; ++c)
      withEncoding(c, [&](Encoding encoding) {
        forEach<lanes>(
            [&](unsigned i) { bits[c][i] = channelIn(packed[i], c * width, width, encoding); });
      });
  }

  const Descriptor &texture;
  const Wish wish;
  const Reach reach;
  unsigned channels = 0; ///< Those of the wish that the texture has.
  Each<float> coordinates[3];
  Each<int> slices;
  // Normalised integers are summed as such.
  Each<double> sums[2];
  Each<int32_t> totals[2];
};

template <unsigned lanes> void sampleLanes(uint64_t *results, const Reads &reads, Reach reach) {
  const auto *wishes = reinterpret_cast<const uint32_t *>(reads.wishes);
  uint32_t pending = 0;
  forEach<lanes>([&](unsigned i) {
    pending |= uint32_t(reads.objects[i] != 0) << i;
    results[i] = 0;
  });
  while (pending) {
    const unsigned first = llvm::countr_zero(pending);
    const uint64_t object = reads.objects[first];
    const auto &texture = *static_cast<const Descriptor *>(
        reach(reinterpret_cast<const void *>(object), sizeof(Descriptor), false));
    std::array<int, lanes> details;
    forEach<lanes>([&](unsigned i) { details[i] = clampLevel(texture, reads.levels[i]); });
    const int level = details[first] >> fixedBits;
    uint32_t group = 0;
    forEach<lanes>([&](unsigned i) {
      group |= uint32_t((reads.objects[i] == object) & (wishes[i] == wishes[first]) &
                        (details[i] >> fixedBits == level))
               << i;
    });
    pending &= ~group;
    if (texture.geometry != reads.wishes[first].geometry)
      continue; // on the card, such a texture reads as zero

    Sampler<lanes> sampler(texture, reads.wishes[first], reads, reach);
    typename Sampler<lanes>::Words words{};
    if (texture.blendsTexels || texture.blendsLevels)
      sampler.readFiltered(words, level, details);
    else
      sampler.readNearest(words, level);
    forEach<lanes>([&](unsigned i) {
      results[i] |= select<uint64_t>(group >> i & 1, uint64_t(words[1][i]) << 32 | words[0][i], 0);
    });
  }
}

[[SOFTWARP_WIDE_VECTORS]] void sampleWarp(uint64_t *results, const Reads &reads, Reach reach) {
  sampleLanes<32>(results, reads, reach);
}

[[gnu::noinline]] void sampleOne(uint64_t *result, const Reads &reads, Reach reach) {
  sampleLanes<1>(result, reads, reach);
}

} // namespace

void sample(uint64_t *results, const Reads &reads, unsigned lanes, Reach reach) {
  if (lanes > 1 && cpu::hasWideVectors())
    return sampleWarp(results, reads, reach);
  const auto &[objects, wishes, x, y, z, layers, levels] = reads;
  for (unsigned i = 0; i < lanes; ++i)
    sampleOne(results + i, {objects + i, wishes + i, x + i, y + i, z + i, layers + i, levels + i},
              reach);
}

} // namespace softwarp::devicelib::texture
