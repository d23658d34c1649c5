#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <string>

inline constexpr size_t sealBytes = 36;

/// Puts a valid header before any bytes, so that they get past a container's checksum.
inline std::string seal(llvm::StringRef body, uint32_t version = 3) {
  std::string bytes = "\x89SWARP\r\n";
  auto append = [&](auto field) { bytes.append(reinterpret_cast<char *>(&field), sizeof field); };
  append(version);
  append(uint64_t(sealBytes + body.size()));
  append(llvm::xxh3_128bits(llvm::arrayRefFromStringRef(body)));
  return bytes + body.str();
}
