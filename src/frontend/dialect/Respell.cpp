#include "frontend/dialect/Respell.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

#include <map>
#include <set>

using namespace clang;

namespace softwarp::frontend {
namespace {

constexpr StringRef cudaQualifiers[] = {"__host__",     "__device__",      "__global__",
                                        "__shared__",   "__constant__",    "__managed__",
                                        "__noinline__", "__forceinline__", "__inline__"};
constexpr StringRef cxxSpecifiers[] = {"static",  "extern",   "inline", "constexpr", "const",
                                       "virtual", "volatile", "friend", "explicit"};

class Respeller {
public:
  Respeller(StringRef text, const LangOptions &language)
      : text(text), relocatable(language.GPURelocatableDeviceCode) {
    Lexer lexer(SourceLocation(), language, text.begin(), text.begin(), text.end());
    Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
      tokens.emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
      startsLine.push_back(token.isAtStartOfLine());
    }
  }

  std::optional<std::string> run() {
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (i >= deviceCodeEnd && llvm::is_contained({"__device__", "__global__"}, tokens[i])) {
        deviceBody = startOfBody(i);
        deviceCodeEnd = next(deviceBody);
      }
      parentheses += (tokens[i] == "(") - (tokens[i] == ")" && parentheses > 0);
      if (tokens[i].starts_with("<") && at(i - 1) != "operator" && !at(i - 1).starts_with("<"))
        respellLaunch(i);
      else if (tokens[i] == "__device__" &&
               (isBeside(i, "__shared__") || isBeside(i, "__global__")))
        blank(i);
      else if (tokens[i] == "typedef" && at(i + 2) == "{")
        nameClass(i + 1);
      else if (tokens[i] == "#" && at(i + 1) == "pragma")
        respellPragma(i);
      else if (llvm::is_contained(cudaQualifiers, tokens[i]))
        hoistAttributes(i);
      else if (llvm::is_contained({"asm", "__asm", "__asm__"}, tokens[i]))
        escapeRegisters(i);
      else if (tokens[i] == "template" && !llvm::is_contained({".", "->", "::"}, at(i - 1)))
        qualifyInstantiation(i);
      else if (llvm::is_contained({"class", "typename"}, tokens[i]) &&
               llvm::is_contained({"<", ","}, at(i - 1)))
        typeParameters.insert(at(i + 1));
      else if (tokens[i] == "::")
        markMemberTemplate(i);
    }
    if (replacements.empty())
      return std::nullopt;

    std::string result;
    const char *copied = text.begin();
    for (const auto &[index, replacement] : replacements) {
      result.append(copied, tokens[index].begin()).append(replacement);
      copied = tokens[index].end();
    }
    return result.append(copied, text.end());
  }

private:
  StringRef at(size_t i) const { return i < tokens.size() ? tokens[i] : ""; }

  bool isBeside(size_t i, StringRef word) const { return at(i - 1) == word || at(i + 1) == word; }

  /// The token after the one at `i`, or after the brackets that it opens.
  size_t next(size_t i) const {
    int depth = 0;
    do {
      depth += llvm::is_contained({"(", "[", "{"}, at(i));
      depth -= llvm::is_contained({")", "]", "}"}, at(i));
    } while (++i < tokens.size() && depth > 0);
    return i;
  }

  void blank(size_t i) { replacements[i] = std::string(tokens[i].size(), ' '); }

  /// In CUDA, Clang needs the linkage of a member function before a typedef can name the class.
  void nameClass(size_t keyword) {
    size_t name = next(keyword + 1);
    if (!llvm::is_contained({"struct", "class", "union"}, tokens[keyword]) ||
        !isValidAsciiIdentifier(at(name)) || !llvm::is_contained({";", ","}, at(name + 1)))
      return;
    for (size_t i = keyword + 2; i + 1 < name; i = next(i))
      if (tokens[i] == "{" && llvm::is_contained({")", "const", "noexcept"}, tokens[i - 1]))
        replacements[keyword] = (tokens[keyword] + " " + tokens[name]).str();
  }

  void respellPragma(size_t hash) {
    size_t end = hash + 1;
    while (end < tokens.size() && !startsLine[end])
      ++end;
    const bool precedesLoop = llvm::is_contained({"for", "while", "do"}, at(end));
    if (!startsLine[hash]) {
      if (at(hash - 2) == "define") // nvcc parses its preprocessor's output as a source
        makePragmaOperator(hash, end);
    } else if (llvm::is_contained({"unroll", "nounroll"}, at(hash + 2)) &&
               (!precedesLoop || tokens[end - 1] == ";")) {
      // The pragma changes no result, so it is no loss if a macro hides the loop.
      for (size_t i = hash; i < end; ++i)
        blank(i);
    } else if (parentheses > 0) { // perhaps a macro's
      makePragmaOperator(hash, end);
    }
  }

  void makePragmaOperator(size_t hash, size_t end) {
    std::string words;
    for (size_t i = hash + 2; i < end; ++i) {
      words += tokens[i - 1].end() == tokens[i].begin() ? "" : " ";
      for (char character : tokens[i])
        words.append(character == '"' || character == '\\', '\\') += character;
    }
    replacements[hash] = "_Pragma(\"" + words + "\")";
    for (size_t i = hash + 1; i < end; ++i)
      replacements[i] = "";
  }

  /// The token after the angle brackets that open at `i`.
  size_t afterAngles(size_t i) const {
    int depth = 0;
    do {
      depth += (at(i) == "<") - (at(i).ltrim('>').empty() ? int(at(i).size()) : 0);
      i = next(i);
    } while (i < tokens.size() && depth > 0 && tokens[i] != ";");
    return i;
  }

  /// Notes the execution spaces of a function template, or gives them to an explicit instantiation
  /// that has none. Of templates that share a name but not their spaces, nothing is known.
  void qualifyInstantiation(size_t keyword) {
    bool declares = at(keyword + 1) == "<";
    std::string spaces;
    StringRef name;
    size_t i = declares ? afterAngles(keyword + 1) : keyword + 1;
    for (; at(i) != "(" || name == "__launch_bounds__";
         i = at(i) == "<" ? afterAngles(i) : next(i)) {
      if (llvm::is_contained({"", ";", "{", "=", "class", "struct"}, at(i)))
        return;
      if (llvm::is_contained({"__host__", "__device__", "__global__"}, tokens[i]))
        spaces += (" " + tokens[i]).str();
      if (tokens[i] != "<")
        name = tokens[i];
    }
    if (declares && at(keyword + 2) != ">") {
      if (auto [entry, isNew] = templateSpaces.try_emplace(name, spaces); entry->second != spaces)
        entry->second.clear();
    } else if (!declares && spaces.empty() && !templateSpaces[name].empty()) {
      replacements[keyword] = "template" + templateSpaces[name];
    }
  }

  /// Clang needs the keyword where the scope depends on a template's parameter. Elsewhere it does
  /// no harm.
  void markMemberTemplate(size_t colons) {
    if (!(at(colons - 1).ends_with(">") || typeParameters.contains(at(colons - 1))) ||
        !isValidAsciiIdentifier(at(colons + 1)) || at(colons + 1) == "operator" ||
        at(colons + 2) != "<")
      return;
    // In `if (T::size < 4) x >> (n)` the same tokens compare.
    const bool hasOneArgument = at(colons + 4) == ">" && at(colons + 5) == "(";
    if ((hasOneArgument ||
         (templateSpaces.contains(at(colons + 1)) && at(afterAngles(colons + 2)) == "(")) &&
        isInExpression(colons + 2))
      replacements[colons] = "::template ";
  }

  /// Whether the name that ends before `i` is certainly not being declared. A macro may hide that
  /// its function is device code.
  bool isInExpression(size_t i) const {
    return (i > deviceBody && i < deviceCodeEnd) ||
           llvm::is_contained({";", "{", "}", "(", "=", "+=", "+", "?", "return", "else"},
                              at(startOfCallee(i) - 1));
  }

  struct Run {
    size_t first, end, characters;
  };

  /// The tokens from `first` on that hold nothing but `angle`.
  Run runOf(char angle, size_t first) const {
    Run run{first, first, 0};
    for (; run.end < tokens.size() && tokens[run.end].ltrim(angle).empty(); ++run.end)
      run.characters += tokens[run.end].size();
    return run;
  }

  /// Makes one token of the last three characters of a run.
  void joinAngles(const Run &run) {
    if (tokens[run.end - 1].size() == 3)
      return;
    char angle = tokens[run.first].front();
    replacements[run.first] = std::string(run.characters - 3, angle) +
                              (run.characters > 3 ? " " : "") + std::string(3, angle);
    for (size_t i = run.first + 1; i < run.end; ++i)
      replacements[i] = "";
  }

  void respellLaunch(size_t first) {
    Run opening = runOf('<', first);
    if (opening.characters != 3)
      return;
    SmallVector<size_t> bracedShapes;
    for (size_t i = opening.end; i < tokens.size() && tokens[i] != ";"; i = next(i)) {
      if (tokens[i] == "{" && (i == opening.end || tokens[i - 1] == ","))
        bracedShapes.push_back(i);
      if (Run closing = runOf('>', i); closing.characters >= 3) {
        joinAngles(opening);
        joinAngles(closing);
        for (size_t brace : bracedShapes)
          replacements[brace] = "dim3{";
        if (relocatable && at(closing.end) == "(" &&
            (first < deviceCodeEnd || isInDirective(first)))
          wrapLaunch(startOfCallee(first), next(closing.end) - 1);
        return;
      }
    }
  }

  /// Clang lets no device function name a kernel, but it only frowns at one for both sides.
  void wrapLaunch(size_t first, size_t last) {
    if (at(first - 1) == "define" || at(last) != ")" || (startsLine[last] && isInDirective(first)))
      return; // a macro that is only a part of a launch
    replacements.try_emplace(first, tokens[first])
        .first->second.insert(0, "[&]() __host__ __device__ { ");
    replacements[last] = "); }()";
  }

  /// Or the semicolon of a declaration that has none.
  size_t startOfBody(size_t i) const {
    while (i < tokens.size() && tokens[i] != ";" && tokens[i] != "{")
      i = next(i);
    return i;
  }

  /// Where the brackets open that the token before `end` closes, or `end` if it closes none.
  size_t opening(size_t end) const {
    int brackets = 0, angles = 0;
    size_t i = end;
    do {
      const StringRef token = at(--i);
      brackets += llvm::is_contained({")", "]"}, token) - llvm::is_contained({"(", "["}, token);
      if (brackets == 0)
        angles += (token.ltrim('>').empty() ? int(token.size()) : 0) - (token == "<");
    } while (i > 0 && (brackets > 0 || angles > 0));
    return i + 1 == end ? end : i;
  }

  /// Of the expression that names a kernel and ends before `i`.
  size_t startOfCallee(size_t i) const {
    auto followsName = [&] {
      return isValidAsciiIdentifier(at(i - 1)) &&
             !llvm::is_contained({"else", "do", "return"}, at(i - 1));
    };
    for (;; --i) {
      while (i > 0 && opening(i) != i && (at(i) != "::" || at(i - 1) != ")"))
        if (i = opening(i); tokens[i] == "(" && !followsName())
          return i;
      if (!followsName())
        return i;
      i -= at(i - 2) == "template" ? 2 : 1;
      if (!llvm::is_contained({"::", ".", "->", "##"}, at(i - 1)))
        return i;
    }
  }

  /// Standard attributes must open a declaration, and nvcc takes them after its qualifiers too.
  void hoistAttributes(size_t qualifier) {
    auto isSpecifier = [&](size_t i) {
      return llvm::is_contained(cudaQualifiers, at(i)) || llvm::is_contained(cxxSpecifiers, at(i));
    };
    size_t first = qualifier, attributes = qualifier;
    while (isSpecifier(first - 1) && at(first - 2) != "define")
      --first;
    while (isSpecifier(attributes))
      ++attributes;
    size_t end = attributes;
    while (at(end) == "alignas" || (at(end) == "[" && at(end + 1) == "["))
      end = next(end + (at(end) == "alignas"));
    // Such tokens on another line may belong to another directive.
    if (end == attributes || replacements.contains(first) ||
        (startsLine[attributes] && isInDirective(qualifier)))
      return;
    while (first < qualifier && isInDirective(first) != isInDirective(qualifier))
      ++first;

    std::string &hoisted = replacements[first];
    for (size_t i = attributes; i < end; ++i) {
      hoisted += tokens[i];
      if (i + 1 == end || tokens[i].end() != tokens[i + 1].begin())
        hoisted += ' ';
      replacements[i] = "";
    }
    hoisted += tokens[first];
  }

  bool isInDirective(size_t i) const {
    while (i > 0 && !startsLine[i])
      --i;
    return tokens[i] == "#";
  }

  /// With operands, Clang reads `%` and a letter as a modifier, which an operand must follow.
  void escapeRegisters(size_t keyword) {
    size_t open = keyword + 1;
    while (at(open).contains("volatile"))
      ++open;
    if (at(open) != "(")
      return;
    size_t close = next(open), colon = open;
    while (colon < close && !tokens[colon].starts_with(":"))
      ++colon;
    if (colon == close)
      return;
    for (size_t i = open; i < colon; ++i)
      if (tokens[i].ends_with("\""))
        if (std::string escaped = withEscapedRegisters(tokens[i]); escaped != tokens[i])
          replacements[i] = std::move(escaped);
  }

  static std::string withEscapedRegisters(StringRef literal) {
    std::string result;
    for (size_t i = 0; i < literal.size(); ++i) {
      result += literal[i];
      if (literal[i] != '%')
        continue;
      if (literal[i + 1] == '%')
        result += literal[++i];
      else if (isLetter(literal[i + 1]) && !isDigit(literal[i + 2]) && literal[i + 2] != '[')
        result += '%';
    }
    return result;
  }

  StringRef text;
  bool relocatable;
  size_t deviceBody = 0, deviceCodeEnd = 0; // of the last kernel or device function that has begun
  int parentheses = 0;                      // that are open
  std::vector<StringRef> tokens;
  std::vector<bool> startsLine;
  std::map<size_t, std::string> replacements; // by token
  std::map<StringRef, std::string> templateSpaces;
  std::set<StringRef> typeParameters;
};

} // namespace

std::optional<std::string> respell(StringRef text, const LangOptions &language) {
  return Respeller(text, language).run();
}

} // namespace softwarp::frontend
