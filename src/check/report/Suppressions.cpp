#include "check/report/Suppressions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace softwarp::check {
namespace {

constexpr StringLiteral magic = "softwarp-suppressions", version = "1";
constexpr unsigned mostErrors = 20;

bool isBlank(StringRef line) { return line.ltrim().empty() || line.ltrim().starts_with("#"); }

StringRef takeWord(StringRef &rest) {
  const StringRef word = rest.ltrim().take_until(isSpace);
  rest = rest.ltrim().drop_front(word.size());
  return word;
}

Error checkHeader(StringRef line) {
  if (takeWord(line) != magic)
    return createStringError("the file must start with '" + magic + " " + version + "'");
  if (const StringRef given = takeWord(line); given != version || !isBlank(line))
    return createStringError("this softwarp reads version " + version + ", not '" + given + line +
                             "'");
  return Error::success();
}

/// `void ns::scan<4>(int*)` is also `ns::scan<4>`, `ns::scan` and `scan`.
bool matchesName(const GlobPattern &pattern, StringRef name) {
  if (pattern.match(name))
    return true;
  constexpr StringLiteral unnamed = "(anonymous namespace)::";
  if (const size_t at = name.find(unnamed); at < name.find('<') && at == name.find('('))
    name = name.drop_front(at + unnamed.size());
  name = name.split('(').first;
  name = name.drop_front(name.split('<').first.rfind(' ') + 1);
  const StringRef plain = name.split('<').first;
  return pattern.match(name) || pattern.match(plain) ||
         pattern.match(plain.drop_front(plain.rfind(':') + 1));
}

/// The whole path, or its end from any folder on.
bool matchesPath(const GlobPattern &pattern, StringRef path) {
  for (; !path.empty(); path = path.split('/').second)
    if (pattern.match(path))
      return true;
  return false;
}

} // namespace

Error Suppressions::Rule::addCondition(StringRef key, StringRef value) {
  if (key == "line")
    return !line && to_integer(value, line, 10) && line
               ? Error::success()
               : createStringError("line= takes one number, from 1 on");
  auto *pattern = StringSwitch<std::optional<GlobPattern> *>(key)
                      .Case("kernel", &kernel)
                      .Case("function", &function)
                      .Case("file", &file)
                      .Case("message", &message)
                      .Default(nullptr);
  if (!pattern)
    return createStringError("unknown condition '" + key +
                             "'; there are kernel, function, file, line and message");
  if (*pattern || value.empty())
    return createStringError(key + "= takes one pattern");
  return GlobPattern::create(value).moveInto(*pattern);
}

bool Suppressions::Rule::covers(const Location &where) const {
  if (kernel && (where.kernel.empty() || !matchesName(*kernel, where.kernel)))
    return false;
  return (!function && !file && !line) || any_of(where.stack, [&](const Frame &frame) {
           return (!function || matchesName(*function, frame.function)) &&
                  (!file || matchesPath(*file, frame.file)) && (!line || line == frame.line);
         });
}

bool Suppressions::Rule::covers(const Finding &finding) const {
  return kinds.has(finding.kind) && (!message || message->match(finding.message)) &&
         (covers(finding.where) || any_of(finding.notes, [&](const Note &note) {
            return note.isOtherSide && covers(note.where);
          }));
}

Error Suppressions::addRule(StringRef line) {
  Rule rule;
  if (Error error = KindSet::parse(takeWord(line)).moveInto(rule.kinds))
    return error;
  while (!isBlank(line)) {
    line = line.ltrim();
    const StringRef key = line.take_until([](char c) { return c == '=' || isSpace(c); });
    if (!line.consume_front((key + "=").str()))
      return createStringError("expected NAME=PATTERN, not '" + key + "'");
    const bool quoted = line.consume_front("\"");
    const StringRef value = line.take_until([&](char c) { return quoted ? c == '"' : isSpace(c); });
    line = line.drop_front(value.size());
    if (quoted && !line.consume_front("\""))
      return createStringError("a quotation mark is not closed");
    if (Error error = rule.addCondition(key, value))
      return error;
  }
  rules.push_back(std::move(rule));
  return Error::success();
}

Expected<Suppressions> Suppressions::parse(StringRef given, StringRef path) {
  Suppressions result;
  result.text = std::make_unique<std::string>(withoutByteOrderMark(given));
  Error errors = Error::success();
  unsigned number = 0, errorCount = 0;
  bool hasHeader = false;
  for (const StringRef line : split(*result.text, '\n')) {
    ++number;
    if (isBlank(line))
      continue;
    const bool isHeader = !std::exchange(hasHeader, true);
    if (Error error = isHeader ? checkHeader(line.rtrim()) : result.addRule(line)) {
      errors = joinErrors(std::move(errors), createStringError(path + ":" + Twine(number) + ": " +
                                                               toString(std::move(error))));
      if (isHeader || ++errorCount == mostErrors)
        break;
    }
  }
  if (errors)
    return errors;
  return result;
}

Expected<Suppressions> Suppressions::load(StringRef path) {
  if (path.empty())
    return Suppressions();
  const auto file = MemoryBuffer::getFile(path);
  return file ? parse((*file)->getBuffer(), path) : createFileError(path, file.getError());
}

bool Suppressions::cover(const Finding &finding) const {
  return any_of(rules, [&](const Rule &rule) { return rule.covers(finding); });
}

} // namespace softwarp::check
