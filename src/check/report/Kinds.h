// The kinds of mistake, and a choice among them.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace softwarp::check {

enum class Kind {
#define KIND(enumerator, ...) enumerator,
#include "check/report/Kinds.def"
#undef KIND
};

enum class Severity { Error, Warning };

inline llvm::StringRef nameOf(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

struct KindInfo {
  Kind kind;
  llvm::StringLiteral name;
  Severity severity;
  llvm::StringLiteral group, meaning;
};

/// In the order of the enumeration.
llvm::ArrayRef<KindInfo> allKinds();
inline const KindInfo &infoOf(Kind kind) { return allKinds()[size_t(kind)]; }

class KindSet {
public:
  /// Reads a list, with commas, of kinds, groups and "all". A leading minus takes one away: from
  /// all, if the list starts so. An empty list is all.
  static llvm::Expected<KindSet> parse(llvm::StringRef list);

  bool has(Kind kind) const { return bits >> unsigned(kind) & 1; }

private:
  uint32_t bits = ~0u;
};

} // namespace softwarp::check
