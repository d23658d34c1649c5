// Converts between a channel's bits and numbers. The host encodes border colours with it too.
#pragma once

#include "devicelib/math/Real.h"
#include "devicelib/texture/Descriptor.h"

#include <algorithm>

namespace softwarp::devicelib::texture {

/// The card's linear value for each sRGB code, in units of 2^-14. Eight codes in a row share the
/// exponent of the last, and keep 8 bits.
inline constexpr uint16_t linearOfSrgb[256] = {
    0,     5,     10,    15,    20,    25,    30,    35,    40,    45,    50,    55,    60,
    66,    72,    78,    85,    92,    99,    107,   115,   123,   131,   140,   150,   159,
    169,   180,   190,   201,   213,   224,   236,   250,   262,   276,   290,   304,   318,
    332,   348,   364,   380,   396,   412,   430,   448,   466,   484,   504,   524,   544,
    564,   584,   604,   624,   648,   672,   692,   716,   740,   764,   788,   816,   840,
    864,   896,   920,   944,   976,   1000,  1032,  1064,  1088,  1120,  1152,  1184,  1216,
    1248,  1280,  1312,  1352,  1384,  1416,  1456,  1488,  1528,  1560,  1600,  1640,  1672,
    1712,  1752,  1792,  1832,  1872,  1920,  1952,  2000,  2048,  2080,  2128,  2176,  2224,
    2272,  2320,  2368,  2416,  2464,  2512,  2560,  2608,  2656,  2704,  2752,  2816,  2864,
    2912,  2976,  3024,  3072,  3136,  3184,  3248,  3296,  3360,  3424,  3472,  3536,  3600,
    3664,  3712,  3776,  3840,  3904,  3968,  4032,  4096,  4160,  4224,  4288,  4352,  4416,
    4512,  4576,  4640,  4704,  4768,  4864,  4928,  4992,  5056,  5152,  5216,  5280,  5376,
    5440,  5536,  5600,  5696,  5760,  5824,  5920,  6016,  6080,  6176,  6240,  6336,  6400,
    6496,  6592,  6688,  6752,  6848,  6944,  7008,  7104,  7200,  7296,  7392,  7488,  7584,
    7680,  7744,  7872,  7936,  8064,  8128,  8256,  8320,  8448,  8512,  8640,  8768,  8832,
    8960,  9024,  9152,  9280,  9344,  9472,  9600,  9664,  9792,  9920,  9984,  10112, 10240,
    10304, 10432, 10560, 10688, 10816, 10880, 11008, 11136, 11264, 11392, 11456, 11584, 11712,
    11840, 11968, 12096, 12224, 12352, 12480, 12608, 12736, 12864, 12992, 13120, 13248, 13376,
    13504, 13632, 13760, 13888, 14016, 14144, 14272, 14400, 14528, 14656, 14848, 14976, 15104,
    15232, 15360, 15488, 15616, 15744, 16000, 16128, 16256, 16384};

inline bool isSigned(Encoding encoding) {
  return encoding == Encoding::Signed || encoding == Encoding::SignedNormalized;
}

/// The channel of `width` bits that starts at the bit `first` of a word.
inline int32_t channelIn(uint32_t word, unsigned first, unsigned width, Encoding encoding) {
  const unsigned spare = 32 - width;
  const uint32_t top = word << (spare - first);
  return isSigned(encoding) ? int32_t(top) >> spare : top >> spare;
}

/// It loads the aligned word around the channel, so that one gather serves every width.
inline int32_t loadChannel(const Descriptor &texture, const char *texel, unsigned channel) {
  const char *first = texel + channel * texture.channelBits / 8;
  const unsigned within = reinterpret_cast<uintptr_t>(first) % 4;
  return channelIn(*reinterpret_cast<const uint32_t *>(first - within), 8 * within,
                   texture.channelBits, texture.encodings[channel]);
}

inline float widenHalf(uint32_t half) {
  const uint32_t magnitude = (half & 0x7fff) << 13;
  // No step is a subnormal float, which a kernel's mode may flush.
  const float finite = select((half & 0x7c00) == 0, float(int32_t(half & 0x3ff)) * 0x1p-24f,
                              fromBits<float>(magnitude + (112 << 23)));
  return fromBits<float>((half & 0x8000) << 16 |
                         select((half & 0x7c00) == 0x7c00, magnitude | 0x7f800000, bitsOf(finite)));
}

/// What filtering works on. A normalised integer is not yet scaled.
inline float numberOf(Encoding encoding, int32_t bits) {
  if (encoding == Encoding::Float)
    return fromBits<float>(bits);
  if (encoding == Encoding::Half)
    return widenHalf(bits);
  return encoding == Encoding::Srgb ? float(linearOfSrgb[bits & 255]) * 0x1p-14f : float(bits);
}

/// The integer that stands for 1.0.
inline float fullScale(Encoding encoding, unsigned bits) {
  return float((1 << (bits - isSigned(encoding))) - 1);
}

inline bool isNormalized(Encoding encoding) {
  return encoding == Encoding::UnsignedNormalized || encoding == Encoding::SignedNormalized;
}

/// The word that a program gets for a channel of `width` bits, unfiltered.
inline uint32_t wordOf(Encoding encoding, unsigned width, int32_t bits) {
  if (isNormalized(encoding))
    return bitsOf(std::max(float(bits) / fullScale(encoding, width), -1.0f));
  return encoding == Encoding::Half || encoding == Encoding::Srgb ? bitsOf(numberOf(encoding, bits))
                                                                  : bits;
}

inline uint32_t readChannel(const Descriptor &texture, const char *texel, unsigned channel) {
  const Encoding encoding = texture.encodings[channel];
  return encoding == Encoding::Absent
             ? 0
             : wordOf(encoding, texture.channelBits, loadChannel(texture, texel, channel));
}

/// A NaN counts as 0.
inline float clampNumber(float x, float low, float high) {
  return std::min(std::max(select(isNan(x), 0.0f, x), low), high);
}

/// Toward zero, so only an infinity becomes one.
inline uint32_t narrowToHalf(float x) {
  const float magnitude = clampNumber(fabs(x), 0, 65504);
  const uint32_t finite = magnitude < 0x1p-14f ? uint32_t(int32_t(magnitude * 0x1p24f))
                                               : (bitsOf(magnitude) >> 13) - (112 << 10);
  return isNan(x) ? 0x7fff : (bitsOf(x) >> 16 & 0x8000) | (isFinite(x) ? finite : 0x7c00);
}

/// The bits for a float in any encoding but the integers' and sRGB.
inline uint32_t encodeNumber(Encoding encoding, unsigned bits, float x) {
  if (!isNormalized(encoding))
    return encoding == Encoding::Half ? narrowToHalf(x) : bitsOf(x);
  // The card scales by 2^n - 1 with four fractional bits, and rounds a tie down.
  const unsigned n = bits - isSigned(encoding);
  x = clampNumber(x, isSigned(encoding) ? -1 : 0, 1);
  const auto scaled = int32_t(fabs(x) * float(16 << n));
  const int32_t magnitude = (scaled - (scaled >> n) + 7) >> 4;
  return x < 0 ? -magnitude : magnitude;
}

} // namespace softwarp::devicelib::texture
