// A parsed PTX module. Names point into the text, and none is resolved yet.
#pragma once

#include "ptx/syntax/Diagnostics.h"
#include "ptx/syntax/Types.h"
#include "support/Dim3.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <variant>
#include <vector>

namespace softwarp::ptx::syntax {

struct Operand {
  enum Kind : uint8_t {
    Name,     ///< `%r1`, `!p`, `-a.b0`, `table+8`; or `table[i]`, with `i` as its one part
    Constant, ///< `4 * 8`
    Address,  ///< `[a+4]`
    Vector,   ///< `{a, b}`
    List,     ///< `(a, b)`
    Pair,     ///< `d|p`
  };

  Kind kind = Name;
  char prefix = 0; ///< '!' or '-'
  Location where;
  llvm::StringRef name, selector;
  Number number; ///< A constant's value, or a name's offset.
  std::vector<Operand> parts;

  bool isSink() const { return kind == Name && name == "_"; }
};

struct Instruction {
  Location where;
  llvm::StringRef opcode;
  llvm::SmallVector<llvm::StringRef, 3> modifiers; ///< Without their dots.
  std::vector<Operand> guard;                      ///< Empty, or the `p` of `@p`.
  std::vector<Operand> operands;

  std::string mnemonic() const;
};

enum class Linkage : uint8_t { Internal, Visible, Weak, Extern };

/// Eight bytes of an initial value that hold an address.
struct AddressInitializer {
  Location where;
  uint64_t offset;
  llvm::StringRef symbol;
  int64_t addend;
};

/// A register, a variable or a parameter.
struct Variable {
  Location where;
  llvm::StringRef name;
  StateSpace space = StateSpace::Register;
  Linkage linkage = Linkage::Internal;
  Type type;
  unsigned vectorLength = 1;
  uint64_t size = 0; ///< In bytes; 0 for an array of unknown length.
  uint64_t alignment = 1;
  std::optional<uint64_t> range; ///< The 8 of `%r<8>`.
  bool managed = false;
  bool opaque = false; ///< A .texref or a .surfref, which holds an object.
  std::string initial; ///< Its leading bytes; the rest are zero.
  std::vector<AddressInitializer> addresses;
};

struct Signature {
  std::vector<Variable> results, parameters;
};

struct Label {
  Location where;
  llvm::StringRef name;
};

/// `name: .branchtargets ...` or `name: .calltargets ...`
struct TargetList : Label {
  std::vector<Label> targets;
};

/// `name: .callprototype ...`
struct Prototype : Label {
  Signature signature;
};

struct SourcePosition {
  uint32_t file = 0, line = 0, column = 0;

  auto operator<=>(const SourcePosition &) const = default;
};

/// `.loc`
struct SourceLine {
  SourcePosition position;
  llvm::StringRef function; ///< The label of an inlined function's name.
  std::optional<SourcePosition> inlinedAt;
};

struct OpenBlock {
  Location where;
};
struct CloseBlock {
  Location where;
};

/// Braces are statements of their own, because one `asm` may open a block that another closes.
using Statement = std::variant<Instruction, Variable, Label, TargetList, Prototype, SourceLine,
                               OpenBlock, CloseBlock>;

struct Function {
  Location where;
  llvm::StringRef name;
  Linkage linkage = Linkage::Internal;
  bool isKernel = false;
  Signature signature;
  uint32_t maxThreads = 0;
  Dim3 block = {0, 0, 0}, cluster = {0, 0, 0}; ///< The shapes that it requires, if any.
  bool needsCluster = false;
  std::optional<std::vector<Statement>> body;
};

struct Alias : Label {
  llvm::StringRef target;
};

struct Module {
  unsigned version = 0; ///< As in limits::newestVersion.
  unsigned target = 0;  ///< The 90 of `sm_90`.
  std::vector<Variable> variables;
  std::vector<Function> functions;
  std::vector<Alias> aliases;
  std::map<uint32_t, std::string> files;
  llvm::StringMap<std::string> debugStrings; ///< By label.
};

} // namespace softwarp::ptx::syntax
