#include "cli/ReportFile.h"

#include "support/DiskCache.h"
#include "support/Files.h"
#include "support/Rank.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>
#include <sys/ioctl.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace softwarp::cli {

namespace {

bool containsNumber(StringRef text, unsigned wanted) {
  for (unsigned number = 0; !(text = text.drop_until(isDigit)).empty();
       text = text.drop_while(isDigit))
    if (!text.take_while(isDigit).getAsInteger(10, number) && number == wanted)
      return true;
  return false;
}

/// mpirun reads from each rank in turn, a few kilobytes at a time.
void awaitReader(int pipe) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  for (int unread = 0; ioctl(pipe, FIONREAD, &unread) == 0 && unread > 0 &&
                       std::chrono::steady_clock::now() < deadline;)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

} // namespace

std::string ownFileOfRank(StringRef path) {
  const std::optional<Rank> &rank = mpiRank();
  const bool isSpecial = path == "-" || (sys::fs::exists(path) && !sys::fs::is_regular_file(path));
  if (!rank || rank->inJob == 1 || isSpecial ||
      containsNumber(sys::path::filename(path), rank->number))
    return path.str();
  const StringRef extension = sys::path::extension(path);
  return (path.drop_back(extension.size()) + ".rank" + Twine(rank->number) + extension).str();
}

Expected<std::string> prepareReportFile(StringRef pattern) {
  std::string path;
  bool isLiteral = true;
  for (StringRef rest = pattern; !rest.empty();) {
    if (rest.consume_front("%p")) {
      path += std::to_string(getpid());
      isLiteral = false;
    } else if (rest.starts_with("%q{") && rest.contains('}')) {
      const auto [name, after] = rest.drop_front(3).split('}');
      const char *value = std::getenv(name.str().c_str());
      if (!value)
        return createStringError("'" + pattern + "' needs the variable " + name);
      path += value;
      rest = after;
      isLiteral = false;
    } else {
      path += rest.front();
      rest = rest.drop_front(rest.starts_with("%%") ? 2 : 1);
    }
  }
  if (isLiteral)
    path = ownFileOfRank(path);
  SmallString<128> folder(path);
  sys::path::remove_filename(folder);
  const std::error_code error =
      sys::fs::is_directory(path) ? make_error_code(std::errc::is_a_directory)
      : sys::fs::exists(path)
          ? sys::fs::access(path, sys::fs::AccessMode::Write)
          : sys::fs::access(folder.empty() ? "." : folder.str(), sys::fs::AccessMode::Write);
  if (error)
    return createFileError(path, error);
  return path;
}

Error writeReportFile(StringRef path, function_ref<void(raw_ostream &)> write) {
  const std::error_code error = writeFile(path, write);
  return error ? createFileError(path, error) : Error::success();
}

void printReport(raw_ostream &destination, function_ref<void(raw_ostream &)> write) {
  std::string text;
  raw_string_ostream out(text);
  out.enable_colors(destination.has_colors() && !std::getenv("NO_COLOR"));
  if (mpiRank())
    out << "softwarp: the report of rank " << mpiRank()->number << "\n";
  write(out);

  const CacheTurn turn("report");
  destination << text;
  destination.flush();
  if (localRanks() > 1)
    awaitReader(STDERR_FILENO);
}

} // namespace softwarp::cli
