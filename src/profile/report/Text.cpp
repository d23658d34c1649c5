// The report in the terminal: a table of kernels, then the lines that cost most.
#include "profile/report/Findings.h"
#include "profile/report/Formats.h"
#include "profile/report/Metrics.h"
#include "support/SourceFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace softwarp::profile {
namespace {

using enum Counter;

constexpr size_t mostKernels = 12, mostFindings = 6, mostNotes = 3;
constexpr size_t nameWidth = 32, sourceWidth = 96;

/// Cut to `width`, and with nothing that a terminal would obey.
std::string tamed(StringRef text, size_t width) {
  std::string shown = text.size() > width ? asUtf8(text.take_front(width - 3)) + "..." : text.str();
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return shown;
}

std::string tallied(uint64_t number, StringRef one, StringRef several) {
  return withCommas(number) + " " + (number == 1 ? one : several).str();
}

std::string percent(std::optional<double> value) {
  return value ? formatv("{0:f0}%", *value).str() : "-";
}

std::string bytes(uint64_t count) {
  unsigned power = 0;
  auto scaled = double(count);
  for (; scaled >= 1024 && power < 4; ++power)
    scaled /= 1024;
  return power ? formatv("{0:f1} {1}iB", scaled, " KMGT"[power]).str() : withCommas(count) + " B";
}

using Row = std::vector<std::string>;

Row rowOf(const Kernel &kernel) {
  const Counters &counters = kernel.counters;
  return {tamed(kernel.shortName(), nameWidth),
          withCommas(kernel.launches),
          withCommas(counters[GlobalLoadSectors]),
          percent(loadEfficiency(counters)),
          withCommas(counters[GlobalStoreSectors]),
          percent(storeEfficiency(counters)),
          withCommas(counters[SharedLoadConflicts] + counters[SharedStoreConflicts]),
          formatv("{0:f1}", activeLanes(counters).value_or(lanesPerWarp)),
          percent(l1HitRate(counters)),
          bytes(counters[DramReadBytes] + counters[DramWriteBytes]),
          percent(percentOf(kernel.occupancy))};
}

void writeTable(ArrayRef<Row> rows, raw_ostream &out) {
  std::vector<size_t> widths(rows.front().size());
  for (const Row &row : rows)
    for (auto [width, cell] : zip_equal(widths, row))
      width = std::max(width, cell.size());
  for (const Row &row : rows) {
    std::string text;
    raw_string_ostream line(text);
    line << left_justify(row.front(), widths.front());
    for (const auto [width, cell] : drop_begin(zip_equal(widths, row)))
      line << "  " << right_justify(cell, width);
    out << StringRef(text).rtrim() << "\n";
  }
}

void writeKernels(const Profile &profile, ArrayRef<const Kernel *> kernels, raw_ostream &out) {
  std::vector<Row> rows = {
      {"", "", "load", "bytes", "store", "bytes", "bank", "active", "L1", "DRAM", "occu-"},
      {"kernel", "launches", "sectors", "used", "sectors", "used", "conflicts", "lanes", "hits*",
       "traffic*", "pancy*"}};
  for (const Kernel *kernel : kernels.take_front(mostKernels))
    rows.push_back(rowOf(*kernel));
  out << "\n";
  writeTable(rows, out);
  if (kernels.size() > mostKernels)
    out << "and " << kernels.size() - mostKernels << " more, which --html and --json list\n";
  out << "* modelled for the " << profile.card.name << "; the rest is counted\n";
}

void writeFindings(const Profile &profile, raw_ostream &out) {
  const std::vector<Finding> findings = findCostlyLines(profile);
  if (findings.empty())
    out << "\nNo line wastes sectors, conflicts on banks, collides or diverges.\n";
  SourceFiles sources;
  for (const Finding &finding : ArrayRef(findings).take_front(mostFindings)) {
    out << "\n"
        << tamed(shownPath(finding.position.file), SIZE_MAX) << ":" << finding.position.line << ": "
        << finding.message << "\n";
    const std::string source =
        asUtf8(sources.line(finding.position.file, finding.position.line).value_or("").trim());
    if (!source.empty())
      out << "    " << tamed(source, sourceWidth) << "\n";
    out << "  in " << tamed(finding.kernel->shortName(), sourceWidth) << ", " << finding.evidence
        << "\n";
  }
  if (findings.size() > mostFindings)
    out << "\nand " << findings.size() - mostFindings
        << " that cost less, which --html and --json list\n";
}

void writeNotes(const Profile &profile, ArrayRef<const Kernel *> kernels, raw_ostream &out) {
  std::vector<std::string> notes;
  for (const Kernel *kernel : kernels.take_front(mostNotes))
    if (const std::string advice = occupancyAdvice(*kernel, profile.card); !advice.empty())
      notes.push_back(tamed(kernel->shortName(), sourceWidth) + ": " + advice);
  const auto failed =
      find_if(profile.launches, [](const Launch &launch) { return !launch.fault.empty(); });
  if (failed != profile.launches.end())
    notes.push_back("a launch of " +
                    tamed(profile.kernels.at(failed->name).shortName(), nameWidth) +
                    " failed, and is counted as far as it got");
  if (!notes.empty())
    out << "\n";
  for (const std::string &note : notes)
    out << "note: " << note << "\n";
}

} // namespace

std::string headlineOf(const Profile &profile) {
  std::string text;
  raw_string_ostream out(text);
  if (!profile.launches.empty())
    out << "profiled " << tallied(profile.launches.size(), "launch", "launches") << " of "
        << tallied(profile.kernels.size(), "kernel", "kernels");
  else if (profile.launchesLeftOut)
    out << "no launch was profiled";
  else
    out << "the program launched no kernel";
  if (profile.launchesLeftOut)
    out << "; --kernel, --launches, cudaProfilerStart or cudaProfilerStop left out "
        << withCommas(profile.launchesLeftOut);
  if (profile.status)
    out << "; the program ended with status " << profile.status
        << ", and this is the report up to then";
  return text;
}

void writeText(const Profile &profile, raw_ostream &out) {
  out << "softwarp: " << headlineOf(profile) << "\n";
  if (profile.launches.empty())
    return;

  const std::vector<const Kernel *> kernels = profile.busiestKernels();
  writeKernels(profile, kernels, out);
  writeFindings(profile, out);
  writeNotes(profile, kernels, out);
}

} // namespace softwarp::profile
