// What the translator accepts at most. docs/ptx.md states the same numbers.
#pragma once

#include <cstdint>

namespace softwarp::ptx::limits {

inline constexpr unsigned newestVersion = 90; ///< Ten times the major version, plus the minor.
inline constexpr unsigned newestTarget = 90;

inline constexpr uint64_t textBytes = 128 << 20;
inline constexpr unsigned nesting = 256; ///< Of blocks, operands, expressions and initialisers.
inline constexpr uint64_t variableBytes = uint64_t(1) << 37;
inline constexpr uint64_t alignment = 1 << 20;
inline constexpr unsigned errors = 100; ///< Unsupported features do not count.

} // namespace softwarp::ptx::limits
