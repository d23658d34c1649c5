// The arithmetic, comparisons and operators of one 16-bit format. See float16.inc for the
// parameters.

// Each of these defines a function of scalars, and its twin that works on both halves of pairs.
// `result` is the bits of the value, in terms of the operands' bits `a`, `b` and `c`.
#define __SOFTWARP_UNARY(qualifier, scalar, pair, result)                                          \
  qualifier __SOFTWARP_ONE scalar(__SOFTWARP_ONE x) {                                              \
    using Math = __SOFTWARP_FORMAT;                                                                \
    const unsigned short a = __softwarp::toBits(x);                                                \
    return __SOFTWARP_MAKE(result);                                                                \
  }                                                                                                \
  qualifier __SOFTWARP_TWO pair(__SOFTWARP_TWO a) { return {scalar(a.x), scalar(a.y)}; }
#define __SOFTWARP_BINARY(scalar, pair, result)                                                    \
  __SOFTWARP_PORTABLE __SOFTWARP_ONE scalar(__SOFTWARP_ONE x, __SOFTWARP_ONE y) {                  \
    using Math = __SOFTWARP_FORMAT;                                                                \
    const unsigned short a = __softwarp::toBits(x), b = __softwarp::toBits(y);                     \
    return __SOFTWARP_MAKE(result);                                                                \
  }                                                                                                \
  __SOFTWARP_PORTABLE __SOFTWARP_TWO pair(__SOFTWARP_TWO a, __SOFTWARP_TWO b) {                    \
    return {scalar(a.x, b.x), scalar(a.y, b.y)};                                                   \
  }
#define __SOFTWARP_TERNARY(scalar, pair, result)                                                   \
  __SOFTWARP_PORTABLE __SOFTWARP_ONE scalar(__SOFTWARP_ONE x, __SOFTWARP_ONE y,                    \
                                            __SOFTWARP_ONE z) {                                    \
    using Math __attribute__((unused)) = __SOFTWARP_FORMAT;                                        \
    const unsigned short a = __softwarp::toBits(x), b = __softwarp::toBits(y),                     \
                         c = __softwarp::toBits(z);                                                \
    return __SOFTWARP_MAKE(result);                                                                \
  }                                                                                                \
  __SOFTWARP_PORTABLE __SOFTWARP_TWO pair(__SOFTWARP_TWO a, __SOFTWARP_TWO b, __SOFTWARP_TWO c) {  \
    return {scalar(a.x, b.x, c.x), scalar(a.y, b.y, c.y)};                                         \
  }

#if defined(__CUDA_ARCH__) && !defined(__SOFTWARP_NO_FUSION)
#define __SOFTWARP_FUSE_IF(may, how, a, b)                                                         \
  (may ? __SOFTWARP_LIBRARY(__softwarp::Fusible::how, a, b, 0)                                     \
       : Math::compute(__softwarp::Fusible::how, a, b))
#define __SOFTWARP_FMA __SOFTWARP_LIBRARY(__softwarp::Fusible::MultiplyAdd, a, b, c)
#else
#define __SOFTWARP_FMA Math::fma(a, b, c)
#define __SOFTWARP_FUSE_IF(may, how, a, b) Math::compute(__softwarp::Fusible::how, a, b)
#endif
#define __SOFTWARP_BASIC(name, how)                                                                \
  __SOFTWARP_BINARY(name, name##2, __SOFTWARP_FUSE_IF(true, how, a, b))                            \
  __SOFTWARP_BINARY(name##_rn, name##2_rn, __SOFTWARP_FUSE_IF(false, how, a, b))                   \
  __SOFTWARP_BINARY(name##_sat, name##2_sat,                                                       \
                    Math::saturate(__SOFTWARP_FUSE_IF(Math::fusesFreely, how, a, b)))
__SOFTWARP_BASIC(__hadd, Add)
__SOFTWARP_BASIC(__hsub, Subtract)
__SOFTWARP_BASIC(__hmul, Multiply)
__SOFTWARP_BINARY(__hdiv, __h2div, Math::from(Math::widen(a) / Math::widen(b)))
__SOFTWARP_TERNARY(__hfma, __hfma2, __SOFTWARP_FMA)
__SOFTWARP_TERNARY(__hfma_sat, __hfma2_sat, Math::saturate(__SOFTWARP_FMA))
__SOFTWARP_TERNARY(__hfma_relu, __hfma2_relu, Math::relu(__SOFTWARP_FMA))
__SOFTWARP_UNARY(__SOFTWARP_PORTABLE, __habs, __habs2, Math::nanIf(Math::isNan(a), a & 0x7fffU))

__SOFTWARP_PORTABLE __SOFTWARP_ONE __hneg(__SOFTWARP_ONE a) {
  using Math = __SOFTWARP_FORMAT;
  return __SOFTWARP_MAKE(__SOFTWARP_FUSE_IF(true, Negate, __softwarp::toBits(a), 0));
}
__SOFTWARP_PORTABLE __SOFTWARP_TWO __hneg2(__SOFTWARP_TWO a) {
  using Math = __SOFTWARP_FORMAT;
  const unsigned short x = __softwarp::toBits(a.x), y = __softwarp::toBits(a.y);
  return {__SOFTWARP_MAKE(__SOFTWARP_FUSE_IF(Math::fusesFreely, Negate, x, 0)),
          __SOFTWARP_MAKE(__SOFTWARP_FUSE_IF(Math::fusesFreely, Negate, y, 0))};
}

#define __SOFTWARP_EXTREME(name, greater)                                                          \
  __SOFTWARP_BINARY(name, name##2, Math::choose<greater>(a, b))                                    \
  __SOFTWARP_BINARY(name##_nan, name##2_nan, Math::chooseOrNan<greater>(a, b))
__SOFTWARP_EXTREME(__hmin, false)
__SOFTWARP_EXTREME(__hmax, true)

// a * b + c, for pairs that hold complex numbers.
__SOFTWARP_PORTABLE __SOFTWARP_TWO __hcmadd(__SOFTWARP_TWO a, __SOFTWARP_TWO b, __SOFTWARP_TWO c) {
  return __hfma2({__hneg(a.y), a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

#ifdef __CUDA__
// The maths functions, as hexp and h2exp. The GPU rounds them correctly, which for the
// transcendental ones takes more digits than a float has.
#define __SOFTWARP_FUNCTION(name, Real, function)                                                  \
  __SOFTWARP_UNARY(__SOFTWARP_INTRINSIC, h##name, h2##name,                                        \
                   Math::from(function(static_cast<Real>(Math::widen(a)))))
__SOFTWARP_FUNCTION(trunc, float, truncf)
__SOFTWARP_FUNCTION(ceil, float, ceilf)
__SOFTWARP_FUNCTION(floor, float, floorf)
__SOFTWARP_FUNCTION(rint, float, rintf)
__SOFTWARP_FUNCTION(sqrt, float, sqrtf)
__SOFTWARP_FUNCTION(rsqrt, float, 1 / sqrtf)
__SOFTWARP_FUNCTION(rcp, float, 1 /)
__SOFTWARP_FUNCTION(log, double, ::log)
__SOFTWARP_FUNCTION(log2, double, ::log2)
__SOFTWARP_FUNCTION(log10, double, ::log10)
__SOFTWARP_FUNCTION(exp, double, ::exp)
__SOFTWARP_FUNCTION(exp2, double, ::exp2)
__SOFTWARP_FUNCTION(exp10, double, ::exp10)
__SOFTWARP_FUNCTION(sin, double, ::sin)
__SOFTWARP_FUNCTION(cos, double, ::cos)
__SOFTWARP_FUNCTION(tanh, double, ::tanh)
#undef __SOFTWARP_FUNCTION
// The GPU's approximation rounds toward zero, leaves small arguments as they are, and is 1 from 8.
__SOFTWARP_UNARY(__SOFTWARP_INTRINSIC, htanh_approx, h2tanh_approx,
                 fabsf(Math::widen(a)) < 0x1.02p-8f ? a
                 : fabsf(Math::widen(a)) >= 8
                     ? (a & 0x8000U) | Math::one
                     : Math::from<__softwarp::Rounding::rz>(tanhf(Math::widen(a))))
#endif

#define __SOFTWARP_TRUTH(holds) __SOFTWARP_MAKE((holds) ? __SOFTWARP_FORMAT::one : 0)

// One comparison: of scalars, and of pairs giving 1.0 or 0.0, a mask, or whether both hold.
#define __SOFTWARP_COMPARISON(name, holds)                                                         \
  __SOFTWARP_PORTABLE bool __h##name(__SOFTWARP_ONE x, __SOFTWARP_ONE y) {                         \
    const float a = __SOFTWARP_FORMAT::widen(__softwarp::toBits(x)),                               \
                b = __SOFTWARP_FORMAT::widen(__softwarp::toBits(y));                               \
    return holds;                                                                                  \
  }                                                                                                \
  __SOFTWARP_PORTABLE __SOFTWARP_TWO __h##name##2(__SOFTWARP_TWO a, __SOFTWARP_TWO b) {            \
    return {__SOFTWARP_TRUTH(__h##name(a.x, b.x)), __SOFTWARP_TRUTH(__h##name(a.y, b.y))};         \
  }                                                                                                \
  __SOFTWARP_PORTABLE unsigned __h##name##2_mask(__SOFTWARP_TWO a, __SOFTWARP_TWO b) {             \
    return (__h##name(a.x, b.x) ? 0xffffU : 0U) | (__h##name(a.y, b.y) ? 0xffff0000U : 0U);        \
  }                                                                                                \
  __SOFTWARP_PORTABLE bool __hb##name##2(__SOFTWARP_TWO a, __SOFTWARP_TWO b) {                     \
    return __h##name##2_mask(a, b) == ~0U;                                                         \
  }
// With a u, a comparison also holds when an operand is a NaN.
#define __SOFTWARP_OPPOSITES(name, opposite, holds)                                                \
  __SOFTWARP_COMPARISON(name, holds)                                                               \
  __SOFTWARP_COMPARISON(opposite##u, !(holds))
__SOFTWARP_OPPOSITES(eq, ne, a == b)
__SOFTWARP_OPPOSITES(ne, eq, __builtin_islessgreater(a, b))
__SOFTWARP_OPPOSITES(lt, ge, a < b)
__SOFTWARP_OPPOSITES(le, gt, a <= b)
__SOFTWARP_OPPOSITES(gt, le, a > b)
__SOFTWARP_OPPOSITES(ge, lt, a >= b)

__SOFTWARP_PORTABLE bool __hisnan(__SOFTWARP_ONE a) {
  return __SOFTWARP_FORMAT::isNan(__softwarp::toBits(a));
}
__SOFTWARP_PORTABLE __SOFTWARP_TWO __hisnan2(__SOFTWARP_TWO a) { return __hneu2(a, a); }
// -1, 0 or 1.
__SOFTWARP_PORTABLE int __hisinf(__SOFTWARP_ONE a) {
  const unsigned short bits = __softwarp::toBits(a);
  return (bits == __SOFTWARP_FORMAT::infinity) - (bits == (__SOFTWARP_FORMAT::infinity | 0x8000));
}

#define __SOFTWARP_OPERATOR(Type, op, function)                                                    \
  __SOFTWARP_PORTABLE Type operator op(const Type &a, const Type &b) { return function(a, b); }    \
  __SOFTWARP_PORTABLE Type &operator op##=(Type & a, const Type & b) { return a = function(a, b); }
#define __SOFTWARP_STEP(Type, op, update, unit)                                                    \
  __SOFTWARP_PORTABLE Type &operator op(Type & a) { return a update unit; }                        \
  __SOFTWARP_PORTABLE Type operator op(Type &a, int) {                                             \
    const Type old = a;                                                                            \
    a update unit;                                                                                 \
    return old;                                                                                    \
  }
#define __SOFTWARP_RELATION(Type, op, function)                                                    \
  __SOFTWARP_PORTABLE bool operator op(const Type &a, const Type &b) { return function(a, b); }
// `two` is 2 for pairs, and `both` is b; they are empty for scalars.
#define __SOFTWARP_OPERATORS(Type, two, both, unit)                                                \
  __SOFTWARP_OPERATOR(Type, +, __hadd##two)                                                        \
  __SOFTWARP_OPERATOR(Type, -, __hsub##two)                                                        \
  __SOFTWARP_OPERATOR(Type, *, __hmul##two)                                                        \
  __SOFTWARP_OPERATOR(Type, /, __h##two##div)                                                      \
  __SOFTWARP_STEP(Type, ++, +=, unit)                                                              \
  __SOFTWARP_STEP(Type, --, -=, unit)                                                              \
  __SOFTWARP_RELATION(Type, ==, __h##both##eq##two)                                                \
  __SOFTWARP_RELATION(Type, !=, __h##both##neu##two)                                               \
  __SOFTWARP_RELATION(Type, <, __h##both##lt##two)                                                 \
  __SOFTWARP_RELATION(Type, <=, __h##both##le##two)                                                \
  __SOFTWARP_RELATION(Type, >, __h##both##gt##two)                                                 \
  __SOFTWARP_RELATION(Type, >=, __h##both##ge##two)                                                \
  __SOFTWARP_PORTABLE Type operator+(const Type &a) { return a; }                                  \
  __SOFTWARP_PORTABLE Type operator-(const Type &a) { return __hneg##two(a); }
#ifdef __SOFTWARP_SCALAR_OPERATORS
__SOFTWARP_OPERATORS(__SOFTWARP_ONE, , , __SOFTWARP_TRUTH(true))
#endif
#ifdef __SOFTWARP_PAIR_OPERATORS
__SOFTWARP_OPERATORS(__SOFTWARP_TWO, 2, b, __SOFTWARP_DUPLICATE(__SOFTWARP_TRUTH(true)))
#endif

#undef __SOFTWARP_OPERATORS
#undef __SOFTWARP_RELATION
#undef __SOFTWARP_STEP
#undef __SOFTWARP_OPERATOR
#undef __SOFTWARP_OPPOSITES
#undef __SOFTWARP_COMPARISON
#undef __SOFTWARP_TRUTH
#undef __SOFTWARP_EXTREME
#undef __SOFTWARP_FMA
#undef __SOFTWARP_BASIC
#undef __SOFTWARP_FUSE_IF
#undef __SOFTWARP_TERNARY
#undef __SOFTWARP_BINARY
#undef __SOFTWARP_UNARY
