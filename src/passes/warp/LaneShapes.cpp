// Each rule holds for all 32 lanes under wrapping arithmetic, idle lanes too. So the vectoriser can
// compute any value that is not varying by repeating its instruction for each segment's first lane.
#include "passes/warp/LaneShapes.h"

#include "ir/Ops.h"
#include "passes/lower/Context.h"
#include "passes/lower/NativeCalls.h"
#include "passes/warp/Guesses.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace softwarp::passes {
namespace {

using ir::Op;

/// The width of a type whose values can be affine, else 0.
unsigned bitsOf(const Type *type) {
  if (type->isPointerTy())
    return 64;
  return type->isIntegerTy() && type->getIntegerBitWidth() <= 64 ? type->getIntegerBitWidth() : 0;
}

iterator_range<Use *> inputsOf(Instruction &instruction) {
  auto *call = dyn_cast<CallInst>(&instruction);
  return call ? call->args() : instruction.operands();
}

template <class Compute> Shape::Offsets eachLane(Compute compute) {
  Shape::Offsets offsets;
  for (unsigned lane = 0; lane < warpSize; ++lane)
    offsets[lane] = int64_t(compute(lane));
  return offsets;
}

Shape sum(const Shape &a, const Shape &b, unsigned bits) {
  if (a.varying || b.varying)
    return Shape::any();
  return Shape::affine(
      bits, std::min(a.segment, b.segment), std::min(a.alignment, b.alignment),
      eachLane([&](unsigned lane) { return uint64_t(a.offsets[lane]) + b.offsets[lane]; }),
      a.assumed || b.assumed);
}

Shape scaled(const Shape &a, uint64_t factor, unsigned bits) {
  if (a.varying)
    return a;
  return Shape::affine(bits, a.segment, a.alignment + countr_zero(factor),
                       eachLane([&](unsigned lane) { return a.offsets[lane] * factor; }),
                       a.assumed);
}

/// A bitwise operation or a right shift, which treats the bases and the offsets separately.
Shape bitwise(unsigned opcode, const Shape &a, uint64_t constant, unsigned bits) {
  if (!a.isCertain() || a.isConstant())
    return Shape::any();
  const uint64_t low = maskTrailingOnes<uint64_t>(a.alignment);
  auto with = [&](unsigned alignment, auto compute) {
    return Shape::affine(bits, a.segment, alignment, eachLane([&](unsigned lane) {
                           return compute(uint64_t(a.offsets[lane]));
                         }));
  };
  if (opcode == Instruction::And && (a.isDisjoint() || constant <= low))
    return with(countr_zero(constant & ~low), [&](uint64_t x) { return x & constant; });
  if (!a.isDisjoint())
    return Shape::any();
  if (opcode == Instruction::Or)
    return with(a.alignment, [&](uint64_t x) { return x | (constant & low); });
  if (opcode == Instruction::Xor)
    return with(a.alignment, [&](uint64_t x) { return x ^ (constant & low); });
  if (constant >= bits)
    return Shape::any();
  return with(a.alignment - std::min<unsigned>(a.alignment, constant),
              [&](uint64_t x) { return x >> constant; });
}

/// What all warps of the block have in common.
Shape specialShape(ir::Special which, Dim3 block, LLVMContext &context) {
  IRBuilder<> folder(context);
  std::optional<Shape> common;
  for (unsigned first = 0; first < block.volume(); first += warpSize) {
    const Shape shape = Shape::affine(
        32, warpSize, Shape::exact, eachLane([&](unsigned lane) {
          return cast<ConstantInt>(
                     threadSpecial(folder, which, folder.getInt32(first + lane), block))
              ->getZExtValue();
        }));
    common = meet(common.value_or(shape), shape, 32);
  }
  return *common;
}

/// Undoes some of LLVM's canonical forms, which hide a wrap or are plain only in active lanes.
void preferAffineForms(Function &kernel) {
  using namespace PatternMatch;
  for (Instruction *instruction : collect<Instruction>(kernel)) {
    IRBuilder<> builder(instruction);
    if (Value * whole;
        instruction->getType()->isIntegerTy(64) &&
        match(instruction,
              m_CombineOr(m_AShr(m_Shl(m_Value(whole), m_SpecificInt(32)), m_SpecificInt(32)),
                          m_And(m_Value(whole), m_SpecificInt(UINT32_MAX)))))
      replaceAndErase(*instruction,
                      builder.CreateIntCast(builder.CreateTrunc(whole, builder.getInt32Ty()),
                                            builder.getInt64Ty(), instruction->isShift()));
    else if (auto *disjoint = dyn_cast<PossiblyDisjointInst>(instruction);
             disjoint && disjoint->isDisjoint())
      replaceAndErase(*instruction, builder.CreateAdd(instruction->getOperand(0),
                                                      instruction->getOperand(1), "", true, true));
    else if (isa<ZExtInst>(instruction) && instruction->getOperand(0)->getType()->isIntegerTy(32) &&
             (instruction->hasNonNeg() ||
              isKnownNonNegative(instruction->getOperand(0), kernel.getDataLayout())))
      replaceAndErase(*instruction,
                      builder.CreateSExt(instruction->getOperand(0), instruction->getType()));
  }
}

} // namespace

void normaliseForShapes(Unit &unit) {
  preferAffineForms(*unit.kernel);
  unit.stock.run(*unit.kernel, "lower-switch,fix-irreducible,loop-simplify,lcssa");
}

LaneShapes::LaneShapes(Function &kernel, Dim3 block, Linearization &flow)
    : block(block), flow(flow), layout(kernel.getDataLayout()) {
  auto diverges = [&](const BasicBlock *from) {
    const auto *branch = dyn_cast<BranchInst>(from->getTerminator());
    return branch && branch->isConditional() && !(*this)[branch->getCondition()].isUniform();
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (const Linearization::Node &node : flow.nodes())
      for (Instruction &instruction : *node.block) {
        if (node.nextTrip || instruction.getType()->isVoidTy())
          continue;
        Shape shape = infer(instruction);
        guessed.erase(&instruction);
        if (shape.varying && !(shape = guessShape(instruction, *this)).varying)
          guessed.insert(&instruction);
        auto [entry, added] = shapes.try_emplace(&instruction, shape);
        changed |= added || entry->second != shape;
        entry->second = shape;
      }
    changed |= flow.update(diverges);
  }
}

Shape LaneShapes::operator[](const Value *value) const {
  if (const auto *constant = dyn_cast<ConstantInt>(value); constant && bitsOf(value->getType()))
    return {.alignment = Shape::exact,
            .offsets = eachLane([&](unsigned) { return constant->getSExtValue(); })};
  return shapes.lookup(value);
}

bool LaneShapes::cannotWrap(const Value *value, bool isSigned) const {
  const Shape shape = (*this)[value];
  if (shape.isConstant())
    return all_of(shape.offsets, [](int64_t offset) { return offset >= 0; });
  // With a spare sign bit the active lanes are far from the edge, and the idle ones are near them.
  return shape.isDisjoint() || (isSigned && shape.isCertain() && bitsOf(value->getType()) >= 32 &&
                                ComputeNumSignBits(value, layout) > 1);
}

bool LaneShapes::extendsTermByTerm(const Value *value, unsigned depth) const {
  const Shape shape = (*this)[value];
  if (!shape.isCertain() || shape.runWithStride(0) == shape.segment || cannotWrap(value, true))
    return shape.isCertain();
  const auto *operation = dyn_cast<OverflowingBinaryOperator>(value);
  return operation && operation->hasNoSignedWrap() && !isa<TruncInst>(value) && depth < 6 &&
         all_of(
             operation->operand_values(),
             [&](const Value *term) { return extendsTermByTerm(term, depth + 1); });
}

Shape LaneShapes::infer(Instruction &instruction) const {
  if (auto *phi = dyn_cast<PHINode>(&instruction))
    return inferPhi(*phi);
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return {.varying = !(*this)[load->getPointerOperand()].isUniform()};
  if (auto *call = dyn_cast<CallInst>(&instruction))
    if (std::optional<Shape> shape = inferCall(*call))
      return *shape;
  if (std::optional<Shape> shape = inferConstant(instruction))
    return *shape;
  // The affine rules come first where both apply, as they know more about the low bits.
  const Shape affine = inferAffine(instruction);
  const std::optional<Shape> perSegment = inferPerSegment(instruction);
  return perSegment && (affine.varying || (affine.assumed && !perSegment->assumed) ||
                        affine.segment < perSegment->segment)
             ? *perSegment
             : affine;
}

Shape LaneShapes::inferPhi(PHINode &phi) const {
  const unsigned bits = bitsOf(phi.getType());
  // The last round's shape is one of the inputs, so that shapes only ever get less precise.
  SmallVector<const Value *> inputs(phi.incoming_values());
  inputs.push_back(&phi);
  std::optional<Shape> common;
  for (const Value *input : inputs)
    if (!isa<Instruction>(input) || shapes.contains(input))
      common = meet(common.value_or((*this)[input]), (*this)[input], bits ? bits : 64);
  if (common->isCertain() && !flow[phi.getParent()].isJoin)
    return *common;
  // Lanes that could have come by different ways seldom have, if all ways give them one stride.
  const int64_t stride = common->distance(1);
  if (bits < 32 || !stride || common->runWithStride(stride) < warpSize)
    return Shape::any();
  return Shape::affine(bits, warpSize, 0, common->offsets, true);
}

/// Nothing for a call that is a pure function of its arguments.
std::optional<Shape> LaneShapes::inferCall(CallInst &call) const {
  auto uniformIf = [&](std::initializer_list<unsigned> arguments) {
    return Shape{.varying = !all_of(arguments, [&](unsigned i) {
                   return (*this)[call.getArgOperand(i)].isUniform();
                 })};
  };
  const std::optional<Op> op = ir::opOf(call);
  if (!op) {
    const bool pure =
        isNativeCall(call) || (isa<IntrinsicInst>(call) && call.doesNotAccessMemory());
    return pure ? std::nullopt : std::optional(Shape::any());
  }
  switch (*op) {
  case Op::Special:
    if (const auto which = ir::kindArgument<ir::Special>(call, 0); dependsOnThread(which))
      return specialShape(which, block, call.getContext());
    return Shape::uniform();
  case Op::Clock:
  case Op::ActiveMask:
  case Op::BarrierCount:
    return Shape::uniform();
  case Op::Ballot:
  case Op::Reduce:
    return uniformIf({0});
  case Op::Observe:
    return uniformIf({2, 3, 4});
  case Op::Shuffle:
    return uniformIf({0, 2});
  default:
    return ir::classOf(*op) == ir::OpClass::Pure ? std::nullopt : std::optional(Shape::any());
  }
}

std::optional<Shape> LaneShapes::inferConstant(Instruction &instruction) const {
  const unsigned bits = bitsOf(instruction.getType());
  if (!bits || !instruction.getType()->isIntegerTy() || ir::opOf(instruction) ||
      !all_of(inputsOf(instruction), [&](Value *input) { return (*this)[input].isConstant(); }))
    return std::nullopt;
  const SmallVector<Shape, 3> inputs(
      map_range(inputsOf(instruction), [&](Value *input) { return (*this)[input]; }));
  Shape::Offsets results;
  for (unsigned lane = 0; lane < warpSize; ++lane) {
    SmallVector<Constant *> operands;
    for (Use &operand : instruction.operands())
      operands.push_back(operand.getOperandNo() < inputs.size()
                             ? ConstantInt::getSigned(operand->getType(),
                                                      inputs[operand.getOperandNo()].offsets[lane])
                             : cast<Constant>(operand));
    Constant *result = ConstantFoldInstOperands(&instruction, operands, layout);
    if (!isa_and_present<ConstantInt, UndefValue>(result))
      return std::nullopt;
    // Poison is for a lane that never gets here.
    results[lane] = isa<UndefValue>(result) ? 0 : cast<ConstantInt>(result)->getSExtValue();
  }
  return Shape::affine(bits, warpSize, Shape::exact, results);
}

/// Any instruction whose operands are each the same throughout a segment.
std::optional<Shape> LaneShapes::inferPerSegment(Instruction &instruction) const {
  unsigned segment = warpSize;
  bool assumed = false;
  for (Value *input : inputsOf(instruction)) {
    const Shape shape = (*this)[input];
    segment = std::min(segment, shape.runWithStride(0));
    assumed |= shape.assumed;
  }
  const unsigned bits = bitsOf(instruction.getType());
  if (assumed) // which only arithmetic on indices is worth
    return bits >= 32 && segment >= Shape::minSegment &&
                   isa<BinaryOperator, MinMaxIntrinsic>(instruction) && !instruction.isIntDivRem()
               ? std::optional(Shape::affine(bits, segment, 0, {}, true))
               : std::nullopt;
  // A segment may be idle, so its division could be by zero.
  if (segment < warpSize &&
      (!bits || segment < Shape::minSegment || !isSafeToSpeculativelyExecute(&instruction) ||
       (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1)))))
    return std::nullopt;
  if (!bits || instruction.getType()->isPointerTy())
    return Shape{.segment = segment};
  const KnownBits known = computeKnownBits(&instruction, layout);
  const unsigned alignment = std::min((known.Zero | known.One).countr_one(), bits - 1);
  return Shape::affine(bits, segment, alignment,
                       eachLane([&](unsigned) { return known.One.getZExtValue(); }));
}

Shape LaneShapes::inferAffine(Instruction &instruction) const {
  const unsigned bits = bitsOf(instruction.getType());
  if (!bits || inputsOf(instruction).empty() || !bitsOf(instruction.getOperand(0)->getType()))
    return Shape::any();
  const Shape a = (*this)[instruction.getOperand(0)];
  Value *second = instruction.getNumOperands() > 1 ? instruction.getOperand(1) : nullptr;
  const auto *constant = dyn_cast_or_null<ConstantInt>(second);
  if (a.varying)
    return a;

  if (ir::opOf(instruction) == Op::Translate) {
    // The test on a segment's first lane must speak for the others.
    for (unsigned lane = 0; lane < warpSize; ++lane)
      if (a.distance(lane) % constant->getSExtValue())
        return Shape::any();
    return Shape::affine(bits, a.segment, 0, a.offsets, a.assumed);
  }
  switch (instruction.getOpcode()) {
  case Instruction::Add:
  case Instruction::GetElementPtr:
    return sum(a, (*this)[second], bits);
  case Instruction::Sub:
    return sum(a, scaled((*this)[second], -1, bits), bits);
  case Instruction::Mul:
    return constant ? scaled(a, constant->getSExtValue(), bits) : Shape::any();
  case Instruction::Shl:
    return constant && constant->getZExtValue() < bits
               ? scaled(a, uint64_t(1) << constant->getZExtValue(), bits)
               : Shape::any();
  case Instruction::Xor:
    if (constant && constant->isMinusOne())
      return sum(scaled(a, -1, bits), (*this)[second], bits);
    [[fallthrough]];
  case Instruction::And:
  case Instruction::Or:
  case Instruction::LShr:
  case Instruction::AShr:
    return constant ? bitwise(instruction.getOpcode(), a, constant->getZExtValue(), bits)
                    : inferWithUniform(instruction);
  case Instruction::PtrToInt:
  case Instruction::Trunc:
  case Instruction::Freeze:
    return scaled(a, 1, bits);
  case Instruction::IntToPtr:
    return instruction.getOperand(0)->getType()->isIntegerTy(64)
               ? Shape::affine(bits, a.segment, 0, a.offsets, a.assumed)
               : Shape::any();
  case Instruction::SExt:
  case Instruction::ZExt:
    return inferExtension(instruction);
  case Instruction::ICmp:
    return inferComparison(cast<ICmpInst>(instruction));
  case Instruction::Select: {
    const Shape either = meet((*this)[second], (*this)[instruction.getOperand(2)], bits);
    if (either.varying || (either.assumed && bits < 32) || a.assumed ||
        a.runWithStride(0) < Shape::minSegment)
      return Shape::any();
    return Shape::affine(bits, std::min(either.segment, a.runWithStride(0)), either.alignment,
                         either.offsets, either.assumed);
  }
  default:
    return Shape::any();
  }
}

/// A bitwise operation with a value that the warp shares, and that leaves the lanes' own bits
/// alone.
Shape LaneShapes::inferWithUniform(Instruction &operation) const {
  for (const unsigned side : {0, 1}) {
    const Shape lanes = (*this)[operation.getOperand(side)];
    Value *shared = operation.getOperand(!side);
    if (!operation.isBitwiseLogicOp() || !(*this)[shared].isUniform() ||
        !(lanes.isDisjoint() || lanes.isConstant()))
      continue;
    const unsigned laneBits = bit_width(uint64_t(*max_element(lanes.offsets)));
    const KnownBits known = computeKnownBits(shared, layout);
    if (*min_element(lanes.offsets) >= 0 && laneBits < known.getBitWidth() &&
        (operation.getOpcode() == Instruction::And ? known.One : known.Zero).countr_one() >=
            laneBits)
      return Shape::affine(known.getBitWidth(), lanes.segment, laneBits, lanes.offsets);
  }
  return Shape::any();
}

Shape LaneShapes::inferExtension(Instruction &extension) const {
  const Value *narrow = extension.getOperand(0);
  const Shape a = (*this)[narrow];
  const bool certain = isa<SExtInst>(extension) && narrow->getType()->isIntegerTy(32)
                           ? extendsTermByTerm(narrow)
                           : cannotWrap(narrow, isa<SExtInst>(extension));
  // Guessing pays only for indices, which are ints on their way into an address.
  if (a.isConstant() || (!certain && !narrow->getType()->isIntegerTy(32)))
    return Shape::any();
  return Shape::affine(bitsOf(extension.getType()), a.segment, a.alignment, a.offsets, !certain);
}

/// `threadIdx.x < 64` is the same for a whole warp: the bound cannot fall between two of its lanes.
Shape LaneShapes::inferComparison(ICmpInst &comparison) const {
  for (const bool swapped : {false, true}) {
    const Shape lanes = (*this)[comparison.getOperand(swapped)],
                bound = (*this)[comparison.getOperand(!swapped)];
    const ICmpInst::Predicate predicate =
        swapped ? comparison.getSwappedPredicate() : comparison.getPredicate();
    if (comparison.isEquality() || !lanes.isDisjoint() || !bound.isUniform())
      continue;
    const unsigned laneBits = bit_width(uint64_t(*max_element(lanes.offsets)));
    const bool boundIsLast = ICmpInst::isLE(predicate) || ICmpInst::isGT(predicate);
    if (bound.alignment >= laneBits &&
        (uint64_t(bound.offsets[0]) + boundIsLast) % (1 << laneBits) == 0)
      return {.segment = lanes.segment};
  }
  return Shape::any();
}

} // namespace softwarp::passes
