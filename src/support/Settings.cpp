#include "support/Settings.h"

#include "support/Messages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>

using namespace llvm;

namespace softwarp {
namespace {

/// How values of a type are written. A new type of setting needs one of these.
template <class T> struct Syntax;

template <> struct Syntax<bool> {
  static constexpr StringLiteral placeholder = "", expected = "1 or 0";
  static std::optional<bool> parse(StringRef text) {
    return StringSwitch<std::optional<bool>>(text)
        .CasesLower("1", "true", "on", "yes", true)
        .CasesLower("0", "false", "off", "no", false)
        .Default(std::nullopt);
  }
};

template <> struct Syntax<unsigned> {
  static constexpr StringLiteral placeholder = "N", expected = "a whole number";
  static std::optional<unsigned> parse(StringRef text) {
    unsigned number = 0;
    return to_integer(text, number, 10) ? std::optional(number) : std::nullopt;
  }
};

template <> struct Syntax<double> {
  static constexpr StringLiteral placeholder = "SECONDS", expected = "a number from 0 to 1e9";
  static std::optional<double> parse(StringRef text) {
    double number = 0;
    return to_float(text, number) && number >= 0 && number <= 1e9 ? std::optional(number)
                                                                  : std::nullopt;
  }
};

template <> struct Syntax<std::string> {
  static constexpr StringLiteral placeholder = "NAME", expected = "a name";
  static std::optional<std::string> parse(StringRef text) { return text.str(); }
};

template <> struct Syntax<EngineChoice> {
  static constexpr StringLiteral placeholder = "ENGINE", expected = "auto, warp or thread";
  static std::optional<EngineChoice> parse(StringRef text) {
    return StringSwitch<std::optional<EngineChoice>>(text)
        .Case("auto", EngineChoice::Auto)
        .Case("warp", EngineChoice::Warp)
        .Case("thread", EngineChoice::Thread)
        .Default(std::nullopt);
  }
};

template <> struct Syntax<ByteSize> {
  static constexpr StringLiteral placeholder = "SIZE", expected = "a size such as 500M or 2G";
  static std::optional<ByteSize> parse(StringRef text) {
    uint64_t count = 0;
    if (text.consumeInteger(10, count))
      return std::nullopt;
    int shift = StringSwitch<int>(text)
                    .CasesLower("", "b", 0)
                    .CasesLower("k", "kb", "kib", 10)
                    .CasesLower("m", "mb", "mib", 20)
                    .CasesLower("g", "gb", "gib", 30)
                    .CasesLower("t", "tb", "tib", 40)
                    .Default(-1);
    if (shift < 0 || shift > std::countl_zero(count))
      return std::nullopt;
    return ByteSize{count << shift};
  }
};

template <class T, T Settings::*field> Error parseField(StringRef text, Settings &into) {
  std::optional<T> value = Syntax<T>::parse(text);
  if (!value)
    return createStringError("expected " + Syntax<T>::expected + ", not '" + text + "'");
  into.*field = std::move(*value);
  return Error::success();
}

constexpr SettingInfo settingTable[] = {
#define SETTING(type, field, flag, initial, help)                                                  \
  {flag, help, Syntax<type>::placeholder, parseField<type, &Settings::field>},
#include "support/Settings.def"
#undef SETTING
};

} // namespace

std::string SettingInfo::variable() const {
  std::string name = "SOFTWARP_" + flag.upper();
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

ArrayRef<SettingInfo> allSettings() { return settingTable; }

Error readEnvironment(Settings &into) {
  Error errors = Error::success();
  for (const SettingInfo &setting : allSettings()) {
    StringRef text = std::getenv(setting.variable().c_str());
    if (text.empty())
      continue;
    if (Error error = setting.parse(text, into))
      errors = joinErrors(std::move(errors), createStringError(setting.variable() + ": " +
                                                               toString(std::move(error))));
  }
  return errors;
}

const Settings &settings() {
  static const Settings current = [] {
    Settings read;
    handleAllErrors(readEnvironment(read), [](const ErrorInfoBase &error) {
      reportWarning("ignoring " + error.message());
    });
    return read;
  }();
  return current;
}

} // namespace softwarp
