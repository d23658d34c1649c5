// How an H100's tensor cores add up products of narrow floats.
//
// One step takes an addend and up to 16 exact products. A product's exponent is the sum of its
// factors', without normalisation. Every term is cut off 25 bits below the largest exponent, the
// terms are added exactly, and the sum is truncated to a float or rounded to a half.
// Doubles can carry all of that, with infinities and NaNs. QuickSums.h is for the usual case.
#pragma once

#include "devicelib/tensor/Layout.h"

#include <limits>

namespace softwarp::devicelib::tensor {

/// Eight floats, with their exponents as the adder sees them.
struct Floats {
  /// Below any sum of two true exponents.
  static constexpr int ofZero = -1024;

  Floats() = default;
  Floats(Row<float> values, int leastExponent) : values(values) {
    const Row<int> magnitude = reinterpret<int>(values) & 0x7fffffff;
    exponents = __builtin_elementwise_max((magnitude >> 23) - 127, Row<int>(leastExponent));
    exponents = magnitude == 0 ? ofZero : exponents;
  }

  Row<float> values;
  Row<int> exponents;
};

inline constexpr int fractionBits = 25;

/// From the top bits of each word.
template <Element type> Row<float> valuesOf(Row<uint32_t> bits) {
  if constexpr (type == Element::F16 || type == Element::E5m2) {
    return convert<float>(reinterpret<_Float16>(convert<uint16_t>(bits >> 16)));
  } else if constexpr (type == Element::E4m3) {
    const Row<uint32_t> magnitude = bits & 0x7fffffff;
    const Row<float> values = valuesOf<Element::F16>((bits ^ magnitude) | magnitude >> 1) * 0x1p8F;
    return magnitude == 0x7f000000 ? std::numeric_limits<float>::quiet_NaN() : values;
  } else {
    return reinterpret<float>(type == Element::Tf32 ? bits & 0xffffe000 : bits);
  }
}

template <Element type> Floats decode(Row<uint32_t> bits) {
  return {valuesOf<type>(bits), type == Element::F16 || bitsOf(type) == 8 ? -14 : -126};
}

inline Floats decodeSums(Element type, Row<uint32_t> bits) {
  return type == Element::F16 ? decode<Element::F16>(bits) : decode<Element::F32>(bits);
}

inline Row<double> powerOfTwo(Row<int> exponent) {
  return reinterpret<double>(convert<uint64_t>(exponent + 1023) << 52);
}

/// One step for a row of D. `a(k)` has the row's factor at `place`, and `b(k)` is what that
/// meets. The result is exact, and yet to be rounded.
Row<double> fusedSum(const Floats &addend, auto a, unsigned place, auto b, unsigned count) {
  constexpr int leastExponent = -133;
  Row<int> largest = __builtin_elementwise_max(addend.exponents, Row<int>(leastExponent));
  for (unsigned k = 0; k < count; ++k)
    largest =
        __builtin_elementwise_max(largest, elementAt<int>(a(k).exponents, place) + b(k).exponents);

  const Row<double> scale = powerOfTwo(fractionBits - largest);
  auto aligned = [&](Row<double> term) { return __builtin_elementwise_trunc(term * scale); };
  Row<double> sum = 0.0 + aligned(convert<double>(addend.values)); // a zero is positive
  for (unsigned k = 0; k < count; ++k)
    sum += aligned(double(elementAt<float>(a(k).values, place)) * convert<double>(b(k).values));
  return sum * powerOfTwo(largest - fractionBits);
}

inline Row<int> isNan(Row<float> values) {
  return (reinterpret<int>(values) & 0x7fffffff) > 0x7f800000;
}

inline Row<uint32_t> withCanonicalNans(Row<float> values) {
  return isNan(values) ? 0x7fffffff : reinterpret<uint32_t>(values);
}

inline Row<uint32_t> truncateToFloats(Row<double> exact) {
  exact = __builtin_elementwise_trunc(exact * 0x1p149) * 0x1p-149;
  return withCanonicalNans(
      convert<float>(reinterpret<double>(reinterpret<int64_t>(exact) & -(int64_t(1) << 29))));
}

/// To the top bits of each word.
inline Row<uint32_t> roundToHalves(Row<double> exact) {
  // Adding a large number rounds the bits away. The conversions are then exact, or overflow.
  const Row<double> power = reinterpret<double>(reinterpret<int64_t>(exact) & int64_t(0x7ff) << 52);
  const Row<double> large =
      __builtin_elementwise_min(__builtin_elementwise_max(power, Row<double>(0x1p-14)),
                                Row<double>(0x1p16)) *
      0x1.8p42;
  const Row<float> result = convert<float>(exact + large - large);
  const Row<uint32_t> bits = convert<uint32_t>(reinterpret<uint16_t>(convert<_Float16>(result)));
  return (isNan(result) ? 0x7fff : bits) << 16;
}

inline Row<uint32_t> encodeSums(Element type, Row<double> exact) {
  return type == Element::F16 ? roundToHalves(exact) : truncateToFloats(exact);
}

} // namespace softwarp::devicelib::tensor
