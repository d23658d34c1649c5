#include "support/LaunchFilter.h"

#include "support/Settings.h"
#include "support/Text.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace softwarp {

Error LaunchFilter::checkPattern(StringRef pattern) {
  if (std::string why; !pattern.empty() && !Regex(pattern).isValid(why))
    return createStringError("--kernel: '" + pattern + "' is no regular expression: " + why);
  return Error::success();
}

bool LaunchFilter::admits(StringRef symbol) {
  const std::lock_guard lock(mutex);
  const auto [entry, isNew] = launchesLeft.try_emplace(symbol, 0);
  uint64_t &left = entry->second;
  if (isNew && (settings().kernel.empty() || Regex(settings().kernel).match(sourceName(symbol))))
    left = settings().launches ? settings().launches : UINT64_MAX;
  if (left == 0)
    return false;
  --left;
  return true;
}

} // namespace softwarp
