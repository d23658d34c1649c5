#include "check/report/Kinds.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace softwarp::check {

ArrayRef<KindInfo> allKinds() {
  static constexpr KindInfo table[] = {
#define KIND(enumerator, name, severity, group, meaning)                                           \
  {Kind::enumerator, name, Severity::severity, group, meaning},
#include "check/report/Kinds.def"
#undef KIND
  };
  return table;
}

Expected<KindSet> KindSet::parse(StringRef list) {
  KindSet set;
  if (list.trim().empty())
    return set;
  if (!list.ltrim().starts_with("-"))
    set.bits = 0;
  for (StringRef word : split(list, ',')) {
    word = word.trim();
    const bool removes = word.consume_front("-");
    uint32_t named = 0;
    for (const KindInfo &info : allKinds())
      if (word == "all" || word == info.name || word == info.group)
        named |= 1u << unsigned(info.kind);
    if (!named)
      return createStringError(
          "unknown check '" + word + "'; there are all, memory, races, sync, " +
          join(map_range(allKinds(), [](const KindInfo &info) { return info.name; }), ", "));
    set.bits = removes ? set.bits & ~named : set.bits | named;
  }
  return set;
}

} // namespace softwarp::check
