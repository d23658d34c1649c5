#include "devicelib/tensor/Multiply.h"

#include <gtest/gtest.h>

#include <random>

namespace softwarp::devicelib {
namespace {

using ir::Element;
using ir::Fragments;
using ir::MatrixProduct;

/// Fills registers with floats of one type, whose exponents lie in a random window.
void fill(Fragments::Registers &registers, Element type, std::mt19937 &random) {
  const unsigned bits = bitsOf(type), exponentBits = type == Element::F16 ? 5 : 8;
  const unsigned shift = bits - 1 - exponentBits, bias = (1U << (exponentBits - 1)) - 1;
  const unsigned spread = 1U << random() % 5, lowest = bias - random() % std::min(bias + 1, 60U);
  const bool isLargest = random() % 3 == 0; // with one sign and one exponent, sums come to wrap
  auto element = [&]() -> uint32_t {
    if (isLargest)
      return ((bias + 1) << shift) - 1;
    const uint32_t signAndFraction = random() & (1U << (bits - 1) | ((1U << shift) - 1));
    return random() % 8 ? signAndFraction | (lowest + random() % spread) << shift : 0;
  };
  for (auto &lanes : registers)
    for (uint32_t &word : lanes)
      word = bits == 32 ? element() : element() | element() << 16;
}

// One NaN among the addends sends the whole tile the slow way, which the card's recordings pin.
TEST(TensorCores, TheQuickWayGivesTheSameBits) {
  constexpr std::pair<Element, Element> types[] = {{Element::F16, Element::F16},
                                                   {Element::F16, Element::F32},
                                                   {Element::Bf16, Element::F32},
                                                   {Element::Tf32, Element::F32}};
  std::mt19937 random(1);
  for (unsigned trial = 0; trial < 4000; ++trial) {
    const auto [factor, sum] = types[trial % std::size(types)];
    const MatrixProduct product{
        factor, factor, sum, sum, true, (factor == Element::Tf32 ? 2 : 3) + uint32_t(random() % 2)};
    Fragments quick{};
    fill(quick.a, factor, random);
    fill(quick.b, factor, random);
    fill(quick.c, sum, random);
    Fragments slow = quick;
    slow.c[0][0] = ~0U;
    multiply(product, quick);
    multiply(product, slow);
    for (unsigned word = 1; word < 32 * product.registersOfD(); ++word)
      ASSERT_EQ(quick.d[word / 32][word % 32], slow.d[word / 32][word % 32])
          << "trial " << trial << ", word " << word;
  }
}

} // namespace
} // namespace softwarp::devicelib
