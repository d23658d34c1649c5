#include "devicelib/tensor/Multiply.h"

#include "devicelib/tensor/QuickSums.h"

#include <cfenv>
#include <initializer_list>
#include <pmmintrin.h>

namespace softwarp::devicelib {
namespace tensor {
namespace {

using ir::Fragments;

/// Both factors, along the depth. `a` has A's upper and lower half.
template <class Elements, unsigned maxDepth> struct Factors {
  /// `decodeA` and `decodeB` take elements from the top bits of words.
  template <unsigned bits>
  void read(MatrixProduct product, const Fragments &fragments, auto decodeA, auto decodeB) {
    const unsigned halves = product.rows() / 8;
    count = product.depth() >> product.isSparse;
    for (unsigned half = 0; half < halves; ++half)
      forEachDepth<bits>(fragments.a, half, halves, count,
                         [&](unsigned k, Row<uint32_t> top) { a[half][k] = decodeA(top); });
    forEachDepth<bits>(fragments.b, 0, 1, product.depth(),
                       [&](unsigned k, Row<uint32_t> top) { b[k] = decodeB(top); });
  }

  Elements a[2][maxDepth], b[maxDepth];
  unsigned count; ///< Of the elements in a row of A.
};

/// Calls `visit(row, depthOf)` for each row of D, where `depthOf(k)` is the row of B that meets the
/// element `k` of A's row.
void forEachRow(MatrixProduct product, const Fragments &fragments, auto visit) {
  if (product.isSparse)
    for (unsigned row = 0; row < product.rows(); ++row)
      visit(row, [&](unsigned k) { return sparseDepth(product, fragments.a, row, k); });
  else
    for (unsigned row = 0; row < product.rows(); ++row)
      visit(row, [](unsigned k) { return k; });
}

template <Element type> void multiplyFloats(MatrixProduct product, Fragments &fragments) {
  if (!product.isSparse && QuickSums<type>::run(product, fragments))
    return;
  Factors<Floats, 32> factors;
  auto decoder = [](Row<uint32_t> bits) { return decode<type>(bits); };
  factors.read<bitsOf(type)>(product, fragments, decoder, decoder);
  forEachRow(product, fragments, [&](unsigned row, auto depthOf) {
    const Row<double> sum = fusedSum(
        decodeSums(product.c, readRow(fragments.c, row, bitsOf(product.c))),
        [&](unsigned k) -> const Floats & { return factors.a[row / 8][k]; }, placeOf(row % 8),
        [&](unsigned k) -> const Floats & { return factors.b[depthOf(k)]; }, factors.count);
    writeRow(fragments.d, row, bitsOf(product.d), encodeSums(product.d, sum));
  });
}

/// An H100 widens 8-bit floats to halves. It multiplies the lower halves of their registers, then
/// the upper ones, and adds C last, with an ordinary addition.
void multiplyBytes(MatrixProduct product, Fragments &fragments) {
  Factors<Floats, 64> factors;
  auto decoder = [](Element type) {
    return [type](Row<uint32_t> bits) {
      return type == Element::E4m3 ? decode<Element::E4m3>(bits) : decode<Element::E5m2>(bits);
    };
  };
  factors.read<8>(product, fragments, decoder(product.a), decoder(product.b));
  forEachRow(product, fragments, [&](unsigned row, auto depthOf) {
    const bool inHalves = product.d == Element::F16;
    Floats sum = decode<Element::F32>(0);
    for (const unsigned first : {0, 2}) {
      auto pick = [&](unsigned i) { return i / 2 * 4 + first + i % 2; };
      const Row<double> exact = fusedSum(
          sum, [&](unsigned i) -> const Floats & { return factors.a[row / 8][pick(i)]; },
          placeOf(row % 8),
          [&](unsigned i) -> const Floats & { return factors.b[depthOf(pick(i))]; },
          factors.count / 2);
      sum = decodeSums(product.d, encodeSums(product.d, exact));
    }
    const Row<float> total =
        sum.values + decodeSums(product.c, readRow(fragments.c, row, bitsOf(product.c))).values;
    writeRow(fragments.d, row, bitsOf(product.d),
             inHalves ? roundToHalves(convert<double>(total)) : withCanonicalNans(total));
  });
}

template <unsigned bits> void multiplyIntegers(MatrixProduct product, Fragments &fragments) {
  Factors<Row<int>, 256> factors;
  auto decoder = [](Element type) {
    return [isSigned = type == Element::S8 || type == Element::S4](Row<uint32_t> top) {
      return isSigned ? reinterpret<int>(top) >> (32 - bits) : reinterpret<int>(top >> (32 - bits));
    };
  };
  factors.read<bits>(product, fragments, decoder(product.a), decoder(product.b));
  forEachRow(product, fragments, [&](unsigned row, auto depthOf) {
    Row<int> sum = 0;
    for (unsigned k = 0; k < factors.count; ++k) {
      const int a = elementAt<int>(factors.a[row / 8][k], placeOf(row % 8));
      sum += bits == 1 && product.usesXor ? a ^ factors.b[k] : a * factors.b[depthOf(k)];
    }
    const Row<uint32_t> addend = readRow(fragments.c, row, 32);
    writeRow(fragments.d, row, 32,
             product.saturates ? reinterpret<uint32_t>(
                                     __builtin_elementwise_add_sat(sum, reinterpret<int>(addend)))
                               : reinterpret<uint32_t>(sum) + addend);
  });
}

/// A chain of ordinary fused multiply-adds, in the mode that the caller has set.
void multiplyDoubles(MatrixProduct product, Fragments &fragments) {
  auto joinWords = [](Row<uint32_t> low, Row<uint32_t> high) {
    return reinterpret<double>(convert<uint64_t>(high) << 32 | convert<uint64_t>(low));
  };
  // The four depths of the element `index`.
  auto read = [&](const Registers &registers, size_t index, Row<double> *depths) {
    const Rows low = wordsOf(registers[2 * index]), high = wordsOf(registers[2 * index + 1]);
    for (unsigned t = 0; t < 4; ++t)
      depths[t] = joinWords(low[t], high[t]);
  };
  const unsigned halves = product.rows() / 8, depth = product.depth();
  Row<double> a[16], b[16];
  for (unsigned k = 0; k < depth; k += 4)
    read(fragments.b, k / 4, b + k);
  for (size_t half = 0; half < halves; ++half) {
    for (unsigned k = 0; k < depth; k += 4)
      read(fragments.a, k / 4 * halves + half, a + k);
    for (size_t odd = 0; odd < 2; ++odd) {
      const size_t element = 2 * half + odd;
      Row<double> sums[4];
      read(fragments.c, element, sums);
      for (unsigned k = 0; k < depth; ++k)
        for (unsigned t = 0; t < 4; ++t)
          sums[t] = __builtin_elementwise_fma(
              a[k], Row<double>(elementAt<double>(b[k], placeOf(2 * t + odd))), sums[t]);
      for (const size_t word : {0, 1}) {
        auto part = [&](unsigned t) {
          return convert<uint32_t>(reinterpret<uint64_t>(sums[t]) >> 32 * word);
        };
        const Rows lanes = transpose({part(0), part(1), part(2), part(3)});
        std::memcpy(fragments.d[2 * element + word], &lanes, sizeof lanes);
      }
    }
  }
}

/// Volta's m8n8k4, which an H100 computes with ordinary instructions. The lanes 4p to 4p + 3 hold
/// the first four lines of product p, and those 16 further on hold the rest.
void multiplyFourfold(MatrixProduct product, Fragments &fragments) {
  auto half = [](const Registers &registers, unsigned element, unsigned lane) {
    return float(
        std::bit_cast<_Float16>(uint16_t(registers[element / 2][lane] >> element % 2 * 16)));
  };
  std::memset(fragments.d, 0, sizeof fragments.d);
  for (unsigned index = 0; index < 4 * 8 * 8; ++index) {
    const unsigned first = index / 64 * 4, row = index / 8 % 8, column = index % 8;
    auto laneOf = [&](unsigned line, unsigned within) { return first + line / 4 * 16 + within; };
    auto factor = [&](const Registers &registers, bool isTransposed, unsigned line, unsigned k) {
      return isTransposed ? half(registers, line % 4, laneOf(line, k))
                          : half(registers, k, laneOf(line, line % 4));
    };
    const unsigned halfLane = laneOf(row, row % 4),
                   floatLane = laneOf(row, (row & 1) | (column & 2));
    const unsigned floatRegister = (column & 5) | (row & 2);
    float sum = 0;
    for (unsigned k = 0; k < 4; ++k)
      sum += factor(fragments.a, product.aIsColumnMajor, row, k) *
             factor(fragments.b, product.bIsRowMajor, column, k);
    sum += product.c == Element::F16 ? half(fragments.c, column, halfLane)
                                     : std::bit_cast<float>(fragments.c[floatRegister][floatLane]);
    if (product.d == Element::F16)
      fragments.d[column / 2][halfLane] |=
          uint32_t(sum != sum ? 0x7fff : std::bit_cast<uint16_t>(_Float16(sum))) << column % 2 * 16;
    else
      fragments.d[floatRegister][floatLane] =
          sum != sum ? 0x7fffffff : std::bit_cast<uint32_t>(sum);
  }
}

void multiplyAny(MatrixProduct product, Fragments &fragments) {
  switch (product.a) {
  case Element::F16:
    return product.isFourfold() ? multiplyFourfold(product, fragments)
                                : multiplyFloats<Element::F16>(product, fragments);
  case Element::Bf16:
    return multiplyFloats<Element::Bf16>(product, fragments);
  case Element::Tf32:
    return multiplyFloats<Element::Tf32>(product, fragments);
  case Element::E4m3:
  case Element::E5m2:
    return multiplyBytes(product, fragments);
  case Element::F64:
    return multiplyDoubles(product, fragments);
  case Element::S8:
  case Element::U8:
    return multiplyIntegers<8>(product, fragments);
  case Element::S4:
  case Element::U4:
    return multiplyIntegers<4>(product, fragments);
  default:
    return multiplyIntegers<1>(product, fragments);
  }
}

[[gnu::target("arch=x86-64-v4"), clang::min_vector_width(512)]] void
multiplyWithAvx512(MatrixProduct product, Fragments &fragments) {
  multiplyAny(product, fragments);
}

[[gnu::target("avx2,fma,f16c")]] void multiplyWithAvx2(MatrixProduct product,
                                                       Fragments &fragments) {
  multiplyAny(product, fragments);
}

[[gnu::noinline]] void multiplyWithSse2(MatrixProduct product, Fragments &fragments) {
  multiplyAny(product, fragments);
}

} // namespace
} // namespace tensor

void multiply(ir::MatrixProduct product, ir::Fragments &fragments) {
  static const auto run = __builtin_cpu_supports("x86-64-v4")   ? tensor::multiplyWithAvx512
                          : __builtin_cpu_supports("x86-64-v3") ? tensor::multiplyWithAvx2
                                                                : tensor::multiplyWithSse2;
  // A kernel built with -ftz=true runs in a mode that flushes subnormals, and tensor cores do not.
  constexpr unsigned flushing = _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON;
  const unsigned mode = _mm_getcsr();
  if (!(mode & flushing) && product.rounding == ir::MatrixProduct::Nearest)
    return run(product, fragments);
  constexpr int roundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  _mm_setcsr(mode & ~flushing);
  std::fesetround(roundings[product.rounding]);
  run(product, fragments);
  std::fesetround(FE_TONEAREST);
  _mm_setcsr(mode);
}

} // namespace softwarp::devicelib
