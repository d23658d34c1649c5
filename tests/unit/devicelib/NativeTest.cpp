#include "devicelib/math/Native.h"
#include "devicelib/DeviceLibrary.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>
#include <cerrno>
#include <cmath>
#include <gtest/gtest.h>

using namespace softwarp::devicelib;

namespace {

template <typename... Parameters> auto batched(llvm::StringRef name) {
  const auto *found = llvm::find_if(nativeFunctions(), [name](const NativeFunction &function) {
    return function.symbol == "__softwarp_native_" + name.str();
  });
  return reinterpret_cast<void (*)(double *, const Parameters *..., unsigned)>(found->address);
}

template <typename... Parameters> double callOnce(llvm::StringRef name, Parameters... arguments) {
  double result = 0;
  batched<Parameters...>(name)(&result, &arguments..., 1);
  return result;
}

TEST(Native, CoversEachLaneAndLeavesErrno) {
  double arguments[32], results[33] = {};
  for (int lane = 0; lane < 32; ++lane)
    arguments[lane] = lane;
  errno = 0;
  batched<double>("tgamma")(results, arguments, 32);
  EXPECT_EQ(errno, 0);
  EXPECT_EQ(results[0], INFINITY);
  EXPECT_EQ(results[6], 120);
  EXPECT_EQ(results[31], std::tgamma(31.0));
  EXPECT_EQ(results[32], 0);
}

TEST(Native, InvalidArgumentsGiveTheGpusNan) {
  EXPECT_EQ(std::bit_cast<uint64_t>(callOnce("jn", -1, 2.0)), 0xfff8000000000000);
}

// The expected values are mpmath's.
TEST(Native, ComputesWhatTheCLibraryLacks) {
  EXPECT_DOUBLE_EQ(callOnce("cyl_bessel_i0", 0.5), 1.0634833707413236);
  EXPECT_DOUBLE_EQ(callOnce("cyl_bessel_i0", -30.0), 781672297823.9775);
  EXPECT_DOUBLE_EQ(callOnce("cyl_bessel_i0", 713.0), 6.705128263670996e+307);
  EXPECT_DOUBLE_EQ(callOnce("cyl_bessel_i1", 1e-09), 5e-10);
  EXPECT_DOUBLE_EQ(callOnce("cyl_bessel_i1", -30.0), -768532038938.957);
  EXPECT_DOUBLE_EQ(callOnce("cyl_bessel_i1", 713.0), 6.700424559186402e+307);
  EXPECT_DOUBLE_EQ(callOnce("erfinv", 1e-20), 8.86226925452758e-21);
  EXPECT_DOUBLE_EQ(callOnce("erfinv", 0.5), 0.4769362762044699);
  EXPECT_DOUBLE_EQ(callOnce("erfinv", -0.51), -0.4881220505159588);
  EXPECT_DOUBLE_EQ(callOnce("erfinv", 0.9999999999999999), 5.8635847487551676);
  EXPECT_DOUBLE_EQ(callOnce("erfcinv", 5e-324), 27.21329321081295);
  EXPECT_DOUBLE_EQ(callOnce("erfcinv", 1e-30), 8.148616223169865);
  EXPECT_DOUBLE_EQ(callOnce("erfcinv", 0.49), 0.4881220505159588);
  EXPECT_DOUBLE_EQ(callOnce("erfcinv", 1.999), -2.3267537655135464);
  EXPECT_DOUBLE_EQ(callOnce("normcdfinv", 1e-300), -37.0470962993612);
  EXPECT_DOUBLE_EQ(callOnce("normcdfinv", 0.975), 1.9599639845400538);
}

} // namespace

// The JIT's part: the other tests call the native functions as the bitcode does.
#define FORWARD(name)                                                                              \
  double native::name(double x) noexcept { return callOnce(#name, x); }
FORWARD(cos)
FORWARD(erfcinv)
FORWARD(erfinv)
FORWARD(normcdfinv)
FORWARD(sin)
FORWARD(tan)
double native::fmod(double x, double y) noexcept { return callOnce("fmod", x, y); }
double native::fmaError(double x, double y, double z) noexcept {
  return callOnce("fmaError", x, y, z);
}
