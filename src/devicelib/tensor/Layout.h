// Where the elements of a matrix are in a warp's registers, as vectors that span a row of D.
//
// The manual's many figures follow one rule. A register of all 32 lanes, read as 128 bytes, is
// eight lines of 16 bytes: eight rows of A or columns of B, for a stretch of the depth. A's
// registers alternate between its upper and its lower half. Lane 4g + t holds D[g][2t] and D[g][2t
// + 1], and then the same of row g + 8.
#pragma once

#include "ir/MatrixProduct.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace softwarp::devicelib::tensor {

using ir::Element;
using ir::MatrixProduct;
using Registers = ir::Fragments::Registers;

/// A value for each column of D, the even columns first; or for eight rows of A, in the same order.
template <class T> using Row = T __attribute__((ext_vector_type(8)));

/// A value for each of sixteen rows: those of the upper half as in a Row, then those of the lower.
template <class T> using Column = T __attribute__((ext_vector_type(16)));

template <class T> Column<T> join(Row<T> upper, Row<T> lower) {
  return __builtin_shufflevector(upper, lower, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                                 15);
}

template <class To, class From> Row<To> convert(Row<From> row) {
  return __builtin_convertvector(row, Row<To>);
}
template <class To, class From> Row<To> reinterpret(Row<From> row) {
  return __builtin_bit_cast(Row<To>, row);
}

/// From memory, where a vector's own subscript would first copy it.
template <class T> T elementAt(const auto &vector, unsigned place) {
  return reinterpret_cast<const T *>(&vector)[place];
}

constexpr unsigned placeOf(unsigned line) { return line / 2 + line % 2 * 4; }

using Rows = std::array<Row<uint32_t>, 4>;

/// Transposes the 4 by 4 words in each half of the vectors.
inline Rows transpose(const Rows &lines) {
  auto lower = [](auto x, auto y) {
    return __builtin_shufflevector(x, y, 0, 8, 1, 9, 4, 12, 5, 13);
  };
  auto upper = [](auto x, auto y) {
    return __builtin_shufflevector(x, y, 2, 10, 3, 11, 6, 14, 7, 15);
  };
  const Row<uint32_t> a = lower(lines[0], lines[2]), b = lower(lines[1], lines[3]),
                      c = upper(lines[0], lines[2]), d = upper(lines[1], lines[3]);
  return {lower(a, b), upper(a, b), lower(c, d), upper(c, d)};
}

/// For each t, the word of each line that the lanes 4g + t hold.
inline Rows wordsOf(const uint32_t (&lanes)[32]) { return transpose(std::bit_cast<Rows>(lanes)); }

/// The same for the registers of both halves.
inline std::array<Column<uint32_t>, 4> columnsOf(const uint32_t (&upper)[32],
                                                 const uint32_t (&lower)[32]) {
  const Rows x = wordsOf(upper), y = wordsOf(lower);
  return {join(x[0], y[0]), join(x[1], y[1]), join(x[2], y[2]), join(x[3], y[3])};
}

/// Calls `visit(k, bits)` along the depth of eight lines, whose registers are `first`, `first +
/// step` and so on. An element comes in the top bits of its word.
template <unsigned bits>
void forEachDepth(const Registers &registers, unsigned first, unsigned step, unsigned depth,
                  auto visit) {
  for (unsigned k = 0, index = first; k < depth; index += step)
#pragma unroll
    for (const Row<uint32_t> words : wordsOf(registers[index]))
      for (unsigned shift = 0; shift < 32; shift += bits)
        visit(k++, words >> shift << (32 - bits));
}

/// A row of C or D, whose elements are `bits` wide.
inline Row<uint32_t> readRow(const Registers &registers, unsigned row, unsigned bits) {
  using Half = uint32_t __attribute__((ext_vector_type(4)));
  const unsigned half = row / 8, lane = row % 8 * 4;
  Half even, odd;
  std::memcpy(&even, &registers[half * bits / 16][lane], sizeof even);
  if (bits == 32)
    std::memcpy(&odd, &registers[2 * half + 1][lane], sizeof odd);
  else
    odd = even & 0xffff0000, even <<= 16;
  return __builtin_shufflevector(even, odd, 0, 1, 2, 3, 4, 5, 6, 7);
}

inline void writeRow(Registers &registers, unsigned row, unsigned bits, Row<uint32_t> elements) {
  const unsigned half = row / 8, lane = row % 8 * 4;
  auto even = elements.lo, odd = elements.hi;
  if (bits == 32)
    std::memcpy(&registers[2 * half + 1][lane], &odd, sizeof odd);
  else
    even = even >> 16 | odd;
  std::memcpy(&registers[half * bits / 16][lane], &even, sizeof even);
}

/// All of C or D, by columns.
using Tile = std::array<Column<uint32_t>, MatrixProduct::columns>;

inline Tile readTile(const Registers &registers, unsigned bits) {
  Tile tile;
  for (const unsigned odd : {0, 1}) {
    const auto words = bits == 32 ? columnsOf(registers[odd], registers[2 + odd])
                                  : columnsOf(registers[0], registers[1]);
    for (unsigned t = 0; t < 4; ++t)
      tile[2 * t + odd] = bits == 32 ? words[t] : words[t] >> 16 * odd << 16;
  }
  return tile;
}

inline void writeTile(Registers &registers, unsigned bits, const Tile &tile) {
  auto write = [&](unsigned upper, unsigned lower, auto words) {
    const Rows x = transpose({words(0).lo, words(1).lo, words(2).lo, words(3).lo}),
               y = transpose({words(0).hi, words(1).hi, words(2).hi, words(3).hi});
    std::memcpy(registers[upper], &x, sizeof x);
    std::memcpy(registers[lower], &y, sizeof y);
  };
  if (bits == 16)
    return write(0, 1, [&](size_t t) { return tile[2 * t] >> 16 | tile[2 * t + 1]; });
  for (const unsigned odd : {0, 1})
    write(odd, 2 + odd, [&](size_t t) { return tile[2 * t + odd]; });
}

/// The row of B that the element `k` in a row of a sparse A meets.
inline unsigned sparseDepth(MatrixProduct product, const Registers &a, unsigned row, unsigned k) {
  // The metadata places two units among four, whatever number of elements a unit is.
  const unsigned bits = bitsOf(product.a), unitBits = bits >= 16 ? 16 : 8;
  const unsigned unit = k * bits / unitBits, half = row / 8;
  const unsigned suppliers = product.registersOfA() * 8 / unitBits;
  const uint32_t *words = &a[ir::fragmentRegisters - 1][row % 8 * 4 + product.selector * suppliers];
  const uint32_t index = unitBits == 16 ? words[unit / 8] >> (16 * half + unit % 8 * 2)
                                        : words[unit / 16 * 2 + half] >> (unit % 16 * 2);
  return ((unit / 2 * 4 + index % 4) * unitBits + k * bits % unitBits) / bits;
}

} // namespace softwarp::devicelib::tensor
