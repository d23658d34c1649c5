#include "passes/analysis/Terms.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace softwarp::passes {

void Terms::add(Value *value, uint64_t factor, unsigned depth) {
  Value *a, *b;
  ConstantInt *known;
  const bool goesOn = ++depth <= 8;
  if (match(value, m_ConstantInt(known))) {
    offset += factor * known->getSExtValue();
  } else if (goesOn && match(value, m_CombineOr(m_AddLike(m_Value(a), m_Value(b)),
                                                m_PtrAdd(m_Value(a), m_Value(b))))) {
    add(a, factor, depth);
    add(b, factor, depth);
  } else if (goesOn && match(value, m_Shl(m_Value(a), m_ConstantInt(known)))) {
    add(a, factor << known->getLimitedValue(63), depth);
  } else if (goesOn && match(value, m_ZExtOrSExt(m_Value(a)))) {
    add(a, factor, depth);
  } else {
    factors[value] += factor;
  }
}

} // namespace softwarp::passes
