#include "profile/report/Findings.h"
#include "profile/report/Formats.h"
#include "profile/report/JsonParts.h"
#include "profile/report/Metrics.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace softwarp::profile {
namespace {

void writeDecimal(json::OStream &json, StringRef key, double value) {
  json.attributeBegin(key);
  json.rawValue([&](raw_ostream &out) { out << formatv("{0:f2}", value); });
  json.attributeEnd();
}

/// Zeros are left out, except of the metrics that have the traits `always`.
void writeCounters(json::OStream &json, const Counters &counters, unsigned always = Main) {
  for (const Metric &metric : allMetrics())
    if (metric.ratio) {
      if (const std::optional<double> value = metric.ratio(counters))
        writeDecimal(json, metric.key, *value);
    } else if (counters[metric.counter] || metric.traits & always) {
      json.attribute(metric.key, counters[metric.counter]);
    }
}

void writeOccupancy(json::OStream &json, const log::Occupancy &occupancy) {
  writeDecimal(json, "occupancy", percentOf(occupancy));
  json.attribute("occupancy_limiter", nameOf(occupancy.limiter));
}

void writePosition(json::OStream &json, Position position) {
  json.attribute("file", asUtf8(position.file));
  json.attribute("line", position.line);
}

void writeKernel(json::OStream &json, const Kernel &kernel, const Card &card) {
  json.attribute("kernel", kernel.name);
  json.attribute("short_name", kernel.shortName());
  json.attribute("launches", kernel.launches);
  writeCounters(json, kernel.counters);
  json.attribute("flops", flops(kernel.counters));
  json.attribute("double_flops", doubleFlops(kernel.counters));
  writeOccupancy(json, kernel.occupancy);
  if (const std::string advice = occupancyAdvice(kernel, card); !advice.empty())
    json.attribute("occupancy_advice", advice);
  json.attributeArray("lines", [&] {
    for (const auto &[position, line] : kernel.lines)
      json.object([&] {
        writePosition(json, position);
        writeCounters(json, line.counters, /*always=*/0);
      });
  });
}

/// Offsets count from a multiple of 128 bytes, so they keep each lane's sector and bank.
void writeRequest(json::OStream &json, const log::Request &request) {
  constexpr StringLiteral names[] = {"global_load",  "global_store", "global_atomic",
                                     "shared_load",  "shared_store", "shared_atomic",
                                     "constant_load"};
  const auto isActive = [&](unsigned lane) { return request.lanes >> lane & 1; };
  uint64_t origin = UINT64_MAX;
  for (const auto [lane, address] : enumerate(request.addresses))
    if (isActive(lane))
      origin = std::min(origin, alignDown(address, lineBytes));
  json.attribute("access", names[size_t(request.access)]);
  json.attribute("bytes", request.bytes);
  json.attributeArray("offsets", [&] {
    for (const auto [lane, address] : enumerate(request.addresses))
      json.value(isActive(lane) ? json::Value(address - origin) : nullptr);
  });
}

void writeFinding(json::OStream &json, const Finding &finding) {
  json.attribute("kind", finding.kind);
  json.attribute("kernel", finding.kernel->name);
  writePosition(json, finding.position);
  json.attribute("cost", finding.cost);
  json.attribute("message", finding.message);
  json.attribute("evidence", finding.evidence);
  if (finding.request)
    json.attributeObject("worst_request", [&] { writeRequest(json, *finding.request); });
}

void writeLaunch(json::OStream &json, const Launch &launch) {
  const auto writeShape = [&](StringRef key, Dim3 shape) {
    json.attribute(key, json::Array{shape.x, shape.y, shape.z});
  };
  json.attribute("kernel", launch.name);
  writeShape("grid", launch.grid);
  writeShape("block", launch.block);
  json.attribute("shared_bytes", launch.sharedBytes);
  json.attribute("process", launch.process);
  json.attribute("device", launch.device);
  json.attribute("stream", launch.track);
  if (!launch.fault.empty())
    json.attribute("fault", launch.fault);
  writeCounters(json, launch.counters);
  writeOccupancy(json, launch.occupancy);
}

} // namespace

void writeSummary(const Profile &profile, json::OStream &json) {
  json.attribute("format", jsonFormat);
  json.attribute("version", jsonVersion);
  json.attribute("command", asUtf8(profile.command));
  json.attribute("status", profile.status);
  json.attribute("card", profile.card.name);
  json.attribute("launches_left_out", profile.launchesLeftOut);
  json.attributeArray("modelled", [&] {
    for (const Metric &metric : allMetrics())
      if (metric.traits & Modelled)
        json.value(metric.key);
    json.value("occupancy");
  });
  json.attributeArray("kernels", [&] {
    for (const Kernel *kernel : profile.busiestKernels())
      json.object([&] { writeKernel(json, *kernel, profile.card); });
  });
  json.attributeArray("findings", [&] {
    for (const Finding &finding : findCostlyLines(profile))
      json.object([&] { writeFinding(json, finding); });
  });
}

void writeJson(const Profile &profile, raw_ostream &out) {
  json::OStream json(out, /*IndentSize=*/2);
  json.object([&] {
    writeSummary(profile, json);
    json.attributeArray("launches", [&] {
      for (const Launch &launch : profile.launches) // there may be millions, so each is one line
        json.rawValue([&](raw_ostream &) {
          json::OStream line(out);
          line.object([&] { writeLaunch(line, launch); });
        });
    });
  });
  out << "\n";
}

} // namespace softwarp::profile
