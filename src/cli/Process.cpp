#include "cli/Process.h"

#include "support/Messages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

#include <unistd.h>

using namespace llvm;

namespace softwarp::cli {
namespace {

Error runWith(const Command &command, ArrayRef<std::optional<StringRef>> redirects) {
  ErrorOr<std::string> program = sys::findProgramByName(command.front());
  std::string problem;
  int status = sys::ExecuteAndWait(program ? *program : command.front(),
                                   to_vector_of<StringRef>(command), /*Env=*/std::nullopt,
                                   redirects, /*SecondsToWait=*/0, /*MemoryLimit=*/0, &problem);
  if (status < 0)
    return createStringError(command.front() + ": " + problem);
  return status ? make_error<Failure>(status) : Error::success();
}

} // namespace

Command splitWords(StringRef text) {
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *> words;
  cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

std::string quoteWords(const Command &words) {
  std::string text;
  raw_string_ostream out(text);
  ListSeparator space(" ");
  for (const std::string &word : words)
    sys::printArg(out << space, word, /*Quote=*/false);
  return text;
}

std::string quoteForShell(StringRef word) {
  if (!word.empty() &&
      all_of(word, [](char c) { return isAlnum(c) || StringRef("+,-./:=@_").contains(c); }))
    return word.str();
  return "'" + join(SmallVector<StringRef>(split(word, '\'')), R"('\'')") + "'";
}

char Failure::ID;

int exitStatusFor(Error error) {
  int status = 0;
  handleAllErrors(std::move(error), [&](const ErrorInfoBase &info) {
    status = info.isA<Failure>() ? static_cast<const Failure &>(info).status : 1;
    if (std::string message = info.message(); !message.empty())
      reportError(message);
  });
  return status;
}

Error runAndWait(const Command &command) { return runWith(command, {}); }

Expected<std::string> outputOf(const Command &command) {
  SmallString<128> path;
  if (std::error_code error = sys::fs::createTemporaryFile("output", "", path))
    return createStringError("cannot make a temporary file: " + error.message());
  FileRemover remover(path);
  if (Error error = runWith(command, {std::nullopt, path.str(), std::nullopt}))
    return error;
  auto output = MemoryBuffer::getFile(path);
  if (!output)
    return createFileError(path, output.getError());
  return (*output)->getBuffer().str();
}

Error become(const std::string &program, const Command &command) {
  std::vector<char *> arguments;
  for (const std::string &argument : command)
    arguments.push_back(const_cast<char *>(argument.c_str()));
  arguments.push_back(nullptr);
  execvp(program.c_str(), arguments.data());

  constexpr int notFound = 127, notExecutable = 126; // as in a shell
  std::error_code why = errnoAsErrorCode();
  return make_error<Failure>(why == std::errc::no_such_file_or_directory ? notFound : notExecutable,
                             "cannot run '" + command.front() + "': " + why.message());
}

} // namespace softwarp::cli
