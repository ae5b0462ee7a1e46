#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <set>

#include "vigil/prometheus/grid.h"
#include "vigil/prometheus/source.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::prometheus {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

bool is_name(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && (text[0] < '0' || text[0] > '9') && std::ranges::all_of(text, is_letter);
}

std::optional<std::string> fault_in_url(std::string_view url) {
  if (url.find('@') != std::string_view::npos) {
    return "--prometheus: the URL must have no credentials, which other users could see\n"
           "  help: set VIGIL_PROMETHEUS_USER and VIGIL_PROMETHEUS_PASSWORD";
  }
  if (url.find_first_of("?#") != std::string_view::npos) {
    return "--prometheus: the URL must have no '?' or '#'; give the server's own address, and "
           "each query with --query";
  }
  const std::size_t host = url.starts_with("http://") ? 7 : url.starts_with("https://") ? 8 : 0;
  if (host == 0 || host == url.size() || url[host] == '/' ||
      std::ranges::any_of(url, [](unsigned char c) { return c <= ' '; })) {
    return "--prometheus needs an http or https URL, such as http://localhost:9090";
  }
  return std::nullopt;
}

std::optional<std::string> fault_in_queries(const std::vector<Query>& queries) {
  if (queries.empty()) return "--prometheus needs a --query, as in: --query 'load=node_load1'";
  std::set<std::string> names;
  for (const Query& query : queries) {
    if (query.expression.empty()) return "the query " + trace::excerpt(query.field()) + " is empty";
    if (query.name.empty() && queries.size() > 1) {
      return fmt::format("--query {}: each of several queries needs a name, as in NAME=EXPR",
                         trace::excerpt(query.expression));
    }
    if (!trace::is_utf8(query.expression)) {
      return "the query " + trace::excerpt(query.field()) + " is not UTF-8";
    }
    if (query.name == "time") return "a query cannot be named 'time', which is the clock";
    if (!names.insert(query.name).second) {
      return "two queries are named " + trace::excerpt(query.name);
    }
  }
  return std::nullopt;
}

}  // namespace

Query parse_query(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::string_view name = trimmed(text.substr(0, sign));
  if (sign == std::string_view::npos || !is_name(name) || text.substr(sign).starts_with("==")) {
    return {"", std::string(trimmed(text))};
  }
  return {std::string(name), std::string(trimmed(text.substr(sign + 1)))};
}

std::optional<trace::Duration> parse_length(std::string_view text) {
  if (const auto length = trace::parse_duration(text); length || text.empty()) return length;
  constexpr std::string_view kDigits = "0123456789.";
  constexpr std::int64_t kDay = 86'400'000;
  const std::map<std::string_view, std::int64_t> units{
      {"ms", 1},   {"s", 1000},     {"m", 60'000},    {"h", 3'600'000},
      {"d", kDay}, {"w", 7 * kDay}, {"y", 365 * kDay}};
  trace::Decimal millis;
  while (!text.empty()) {
    const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
    text.remove_prefix(digits.size());
    const auto unit = units.find(text.substr(0, text.find_first_of(kDigits)));
    const std::optional<trace::Decimal> amount = trace::parse_decimal(digits);
    // More digits could overflow.
    if (unit == units.end() || !amount || digits.size() > 12) return std::nullopt;
    text.remove_prefix(unit->first.size());
    millis.billionths += amount->billionths * unit->second;
  }
  return trace::Duration{millis, trace::TimeUnit::Millisecond};
}

std::optional<std::string> fault_in(const Request& request) {
  if (auto fault = fault_in_url(request.url)) return fault;
  if (auto fault = fault_in_queries(request.queries)) return fault;
  for (const auto& [flag, length] :
       {std::pair{"--step", request.step}, {"--range", request.range}}) {
    if (length && millis_in(*length).value_or(0) == 0) {
      return fmt::format("{} {}: give a whole number of milliseconds, from 1ms to 100 years", flag,
                         to_string(*length));
    }
  }
  return std::nullopt;
}

std::string name_of(const Request& request) {
  if (fault_in_url(request.url)) return "<prometheus>";
  // Without the brackets, a row's place would read as a second port.
  return '<' + request.url.substr(0, request.url.find_last_not_of('/') + 1) + '>';
}

}  // namespace vigil::prometheus
