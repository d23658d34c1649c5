// Both passes find most faults, and the user should read about each once. So a pass keeps what it
// has to say, and the two lists are merged at the end.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <memory>
#include <string>
#include <vector>

namespace clang {
class DiagnosticConsumer;
class DiagnosticOptions;
} // namespace clang

namespace llvm {
class raw_ostream;
}

namespace softwarp::frontend {

/// An error or a warning, with its notes.
struct Message {
  std::string identity; ///< Its place and wording.
  std::string text;
  bool isError;
};

using Messages = std::vector<Message>;

/// Appends Clang's diagnostics to `messages`, worded as `options` say.
std::unique_ptr<clang::DiagnosticConsumer> recordDiagnostics(clang::DiagnosticOptions &options,
                                                             Messages &messages);

bool hasErrors(llvm::ArrayRef<Message> messages);

/// Prints each message of either pass once, keeping the order within each pass, then their count.
void printMessages(llvm::ArrayRef<Message> host, llvm::ArrayRef<Message> device,
                   llvm::raw_ostream &stream);

} // namespace softwarp::frontend
