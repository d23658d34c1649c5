#pragma once

namespace clang {
class TargetInfo;
}

namespace softwarp::frontend {

/// The target of the device pass: the types and the calling convention of `host`, without its
/// builtins, and with PTX's `asm` syntax. Every address space is LLVM's 0. The caller owns it.
clang::TargetInfo *createDeviceTarget(const clang::TargetInfo &host);

} // namespace softwarp::frontend
