#include "cli/Environment.h"

#include "cli/Commands.h"
#include "cli/Process.h"
#include "cli/Toolkit.h"
#include "support/Settings.h"

#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

using namespace llvm;

namespace softwarp::cli {
namespace {

struct Variable {
  const char *name;
  StringLiteral path; ///< What follows the toolkit's root.
  bool isList = false;

  void set() const {
    const std::string value = toolkitRoot() + path.str();
    if (isList)
      prependTo(name, value);
    else
      setenv(name, value.c_str(), /*overwrite=*/true);
  }
};

constexpr Variable libraryPath = {"LD_LIBRARY_PATH", "/lib64", true};

constexpr Variable toolkitVariables[] = {
    {"PATH", "/bin", true},    libraryPath, {"CUDA_HOME", ""}, // Python packages
    {"CUDA_PATH", ""},                                         // Makefiles, and CMake's FindCUDA
    {"CUDA_INSTALL_PATH", ""},                                 // Makefiles from the old SDK
    {"CUDAToolkit_ROOT", ""},                                  // CMake's FindCUDAToolkit
    {"CUDACXX", "/bin/nvcc"},                                  // CMake's CUDA language
};

/// The whole value, with no `$PATH` in it, means the same to sh and to fish.
void printExport(const char *name) {
  if (const char *value = std::getenv(name))
    outs() << "export " << name << "=" << quoteForShell(value) << "\n";
}

} // namespace

void prependTo(const char *variable, const std::string &entry) {
  StringRef others = std::getenv(variable);
  if (others.split(':').first != entry)
    setenv(variable, (entry + (others.empty() ? "" : ":") + others).str().c_str(),
           /*overwrite=*/true);
}

void offerLibraries() { libraryPath.set(); }

void offerToolkit() {
  for (const Variable &variable : toolkitVariables)
    variable.set();
}

Error printEnvironment(Arguments arguments) {
  if (Error error = consumeOptions(arguments))
    return error;
  if (!arguments.empty())
    return createStringError("`softwarp env` does not take '" + arguments.front() + "'");
  if (StringRef(toolkitRoot()).contains(':'))
    return createStringError("PATH cannot hold '" + toolkitRoot() + "', which has a colon");

  offerToolkit();
  for (const Variable &variable : toolkitVariables)
    printExport(variable.name);
  for (const SettingInfo &setting : allSettings())
    printExport(setting.variable().c_str());
  return Error::success();
}

} // namespace softwarp::cli
