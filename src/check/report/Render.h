// The forms in which a report is written.
#pragma once

#include "check/report/Report.h"
#include "support/SourceFiles.h"

#include "llvm/Support/raw_ostream.h"

namespace softwarp::check {

/// Writes as a compiler does, with the text of each source line.
class TextWriter {
public:
  explicit TextWriter(llvm::raw_ostream &out) : out(out) {}

  void write(const Finding &finding, bool namesPrograms = false);
  /// The findings, then the summary.
  void write(const Report &report);

private:
  void writeHeading(llvm::StringRef place, llvm::StringRef label, llvm::StringRef text);
  void writeEntry(llvm::StringRef label, llvm::StringRef text, const Location &where);
  void writeSource(const Frame &frame);
  void writeStack(const Stack &stack);

  llvm::raw_ostream &out;
  SourceFiles sources;
};

void writeJson(const Report &report, llvm::raw_ostream &out);
void writeSarif(const Report &report, llvm::StringRef toolVersion, llvm::raw_ostream &out);

/// The kernel, block and thread, as far as they are known. Empty on the host.
std::string describeThread(const Location &where);
} // namespace softwarp::check
