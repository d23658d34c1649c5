#include "passes/warp/Guesses.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

/// The same throughout each segment, for certain.
bool isLevel(const Shape &shape) {
  return shape.isCertain() && shape.runWithStride(0) == shape.segment;
}

bool rises(const Shape &shape) { return !shape.varying && shape.runWithStride(0) < shape.segment; }

/// Which operand's shape the result most likely has, or follows from.
std::optional<unsigned> leadingOperand(const Instruction &instruction, const LaneShapes &shapes) {
  if (!instruction.getType()->isIntegerTy(32) && !instruction.getType()->isIntegerTy(64))
    return std::nullopt;
  auto shapeOf = [&](unsigned index) { return shapes[instruction.getOperand(index)]; };
  if (isa<SelectInst>(instruction)) {
    if (rises(shapeOf(2)) && (isLevel(shapeOf(1)) || shapeOf(0).isUniform()))
      return 2;
    return rises(shapeOf(1)) && isLevel(shapeOf(2)) ? std::optional(1U) : std::nullopt;
  }
  if (instruction.isIntDivRem()) {
    // A small constant is for taking lanes apart, and a warp always passes a multiple of it.
    const auto *known = dyn_cast<ConstantInt>(instruction.getOperand(1));
    const bool isLarge = !known || known->getValue().sge(4 * warpSize);
    return isLarge && shapeOf(0).runWithStride(1) >= 16 && shapeOf(1).isUniform()
               ? std::optional(0U)
               : std::nullopt;
  }
  if (isa<MinMaxIntrinsic>(instruction))
    for (const unsigned side : {0, 1})
      if (rises(shapeOf(side)) && shapeOf(!side).isUniform())
        return side;
  return std::nullopt;
}

bool isQuotient(const Instruction &instruction) {
  return instruction.getOpcode() == Instruction::UDiv ||
         instruction.getOpcode() == Instruction::SDiv;
}

bool isSigned(const Instruction &instruction) {
  const auto *bound = dyn_cast<MinMaxIntrinsic>(&instruction);
  return bound ? bound->isSigned()
               : instruction.getOpcode() == Instruction::SDiv ||
                     instruction.getOpcode() == Instruction::SRem;
}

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

Risk riskOf(const Value *value, const LaneShapes &shapes, unsigned depth) {
  if (!shapes[value].assumed || isa<PHINode>(value) || depth == 8)
    return Risk::Wrapping;
  const auto &instruction = cast<Instruction>(*value);
  Risk risk = !shapes.isGuessed(value)  ? Risk::Wrapping
              : isQuotient(instruction) ? Risk::ShortRows
                                        : Risk::Edges;
  for (const Value *operand : instruction.operand_values())
    risk = std::max(risk, riskOf(operand, shapes, depth + 1));
  return risk;
}

Shape guessShape(Instruction &instruction, const LaneShapes &shapes) {
  const std::optional<unsigned> leading = leadingOperand(instruction, shapes);
  if (!leading)
    return Shape::any();
  const Shape lanes = shapes[instruction.getOperand(*leading)];
  const unsigned bits = instruction.getType()->getIntegerBitWidth();
  if (!instruction.isIntDivRem())
    return Shape::affine(bits, lanes.segment, 0, lanes.offsets, /*assumed=*/true);
  return Shape::affine(bits, lanes.runWithStride(1), 0,
                       isQuotient(instruction) ? Shape::Offsets{} : lanes.offsets,
                       /*assumed=*/true);
}

std::optional<WarpBuilder::Lanes> emitGuess(WarpBuilder &builder, Instruction &instruction) {
  if (!builder.shapes.isGuessed(&instruction))
    return std::nullopt;
  const Shape shape = builder.shapes[&instruction];
  const unsigned index = *leadingOperand(instruction, builder.shapes);
  Value *leading = instruction.getOperand(index);
  WarpBuilder::Lanes lanes{.holds = builder.holds(leading)};
  auto require = [&](Value *condition) { lanes.holds = builder.CreateAnd(condition, lanes.holds); };
  if (isa<SelectInst>(instruction)) {
    Value *chosen = builder.bits(instruction.getOperand(0));
    require(builder.CreateIsNull(
        builder.CreateAnd(index == 1 ? builder.CreateNot(chosen) : chosen, builder.mask)));
    for (unsigned first = 0; first < warpSize; first += shape.segment)
      lanes.firsts.push_back(builder.at(leading, first));
    return lanes;
  }

  // These are monotonic between their jumps, so a segment's lowest and highest lane speak for all.
  auto resultFor = [&](Value *operand) {
    Instruction *copy = instruction.clone();
    copy->dropPoisonGeneratingAnnotations();
    copy->setOperand(index, operand);
    copy->setOperand(!index, builder.at(instruction.getOperand(!index)));
    return builder.Insert(copy);
  };
  const Shape input = builder.shapes[leading];
  for (unsigned first = 0; first < warpSize; first += shape.segment) {
    const auto [least, greatest] =
        std::ranges::minmax_element(std::span(input.offsets).subspan(first, shape.segment));
    Value *low = builder.at(leading, &*least - input.offsets.data()),
          *high = builder.at(leading, &*greatest - input.offsets.data());
    Value *lowResult = resultFor(low), *highResult = resultFor(high);
    require(isSigned(instruction) ? builder.CreateICmpSLE(low, high)
                                  : builder.CreateICmpULE(low, high));
    if (instruction.isIntDivRem()) {
      const int64_t rise = isQuotient(instruction) ? 0 : *greatest - *least;
      require(builder.CreateICmpEQ(builder.CreateSub(highResult, lowResult),
                                   ConstantInt::get(low->getType(), rise)));
      lanes.firsts.push_back(lowResult);
    } else {
      require(builder.CreateAnd(builder.CreateICmpEQ(lowResult, low),
                                builder.CreateICmpEQ(highResult, high)));
      lanes.firsts.push_back(builder.at(leading, first));
    }
  }
  return lanes;
}

} // namespace softwarp::passes
