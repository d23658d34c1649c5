#include "ptx/syntax/Parser.h"

#include "ptx/syntax/Declarations.h"
#include "ptx/syntax/Expressions.h"
#include "ptx/syntax/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace softwarp::ptx {

using namespace syntax;

namespace {

/// The version of the ISA that introduced a target.
unsigned firstVersionFor(unsigned target) {
  constexpr std::pair<unsigned, unsigned> introductions[] = {{89, 78}, {87, 74}, {86, 71}, {80, 70},
                                                             {75, 63}, {70, 60}, {60, 50}};
  for (auto [oldestTarget, version] : introductions)
    if (target >= oldestTarget)
      return version;
  return 0;
}

std::string versionName(unsigned version) {
  return utostr(version / 10) + "." + utostr(version % 10);
}

class Parser {
public:
  Parser(StringRef text, Diagnostics &diagnostics)
      : tokens(text, diagnostics), declarations(tokens) {}

  Module parseModule() && {
    parseVersion();
    parseTarget();
    while (!tokens.atEnd()) {
      parseDefinition();
      tokens.recoverInModule();
    }
    return std::move(module);
  }

  /// With `braced`, reads up to the brace that closes a body.
  std::vector<Statement> parseBody(bool braced) {
    std::vector<Statement> body;
    for (int64_t depth = 0; !tokens.atEnd(); tokens.recoverInBody()) {
      const Location where = tokens.peek().where;
      if (tokens.accept("{")) {
        body.emplace_back(OpenBlock{where});
        if (++depth > limits::nesting)
          tokens.diagnostics.fatal(where, "nested more than " + Twine(limits::nesting) + " deep");
      } else if (tokens.accept("}")) {
        if (--depth < 0 && braced)
          return body;
        body.emplace_back(CloseBlock{where});
      } else {
        parseStatement(body);
      }
    }
    if (braced)
      tokens.expect("}");
    return body;
  }

private:
  void parseVersion() {
    tokens.expect(".version");
    const Token token = tokens.expect(Token::Number, "a version");
    auto [majorText, minorText] = token.text.split('.');
    uint8_t major, minor;
    if (majorText.getAsInteger(10, major) || minorText.getAsInteger(10, minor) || minor > 9)
      return tokens.fail(token.where, "'" + token.text + "' is not a version");
    module.version = 10 * major + minor;
    if (module.version > limits::newestVersion)
      tokens.diagnostics.fatal(token.where, "PTX version " + token.text + " is newer than " +
                                                versionName(limits::newestVersion));
  }

  void parseTarget() {
    const Location where = tokens.peek().where;
    tokens.expect(".target");
    do {
      const Token token = tokens.expect(Token::Name, "a target");
      if (StringRef rest = token.text;
          rest.consume_front("sm_") || rest.consume_front("compute_")) {
        if (rest.consumeInteger(10, module.target) || !is_contained({"", "a", "f"}, rest))
          tokens.fail(token.where, "unknown target '" + token.text + "'");
      } else if (token.is("map_f64_to_f32")) {
        demotesDoubles = true;
      } else if (!is_contained({"debug", "texmode_unified", "texmode_independent"}, token.text)) {
        tokens.fail(token.where, "unknown target '" + token.text + "'");
      }
    } while (tokens.accept(","));

    const std::string target = "the target sm_" + utostr(module.target);
    if (module.target == 0)
      tokens.fail(where, "'.target' names no architecture");
    else if (module.target > limits::newestTarget)
      tokens.fail(where, target + " is newer than the device, sm_" + Twine(limits::newestTarget));
    else if (module.version < firstVersionFor(module.target))
      tokens.fail(where,
                  target + " needs PTX version " + versionName(firstVersionFor(module.target)));
  }

  void parseDefinition() {
    const Location where = tokens.peek().where;
    if (tokens.accept(".address_size")) {
      if (parseCount(tokens) != 64)
        tokens.diagnostics.error(where, "the device has 64-bit addresses");
    } else if (tokens.peek().is(".target")) {
      parseTarget();
    } else if (tokens.accept(".section")) {
      parseSection();
    } else if (tokens.accept(".alias")) {
      Alias alias{parseLabel()};
      tokens.expect(",");
      alias.target = parseLabel().name;
      tokens.expect(";");
      if (!tokens.hasFailed())
        module.aliases.push_back(alias);
    } else if (!acceptFileOrPragma()) {
      const Linkage linkage = parseLinkage();
      if (tokens.peek().is(".entry") || tokens.peek().is(".func"))
        parseFunction(linkage);
      else if (declarations.atDeclaration())
        for (Variable &variable : declarations.parseVariables(linkage))
          module.variables.push_back(std::move(variable));
      else
        tokens.failExpecting("a function, a variable or a directive");
    }
  }

  Linkage parseLinkage() {
    if (tokens.accept(".visible"))
      return Linkage::Visible;
    if (tokens.accept(".weak") || tokens.accept(".common"))
      return Linkage::Weak;
    return tokens.accept(".extern") ? Linkage::Extern : Linkage::Internal;
  }

  bool acceptFileOrPragma() {
    if (tokens.accept(".pragma")) { // hints to an optimiser that we do not have
      do
        parseString();
      while (tokens.accept(","));
      tokens.expect(";");
    } else if (tokens.accept(".file")) {
      std::string &path = module.files[parseCount(tokens)];
      path = parseString();
      if (tokens.peek().kind == Token::String)
        path += "/" + parseString();
      while (tokens.accept(",")) // time stamp and size
        parseCount(tokens, UINT64_MAX);
    } else {
      return false;
    }
    return true;
  }

  std::string parseString() {
    const StringRef quoted = tokens.expect(Token::String, "a string").text;
    std::string text;
    for (size_t i = 1; i + 1 < quoted.size(); ++i)
      text += quoted[quoted[i] == '\\' ? ++i : i];
    return text;
  }

  // Of all the debug sections, line tables need only the names of inlined functions.
  void parseSection() {
    const bool holdsStrings = tokens.take().is(".debug_str");
    tokens.expect("{");
    std::string *string = nullptr;
    while (!tokens.atEnd() && !tokens.peek().is("}")) {
      if (holdsStrings && tokens.peekSecond().is(":"))
        string = &module.debugStrings[tokens.take().text];
      else if (string && tokens.peek().kind == Token::Number)
        string->push_back(char(parseCount(tokens)));
      else
        tokens.take();
    }
    tokens.expect("}");
  }

  void parseFunction(Linkage linkage) {
    Function function{.linkage = linkage, .isKernel = tokens.take().is(".entry")};
    if (tokens.peek().is(".attribute"))
      tokens.failUnsupported(tokens.peek().where, "the attribute '.unified'");
    const Label name = parseSignature(function.signature);
    function.name = name.name;
    function.where = name.where;
    if (function.isKernel && !function.signature.results.empty())
      tokens.fail(name.where, "a kernel has no result");
    parseFunctionDirectives(function);
    if (tokens.accept("{"))
      function.body = parseBody(/*braced=*/true);
    else if (!tokens.accept(";") && tokens.peek().kind != Token::Keyword && !tokens.atEnd())
      tokens.failExpecting("'{' or ';'");
    if (!tokens.hasFailed())
      module.functions.push_back(std::move(function));
  }

  Label parseSignature(Signature &signature) {
    signature.results = declarations.parseParameters();
    const Label name = parseLabel();
    signature.parameters = declarations.parseParameters();
    if (signature.results.size() > 1)
      tokens.failUnsupported(name.where, "a function with several results");
    return name;
  }

  /// `x{, y{, z}}`, or nothing.
  Dim3 parseShape() {
    Dim3 shape;
    if (tokens.peek().kind == Token::Number)
      for (uint32_t *extent : {&shape.x, &shape.y, &shape.z}) {
        *extent = parseCount(tokens);
        if (!tokens.accept(","))
          break;
      }
    return shape;
  }

  void parseBlockShape(Token directive, Function &function) {
    const Dim3 block = parseShape();
    const uint32_t threads = SaturatingMultiply(SaturatingMultiply(block.x, block.y), block.z);
    if (directive.is(".maxntid"))
      function.maxThreads = threads;
    else if (threads == 0)
      tokens.diagnostics.error(directive.where, "'.reqntid' needs a block that is not empty");
    else
      function.block = block;
    if (function.maxThreads && function.block.x)
      tokens.diagnostics.error(directive.where,
                               "a kernel cannot have both '.maxntid' and '.reqntid'");
  }

  void parseFunctionDirectives(Function &function) {
    for (;;) {
      const Token token = tokens.peek();
      auto acceptAny = [&](std::initializer_list<StringRef> words) {
        return is_contained(words, token.text) && tokens.accept(token.text);
      };
      if (acceptAny({".maxntid", ".reqntid"})) {
        parseBlockShape(token, function);
      } else if (tokens.accept(".reqnctapercluster")) {
        function.cluster = parseShape();
      } else if (tokens.accept(".explicitcluster")) {
        function.needsCluster = true;
      } else if (tokens.accept(".blocksareclusters")) {
        tokens.diagnostics.unsupported(token.where, "'" + token.text + "'",
                                       "launch a grid that counts blocks");
      } else if (acceptAny({".maxnreg", ".minnctapersm", ".maxnctapersm", ".maxclusterrank",
                            ".noreturn", ".abi_preserve", ".abi_preserve_control"})) {
        parseShape();
      } else if (!token.is(".pragma") || !acceptFileOrPragma()) {
        return;
      }
    }
  }

  void parseStatement(std::vector<Statement> &body) {
    auto add = [&](Statement statement) {
      if (!tokens.hasFailed())
        body.push_back(std::move(statement));
    };
    if (tokens.accept(";") || acceptFileOrPragma())
      return;
    if (tokens.accept(".loc"))
      return add(parseSourceLine());
    if (tokens.peekSecond().is(":"))
      return add(parseLabelled());
    if (tokens.peek().kind != Token::Keyword)
      return add(parseInstruction());
    const Linkage linkage = parseLinkage();
    if (!declarations.atDeclaration())
      return tokens.failExpecting("an instruction or a declaration");
    for (Variable &variable : declarations.parseVariables(linkage))
      body.emplace_back(std::move(variable));
  }

  Label parseLabel() {
    const Token token = tokens.expect(Token::Name, "a name");
    return {token.where, token.text};
  }

  Statement parseLabelled() {
    const Label label = parseLabel();
    tokens.expect(":");
    if (tokens.accept(".callprototype")) {
      Prototype prototype{label};
      parseSignature(prototype.signature);
      Function ignored;
      parseFunctionDirectives(ignored);
      tokens.expect(";");
      return prototype;
    }
    if (tokens.accept(".branchtargets") || tokens.accept(".calltargets")) {
      TargetList list{label};
      do
        list.targets.push_back(parseLabel());
      while (tokens.accept(","));
      tokens.expect(";");
      return list;
    }
    return label;
  }

  SourcePosition parseSourcePosition() {
    auto next = [&] { return uint32_t(parseCount(tokens)); };
    return {next(), next(), next()};
  }

  SourceLine parseSourceLine() {
    SourceLine line{parseSourcePosition()};
    if (tokens.accept(",")) {
      tokens.expect("function_name");
      line.function = tokens.take().text;
      if (tokens.accept("+"))
        parseCount(tokens);
      tokens.expect(",");
      tokens.expect("inlined_at");
      line.inlinedAt = parseSourcePosition();
    }
    return line;
  }

  Instruction parseInstruction() {
    Instruction instruction;
    if (tokens.accept("@")) {
      const char prefix = tokens.accept("!") ? '!' : 0;
      const Label name = parseLabel();
      instruction.guard.push_back({.prefix = prefix, .where = name.where, .name = name.name});
    }
    const Token opcode = tokens.expect(Token::Name, "an instruction");
    instruction.opcode = opcode.text;
    instruction.where = opcode.where;
    while (tokens.peek().kind == Token::Keyword)
      instruction.modifiers.push_back(tokens.take().text.drop_front());
    if (demotesDoubles && is_contained(instruction.modifiers, "f64"))
      tokens.diagnostics.unsupported(opcode.where, "'.f64' under 'map_f64_to_f32'");
    // Anywhere but in a call, a parenthesis opens an expression.
    instruction.operands = parseOperands(";", /*hasLists=*/opcode.is("call"));
    return instruction;
  }

  std::vector<Operand> parseOperands(StringRef closer, bool hasLists = false) {
    std::vector<Operand> operands;
    if (tokens.accept(closer))
      return operands;
    do {
      Operand operand = parseOperand(hasLists);
      if (tokens.accept("|"))
        operand = {.kind = Operand::Pair, .where = operand.where, .parts = {operand, parseName()}};
      operands.push_back(std::move(operand));
    } while (tokens.accept(","));
    if (!tokens.accept(closer))
      tokens.failExpecting("',' or '" + closer + "'");
    return operands;
  }

  Operand parseOperand(bool hasLists = false) {
    TokenStream::Nested nested(tokens);
    const Token first = tokens.peek();
    auto group = [&](Operand::Kind kind, StringRef closer) {
      return Operand{.kind = kind, .where = first.where, .parts = parseOperands(closer)};
    };
    if (tokens.accept("{"))
      return group(Operand::Vector, "}");
    if (hasLists && tokens.accept("("))
      return group(Operand::List, ")");
    if (tokens.accept("[")) {
      Operand address = group(Operand::Address, "]");
      tokens.accept(".unified");
      return address;
    }
    if (isSymbol(first) || ((first.is("!") || first.is("-")) && isSymbol(tokens.peekSecond())))
      return parseName();
    if (first.is(";") || first.is(",") || first.kind == Token::Keyword)
      tokens.failExpecting("an operand");
    return {.kind = Operand::Constant, .where = first.where, .number = parseExpression(tokens)};
  }

  Operand parseName() {
    Operand operand{.where = tokens.peek().where};
    if (tokens.peek().is("!") || tokens.peek().is("-"))
      operand.prefix = tokens.take().text.front();
    operand.name = parseLabel().name;
    if (tokens.peek().kind == Token::Keyword)
      operand.selector = tokens.take().text.drop_front();
    if (tokens.accept("[")) {
      operand.parts.push_back(parseOperand());
      tokens.expect("]");
    }
    if (tokens.peek().is("+") || tokens.peek().is("-"))
      operand.number.bits = parseInteger(tokens);
    return operand;
  }

  TokenStream tokens;
  DeclarationParser declarations;
  Module module;
  bool demotesDoubles = false; ///< Compilers for sm_12 and older always asked for it.
};

} // namespace

std::string Instruction::mnemonic() const {
  std::string text = opcode.str();
  for (StringRef modifier : modifiers)
    (text += '.') += modifier;
  return text;
}

Module parseModule(StringRef text, Diagnostics &diagnostics) {
  if (text.size() > limits::textBytes)
    diagnostics.fatal({}, "the text is larger than the limit of " + Twine(limits::textBytes >> 20) +
                              " MiB");
  return Parser(text.take_front(limits::textBytes), diagnostics).parseModule();
}

std::vector<Statement> parseStatements(StringRef text, Diagnostics &diagnostics) {
  return Parser(text, diagnostics).parseBody(/*braced=*/false);
}

} // namespace softwarp::ptx
