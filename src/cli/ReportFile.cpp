#include "cli/ReportFile.h"

#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>
#include <unistd.h>

using namespace llvm;

namespace softwarp::cli {

Expected<std::string> prepareReportFile(StringRef pattern) {
  std::string path;
  for (StringRef rest = pattern; !rest.empty();) {
    if (rest.consume_front("%p")) {
      path += std::to_string(getpid());
    } else if (rest.starts_with("%q{") && rest.contains('}')) {
      const auto [name, after] = rest.drop_front(3).split('}');
      const char *value = std::getenv(name.str().c_str());
      if (!value)
        return createStringError("'" + pattern + "' needs the variable " + name);
      path += value;
      rest = after;
    } else {
      path += rest.front();
      rest = rest.drop_front(rest.starts_with("%%") ? 2 : 1);
    }
  }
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

} // namespace softwarp::cli
