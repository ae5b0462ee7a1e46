#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "view/oracle.h"
#include "vigil/logic/readings.h"
#include "vigil/trace/utf8.h"
#include "vigil/view/view.h"

namespace vigil::testing {
namespace {

using Json = nlohmann::json;

view::Page page_for(const std::string& spec, const std::string& trace, view::Options options = {},
                    std::size_t copies = 1) {
  options.compile.input_bytes = 0;
  const auto input = view::text_input("trace", std::make_shared<const std::string>(trace));
  return view::make_page(spec_of(spec), std::vector(copies, input), options);
}

Json json_for(const std::string& spec, const std::string& trace,
              const view::Options& options = {}) {
  return Json::parse(page_for(spec, trace, options).json);
}

/// Gives what `of_rows` makes of each slice's first row and its end.
template <class OfRows>
auto by_slice(const Json& view, OfRows of_rows) {
  std::vector<decltype(of_rows(0, 0))> result;
  const Json& slices = view["slices"];
  for (std::size_t i = 0; i < slices["row"].size(); ++i) {
    const std::size_t first = slices["row"][i];
    result.push_back(of_rows(first, first + slices["rows"][i].get<std::size_t>()));
  }
  return result;
}

std::string band_for(const Json& view, const std::vector<int>& flags) {
  const std::vector<char> digits = by_slice(view, [&](std::size_t first, std::size_t end) {
    int all = 0;
    for (std::size_t row = first; row < end; ++row) all |= flags.at(row);
    return static_cast<char>('0' + all);
  });
  return {digits.begin(), digits.end()};
}

void require_signal(const Json& view, const Json& signal, const std::vector<Value>& values) {
  std::vector<std::size_t> above;
  std::vector<std::size_t> below;
  Json least = Json::array();
  Json most = Json::array();
  const auto sets = by_slice(view, [&](std::size_t first, std::size_t end) {
    std::set<double> numbers;
    for (const Value value : std::span(values).subspan(first, end - first)) {
      if (!value.is_number()) continue;
      numbers.insert(value.tag == Tag::Int ? static_cast<double>(value.integer) : value.real);
    }
    return numbers;
  });
  for (std::set<double> numbers : sets) {
    if (numbers.erase(HUGE_VAL) > 0) above.push_back(least.size());
    if (numbers.erase(-HUGE_VAL) > 0) below.push_back(least.size());
    least.push_back(numbers.empty() ? Json() : Json(*numbers.begin()));
    most.push_back(numbers.empty() ? Json() : Json(*numbers.rbegin()));
  }
  REQUIRE(signal["min"] == least);
  REQUIRE(signal.value("max", signal["min"]) == most);
  REQUIRE(signal.value("above", Json::array()) == Json(above));
  REQUIRE(signal.value("below", Json::array()) == Json(below));
}

void require_verdicts(const Json& view, std::size_t property, const Oracle& oracle,
                      const view::Options& options) {
  const Json& got = view["properties"][property];
  const logic::Property& stated = oracle.spec().properties[property];
  const reference::Judgement want = oracle.judge(property, options.end);
  if (!want.exact || (stated.claim && options.end == End::Open)) return;
  REQUIRE(got["violations"] == want.violations.size());
  REQUIRE(got["pending"] == want.pending.size());
  const bool is_narrowed = options.key && stated.per;
  std::vector<int> flags(oracle.rows());
  const auto mark = [&](const std::vector<RowNumber>& rows, int flag) {
    for (const RowNumber row : rows) {
      if (!is_narrowed || want.keys.at(row) == options.key) flags[row] = flag;
    }
  };
  mark(want.violations, kNo);
  mark(want.pending, kUnknown);
  std::string band = got["verdicts"];
  if (band.size() == oracle.rows() && !stated.claim && !is_narrowed) {
    REQUIRE(std::ssize(band) - std::ranges::count(band, '0') == want.triggers);
  }
  for (char& digit : band) digit = static_cast<char>(digit & ~kYes);
  REQUIRE(band == band_for(view, flags));
  for (const Json& shown : got["shown"]) REQUIRE(flags.at(shown["row"]) == kNo);
}

void require_as_reference(const std::string& spec, const std::string& trace, std::uint64_t seed) {
  INFO("seed " << seed << "\n" << spec);
  view::Options options{.end = seed % 2 == 0 ? End::Closed : End::Open, .show = 2};
  options.reading.batch_rows = std::array{7, 2048, 1, 64, 33}[seed % 5];
  options.slices = std::array{40, 1000, 5}[seed % 3];
  if (seed % 4 == 3) options.key = "a";
  const Json page = json_for(spec, trace, options);
  const Json& view = page["traces"][0];
  Oracle oracle(spec_of(spec), trace);
  const std::vector<std::size_t> sizes = view["slices"]["rows"];
  REQUIRE(sizes.size() <= options.slices);
  REQUIRE(std::reduce(sizes.begin(), sizes.end()) == oracle.rows());

  for (std::size_t i = 0; i < page["properties"].size(); ++i) {
    INFO("P" << i);
    require_verdicts(view, i, oracle, options);
    const std::vector<view::Predicate> predicates = oracle.predicates(i);
    const Json& described = page["properties"][i]["predicates"];
    for (std::size_t j = 0; j < described.size(); ++j) {
      const view::Predicate& predicate = predicates[j];
      INFO(predicate.text);
      const auto lane_for = [&](logic::NodeId node) {
        const bool by_key = oracle.spec().properties[i].per &&
                            (options.key || logic::reads_other_rows(oracle.spec(), node));
        return oracle.lane(i, predicate, by_key, options.key);
      };
      REQUIRE(view["properties"][i]["truths"][j] == band_for(view, lane_for(predicate.node).flags));
      if (!predicate.signal) continue;
      require_signal(view, view["signals"][described[j]["signal"].get<std::size_t>()],
                     lane_for(predicate.signal->node).signal);
    }
  }
}

/// `x` is below 10 but for a spike on each of `spikes`.
std::string spiky_trace(std::size_t rows, const std::set<std::size_t>& spikes) {
  std::string trace = "time,x\n";
  for (std::size_t row = 0; row < rows; ++row) {
    trace += std::to_string(row / 2 + (row > rows / 2 ? 1'000'000 : 0));
    trace += spikes.contains(row) ? ",99.5\n" : "," + std::to_string(row % 10) + "\n";
  }
  return trace;
}

TEST_CASE("however thin, a page has the reference's truths, values and violations") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const SpecOptions options{.properties = 3, .keys = seed % 4 >= 2};
    const std::string signals = random_signals(seed, {.rows = 120});
    require_as_reference(random_formulas(seed, options), signals, seed);
    require_as_reference(random_sentences(seed, options), signals, seed);
    require_as_reference(random_expressions(seed, options), random_values(seed, {.rows = 90}),
                         seed);
    require_as_reference(random_claims(seed, options), random_events(seed, {.rows = 30}), seed);
  }
}

TEST_CASE("counting a slice's rows in bulk changes nothing") {
  for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
    const SpecOptions drawn{.properties = 4, .keys = seed % 3 == 2};
    const std::string spec = (seed % 2 == 0 ? random_sentences : random_formulas)(seed, drawn);
    const std::string trace = random_signals(seed, {5000, Clock::Rows, true});
    view::Options options{.end = End::Open, .show = 0, .slices = 30, .by_key = false};
    if (seed % 4 == 1) options.window = view::Window{300, 2500};
    const std::string in_bulk = page_for(spec, trace, options).json;
    options.reading.batch_rows = 1;
    INFO("seed " << seed << "\n" << spec);
    REQUIRE(Json::parse(in_bulk) == json_for(spec, trace, options));
  }
}

TEST_CASE("a page keeps to its budget, and still has each spike") {
  const std::set<std::size_t> spikes{0, 2047, 2048, 31'337, 59'999};
  const std::string trace = spiky_trace(60'000, spikes);
  std::vector<int> flags(60'000, kYes);
  for (const std::size_t row : spikes) flags[row] = kNo;
  for (const std::size_t copies : {1, 12}) {
    const view::Page page =
        page_for("formula Low: always x < 50;", trace, {.bytes = 30'000}, copies);
    CHECK(page.json.size() <= 30'100);
    CHECK(page.json.size() > 10'000);
    const Json json = Json::parse(page.json);
    for (const Json& view : json["traces"]) {
      const std::string band = view["properties"][0]["verdicts"];
      REQUIRE(band == band_for(view, flags));
      for (std::size_t i = 0; i < band.size(); ++i) {
        REQUIRE((view["signals"][0]["max"][i] == 99.5) == ((band[i] & kNo) != 0));
      }
    }
  }
}

TEST_CASE("among very many traces, one that fails is drawn in full, and the budget is kept") {
  const auto input = [](const std::set<std::size_t>& spikes) {
    return view::text_input("trace", std::make_shared<const std::string>(spiky_trace(40, spikes)));
  };
  std::vector inputs(900, input({}));
  inputs.push_back(input({13}));
  const view::Options options{.compile = {.input_bytes = 0}, .bytes = 300'000};
  const view::Page page = make_page(spec_of("formula Low: always x < 50;"), inputs, options);
  CHECK(page.json.size() <= 300'200);
  const Json json = Json::parse(page.json);
  const Json& traces = json["traces"];
  CHECK(json["unlisted"] == Json{{"traces", inputs.size() - traces.size()}, {"failed", 0}});
  CHECK(traces.back()["slices"]["row"].size() == 40);
  CHECK(traces.back()["properties"][0]["shown"].at(0)["row"] == 13);
  CHECK(traces[traces.size() - 2].value("isBrief", false));
}

TEST_CASE("a condition is called a demand only if it helps by being true") {
  const Json page = json_for(R"(
    require A: it is never the case that {x > 1}.
    require B: if {x > 1} then in response {x > 2} eventually holds without {x > 3} in between.
    formula C: always (x > 1 <-> x > 2);)",
                             "x\n1\n");
  std::string roles;
  for (const Json& property : page["properties"]) {
    for (const Json& one : property["predicates"]) roles += one["role"].get<std::string>() + " ";
  }
  CHECK(roles == "avoid trigger avoid demand reads reads ");
}

TEST_CASE("a violation that is shown has a slice of its own") {
  const Json view =
      json_for("formula Low: always x < 50;", spiky_trace(60'000, {31'337}))["traces"][0];
  const std::vector<std::size_t> rows = view["slices"]["row"];
  CHECK(std::ranges::count(rows, 31'337) == 1);
  CHECK(std::ranges::count(rows, 31'338) == 1);
  CHECK(view["properties"][0]["shown"][0]["time"] == 1'015'668);
}

TEST_CASE("a window has its own rows and one on each side, judged on the whole trace") {
  const std::string spec = "formula Soon: always (x = 3 -> eventually[0, 500] x > 50);";
  const std::string trace = spiky_trace(20'000, {5000});
  for (const std::size_t batch_rows : {1, 40, 2048}) {
    view::Options options{.window = view::Window{2000, 2009}};
    options.reading.batch_rows = batch_rows;
    const Json view = json_for(spec, trace, options)["traces"][0];
    CHECK(view["slices"]["row"].front() == 3999);
    CHECK(view["slices"]["row"].back() == 4020);
    CHECK(view["properties"][0]["verdicts"] == "0000100000000010000000");
    CHECK(view["properties"][0]["violations"] == 1900);
    CHECK(view["extent"] == Json{0, 1'009'999});
  }
  const auto rows_in = [&](view::Window window) {
    return json_for(spec, trace, {.window = window})["traces"][0]["slices"]["row"];
  };
  CHECK(rows_in({6000, 7000}) == Json{10'000, 10'001});
  CHECK(rows_in({-9, -5}) == Json{0});
  CHECK(rows_in({1e300, 1e301}) == Json{19'999});
}

TEST_CASE("a threshold's span is that of its own property, in UTF-16 units") {
  const std::string spec =
      "# é😀\nconst top = 7;\nlet high = y >= 100;\n"
      "formula A: always (x > 100 or -2.5 < y or x = top or x < 2 * top or high);\n"
      "formula B: always (z + x > 100 or max > 100 or x>100 or high);";
  const Json properties = json_for(spec, "x,y,z,max\n1,2,3,4\n")["properties"];
  const auto span_at = [&](std::size_t byte, std::size_t size) {
    return Json{{"from", byte - 3}, {"to", byte - 3 + size}};
  };
  const Json& a = properties[0]["predicates"];
  CHECK(a[0]["threshold"]["span"] == span_at(spec.find("x > 100") + 4, 3));
  CHECK(a[1]["op"] == ">");
  CHECK(a[1]["threshold"] == Json{{"value", -2.5}, {"span", span_at(spec.find("-2.5"), 4)}});
  CHECK(a[2]["threshold"] == Json{{"value", 7}, {"constant", "top"}});
  CHECK(a[3]["threshold"] == Json{{"value", 14}});
  const Json& b = properties[1]["predicates"];
  CHECK(b[1]["threshold"]["span"] == span_at(spec.find("max > 100") + 6, 3));
  CHECK(b[2]["threshold"]["span"] == span_at(spec.find("x>100") + 2, 3));
  CHECK(b[3]["threshold"]["span"] == span_at(spec.find("100"), 3));
}

TEST_CASE("users' text cannot leave the JSON") {
  const std::string text = "</script><!-- &amp; \u2028\u2029 \x01 \\";
  view::Options options;
  options.compile.input_bytes = 0;
  const auto trace = std::make_shared<const std::string>("s\n" + text + "\n");
  const view::Page page = view::make_page(spec_of("formula \"</title>\": always s = \"<b>\";"),
                                          {view::text_input("a\xff<.csv", trace)}, options);
  CHECK(page.json.find_first_of("<>&\x01") == std::string::npos);
  CHECK(page.json.find("\u2028") == std::string::npos);
  CHECK(trace::is_utf8(page.json));
  const Json view = Json::parse(page.json)["traces"][0];
  CHECK(view["path"] == "a\ufffd<.csv");
  CHECK(view["properties"][0]["shown"][0]["table"]["rows"][0]["cells"][0] == text);
}

TEST_CASE("a page can be cancelled in either reading") {
  const std::string trace = spiky_trace(10'000, {});
  int asked = 0;
  page_for("formula Low: always x < 50;", trace, {.is_cancelled = [&] { return ++asked < 0; }});
  for (int left : {1, asked}) {
    CHECK_THROWS_AS(page_for("formula Low: always x < 50;", trace,
                             {.is_cancelled = [&] { return --left == 0; }}),
                    view::Cancelled);
  }
}

}  // namespace
}  // namespace vigil::testing
