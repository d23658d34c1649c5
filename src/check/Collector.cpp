#include "check/Collector.h"

#include "check/report/Journal.h"
#include "check/report/Render.h"
#include "check/report/Suppressions.h"
#include "support/Messages.h"
#include "support/Settings.h"

#include "llvm/ADT/StringSet.h"

#include <map>
#include <mutex>
#include <shared_mutex>

using namespace llvm;

namespace softwarp::check {
namespace {

template <class T> T orDefault(Expected<T> value) {
  if (value)
    return std::move(*value);
  reportWarning("ignoring " + toString(value.takeError()));
  return T();
}

struct Collector {
  Collector() {
    if (settings().results.empty())
      suppressions = orDefault(Suppressions::load(settings().suppressions));
    else
      journal = orDefault(Journal::create());
  }

  bool print(const Finding &finding) {
    if (suppressions.cover(finding) || !said.insert(finding.identity()).second)
      return false;
    std::string text;
    raw_string_ostream out(text);
    TextWriter(out).write(finding);
    errs() << text;
    return true;
  }

  std::shared_mutex mutex;
  std::unique_ptr<Journal> journal;
  Suppressions suppressions;
  std::map<FindingKey, Journal::Slot> slots;
  StringSet<> said;
};

std::atomic<Collector *> current;

/// Made on demand, so that a process with nothing to say leaves no file.
Collector &collector() {
  static std::mutex making;
  if (!current)
    if (const std::lock_guard lock(making); !current)
      current = new Collector;
  return *current;
}

} // namespace

bool isChosen(Kind kind) {
  static const KindSet chosen = orDefault(KindSet::parse(settings().checks));
  return chosen.has(kind);
}

bool report(const FindingKey &key, function_ref<Finding()> describe, uint64_t count) {
  if (!isChosen(key.kind))
    return false;
  Collector &self = collector();
  const auto countRepeat = [&] {
    const auto found = self.slots.find(key);
    if (found != self.slots.end() && self.journal)
      self.journal->count(found->second, count);
    return found != self.slots.end();
  };
  if (const std::shared_lock lock(self.mutex); countRepeat())
    return false;

  Finding finding = describe();
  finding.kind = key.kind;
  finding.programs = {program_invocation_short_name};
  const std::lock_guard lock(self.mutex);
  if (countRepeat())
    return false;
  finding.count = self.journal ? count : 1;
  self.slots[key] = self.journal ? self.journal->add(finding) : 0;
  return !self.journal && self.print(finding);
}

void countLaunch() {
  if (Journal *journal = collector().journal.get())
    journal->count(Journal::launches, 1);
}

void reportLimit(StringRef text) {
  Collector &self = collector();
  if (const std::shared_lock lock(self.mutex); self.said.contains(text))
    return;
  const std::lock_guard lock(self.mutex);
  if (!self.said.insert(text).second)
    return;
  if (self.journal)
    self.journal->addLimit(text);
  else
    reportWarning(text);
}

void forgetFindings() { current = nullptr; }

} // namespace softwarp::check
