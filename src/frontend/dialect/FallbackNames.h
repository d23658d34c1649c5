// CUDA 12 removed `texture` and `surface`, and programs have since used those names themselves. So
// the headers declare them in the namespace __softwarp_fallback, which is searched last of all.
#pragma once

namespace clang {
class Sema;
}

namespace softwarp::frontend {

void addFallbackNames(clang::Sema &sema);

} // namespace softwarp::frontend
