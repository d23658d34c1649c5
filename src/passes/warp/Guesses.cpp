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

} // namespace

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
