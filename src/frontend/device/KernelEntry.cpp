#include "frontend/device/KernelEntry.h"

#include "ir/Restrict.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

/// Copies a parameter out of the buffer, and puts it in the place of its `arguments`.
void readParameter(IRBuilderBase &builder, Value *buffer, const KernelParameter &parameter,
                   MutableArrayRef<Argument> arguments) {
  if (arguments.empty())
    return;
  // A register may be wider than the part of the parameter that it holds.
  const DataLayout &layout = builder.GetInsertBlock()->getDataLayout();
  uint64_t bytes = parameter.size;
  for (auto [offset, argument] : zip(parameter.pieces, arguments))
    bytes = std::max<uint64_t>(bytes, offset + layout.getTypeStoreSize(argument.getType()));

  auto at = [&](Value *base, uint32_t offset) {
    return offset ? builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), base, offset) : base;
  };
  Value *source = at(buffer, parameter.offset);
  Align alignment = commonAlignment(bufferAlignment, parameter.offset);
  if (parameter.byAddress || bytes > parameter.size) {
    AllocaInst *copy = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), bytes));
    copy->setAlignment(std::max(parameter.alignment, arguments[0].getParamAlign().valueOrOne()));
    builder.CreateMemCpy(copy, copy->getAlign(), source, alignment, parameter.size);
    source = copy;
    alignment = copy->getAlign();
  }

  if (parameter.byAddress)
    arguments[0].replaceAllUsesWith(source);
  for (auto [offset, argument] : zip(parameter.pieces, arguments)) {
    Type *type = argument.getType();
    LoadInst *piece =
        builder.CreateAlignedLoad(type->isIntegerTy(1) ? builder.getInt8Ty() : type,
                                  at(source, offset), commonAlignment(alignment, offset));
    if (argument.hasNoAliasAttr())
      piece->setMetadata(ir::restrictMetadata, MDNode::get(builder.getContext(), {}));
    argument.replaceAllUsesWith(builder.CreateTruncOrBitCast(piece, type));
  }
}

} // namespace

ir::KernelInfo takeParameterBuffer(Kernel &kernel) {
  Function &old = *kernel.function;
  LLVMContext &context = old.getContext();
  IRBuilder<> builder(context);
  auto *type = FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false);
  Function *entry = Function::Create(type, old.getLinkage(), "", old.getParent());
  entry->takeName(&old);
  entry->addFnAttrs(AttrBuilder(context, old.getAttributes().getFnAttrs()));
  entry->setSubprogram(old.getSubprogram());
  entry->splice(entry->end(), &old);
  ir::markKernel(*entry);

  ir::KernelInfo info{.name = entry->getName().str(),
                      .maxThreads = kernel.maxThreads,
                      .cluster = kernel.cluster.value_or(Dim3{0, 0, 0}),
                      .needsCluster = kernel.cluster.has_value()};
  Argument *buffer = entry->getArg(0);
  builder.SetInsertPointPastAllocas(entry);
  MutableArrayRef<Argument> arguments(old.arg_begin(), old.arg_size());
  for (const KernelParameter &parameter : kernel.parameters) {
    size_t count = parameter.byAddress ? 1 : parameter.pieces.size();
    readParameter(builder, buffer, parameter, arguments.take_front(count));
    arguments = arguments.drop_front(count);
    info.parameters.push_back({parameter.offset, parameter.size});
    info.parameterBytes = parameter.offset + parameter.size;
  }
  assert(arguments.empty() && "every IR argument is part of a parameter");
  entry->addParamAttrs(0, AttrBuilder(context)
                              .addAttribute(Attribute::NoAlias)
                              .addAttribute(Attribute::ReadOnly)
                              .addAlignmentAttr(bufferAlignment)
                              .addDereferenceableAttr(info.parameterBytes));

  old.replaceAllUsesWith(entry);
  old.eraseFromParent();
  kernel.function = entry;
  return info;
}

} // namespace softwarp::frontend
