#include "profile/report/Baseline.h"

#include "profile/report/Formats.h"
#include "profile/report/Metrics.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace softwarp::profile {
namespace {

/// LLVM's parser recurses, so depth would overflow the stack. A report has seven levels.
bool nestsDeeply(StringRef text) {
  constexpr int limit = 64;
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size() && depth <= limit; ++i)
    if (text[i] == '"')
      quoted = !quoted;
    else if (quoted)
      i += text[i] == '\\';
    else
      depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
  return depth > limit;
}

Expected<Counters> countersIn(const json::Object &kernel) {
  Counters counters;
  for (const Metric &metric : allMetrics())
    if (const json::Value *value = kernel.get(metric.key); value && !metric.ratio) {
      const std::optional<uint64_t> count = value->getAsUINT64();
      if (!count)
        return createStringError("'" + metric.key + "' is not a count");
      counters[metric.counter] = *count;
    }
  return counters;
}

class Comparison {
public:
  Comparison(unsigned tolerance, raw_ostream &out) : margin(1 + tolerance / 100.0), out(out) {}

  /// `lower` was to be no more than `higher`.
  void judge(const Kernel &kernel, StringRef key, double lower, double higher,
             const Twine &change) {
    const bool isWorse = lower > higher * margin;
    if (!isWorse && lower * margin >= higher)
      return;
    ++(isWorse ? worse : better);
    out << (isWorse ? "worse:  " : "better: ") << kernel.shortName() << ": " << key << " " << change
        << "\n";
  }

  unsigned worse = 0, better = 0;

private:
  const double margin;
  raw_ostream &out;
};

} // namespace

Expected<Baseline> Baseline::parse(StringRef text) {
  const auto foreign = [] { return createStringError("it is no report of `softwarp profile`"); };
  text = withoutByteOrderMark(text);
  if (nestsDeeply(text))
    return foreign();
  Expected<json::Value> root = json::parse(text);
  if (!root)
    return createStringError("it is not JSON: " + toString(root.takeError()));
  const json::Object *report = root->getAsObject();
  if (!report || report->getString("format") != jsonFormat || !report->getArray("kernels"))
    return foreign();
  if (report->getInteger("version") != jsonVersion)
    return createStringError("it is in another version of the format; write it again with --json");

  Baseline baseline;
  baseline.card = report->getString("card").value_or("");
  for (const json::Value &entry : *report->getArray("kernels")) {
    const json::Object *kernel = entry.getAsObject();
    if (!kernel || !kernel->getString("kernel"))
      return createStringError("one of its kernels has no name");
    Totals &totals = baseline.kernels[kernel->getString("kernel")->str()];
    totals.occupancy = kernel->getNumber("occupancy").value_or(0);
    if (Error error = countersIn(*kernel).moveInto(totals.counters))
      return error;
  }
  return baseline;
}

bool Baseline::compare(const Profile &profile, unsigned tolerance, raw_ostream &out) const {
  const bool sameModel = card == profile.card.name;
  Comparison comparison(tolerance, out);
  size_t common = 0;
  for (const auto &[name, kernel] : profile.kernels) {
    const auto old = kernels.find(name);
    if (old == kernels.end()) {
      out << "new:    " << kernel.shortName() << "\n";
      continue;
    }
    ++common;
    for (const Metric &metric : allMetrics())
      if (metric.traits & Cost && (sameModel || !(metric.traits & Modelled))) {
        const uint64_t was = old->second.counters[metric.counter],
                       is = kernel.counters[metric.counter];
        comparison.judge(kernel, metric.key, double(is), double(was),
                         withCommas(was) + " -> " + withCommas(is));
      }
    if (const double was = old->second.occupancy, is = percentOf(kernel.occupancy); sameModel)
      comparison.judge(kernel, "occupancy", was, is, formatv("{0:f1}% -> {1:f1}%", was, is));
  }
  for (const std::string &name : make_first_range(kernels))
    if (!profile.kernels.contains(name))
      out << "gone:   " << name << "\n";

  if (common == 0)
    out << "softwarp: error: the run has no kernel in common with the baseline\n";
  else
    out << formatv("softwarp: {0}against the baseline, counters are worse: {1}, better: {2}{3}\n",
                   comparison.worse ? "error: " : "", comparison.worse, comparison.better,
                   sameModel ? "" : "; it is of another card, so modelled ones were left out");
  return common > 0 && comparison.worse == 0;
}

} // namespace softwarp::profile
