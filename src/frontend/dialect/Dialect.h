// Where nvcc's CUDA and Clang's differ in meaning, the AST is changed on its way from Sema to the
// code generator.
#pragma once

#include "frontend/Compile.h"

#include <memory>

namespace clang {
class ASTConsumer;
}

namespace softwarp::frontend {

std::unique_ptr<clang::ASTConsumer> withDialect(std::unique_ptr<clang::ASTConsumer> next,
                                                Unqualified unqualified = Unqualified::Host);

} // namespace softwarp::frontend
