// NVRTC has no host, so a function or variable without a CUDA qualifier is an error there.
#pragma once

namespace clang {
class ASTContext;
}

namespace softwarp::frontend {

void refuseHostEntities(clang::ASTContext &context);

} // namespace softwarp::frontend
