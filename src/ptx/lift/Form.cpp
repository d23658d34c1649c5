#include "ptx/lift/Form.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace softwarp::ptx {
namespace {

/// The members of the set `name` in `.a = .x .y; .b = .z`. A set may include one of `outer`.
SmallVector<StringRef, 1> membersOf(StringRef name, StringRef sets, StringRef outer = "") {
  for (StringRef definition : split(sets, ';')) {
    auto [left, right] = definition.split('=');
    if (left.trim(" .") != name)
      continue;
    SmallVector<StringRef, 1> words, members;
    SplitString(right, words, " .");
    for (StringRef word : words)
      members.append(membersOf(word, outer));
    return members;
  }
  return outer.empty() ? SmallVector<StringRef, 1>{name} : membersOf(name, outer);
}

StringRef takeWhile(StringRef &text, function_ref<bool(char)> belongs) {
  const StringRef taken = text.take_while(belongs);
  text = text.drop_front(taken.size());
  return taken;
}

StringRef takeWord(StringRef &text) {
  return takeWhile(text, [](char c) { return isAlnum(c) || c == '_' || c == ':'; });
}

Pattern::Operand takeOperand(StringRef &text) {
  Pattern::Operand operand;
  if (text.starts_with("{!}") || text.starts_with("{-}")) {
    operand.prefix = text[1];
    text = text.drop_front(3);
  }
  operand.optional = text.consume_front("{");
  text = text.ltrim(", ");
  if (text.consume_front("["))
    operand.shape = syntax::Operand::Address;
  else if (text.consume_front("("))
    operand.shape = syntax::Operand::List;
  std::tie(operand.name, operand.type) = takeWord(text).split(':');
  assert(!operand.name.empty() && "faulty notation in the instruction table");
  if ((operand.hasSelector = text.consume_front("{.")))
    takeWord(text);
  if (text.consume_front("{|"))
    operand.second = takeWord(text);
  text = text.ltrim("]), }");
  return operand;
}

bool matchModifiers(const syntax::Instruction &instruction, Match &match) {
  const Pattern &pattern = *match.pattern;
  const size_t count = pattern.modifiers.size();
  match.modifiers.resize(count);
  size_t afterLastType = 0;
  for (StringRef modifier : instruction.modifiers) {
    const bool isType = Type::named(modifier).has_value();
    size_t slot = isType ? afterLastType : 0;
    while (slot < count && !(match.modifiers[slot].empty() &&
                             is_contained(pattern.modifiers[slot].choices, modifier)))
      ++slot;
    if (slot == count && pattern.form->lift)
      return false;
    if (slot == count)
      continue;
    match.modifiers[slot] = modifier;
    if (isType)
      afterLastType = slot + 1;
  }
  for (auto [wanted, given] : zip_equal(pattern.modifiers, match.modifiers))
    if (!wanted.optional && given.empty())
      return false;
  return true;
}

bool hasShape(const syntax::Operand &given, const Pattern::Operand &wanted) {
  using Operand = syntax::Operand;
  if (given.kind == Operand::Pair)
    return !wanted.second.empty();
  if (wanted.shape == Operand::Address) // `table[2]` is an address too
    return given.kind == Operand::Address || (given.kind == Operand::Name && !given.parts.empty());
  return given.kind != Operand::Address &&
         (given.kind == Operand::List) == (wanted.shape == Operand::List);
}

bool matchOperands(ArrayRef<syntax::Operand> given, Match &match) {
  size_t required =
      count_if(match.pattern->operands, [](auto &wanted) { return !wanted.optional; });
  for (const Pattern::Operand &wanted : match.pattern->operands) {
    required -= !wanted.optional;
    const bool present = given.size() > required && hasShape(given.front(), wanted);
    if (!present && !wanted.optional)
      return false;
    match.operands.push_back(present ? &given.front() : nullptr);
    given = given.drop_front(present);
  }
  return given.empty();
}

ArrayRef<Pattern> patternsFor(StringRef opcode) {
  static const auto byOpcode = [] {
    StringMap<std::vector<Pattern>> map;
    for (const Family *family : families())
      for (const Form &form : family->forms) {
        Pattern pattern(form, *family);
        map[pattern.opcode].push_back(pattern);
      }
    return map;
  }();
  const auto found = byOpcode.find(opcode);
  return found == byOpcode.end() ? ArrayRef<Pattern>() : ArrayRef(found->second);
}

} // namespace

Pattern::Pattern(const Form &form, const Family &family) : form(&form), family(&family) {
  auto [mnemonic, rest] = StringRef(form.syntax).split(' ');
  opcode = takeWord(mnemonic);
  while (!mnemonic.empty()) {
    const bool optional = takeWhile(mnemonic, std::not_fn(isAlnum)).contains('{');
    if (const StringRef name = takeWord(mnemonic); !name.empty())
      modifiers.push_back({name, membersOf(name, form.sets, family.sets), optional});
  }
  while (!rest.empty())
    operands.push_back(takeOperand(rest));
}

std::optional<Match> findForm(const syntax::Instruction &instruction, unsigned target,
                              Diagnostics &diagnostics) {
  const Location where = instruction.where;
  auto quoted = [&] { return "'" + instruction.mnemonic() + "'"; };
  const ArrayRef<Pattern> patterns = patternsFor(instruction.opcode);
  const Form *nearest = nullptr;
  for (const Pattern &pattern : patterns) {
    Match match{&pattern};
    if (!matchModifiers(instruction, match))
      continue;
    const Form &form = *(nearest = pattern.form);
    if (form.lift && !matchOperands(instruction.operands, match))
      continue;
    if (form.minSm > target)
      diagnostics.error(where,
                        quoted() + " needs the target sm_" + Twine(form.minSm) + " or newer");
    else if (!form.lift)
      diagnostics.unsupported(where, quoted(), "it needs " + Twine(form.needs));
    else
      return match;
    return std::nullopt;
  }

  if (nearest)
    diagnostics.error(where, "wrong operands for " + quoted() + ", whose form is '" +
                                 nearest->syntax + "'");
  else if (patterns.empty())
    diagnostics.error(where, "unknown instruction " + quoted());
  else
    diagnostics.error(where, quoted() + " is no form of '" + instruction.opcode + "'");
  return std::nullopt;
}

} // namespace softwarp::ptx
