// Findings that the user does not want to hear of. docs/checking.md describes the file:
//
//   softwarp-suppressions 1
//   race  kernel=histogram*             # a comment
//   all   file="third party/*"
#pragma once

#include "check/report/Finding.h"

#include "llvm/Support/GlobPattern.h"

#include <memory>

namespace softwarp::check {

class Suppressions {
public:
  /// An empty path gives none.
  static llvm::Expected<Suppressions> load(llvm::StringRef path);
  /// The error names each bad line, as a line of `path`.
  static llvm::Expected<Suppressions> parse(llvm::StringRef text, llvm::StringRef path);

  bool cover(const Finding &finding) const;

private:
  struct Rule {
    llvm::Error addCondition(llvm::StringRef key, llvm::StringRef value);
    bool covers(const Finding &finding) const;
    bool covers(const Location &where) const;

    KindSet kinds;
    std::optional<llvm::GlobPattern> kernel, function, file, message;
    unsigned line = 0;
  };

  llvm::Error addRule(llvm::StringRef line);

  std::unique_ptr<std::string> text; ///< The patterns point into it.
  std::vector<Rule> rules;
};

} // namespace softwarp::check
