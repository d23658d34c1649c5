// The report in SARIF 2.1.0, which code review tools show beside the source.
#include "check/report/Render.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace softwarp::check {
namespace {

/// SARIF reads brackets as links, and braces as places for arguments.
Object messageOf(StringRef text) {
  std::string escaped;
  for (const char byte : text) {
    if (StringRef("[]\\").contains(byte))
      escaped += '\\';
    escaped.append(byte == '{' || byte == '}' ? 2 : 1, byte);
  }
  return Object{{"text", asUtf8(escaped)}};
}

Object messageOf(const std::string &text, const Location &where) {
  return messageOf(where.kernel.empty() ? text : text + " (" + describeThread(where) + ")");
}

/// Review tools match relative paths against the repository.
std::string uriOf(StringRef file) {
  const StringRef path = fromCurrentFolder(file);
  std::string uri = sys::path::is_absolute(path) ? "file://" : "";
  for (const char byte : path)
    uri += isAlnum(byte) || StringRef("/-._~").contains(byte) ? std::string(1, byte)
                                                              : "%" + toHex(StringRef(&byte, 1));
  return uri;
}

Object locationOf(const Frame &frame) {
  Object location;
  if (!frame.function.empty())
    location["logicalLocations"] = Array{Object{{"fullyQualifiedName", asUtf8(frame.function)}}};
  if (frame.line) {
    Object region{{"startLine", frame.line}};
    if (frame.column)
      region["startColumn"] = frame.column;
    location["physicalLocation"] = Object{{"artifactLocation", Object{{"uri", uriOf(frame.file)}}},
                                          {"region", std::move(region)}};
  }
  return location;
}

json::Value resultOf(const Finding &finding) {
  Array locations, related, frames;
  if (const Frame *culprit = finding.where.culprit())
    locations.push_back(locationOf(*culprit));
  for (const Frame &frame : finding.where.stack)
    frames.push_back(Object{{"location", locationOf(frame)}});
  for (const auto [index, note] : enumerate(finding.notes)) {
    const Frame *culprit = note.where.culprit();
    Object location = culprit ? locationOf(*culprit) : Object();
    location["id"] = index;
    location["message"] = messageOf(note.message, note.where);
    related.push_back(std::move(location));
  }
  const KindInfo &kind = infoOf(finding.kind);
  return Object{{"ruleId", kind.name},
                {"ruleIndex", int(kind.kind)},
                {"level", nameOf(kind.severity)},
                {"message", messageOf(finding.message, finding.where)},
                {"occurrenceCount", finding.count},
                {"locations", std::move(locations)},
                {"relatedLocations", std::move(related)},
                {"stacks", Array{Object{{"frames", std::move(frames)}}}}};
}

json::Value ruleOf(const KindInfo &kind) {
  return Object{{"id", kind.name},
                {"shortDescription", messageOf(kind.meaning)},
                {"defaultConfiguration", Object{{"level", nameOf(kind.severity)}}}};
}

} // namespace

void writeSarif(const Report &report, StringRef toolVersion, raw_ostream &out) {
  Array notices;
  for (const std::string &limit : report.limits)
    notices.push_back(Object{{"level", "warning"}, {"message", messageOf(limit)}});
  if (report.launches == 0)
    notices.push_back(
        Object{{"level", "warning"}, {"message", messageOf("no kernel was checked")}});

  Object driver{{"name", "softwarp"},
                {"version", toolVersion},
                {"rules", Array(map_range(allKinds(), ruleOf))}};
  Object run{{"tool", Object{{"driver", std::move(driver)}}},
             {"invocations", Array{Object{{"executionSuccessful", true},
                                          {"toolExecutionNotifications", std::move(notices)}}}},
             {"results", Array(map_range(report.findings, resultOf))}};
  const json::Value whole = Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                   {"version", "2.1.0"},
                                   {"runs", Array{std::move(run)}}};
  out << formatv("{0:2}\n", whole);
}

} // namespace softwarp::check
