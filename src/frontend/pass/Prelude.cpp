// Clang's own check of a precompiled header goes by file times and lets some macros differ. It is
// off, and these rules take its place:
// - The key holds every option that bears on parsing. The user's include folders are not searched.
// - An entry lists the files that it was built from, with a hash of each.
// - An entry lists the identifiers that it met. A -D or -U of one of them joins the key, and any
//   other applies after the prelude. So most programs share one entry, whatever they define.
// - Our own headers are named relative to their folder, so an entry serves wherever softwarp is.
#include "frontend/pass/Prelude.h"

#include "frontend/dialect/Dialect.h"
#include "frontend/pass/Pass.h"
#include "support/DiskCache.h"

#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

// The prelude is included, and not compiled by itself, so that it counts as a system header.
constexpr StringRef rootPath = "/softwarp-prelude/root.cu";
constexpr StringRef rootText = "#include <softwarp/prelude.h>\n";
constexpr StringRef precompiledPath = "/softwarp-prelude/root.pch";

using Macro = std::pair<std::string, bool>; // its text, and whether it is a -U

/// An entry of the cache is these three parts in order, with a null character after the first two.
struct Entry {
  StringRef files;       ///< A line "HASH PATH" for each.
  StringRef identifiers; ///< Each between two line ends.
  StringRef precompiled;

  static Entry parse(StringRef bytes) {
    auto [files, rest] = bytes.split('\0');
    auto [identifiers, precompiled] = rest.split('\0');
    return {files, identifiers, precompiled};
  }

  auto fileLines() const { return llvm::split(files.rtrim('\n'), '\n'); }
};

std::string hashOf(StringRef text) { return llvm::utohexstr(llvm::xxh3_64bits(text)); }

StringRef relativeTo(StringRef headers, StringRef path) {
  StringRef rest = path;
  return rest.consume_front(headers) && (rest.empty() || rest.consume_front("/")) ? rest : path;
}

std::string pathInLine(StringRef headers, StringRef line) {
  StringRef path = line.split(' ').second;
  return path.starts_with("/") ? path.str() : (headers + "/" + path).str();
}

bool isCurrent(const Entry &entry, StringRef headers) {
  return llvm::all_of(entry.fileLines(), [&](StringRef line) {
    auto file = llvm::MemoryBuffer::getFile(pathInLine(headers, line));
    return file && hashOf((*file)->getBuffer()) == line.split(' ').first;
  });
}

StringRef nameOf(const Macro &macro) {
  return StringRef(macro.first).take_until([](char c) { return c == '=' || c == '('; });
}

struct PrecompileAction : ASTFrontendAction {
  explicit PrecompileAction(StringRef headers) : headers(headers) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    return withDialect(std::make_unique<PCHGenerator>(
        compiler.getPreprocessor(), compiler.getModuleCache(), precompiledPath, headers, output,
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(), /*AllowASTWithErrors=*/false,
        /*IncludeTimestamps=*/false));
  }
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  StringRef headers;
  std::shared_ptr<PCHBuffer> output = std::make_shared<PCHBuffer>();
};

/// What is left of `invocation` without all that only the user's own code depends on.
std::shared_ptr<CompilerInvocation> preludeInvocation(const Invocation &invocation,
                                                      ArrayRef<Macro> macros) {
  auto prelude = std::make_shared<CompilerInvocation>(*invocation.clang);
  prelude->getCodeGenOpts() = {};
  prelude->getDependencyOutputOpts() = {};
  prelude->getDiagnosticOpts().Warnings.clear();
  prelude->getDiagnosticOpts().ShowColors = false;
  prelude->getLangOpts().CompilingPCH = true;
  prelude->getLangOpts().PCHInstantiateTemplates = true;
  prelude->getPreprocessorOpts().Macros = macros;
  prelude->getPreprocessorOpts().Includes.clear();
  prelude->getPreprocessorOpts().MacroIncludes.clear();
  auto &folders = prelude->getHeaderSearchOpts().UserEntries;
  folders.erase(folders.begin(), folders.begin() + invocation.userFolders);
  FrontendOptions &frontend = prelude->getFrontendOpts();
  frontend.Inputs = {FrontendInputFile(rootPath, frontend.DashX)};
  return prelude;
}

std::string keyOf(const CompilerInvocation &invocation, StringRef headers) {
  std::vector<std::string> parts = invocation.getCC1CommandLine();
  for (const auto &folder : invocation.getHeaderSearchOpts().UserEntries)
    parts.push_back(folder.Path);
  parts.push_back(getClangFullVersion());
  return cacheKey(
      llvm::map_to_vector(parts, [&](StringRef part) { return relativeTo(headers, part); }));
}

std::unique_ptr<llvm::MemoryBuffer> buildEntry(std::shared_ptr<CompilerInvocation> invocation,
                                               StringRef headers, Messages &messages) {
  llvm::MemoryBufferRef root(rootText, rootPath);
  Pass pass(std::move(invocation), root, messages);
  PrecompileAction action(headers);
  if (!pass.run(action))
    return nullptr;

  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  pass.forEachFileRead([&](const FileRead &file, StringRef text) {
    stream << hashOf(text) << ' ' << relativeTo(headers, file.path) << '\n';
  });
  stream << '\0' << '\n';
  for (const auto &identifier : pass.compiler().getPreprocessor().getIdentifierTable())
    stream << identifier.getKey() << '\n';
  // Clang reads the last part in place, by aligned words.
  stream << std::string(15 - bytes.size() % 16, '\n') << '\0' << action.output->Data;
  return llvm::MemoryBuffer::getMemBufferCopy(bytes);
}

std::unique_ptr<llvm::MemoryBuffer> findEntry(std::shared_ptr<CompilerInvocation> invocation,
                                              StringRef headers, Messages &messages) {
  std::string key = keyOf(*invocation, headers);
  std::unique_ptr<llvm::MemoryBuffer> entry = readCache(key);
  if (!entry) // softwarp comes with entries for the usual options
    entry = readShippedEntry(headers + "/../lib64/preludes", key);
  if (entry && isCurrent(Entry::parse(entry->getBuffer()), headers))
    return entry;
  entry = buildEntry(std::move(invocation), headers, messages);
  if (entry)
    writeCache(key, entry->getBuffer());
  return entry;
}

Prelude preludeFrom(std::unique_ptr<llvm::MemoryBuffer> storage, StringRef headers) {
  Entry entry = Entry::parse(storage->getBuffer());
  Prelude prelude{
      std::move(storage), {{rootText, rootPath}, {entry.precompiled, precompiledPath}}, {}};
  for (StringRef line : entry.fileLines())
    prelude.filesRead.push_back({pathInLine(headers, line), true});
  return prelude;
}

} // namespace

void includePrelude(Invocation &invocation) {
  std::vector<std::string> &includes = invocation.clang->getPreprocessorOpts().Includes;
  includes.insert(includes.begin(), "softwarp/prelude.h");
}

std::optional<Prelude> precompilePrelude(Invocation &invocation, StringRef headers,
                                         Messages &messages) {
  PreprocessorOptions &preprocessor = invocation.clang->getPreprocessorOpts();
  std::vector<Macro> before, &after = preprocessor.Macros;
  auto moveBefore = [&](auto matters) {
    auto moves = [&](const Macro &macro) { return matters(nameOf(macro)); };
    llvm::copy_if(after, std::back_inserter(before), moves);
    return std::erase_if(after, moves) > 0;
  };
  // A guess at what matters, which saves building an entry just to learn it.
  moveBefore([](StringRef name) { return name.starts_with("_") || name == "NDEBUG"; });

  while (auto storage = findEntry(preludeInvocation(invocation, before), headers, messages)) {
    StringRef identifiers = Entry::parse(storage->getBuffer()).identifiers;
    if (moveBefore(
            [&](StringRef name) { return identifiers.contains(("\n" + name + "\n").str()); }))
      continue;
    preprocessor.ImplicitPCHInclude = precompiledPath;
    preprocessor.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
    // Clang completes the relative paths with this. The driver has applied it to the folders.
    invocation.clang->getHeaderSearchOpts().Sysroot = headers;
    return preludeFrom(std::move(storage), headers);
  }
  return std::nullopt;
}

} // namespace softwarp::frontend
