#include "vigil/prometheus/reply.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace vigil::prometheus {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;

std::string text_of(element json) { return std::string(std::string_view(json)); }

/// Empty if there is no such member.
std::vector<element> list_in(object json, std::string_view key) {
  element list;
  if (json[key].get(list) != simdjson::SUCCESS || list.is_null()) return {};
  std::vector<element> items;
  for (const element item : array(list)) items.push_back(item);
  return items;
}

double number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
  }
  return number;
}

std::size_t step_at(double seconds, const Piece& piece) {
  const Millis time = std::llround(std::clamp(seconds, -1e10, 1e10) * 1000);
  const Millis offset = time - piece.start;
  if (offset < 0 || offset % piece.step != 0 || time >= piece.time_of(piece.steps)) {
    throw Fault{Fault::Kind::Fatal,
                fmt::format("the server gives a sample at {}, which is not a time that was asked "
                            "for; if it aligns steps, start at a multiple of --step",
                            date_of(time))};
  }
  return static_cast<std::size_t>(offset / piece.step);
}

void take_series(object json, const Piece& piece, Reply& reply) {
  const std::size_t index = reply.series.size();
  Series& series = reply.series.emplace_back();
  for (const auto [name, value] : object(json["metric"])) {
    if (name == "__name__") {
      series.metric = text_of(value);
    } else if (!std::string_view(value).empty()) {
      series.labels.emplace_back(name, text_of(value));
    }
  }
  std::ranges::sort(series.labels);
  for (const element pair : list_in(json, "values")) {
    reply.samples[step_at(double(pair.at(0)), piece)].push_back(
        {index, number_in(std::string_view(pair.at(1)))});
  }
  for (const element pair : list_in(json, "histograms")) {
    reply.samples[step_at(double(pair.at(0)), piece)].push_back({index, std::nan("")});
    reply.has_histograms = true;
  }
}

}  // namespace

std::string to_string(const Labels& labels) {
  std::string text;
  for (const auto& [name, value] : labels) {
    text += fmt::format("{}{}=\"{}\"", text.empty() ? "" : ", ", name, value);
  }
  return '{' + text + '}';
}

std::optional<Reply> parse_reply(const std::string& body, const Piece& piece) try {
  simdjson::dom::parser parser;
  const object json = parser.parse(body);
  const std::string_view status = json["status"];
  Reply reply;
  if (status == "error") {
    reply.error = text_of(json["error"]);
    std::string_view type;
    if (json["errorType"].get(type) == simdjson::SUCCESS) reply.error_type = type;
    return reply;
  }
  const object data = json["data"];
  if (status != "success" || std::string_view(data["resultType"]) != "matrix" ||
      data["result"].error() != simdjson::SUCCESS) {
    return std::nullopt;
  }
  for (const element text : list_in(json, "warnings")) reply.warnings.push_back(text_of(text));
  for (const element text : list_in(json, "infos")) reply.infos.push_back(text_of(text));
  bool is_partial = false;
  reply.is_partial = json["isPartial"].get(is_partial) == simdjson::SUCCESS && is_partial;
  reply.samples.resize(piece.steps);
  for (const element series : list_in(data, "result")) take_series(object(series), piece, reply);
  return reply;
} catch (const simdjson::simdjson_error&) {
  return std::nullopt;
}

}  // namespace vigil::prometheus
