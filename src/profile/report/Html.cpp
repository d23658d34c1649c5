// The report as one web page: page/ holds its frame, style and script, and the data is JSON. The
// script puts the program's text into text nodes only.
#include "profile/report/Formats.h"
#include "profile/report/JsonParts.h"
#include "profile/report/Metrics.h"
#include "profile/report/Tracks.h"
#include "support/SourceFiles.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

// The build has put the style and the script into the frame. A compiler cache would not see that
// file change, hence this word to it: ccache:disable
asm(".pushsection .rodata\n"
    "softwarpProfilePage: .incbin \"" SOFTWARP_PAGE_FILE "\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char softwarpProfilePage[];

using namespace llvm;

namespace softwarp::profile {
namespace {

constexpr unsigned contextLines = 4;

void writeMetrics(json::OStream &json) {
  for (const Metric &metric : allMetrics())
    json.value(json::Object{
        {"key", metric.key}, {"label", metric.label}, {"isRatio", metric.ratio != nullptr}});
}

/// Only the lines around those that have counts: headers are long.
void writeSources(const Profile &profile, json::OStream &json) {
  std::map<StringRef, std::set<unsigned>> wanted;
  for (const Kernel &kernel : make_second_range(profile.kernels))
    for (const Position &position : make_first_range(kernel.lines))
      for (unsigned i = 0; i <= 2 * contextLines; ++i)
        wanted[position.file].insert(position.line + i - contextLines);
  SourceFiles sources;
  for (const auto &[file, numbers] : wanted)
    json.object([&] {
      json.attribute("file", asUtf8(file));
      json.attribute("shown", shownPath(file));
      json.attributeObject("lines", [&] {
        for (const unsigned number : numbers)
          if (const std::optional<StringRef> line = sources.line(file, number))
            json.attribute(utostr(number), asUtf8(*line));
      });
    });
}

/// An event is three numbers: the nanoseconds since the start of the one before, its length, and
/// its label's index.
void writeTimeline(const Profile &profile, json::OStream &json) {
  MapVector<std::tuple<unsigned, StringRef, uint64_t, uint64_t>, size_t> labels;
  const auto labelOf = [&](const Event &event) {
    const auto *launch =
        event.activity == log::Activity::Kernel ? static_cast<const Launch *>(&event) : nullptr;
    return labels
        .insert(
            {{unsigned(event.activity), event.name, launch ? launch->grid.volume() : event.bytes,
              launch ? launch->block.volume() : 0},
             labels.size()})
        .first->second;
  };
  json.attributeArray("tracks", [&] {
    for (const Track &track : tracksOf(profile))
      json.object([&] {
        json.attribute("name", track.name);
        json.attribute("process", track.process);
        json.attributeArray("events", [&] {
          log::Time previous = 0;
          for (const Event *event : track.events)
            for (const uint64_t number : {event->start - std::exchange(previous, event->start),
                                          event->end - event->start, labelOf(*event)})
              json.value(number);
        });
      });
  });
  json.attributeArray("labels", [&] {
    for (const auto &[activity, name, size, threads] : make_first_range(labels))
      json.value(json::Array{nameOf(log::Activity(activity)), name, size, threads});
  });
}

std::string dataOf(const Profile &profile) {
  std::string data;
  raw_string_ostream out(data);
  json::OStream json(out);
  json.object([&] {
    writeSummary(profile, json);
    json.attribute("headline", headlineOf(profile));
    json.attribute("contextLines", contextLines);
    json.attribute("peaks", json::Object{{"flops", profile.card.flopsPerSecond},
                                         {"doubleSlowdown", profile.card.doubleSlowdown},
                                         {"bytes", profile.card.dramBytesPerSecond}});
    json.attributeArray("metrics", [&] { writeMetrics(json); });
    json.attributeArray("sources", [&] { writeSources(profile, json); });
    writeTimeline(profile, json);
  });
  return data;
}

} // namespace

void writeHtml(const Profile &profile, raw_ostream &out) {
  const auto [before, after] = StringRef(softwarpProfilePage).split("{{data}}");
  const std::string data = dataOf(profile);
  out << before;
  interleave(split(data, '<'), out, "\\u003c"); // so no text can end the element
  out << after;
}

} // namespace softwarp::profile
