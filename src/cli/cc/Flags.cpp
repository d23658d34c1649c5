#include "cli/cc/Flags.h"

#include "cli/Process.h"
#include "cli/cc/FlagTable.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace softwarp::cli::cc {
namespace {

using frontend::Language;

struct Match {
  const Flag &flag;
  StringRef spelling;
  std::optional<StringRef> value;
};

bool accepts(const Flag &flag, StringRef value) {
  return flag.accepts.empty() || Regex(("^(" + flag.accepts + ")$").str()).match(value);
}

/// Whole names come first: -lineinfo names no library.
std::optional<Match> match(StringRef word) {
  auto [spelling, value] = word.split('=');
  for (const Flag &flag : allFlags()) {
    StringRef name = spelling.drop_front();
    if (name.consume_front("-") ? name == flag.longName : name == flag.shortName)
      return Match{flag, spelling, spelling == word ? std::nullopt : std::optional(value)};
  }
  for (const Flag &flag : allFlags())
    if (StringRef rest = word.drop_front();
        (flag.form == Flag::Prefix || flag.form == Flag::PrefixList) &&
        rest.consume_front(flag.shortName) && accepts(flag, rest))
      return Match{flag, word.drop_back(rest.size()), rest};
  return std::nullopt;
}

/// Splits at commas, but not at `\,` or within quotes or brackets.
std::vector<std::string> splitList(StringRef text) {
  std::vector<std::string> items(1);
  bool quoted = false;
  int depth = 0;
  for (; !text.empty(); text = text.drop_front()) {
    bool escaped = text.starts_with("\\,");
    text = text.drop_front(escaped);
    char next = text.front();
    quoted ^= next == '"';
    if (!quoted)
      depth += StringRef("([{").contains(next) - StringRef(")]}").contains(next);
    if (next == ',' && !escaped && !quoted && depth <= 0)
      items.emplace_back();
    else
      items.back() += next;
  }
  erase(items, "");
  return items;
}

Error unknownFlag(StringRef word) { return createStringError("unknown flag '" + word + "'"); }

Error apply(const Match &matched, StringRef value, Job &job) {
  if (!accepts(matched.flag, value))
    return createStringError("'" + value + "' is not a supported value for " + matched.spelling);
  matched.flag.action(job, value);
  return Error::success();
}

/// The code that the device would pick: the newest that it can run.
unsigned chooseArchitecture(std::vector<unsigned> offered, unsigned device) {
  sort(offered);
  auto tooNew = upper_bound(offered, device);
  return offered.empty() ? device : tooNew == offered.begin() ? *tooNew : tooNew[-1];
}

/// Reads a command line, and the files of options that it names.
class Parser {
public:
  void parse(ArrayRef<std::string> arguments, unsigned depth = 0) {
    while (!arguments.empty()) {
      StringRef word = arguments.front();
      if (word.starts_with("-") && match(word)) {
        size_t filesBefore = job.optionFiles.size();
        note(consumeFlag(arguments, job));
        for (const std::string &path : ArrayRef(job.optionFiles).drop_front(filesBefore).vec())
          note(parseFile(path, depth + 1));
        continue;
      }
      arguments = arguments.drop_front();
      if (word.starts_with("-"))
        forward(word, arguments);
      else if (!word.empty())
        job.inputs.push_back({Input::File, word.str()});
    }
  }

  Expected<Job> finish() {
    // The flag that allows unknown ones may come after them.
    if (!job.forwardUnknown)
      for (StringRef word : reverse(unknown))
        errors = joinErrors(unknownFlag(word), std::move(errors));
    if (errors)
      return std::move(errors);
    job.compiler.architecture = chooseArchitecture(job.architectures, job.compiler.architecture);
    if (!job.architectures.empty() && !job.forAnyArchitecture)
      job.compiler.oldestArchitecture = *min_element(job.architectures);
    if (job.shared)
      job.compiler.flags.push_back("-fPIC");
    return std::move(job);
  }

private:
  void note(Error error) { errors = joinErrors(std::move(errors), std::move(error)); }

  void forward(StringRef flag, ArrayRef<std::string> &rest) {
    unknown.push_back(flag.str());
    if (flag.starts_with("-Wl,"))
      return job.inputs.push_back({Input::DriverFlag, flag.str()});
    addHostFlag(job, flag);
    if (!rest.empty() && is_contained({"--param", "-idirafter", "-imacros", "-iquote"}, flag)) {
      addHostFlag(job, rest.front());
      rest = rest.drop_front();
    }
  }

  Error parseFile(const std::string &path, unsigned depth) {
    constexpr unsigned deepest = 16;
    tooDeep |= depth > deepest;
    if (tooDeep)
      return depth > deepest ? createStringError("options files include each other: '" + path + "'")
                             : Error::success();
    auto file = MemoryBuffer::getFile(path);
    if (!file)
      return createStringError("cannot read '" + path + "': " + file.getError().message());
    parse(splitWords(withoutByteOrderMark((*file)->getBuffer())), depth);
    return Error::success();
  }

  Job job;
  std::vector<std::string> unknown;
  bool tooDeep = false;
  Error errors = Error::success();
};

} // namespace

Error consumeFlag(ArrayRef<std::string> &arguments, Job &job) {
  StringRef word = arguments.front();
  arguments = arguments.drop_front();
  std::optional<Match> matched = match(word);
  if (!matched)
    return unknownFlag(word);
  const auto &[flag, spelling, joined] = *matched;
  if (!flag.action)
    return createStringError(spelling + " is not supported");
  if (flag.form == Flag::Switch)
    return joined ? createStringError(spelling + " takes no value") : apply(*matched, "", job);

  StringRef value = joined.value_or("");
  if (!joined) {
    if (arguments.empty())
      return createStringError(spelling + " needs a value");
    value = arguments.front();
    arguments = arguments.drop_front();
  }
  if (flag.form != Flag::List && flag.form != Flag::PrefixList)
    return apply(*matched, value, job);
  for (const std::string &item : splitList(value))
    if (Error error = apply(*matched, item, job))
      return error;
  return Error::success();
}

Expected<Job> parseCommandLine(ArrayRef<std::string> arguments) {
  Parser parser;
  parser.parse(arguments);
  return parser.finish();
}

void printFlags(raw_ostream &out) {
  for (const Flag &flag : allFlags())
    if (!flag.help.empty())
      out << "  -" << flag.shortName << ", --" << flag.longName
          << (flag.form == Flag::Switch ? "" : " VALUE") << "\n      " << flag.help << "\n";
  out << "\nAccepted, and without effect here:\n";
  for (const Flag &flag : allFlags())
    if (flag.action == ignore)
      out << "  -" << flag.shortName << ", --" << flag.longName << "\n";
}

std::optional<Language> languageOf(StringRef path, const Job &job) {
  StringRef suffix = sys::path::extension(path);
  if (suffix == ".o" || suffix == ".a" || suffix == ".so" ||
      sys::path::filename(path).contains(".so."))
    return std::nullopt;
  if (job.language)
    return job.language;
  return StringSwitch<std::optional<Language>>(suffix)
      .CaseLower(".cu", Language::Cuda)
      .Cases(".cpp", ".cc", ".cxx", ".C", ".ii", Language::Cxx)
      .Cases(".c", ".i", Language::C)
      .Default(std::nullopt);
}

} // namespace softwarp::cli::cc
