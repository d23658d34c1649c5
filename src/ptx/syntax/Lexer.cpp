#include "ptx/syntax/Lexer.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace softwarp::ptx {
namespace {

bool isWordCharacter(char c) { return isAlnum(c) || c == '_' || c == '$'; }

} // namespace

Lexer::Lexer(StringRef text) : rest(withoutByteOrderMark(text)) {}

void Lexer::advance(size_t count) {
  for (char c : rest.take_front(count))
    where = c == '\n' ? Location{where.line + 1, 1} : Location{where.line, where.column + 1};
  rest = rest.substr(count);
}

void Lexer::skipBlanks() {
  for (;;) {
    if (isSpace(at(0)))
      advance(1);
    else if (rest.starts_with("//") || rest.starts_with("@@DWARF"))
      advance(rest.find('\n'));
    else if (size_t end = rest.starts_with("/*") ? rest.find("*/", 2) : rest.npos; end != rest.npos)
      advance(end + 2);
    else
      return;
  }
}

size_t Lexer::endOfWord(size_t from) const {
  while (isWordCharacter(at(from)))
    ++from;
  return from;
}

size_t Lexer::endOfKeyword() const {
  size_t end = endOfWord(1);
  while (at(end) == ':' && at(end + 1) == ':')
    end = endOfWord(end + 2);
  return end;
}

size_t Lexer::endOfNumber() const {
  size_t end = endOfWord(0);
  if (at(0) == '0' && isAlpha(at(1)) && toLower(at(1)) != 'e')
    return end; // 0x1e+1 is a sum
  if (at(end) == '.')
    end = endOfWord(end + 1);
  if (toLower(at(end - 1)) == 'e' && (at(end) == '+' || at(end) == '-'))
    end = endOfWord(end + 1);
  return end;
}

Token Lexer::next() {
  skipBlanks();
  auto take = [&](Token::Kind kind, size_t length) {
    Token token{kind, rest.take_front(length), where};
    advance(length);
    if (kind == Token::Name || kind == Token::Keyword)
      lastWordEnd = rest.data();
    return token;
  };

  const char first = at(0);
  if (rest.empty())
    return take(Token::End, 0);
  // The `.2d` of `tex.2d` is a modifier, but a lone `.5` is a number.
  if (isDigit(first) || (first == '.' && isDigit(at(1)) && rest.data() != lastWordEnd))
    return take(Token::Number, endOfNumber());
  if (first == '.' && isWordCharacter(at(1)))
    return take(Token::Keyword, endOfKeyword());
  if (isWordCharacter(first) || (first == '%' && isWordCharacter(at(1))))
    return take(Token::Name, endOfWord(1));
  if (first == '"') {
    size_t end = 1;
    while (end < rest.size() && at(end) != '"' && at(end) != '\n')
      end += at(end) == '\\' ? 2 : 1;
    return at(end) == '"' ? take(Token::String, end + 1) : take(Token::Invalid, end);
  }
  if (rest.starts_with("/*"))
    return take(Token::Invalid, rest.size());
  for (StringRef pair : {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"})
    if (rest.starts_with(pair))
      return take(Token::Punctuation, 2);
  return take(isPrint(first) ? Token::Punctuation : Token::Invalid, 1);
}

} // namespace softwarp::ptx
