#include "frontend/pass/DeviceTarget.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace softwarp::frontend {
namespace {

class DeviceTarget : public TargetInfo {
public:
  explicit DeviceTarget(const TargetInfo &host)
      : TargetInfo(host), vaList(host.getBuiltinVaListKind()) {
    AddrSpaceMap = &flat;
    NoAsmVariants = true; // braces open a scope in PTX
  }

  // The host stays on as the auxiliary target, which supplies its macros and builtins to host code.
  void getTargetDefines(const LangOptions &, MacroBuilder &) const override {}
  ArrayRef<Builtin::Info> getTargetBuiltins() const override { return {}; }
  BuiltinVaListKind getBuiltinVaListKind() const override { return vaList; }
  bool hasBitIntType() const override { return true; }

  bool validateAsmConstraint(const char *&name, ConstraintInfo &info) const override {
    if (!StringRef("chrlqfdC").contains(*name))
      return false;
    info.setAllowsRegister();
    return true;
  }
  std::string_view getClobbers() const override { return ""; }
  ArrayRef<const char *> getGCCRegNames() const override { return {}; }
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }

private:
  static constexpr LangASMap flat = {};
  BuiltinVaListKind vaList;
};

} // namespace

TargetInfo *createDeviceTarget(const TargetInfo &host) { return new DeviceTarget(host); }

} // namespace softwarp::frontend
