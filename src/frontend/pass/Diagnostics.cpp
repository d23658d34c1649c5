#include "frontend/pass/Diagnostics.h"

#include "support/Text.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Cuda.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

bool isLaunchFromDevice(const Diagnostic &info) {
  auto isTarget = [&](unsigned argument, CUDAFunctionTarget target) {
    return info.getRawArg(argument) == uint64_t(target);
  };
  switch (info.getID()) {
  case diag::err_ref_bad_target:
    return isTarget(0, CUDAFunctionTarget::Global);
  case diag::note_ovl_candidate_bad_target:
    return isTarget(3, CUDAFunctionTarget::Global);
  default:
    return false;
  }
}

bool isUseOfHostFromDevice(const Diagnostic &info) {
  const auto isHost = [&](unsigned argument) {
    return info.getRawArg(argument) == uint64_t(CUDAFunctionTarget::Host);
  };
  return (info.getID() == diag::err_ref_bad_target && isHost(0)) ||
         (info.getID() == diag::note_ovl_candidate_bad_target && isHost(3));
}

constexpr StringRef emulationNote =
    "note: with -deviceemu, device code may use the host's functions and variables\n";

/// A local __shared__ variable passes for an alias, which is nothing to tell the user.
bool isAboutSharedAlias(const Diagnostic &info) {
  return info.getID() == diag::err_alias_is_definition &&
         reinterpret_cast<const NamedDecl *>(info.getRawArg(0))->hasAttr<CUDASharedAttr>();
}

/// Whether a header of CCCL's was not found because no CCCL is on the include path.
bool isForWantOfCccl(const Diagnostic &info, const Preprocessor *preprocessor) {
  return info.getID() == diag::err_pp_file_not_found && preprocessor &&
         llvm::is_contained({"thrust", "cub", "cuda", "nv"},
                            StringRef(info.getArgStdStr(0)).split('/').first) &&
         llvm::none_of(
             preprocessor->getHeaderSearchInfo().search_dir_range(),
             [](const DirectoryLookup &folder) { return folder.getName().ends_with("/cccl"); });
}

constexpr StringRef sharedInitialiser = "initialization is not supported for __shared__ variables";

// A project that is clean under -Werror is clean for GCC and nvcc, which give these warnings too.
constexpr StringRef warningsOfEveryCompiler[] = {
    "#warnings",         "deprecated-declarations",  "division-by-zero", "format",
    "format-extra-args", "format-insufficient-args", "macro-redefined",  "return-type",
    "uninitialized",     "unused-but-set-variable",  "unused-label",     "unused-variable"};

/// Takes a plain -Werror away from Clang, and returns whether it was in force.
bool takeWerror(DiagnosticOptions &options) {
  bool strict = false;
  std::erase_if(options.Warnings, [&](StringRef flag) {
    if (flag != "error" && flag != "no-error")
      return false;
    strict = flag == "error";
    return true;
  });
  return strict;
}

bool failsUnderWerror(const Diagnostic &info) {
  auto isExempt = [&](const auto &entry) {
    return entry.first == info.getID() && entry.second.hasNoWarningAsError();
  };
  return llvm::is_contained(warningsOfEveryCompiler,
                            DiagnosticIDs::getWarningOptionForDiag(info.getID())) &&
         llvm::none_of(info.getDiags()->getDiagnosticMappings(), isExempt);
}

class Recorder : public DiagnosticConsumer {
public:
  Recorder(DiagnosticOptions &options, Messages &messages)
      : messages(messages), strict(takeWerror(options)), printer(stream, &options) {
    stream.enable_colors(options.ShowColors);
  }

  void BeginSourceFile(const LangOptions &language, const Preprocessor *preprocessor) override {
    this->preprocessor = preprocessor;
    printer.BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { printer.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &info) override {
    if (level == DiagnosticsEngine::Warning && strict && failsUnderWerror(info))
      level = DiagnosticsEngine::Error;
    DiagnosticConsumer::HandleDiagnostic(level, info);
    if (isAboutSharedAlias(info))
      record(level, Diagnostic(info.getDiags(), sharedInitialiser));
    else
      record(level, info);
  }

private:
  void record(DiagnosticsEngine::Level level, const Diagnostic &info) {
    if (level != DiagnosticsEngine::Note || messages.empty())
      messages.push_back({identityOf(info), "", level >= DiagnosticsEngine::Error});
    printer.HandleDiagnostic(level, info);
    if (isLaunchFromDevice(info))
      stream << "note: a launch from device code needs -rdc=true; anything else that names a "
                "kernel there must be in a __host__ __device__ function\n";
    if (isForWantOfCccl(info, preprocessor))
      stream << "note: CCCL (Thrust, CUB and libcu++) is not installed. Run `make` in softwarp's "
                "source folder while pip can reach PyPI\n";
    if (isUseOfHostFromDevice(info) && !StringRef(messages.back().text).contains(emulationNote))
      stream << emulationNote;
    messages.back().text += std::exchange(rendered, {});
  }

  static std::string identityOf(const Diagnostic &info) {
    SmallString<128> identity;
    if (info.getLocation().isValid())
      identity = info.getLocation().printToString(info.getSourceManager());
    info.FormatDiagnostic(identity);
    return identity.str().str();
  }

  Messages &messages;
  bool strict;
  const Preprocessor *preprocessor = nullptr;
  std::string rendered;
  llvm::raw_string_ostream stream{rendered};
  TextDiagnosticPrinter printer;
};

} // namespace

std::unique_ptr<DiagnosticConsumer> recordDiagnostics(DiagnosticOptions &options,
                                                      Messages &messages) {
  return std::make_unique<Recorder>(options, messages);
}

bool hasErrors(ArrayRef<Message> messages) {
  return llvm::any_of(messages, [](const Message &message) { return message.isError; });
}

void printMessages(ArrayRef<Message> host, ArrayRef<Message> device, raw_ostream &stream) {
  unsigned errors = 0, warnings = 0;
  llvm::StringSet<> printed;
  auto print = [&](const Message &message) {
    if (!printed.insert(message.identity).second)
      return;
    stream << message.text;
    ++(message.isError ? errors : warnings);
  };
  for (const Message &message : host) {
    auto isSame = [&](const Message &other) { return other.identity == message.identity; };
    if (const Message *same = llvm::find_if(device, isSame); same != device.end())
      std::for_each(device.begin(), same, print);
    print(message);
  }
  llvm::for_each(device, print);

  if (errors + warnings > 0)
    stream << (warnings ? counted(warnings, "warning") : "") << (warnings && errors ? " and " : "")
           << (errors ? counted(errors, "error") : "") << " generated.\n";
}

} // namespace softwarp::frontend
