#include "check/report/Render.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace softwarp::check {
namespace {

constexpr size_t mostFrames = 12, longestSource = 240;

/// A terminal must not act on what a source file or a name holds.
std::string printable(StringRef text) {
  std::string result = text.str();
  for (char &byte : result)
    if (byte != '\t' && (uint8_t(byte) < ' ' || byte == 0x7f))
      byte = '?';
  return result;
}

std::string placeOf(const Frame &frame) {
  std::string place = fromCurrentFolder(frame.file).str();
  if (frame.line)
    place += ":" + utostr(frame.line) + (frame.column ? ":" + utostr(frame.column) : "");
  return place;
}

} // namespace

std::string describeThread(const Location &where) {
  if (where.kernel.empty())
    return "";
  std::string text = "in " + where.kernel;
  for (const auto &[name, at] : {std::pair("block", where.block), {"thread", where.thread}})
    if (at)
      text += formatv(", {0} ({1},{2},{3})", name, at->x, at->y, at->z);
  return text;
}

void TextWriter::writeSource(const Frame &frame) {
  const std::optional<StringRef> line =
      frame.line ? sources.line(frame.file, frame.line) : std::nullopt;
  if (!line)
    return;
  const StringRef shown = line->rtrim().take_front(longestSource);
  out << formatv("{0,5} | {1}\n", frame.line, printable(shown));
  if (frame.column == 0 || frame.column > shown.size())
    return;
  out << "      | ";
  for (const char byte : shown.take_front(frame.column - 1))
    if ((byte & 0xc0) != 0x80) // one space for each character of UTF-8
      out << (byte == '\t' ? '\t' : ' ');
  out << raw_ostream::GREEN << '^' << raw_ostream::RESET << '\n';
}

void TextWriter::writeStack(const Stack &stack) {
  for (const auto [depth, frame] : enumerate(ArrayRef(stack).take_front(mostFrames)))
    out << formatv("      #{0} {1} {2}\n", depth, printable(frame.function),
                   printable(placeOf(frame)));
  if (stack.size() > mostFrames)
    out << "      and " << counted(stack.size() - mostFrames, "more frame") << "\n";
}

void TextWriter::writeHeading(StringRef place, StringRef label, StringRef text) {
  out << printable(place.empty() ? "softwarp" : place) << ": ";
  out.changeColor(label == "error"     ? raw_ostream::RED
                  : label == "warning" ? raw_ostream::MAGENTA
                                       : raw_ostream::CYAN,
                  /*Bold=*/true);
  out << label << ": " << raw_ostream::RESET << printable(text) << "\n";
}

void TextWriter::writeEntry(StringRef label, StringRef text, const Location &where) {
  const Frame *culprit = where.culprit();
  writeHeading(culprit ? placeOf(*culprit) : "", label, text);
  if (!where.kernel.empty())
    out << "    " << printable(describeThread(where)) << "\n";
  if (culprit)
    writeSource(*culprit);
  if (culprit && (culprit != &where.stack.back() || !culprit->line))
    writeStack(where.stack);
}

void TextWriter::write(const Finding &finding, bool namesPrograms) {
  const KindInfo &kind = infoOf(finding.kind);
  std::string text = finding.message;
  if (finding.count > 1)
    text += " (" + counted(finding.count, "time") + ")";
  writeEntry(nameOf(kind.severity), text + " [" + kind.name.str() + "]", finding.where);
  for (const Note &note : finding.notes)
    writeEntry("note", note.message, note.where);
  if (namesPrograms)
    writeHeading("", "note", "seen in " + join(finding.programs, ", "));
  out << "\n";
}

void TextWriter::write(const Report &report) {
  for (const Finding &finding : report.findings)
    write(finding, /*namesPrograms=*/report.processes > 1);
  for (const std::string &limit : report.limits)
    writeHeading("", "warning", "the check is incomplete: " + limit);
  if (report.launches == 0)
    writeHeading("", "warning",
                 "NO KERNEL WAS CHECKED: the program launched none, or did not use softwarp's "
                 "CUDA libraries");

  out << "softwarp: " << counted(report.count(Severity::Error), "error") << " and "
      << counted(report.count(Severity::Warning), "warning");
  if (report.suppressed)
    out << " (" << report.suppressed << " suppressed)";
  out << "; checked " << counted(report.launches, "launch", "launches");
  if (report.processes > 1)
    out << " in " << report.processes << " processes";
  out << "\n";
}

} // namespace softwarp::check
