#include "device/graphics/PixelFormat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace softwarp::device::gl {
namespace {

enum Type : Enum { I8 = 0x1400, U8, I16, U16, I32, U32, F32, F16 = 0x140B };

struct Column {
  unsigned count;
  Enum channels, integerChannels;
};

// Luminance and intensity travel as red, which spares them OpenGL's sums and copies.
constexpr Column red{1, 0x1903, 0x8D94}, rg{2, 0x8227, 0x8228}, rgba{4, 0x1908, 0x8D99},
    alpha{1, 0x1906, 0x8D97}, luminanceAlpha{2, 0x190A, 0x8D9D};
constexpr Column columns[] = {red, rg, rgba, alpha, red, red, luminanceAlpha};

struct Row {
  Type type;
  unsigned bits;
  Encoding encoding; ///< To CUDA, a normalised texel is an integer like any other.
  bool isInteger;
  /// R, RG, RGBA, ALPHA, INTENSITY, LUMINANCE and LUMINANCE_ALPHA.
  Enum internal[std::size(columns)];
};

using enum Encoding;

// clang-format off
constexpr Row rows[] = {
    {U8,   8, Unsigned, false, {0x1903, 0x8227, 0x1908, 0x1906, 0x8049, 0x1909, 0x190A}}, // no size
    {U8,   8, Unsigned, false, {     0,      0,      4,      0,      0,      1,      2}}, // a count
    {U8,   8, Unsigned, false, {0x8229, 0x822B, 0x8058, 0x803C, 0x804B, 0x8040, 0x8045}}, // 8
    {U16, 16, Unsigned, false, {0x822A, 0x822C, 0x805B, 0x803E, 0x804D, 0x8042, 0x8048}}, // 16
    {F16, 16, Half,     false, {0x822D, 0x822F, 0x881A, 0x881C, 0x881D, 0x881E, 0x881F}}, // 16F
    {F32, 32, Float,    false, {0x822E, 0x8230, 0x8814, 0x8816, 0x8817, 0x8818, 0x8819}}, // 32F
    {U8,   8, Unsigned, true,  {0x8232, 0x8238, 0x8D7C, 0x8D7E, 0x8D7F, 0x8D80, 0x8D81}}, // 8UI
    {U16, 16, Unsigned, true,  {0x8234, 0x823A, 0x8D76, 0x8D78, 0x8D79, 0x8D7A, 0x8D7B}}, // 16UI
    {U32, 32, Unsigned, true,  {0x8236, 0x823C, 0x8D70, 0x8D72, 0x8D73, 0x8D74, 0x8D75}}, // 32UI
    {I8,   8, Signed,   true,  {0x8231, 0x8237, 0x8D8E, 0x8D90, 0x8D91, 0x8D92, 0x8D93}}, // 8I
    {I16, 16, Signed,   true,  {0x8233, 0x8239, 0x8D88, 0x8D8A, 0x8D8B, 0x8D8C, 0x8D8D}}, // 16I
    {I32, 32, Signed,   true,  {0x8235, 0x823B, 0x8D82, 0x8D84, 0x8D85, 0x8D86, 0x8D87}}, // 32I
};
// clang-format on

} // namespace

Expected<PixelFormat> PixelFormat::of(Enum internal) {
  for (const Row &row : rows)
    for (const auto &[candidate, column] : llvm::zip_equal(row.internal, columns))
      if (candidate && candidate == internal)
        return PixelFormat{internal,
                           row.isInteger ? column.integerChannels : column.channels,
                           row.type,
                           {row.encoding, row.bits, column.count}};
  return failLoudly(cudaErrorInvalidValue,
                    "CUDA cannot share OpenGL's format 0x" + llvm::utohexstr(internal) +
                        ", only colours of 1, 2 or 4 channels with 8, 16 or 32 bits each");
}

bool PixelFormat::isPlainRgba8() const { return channels == rgba.channels && type == U8; }

} // namespace softwarp::device::gl
