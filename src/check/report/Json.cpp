#include "check/report/Json.h"

#include "check/report/Render.h"

using namespace llvm;

namespace softwarp::check {
namespace {

constexpr int formatVersion = 1;

json::Array textsOf(ArrayRef<std::string> texts) { return json::Array(map_range(texts, asUtf8)); }

json::Value objectOf(const Frame &frame) {
  return json::Object{{"file", asUtf8(frame.file)},
                      {"line", frame.line},
                      {"column", frame.column},
                      {"function", asUtf8(frame.function)}};
}

json::Object objectOf(StringRef message, const Location &where) {
  json::Array stack;
  for (const Frame &frame : where.stack)
    stack.push_back(objectOf(frame));
  json::Object object{{"message", asUtf8(message)}, {"stack", std::move(stack)}};
  if (!where.kernel.empty())
    object["kernel"] = asUtf8(where.kernel);
  for (const auto &[key, position] : {std::pair("block", where.block), {"thread", where.thread}})
    if (position)
      object[key] = json::Array{position->x, position->y, position->z};
  return object;
}

bool readPosition(json::ObjectMapper &object, StringLiteral key, std::optional<Dim3> &position) {
  std::vector<uint64_t> axes;
  if (!object.mapOptional(key, axes))
    return false;
  if (axes.size() == 3)
    position = Dim3{uint32_t(axes[0]), uint32_t(axes[1]), uint32_t(axes[2])};
  return true;
}

bool readLocation(json::ObjectMapper &object, Location &where) {
  return object.map("stack", where.stack) && object.mapOptional("kernel", where.kernel) &&
         readPosition(object, "block", where.block) && readPosition(object, "thread", where.thread);
}

} // namespace

json::Value toJSON(const Finding &finding) {
  json::Array locations, notes;
  const auto addLocation = [&](const Location &where) {
    if (const Frame *frame = where.culprit())
      locations.push_back(objectOf(*frame));
  };
  addLocation(finding.where);
  for (const Note &note : finding.notes) {
    addLocation(note.where);
    json::Object object = objectOf(note.message, note.where);
    object["other_side"] = note.isOtherSide;
    notes.push_back(std::move(object));
  }
  json::Object object = objectOf(finding.message, finding.where);
  object["kind"] = infoOf(finding.kind).name;
  object["severity"] = nameOf(infoOf(finding.kind).severity);
  object["count"] = finding.count;
  object["programs"] = textsOf(finding.programs);
  object["locations"] = std::move(locations);
  object["notes"] = std::move(notes);
  return object;
}

// json::ObjectMapper finds these two through their arguments' namespace.
static bool fromJSON(const json::Value &value, Frame &frame, json::Path path) {
  json::ObjectMapper object(value, path);
  uint64_t line = 0, column = 0;
  const bool read = object && object.map("file", frame.file) && object.map("line", line) &&
                    object.map("column", column) && object.map("function", frame.function);
  frame.line = line;
  frame.column = column;
  return read;
}

static bool fromJSON(const json::Value &value, Note &note, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("message", note.message) &&
         object.map("other_side", note.isOtherSide) && readLocation(object, note.where);
}

bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  json::ObjectMapper object(value, path);
  std::string kind;
  if (!object || !object.map("kind", kind))
    return false;
  const auto *info = find_if(allKinds(), [&](const KindInfo &row) { return row.name == kind; });
  if (info == allKinds().end())
    return false;
  finding.kind = info->kind;
  return object.map("message", finding.message) && object.map("count", finding.count) &&
         object.map("programs", finding.programs) && object.map("notes", finding.notes) &&
         readLocation(object, finding.where);
}

void writeJson(const Report &report, raw_ostream &out) {
  const json::Value whole = json::Object{{"version", formatVersion},
                                         {"launches", report.launches},
                                         {"processes", report.processes},
                                         {"errors", report.count(Severity::Error)},
                                         {"warnings", report.count(Severity::Warning)},
                                         {"suppressed", report.suppressed},
                                         {"limits", textsOf(report.limits)},
                                         {"findings", json::Array(report.findings)}};
  out << formatv("{0:2}\n", whole);
}

} // namespace softwarp::check
