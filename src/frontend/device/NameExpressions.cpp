#include "frontend/device/NameExpressions.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace softwarp::frontend {
namespace {

constexpr StringLiteral tableName = "__softwarp_names", place = "<name expression>";

bool mayBeNamed(const Unit &unit, const Value *target) {
  return any_of(unit.kernels, [&](const Kernel &kernel) { return kernel.function == target; }) ||
         any_of(unit.variables, [&](const Variable &variable) {
           return variable.global == target && variable.hostMayName;
         });
}

} // namespace

std::string nameTable(ArrayRef<std::string> expressions) {
  if (expressions.empty())
    return "";
  std::string text;
  raw_string_ostream out(text);
  // Not in the table itself: as device code, that could not choose among overloaded kernels.
  for (auto [index, expression] : enumerate(expressions))
    out << "\n\nconstexpr auto " << tableName << index << " =\n#line " << index + 1 << " \""
        << place << "\"\n"
        << expression << "\n;";
  out << "__attribute__((device, used)) const void *" << tableName << "[] = {";
  for (size_t index = 0; index < expressions.size(); ++index)
    out << "(const void *)" << tableName << index << ",";
  out << "};\n";
  return text;
}

Expected<std::vector<std::string>> takeLoweredNames(Unit &unit, ArrayRef<std::string> expressions) {
  GlobalVariable *table = unit.module->getNamedGlobal(tableName);
  std::vector<std::string> names;
  for (auto [index, expression] : enumerate(expressions)) {
    const Constant *entry = table ? table->getInitializer()->getAggregateElement(index) : nullptr;
    const Value *target = entry ? entry->stripPointerCasts() : nullptr;
    if (!mayBeNamed(unit, target))
      return createStringError(place + ":" + Twine(index + 1) + ": error: '" + expression +
                               "' is not the address of a kernel that the source defines, or of a "
                               "__device__ or __constant__ variable");
    names.push_back(target->getName().str());
  }
  // What is no longer listed is dropped with the rest that nothing reaches.
  erase_if(unit.variables, [&](const Variable &variable) { return variable.global == table; });
  if (table)
    table->setLinkage(GlobalValue::InternalLinkage);
  return names;
}

} // namespace softwarp::frontend
