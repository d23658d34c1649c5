#pragma once

#include "passes/Abi.h"

#include "softwarp/op_kinds.h"

namespace softwarp::engine {

/// The memory that lies `offset` bytes into the front (AddressSpace.h). All else counts as global.
constexpr __softwarp::Space spaceAt(uint64_t offset) {
  using enum __softwarp::Space;
  namespace layout = abi::layout;
  return offset < layout::constant || offset >= layout::end ? Global
         : offset < layout::parameter                       ? Constant
         : offset < layout::shared                          ? Parameter
         : offset < layout::local                           ? Shared
                                                            : Local;
}

} // namespace softwarp::engine
