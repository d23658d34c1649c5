#include "ptx/Translate.h"

#include "ptx/Envelope.h"
#include "ptx/lift/ModuleLifter.h"
#include "ptx/syntax/Lexer.h"
#include "ptx/syntax/Limits.h"
#include "ptx/syntax/Parser.h"
#include "support/X86.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace softwarp::ptx {
namespace {

Expected<std::string> takeFromEnvelope(StringRef text, const TranslateOptions &options) {
  Expected<OpenedEnvelope> envelope = openEnvelope(text);
  if (!envelope)
    return make_error<TranslationError>(
        TranslationError::Kind::Invalid,
        (options.name + ": error: " + toString(envelope.takeError())).str());
  if (Error error = translate(envelope->header, options).takeError())
    return error;
  // Even code that was compiled whole may leave functions for a linker to supply.
  ir::Container container = cantFail(ir::unpack(envelope->container));
  container.relocatable |= options.relocatable;
  return ir::serialize(std::move(container));
}

} // namespace

char TranslationError::ID;

void TranslationError::log(raw_ostream &out) const { out << text; }

bool looksLikePtx(StringRef text) { return Lexer(text).next().is(".version"); }

Expected<std::string> translate(StringRef text, const TranslateOptions &options) {
  using enum TranslationError::Kind;
  text = text.substr(0, text.find('\0'));
  if (isEnvelope(text))
    return takeFromEnvelope(text, options);
  Diagnostics diagnostics(options.name);
  const syntax::Module source = parseModule(text, diagnostics);
  if (source.version > limits::newestVersion)
    return make_error<TranslationError>(UnsupportedVersion, diagnostics.log());

  LLVMContext context;
  Module module(options.name, context);
  module.setTargetTriple(sys::getProcessTriple());
  module.setDataLayout(cpu::dataLayout);
  std::vector<ir::KernelInfo> kernels =
      liftModule(source, module, options.relocatable, diagnostics);
  for (ir::KernelInfo &kernel : kernels)
    kernel.architecture = source.target;
  if (!diagnostics.empty())
    return make_error<TranslationError>(diagnostics.hasErrors() ? Invalid : UnsupportedFeature,
                                        diagnostics.log());

  Expected<std::string> container = ir::pack(module, kernels, options.relocatable, source.target);
  if (!container)
    return make_error<TranslationError>(
        Invalid, (options.name + ": internal error: " + toString(container.takeError())).str());
  return container;
}

} // namespace softwarp::ptx
