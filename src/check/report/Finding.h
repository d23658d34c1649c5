// A mistake, as data. The files in report/ turn it into text, JSON or SARIF.
#pragma once

#include "check/report/Kinds.h"
#include "support/Dim3.h"
#include "support/Text.h"

#include <optional>
#include <string>
#include <vector>

namespace softwarp::check {

struct Frame {
  std::string function; ///< Demangled.
  std::string file;     ///< Absolute if possible. Without a line, it may be a binary, or empty.
  unsigned line = 0, column = 0;

  /// Whether it is in a header of the toolkit or of the system.
  bool isInLibraryHeader() const;
};

/// The innermost frame comes first.
using Stack = std::vector<Frame>;

struct Location {
  /// The frame to blame: the innermost of the user's own code, if any. Null if the stack is empty.
  const Frame *culprit() const;

  Stack stack;
  std::string kernel; ///< Empty on the host.
  std::optional<Dim3> block, thread;
};

struct Note {
  std::string message;
  Location where; ///< May be empty.
  /// The other side of a race or a deadlock, which tells one mistake from another. A note about an
  /// allocation does not.
  bool isOtherSide = false;
};

struct Finding {
  /// Findings with the same identity are one mistake.
  std::string identity() const;

  Kind kind;
  std::string message; ///< A phrase, such as "out-of-bounds write of 4 bytes".
  Location where;
  std::vector<Note> notes;
  uint64_t count = 1;
  std::vector<std::string> programs; ///< Those in which it was seen. The collector sets them.
};

} // namespace softwarp::check
