// The special function unit's instructions. The results are within the manual's error bounds, and
// usually nearer to the true value than the GPU's, so their last bits differ from it.
#include "ptx/isa/Families.h"
#include "ptx/isa/FloatFormats.h"

namespace softwarp::ptx {
namespace {

Value reciprocal(Value x) { return 1.0 / x; }
Value reciprocalRoot(Value x) { return 1.0 / sqrt(x); }
Value sine(Value x) { return callLibrary("__sinf", f32, x); }
Value cosine(Value x) { return callLibrary("__cosf", f32, x); }
Value logarithm(Value x) { return callLibrary("__log2f", f32, x); }
Value power(Value x) { return callLibrary("exp2f", f32, x); }
Value tangent(Value x) { return callLibrary("__tanhf", f32, x); }

template <Value (*function)(Value)> void liftFunction(Operation &op) {
  const Type format = op.type().lane();
  op.writeLanes({"a"}, [&](llvm::ArrayRef<Value> x) {
    const Value result = function(widen(flushIfAsked(op, x[0])));
    return flushIfAsked(op, format == result.type() ? result : narrow(result, format));
  });
}

/// The GPU's rounds toward zero, leaves small operands as they are, and is 1 from 8.
void liftShortTangent(Operation &op) {
  op.writeLanes({"a"}, [&](llvm::ArrayRef<Value> x) {
    const Value wide = widen(x[0]);
    const Value rough = select(abs(wide) >= 8.0, copySign(1.0, wide), tangent(wide));
    return narrow(select(abs(wide) < 0x1.02p-8, wide, rough), op.type().lane(),
                  Rounding::TowardZero);
  });
}

// These see only the upper word of their operand, and leave the lower word of their result zero.
template <Value (*function)(Value)> void liftOnUpperWord(Operation &op) {
  auto upper = [](Value x) { return (x.bits() >> 32 << 32).as(f64); };
  const Value result = flushSubnormal(function(flushSubnormal(upper(op["a"]))));
  op.write(upper(select(isNan(result), canonicalNan(result), result)));
}

void liftDivide(Operation &op) {
  const Value a = flushIfAsked(op, op["a"]), b = flushIfAsked(op, op["b"]);
  op.write(flushIfAsked(op, op.has("full") ? a / b : callLibrary("__fdividef", f32, {a, b})));
}

constexpr Form forms[] = {
    {"div.mode{.ftz}.f32 d, a, b", ".mode = .approx .full", liftDivide},
    {"rcp.approx{.ftz}.f32 d, a", "", liftFunction<reciprocal>},
    {"rcp.approx.ftz.f64 d, a", "", liftOnUpperWord<reciprocal>},
    {"sqrt.approx{.ftz}.f32 d, a", "", liftFunction<sqrt>},
    {"rsqrt.approx{.ftz}.f32 d, a", "", liftFunction<reciprocalRoot>},
    {"rsqrt.approx.f64 d, a", "", liftFunction<reciprocalRoot>},
    {"rsqrt.approx.ftz.f64 d, a", "", liftOnUpperWord<reciprocalRoot>},
    {"sin.approx{.ftz}.f32 d, a", "", liftFunction<sine>},
    {"cos.approx{.ftz}.f32 d, a", "", liftFunction<cosine>},
    {"lg2.approx{.ftz}.f32 d, a", "", liftFunction<logarithm>},
    {"ex2.approx{.ftz}.f32 d, a", "", liftFunction<power>},
    {"ex2.approx.half d, a", "", liftFunction<power>, 75},
    {"ex2.approx.ftz.bfloat d, a", "", liftFunction<power>, 90},
    {"tanh.approx.f32 d, a", "", liftFunction<tangent>, 75},
    {"tanh.approx.half d, a", "", liftShortTangent, 75},
    {"tanh.approx.bfloat d, a", "", liftShortTangent, 90},
};

} // namespace

const Family approximateFamily{"Approximations", ".half = .f16 .f16x2; .bfloat = .bf16 .bf16x2",
                               forms, /*pure=*/true};

} // namespace softwarp::ptx
