// Findings to and from JSON, for journals and reports alike.
#pragma once

#include "check/report/Finding.h"

#include "llvm/Support/JSON.h"

namespace softwarp::check {

llvm::json::Value toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &finding, llvm::json::Path path);

} // namespace softwarp::check
