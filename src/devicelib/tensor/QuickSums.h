// The steps of FusedSum.h for all of a dense 16 by 8 tile, in floats and ints.
//
// Scaled by a power of two, a step's terms are integers of 27 bits. While the exponents are
// moderate a float carries each product there exactly, at four instructions for a vector of them.
// The largest exponent is found for two depths at once, in the halves of the factors' words.
#pragma once

#include "devicelib/tensor/FusedSum.h"

namespace softwarp::devicelib::tensor {

/// Of the magnitudes of floats, as bits, zeros aside.
template <class Bits> struct Range {
  void include(Bits magnitudes) {
    greatest = __builtin_elementwise_max(greatest, magnitudes);
    belowLeast = __builtin_elementwise_min(belowLeast, magnitudes - 1);
  }

  /// Whether all are finite, with exponents no further than `limit` from 0.
  bool isWithin(int limit, int shift, int bias) const {
    return int(__builtin_reduce_max(greatest) >> shift) <= bias + std::min(limit, bias) &&
           (bias < limit || int(__builtin_reduce_min(belowLeast) >> shift) >= bias - limit);
  }

  Bits greatest = 0, belowLeast = ~Bits(0);
};

template <Element type> class QuickSums {
public:
  /// False if the values are too extreme. D is then yet to be computed.
  static bool run(MatrixProduct product, ir::Fragments &fragments) {
    QuickSums sums;
    return product.registersOfB() == 2 ? sums.multiply<8>(product, fragments)
                                       : sums.multiply<4>(product, fragments);
  }

private:
  using Pairs = int16_t __attribute__((ext_vector_type(32)));
  using UnsignedPairs = uint16_t __attribute__((ext_vector_type(32)));

  /// With factors' exponents within this, and an addend's within twice this, floats will do.
  static constexpr int moderate = 50;
  static constexpr unsigned perWord = 32 / bitsOf(type), columns = MatrixProduct::columns;
  static constexpr int bias = type == Element::F16 ? 15 : 127,
                       shift = type == Element::F16 ? 10 : 7;

  /// Sixteen words of a factor.
  struct Factors {
    Column<float> values[perWord];
    Column<uint32_t> exponents;
  };

  static Row<float> valuesAt(unsigned place, Row<uint32_t> words) {
    if constexpr (type == Element::F16) {
      const auto halves = Column<uint16_t>(words);
      auto sorted = Row<uint32_t>(join(halves.even, halves.odd));
      const auto apart = Column<_Float16>(sorted);
      return convert<float>(place ? apart.hi : apart.lo);
    } else {
      return valuesOf<type>(words >> 16 * place << (32 - bitsOf(type)));
    }
  }

  Factors decodeFactors(Column<uint32_t> words) {
    Factors factors;
    for (unsigned i = 0; i < perWord; ++i)
      factors.values[i] = join(valuesAt(i, words.lo), valuesAt(i, words.hi));
    if constexpr (type == Element::Tf32) // as a bfloat16 that is zero only if this is
      words = (words | (words & 0xe000) << 3) & 0xffff0000;
    const Pairs magnitudes = Pairs(words) & 0x7fff;
    factorRange.include(UnsignedPairs(magnitudes));
    const Pairs exponents = __builtin_elementwise_max(magnitudes >> shift, Pairs(1)) - bias;
    factors.exponents = Column<uint32_t>(magnitudes == 0 ? Pairs(Floats::ofZero) : exponents);
    return factors;
  }

  /// `words` is the depth, in words.
  template <unsigned words> bool multiply(MatrixProduct product, ir::Fragments &fragments) {
    Factors a[words], b[words / 2];
    for (unsigned index = 0; index < words / 4; ++index) {
      const auto columns = columnsOf(fragments.a[2 * index], fragments.a[2 * index + 1]);
      for (unsigned t = 0; t < 4; ++t)
        a[4 * index + t] = decodeFactors(columns[t]);
    }
    for (unsigned index = 0; index < words / 2; ++index) // in the lanes' own order
      b[index] = decodeFactors(reinterpret_cast<const Column<uint32_t> *>(fragments.b)[index]);
    if (!factorRange.isWithin(moderate, shift, bias))
      return false;

    // Each stage has its own loop, as together they would be one long chain of latencies.
    const Tile addends = readTile(fragments.c, bitsOf(product.c));
    Column<float> values[columns];
    Column<int> largest[columns];
    Range<Column<uint32_t>> range;
    for (unsigned column = 0; column < columns; ++column) {
      const Column<uint32_t> bits = addends[column];
      values[column] = product.c == Element::F16
                           ? join(valuesOf<Element::F16>(bits.lo), valuesOf<Element::F16>(bits.hi))
                           : Column<float>(bits);
      const Column<uint32_t> magnitudes = Column<uint32_t>(values[column]) & 0x7fffffff;
      range.include(magnitudes);
      largest[column] = Column<int>(magnitudes >> 23) - 127;
      if (product.c == Element::F16)
        largest[column] = magnitudes ? __builtin_elementwise_max(largest[column], Column<int>(-14))
                                     : largest[column];
    }
    if (!range.isWithin(2 * moderate, 23, 127))
      return false;
    for (unsigned column = 0; column < columns; ++column)
      largest[column] = __builtin_elementwise_max(largest[column], largestExponents(a, b, column));
    Tile sums;
    for (unsigned column = 0; column < columns; ++column)
      sums[column] = sumTerms(values[column], a, b, column, fractionBits - largest[column]);
    for (unsigned column = 0; column < columns; ++column)
      sums[column] = finish(product.d, Column<int>(sums[column]), largest[column] - fractionBits);
    writeTile(fragments.d, bitsOf(product.d), sums);
    // Only the addend can make a sum wrap, and that leaves it near the other end.
    return __builtin_reduce_max(greatestSums) < INT32_MAX - (2 << fractionBits);
  }

  /// Which of B's Factors has a word of a column, and where.
  static std::pair<unsigned, unsigned> findInB(unsigned word, unsigned column) {
    return {word / 4 * 2 + column / 4, column % 4 * 4 + word % 4};
  }

  template <unsigned words>
  static Column<int> largestExponents(const Factors (&a)[words], const Factors *b,
                                      unsigned column) {
    Pairs pairs = -2 * moderate;
#pragma unroll
    for (unsigned word = 0; word < words; ++word) {
      const auto [index, place] = findInB(word, column);
      const Column<uint32_t> ofB = elementAt<uint32_t>(b[index].exponents, place);
      pairs = __builtin_elementwise_max(pairs, Pairs(a[word].exponents) + Pairs(ofB));
    }
    return __builtin_elementwise_max(Column<int>(pairs) >> 16, Column<int>(pairs) << 16 >> 16);
  }

  template <unsigned words>
  static Column<uint32_t> sumTerms(Column<float> addend, const Factors (&a)[words],
                                   const Factors *b, unsigned column, Column<int> exponents) {
    auto aligned = [scale = powersOfTwo(exponents)](Column<float> term) {
      return Column<uint32_t>(__builtin_convertvector(term * scale, Column<int>));
    };
    Column<uint32_t> sum = aligned(addend);
#pragma unroll
    for (unsigned k = 0; k < words * perWord; ++k) {
      const auto [index, place] = findInB(k / perWord, column);
      sum += aligned(a[k / perWord].values[k % perWord] *
                     elementAt<float>(b[index].values[k % perWord], place));
    }
    return sum;
  }

  static Column<float> powersOfTwo(Column<int> exponents) {
    return Column<float>(Column<uint32_t>(exponents + 127) << 23);
  }

  Column<uint32_t> finish(Element to, Column<int> sum, Column<int> exponents) {
    const auto magnitude = Column<uint32_t>(__builtin_elementwise_abs(sum));
    greatestSums = __builtin_elementwise_max(greatestSums, magnitude);
    if (to == Element::F16)
      return join(roundToHalves(convert<double>(sum.lo) * powerOfTwo(exponents.lo)),
                  roundToHalves(convert<double>(sum.hi) * powerOfTwo(exponents.hi)));
    // Without the first bit that a float cannot hold, rounding truncates.
    const Column<float> truncated =
        __builtin_convertvector(Column<int>(magnitude & ~(magnitude >> 24)), Column<float>);
    return Column<uint32_t>(truncated * powersOfTwo(exponents)) |
           (Column<uint32_t>(sum) & 0x80000000);
  }

  Range<UnsignedPairs> factorRange;
  Column<uint32_t> greatestSums = 0;
};

} // namespace softwarp::devicelib::tensor
