#include "passes/warp/LikelyStride.h"

#include "ir/Ops.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

class Strides {
public:
  using Stride = std::optional<int64_t>;

  explicit Strides(const LaneShapes &shapes) : shapes(shapes) {}

  Stride of(const Value *value) {
    if (const Shape shape = shapes[value]; !shape.varying)
      return shape.runWithStride(shape.distance(1)) >= likelyGroup ? Stride(shape.distance(1))
                                                                   : std::nullopt;
    constexpr unsigned maxVisits = 64;
    if (const auto [entry, isNew] = known.try_emplace(value); !isNew || known.size() > maxVisits)
      return entry->second;
    const Stride stride = infer(*cast<Instruction>(value));
    return known[value] = stride;
  }

private:
  Stride infer(const Instruction &instruction) {
    if (isa<PHINode>(instruction))
      return of(instruction.getOperand(0)).has_value() ? of(instruction.getOperand(0))
                                                       : of(*std::prev(instruction.op_end()));
    if (isa<SExtInst, ZExtInst, TruncInst, FreezeInst, PtrToIntInst, IntToPtrInst>(instruction) ||
        ir::opOf(instruction) == ir::Op::Translate)
      return of(instruction.getOperand(0));
    if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction))
      return std::nullopt;
    const unsigned first = isa<SelectInst>(instruction);
    const Stride a = of(instruction.getOperand(first));
    if (instruction.getNumOperands() == 1)
      return a == 0 ? a : std::nullopt;
    const Stride b = of(instruction.getOperand(first + 1));
    if (!a || !b || !instruction.getType()->isIntOrPtrTy())
      return a == 0 && b == 0 ? a : std::nullopt;
    return combine(instruction, *a, *b);
  }

  static Stride combine(const Instruction &instruction, uint64_t a, uint64_t b) {
    if (a == 0 && b == 0)
      return 0;
    if (isa<SelectInst, MinMaxIntrinsic>(instruction))
      return a == b || !a || !b ? Stride(a | b) : std::nullopt;
    const auto *constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
    const uint64_t known = constant ? constant->getValue().getLimitedValue() : 0;
    const bool hasLongRows = a == 1 && !b && (!constant || known >= likelyGroup);
    auto when = [](bool holds, uint64_t stride) { return holds ? Stride(stride) : std::nullopt; };
    switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::GetElementPtr:
      return a + b;
    case Instruction::Sub:
      return a - b;
    case Instruction::Mul:
      return when(constant, a * known);
    case Instruction::Shl:
      return when(constant && known < 32, a << known % 32);
    case Instruction::And:
      return when(a + b == 1 &&
                      (!constant || ~known % likelyGroup == 0 || known % likelyGroup == 0),
                  !constant || known % 2);
    case Instruction::Or:
    case Instruction::Xor:
      return when(a + b == 1 && known % likelyGroup == 0, 1);
    case Instruction::LShr:
    case Instruction::AShr:
      return when(a == 1 && !b && (!constant || known >= Log2_32(likelyGroup)), 0);
    case Instruction::UDiv:
    case Instruction::SDiv:
      return when(hasLongRows, 0);
    case Instruction::URem:
    case Instruction::SRem:
      return when(hasLongRows, 1);
    default:
      return std::nullopt;
    }
  }

  const LaneShapes &shapes;
  DenseMap<const Value *, Stride> known;
};

} // namespace

std::optional<int64_t> likelyStride(const Value *value, const LaneShapes &shapes) {
  return Strides(shapes).of(value);
}

} // namespace softwarp::passes
