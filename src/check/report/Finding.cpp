#include "check/report/Finding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace softwarp::check {
namespace {

std::string identityOf(const Frame &frame) {
  return frame.line ? frame.file + ":" + std::to_string(frame.line) : frame.function;
}

std::string identityOf(const Location &location) {
  const Frame *frame = location.culprit();
  return frame ? identityOf(*frame) : location.kernel;
}

} // namespace

bool Frame::isInLibraryHeader() const {
  for (StringRef folder = sys::path::parent_path(file); !folder.empty();
       folder = sys::path::parent_path(folder))
    if (folder == "/usr/include" || folder == "/usr/lib" || sys::path::filename(folder) == "cccl" ||
        (sys::path::filename(folder) == "include" && sys::fs::exists(folder + "/cuda_runtime.h")))
      return true;
  return false;
}

const Frame *Location::culprit() const {
  for (const Frame &frame : stack)
    if (frame.line && !frame.isInLibraryHeader())
      return &frame;
  return stack.empty() ? nullptr : &stack.front();
}

std::string Finding::identity() const {
  std::vector<std::string> sides = {identityOf(where)};
  for (const Note &note : notes)
    if (note.isOtherSide)
      sides.push_back(identityOf(note.where));
  sort(sides); // which side of a race is seen first is chance
  sides.erase(llvm::unique(sides), sides.end());
  // Programs allocate through helpers of their own, and the mistake is the caller's.
  if (kind == Kind::Leak)
    for (const Frame &frame : where.stack)
      sides.push_back(identityOf(frame));
  else if (kind == Kind::ApiError || kind == Kind::InvalidFree)
    sides.push_back(StringRef(message).split(':').first.str()); // one line may make many calls
  return (infoOf(kind).name + "\n" + join(sides, "\n")).str();
}

} // namespace softwarp::check
