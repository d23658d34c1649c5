// Starting other programs. No shell is involved, so arguments stay text.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace softwarp::cli {

/// The program's name, then its arguments.
using Command = std::vector<std::string>;

/// Splits text at spaces, and undoes quotes and backslashes, as a shell would.
Command splitWords(llvm::StringRef text);
/// The reverse.
std::string quoteWords(const Command &words);
/// Text that a shell reads as just this word.
std::string quoteForShell(llvm::StringRef word);

/// A failure with an exit status of its own. With no message, it has been explained already.
struct Failure : llvm::ErrorInfo<Failure> {
  static char ID;
  explicit Failure(int status, const llvm::Twine &text = "") : status(status), text(text.str()) {}
  void log(llvm::raw_ostream &stream) const override { stream << text; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  int status;
  std::string text;
};

/// Reports `error`, if it is one, and returns what `main` should.
int exitStatusFor(llvm::Error error);

/// Runs a program that reports its own errors.
llvm::Error runAndWait(const Command &command);
/// The same, and returns what it printed.
llvm::Expected<std::string> outputOf(const Command &command);

/// Turns this process into `program`, which so keeps our streams, signals and parent. It is looked
/// for on the PATH if it has no slash. Returns only on failure.
llvm::Error become(const std::string &program, const Command &command);

} // namespace softwarp::cli
