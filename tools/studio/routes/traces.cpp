#include "vigil/studio/routes/traces.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "vigil/studio/spec/compile.h"
#include "vigil/studio/traces/range_query.h"
#include "vigil/studio/traces/table.h"
#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

std::shared_ptr<const Survey> survey_of(const Desk& desk, const Trace& trace,
                                        const Declared& declared) {
  const check::Options& checking = desk.options.checking;
  return trace.surveys->of(
      trace.path, {trace.suited(desk.options.reading), checking.time, checking.time_unit, 0},
      declared);
}

Json json_of_number(Value value) {
  return value.tag == Tag::Int     ? Json(value.integer)
         : value.tag == Tag::Float ? Json(value.real)
                                   : Json();
}

Json json_of_columns(const Survey& survey) {
  Json columns = Json::array();
  for (std::size_t i = 0; i < survey.found.fields.size(); ++i) {
    const inspect::Profile& field = survey.found.fields[i];
    Json common = Json::array();
    for (const auto& [text, literal, count] : survey.common[i]) {
      common.push_back({{"text", text}, {"literal", literal}, {"count", count}});
    }
    columns.push_back({{"name", field.name()},
                       {"spelling", survey.spellings[i]},
                       {"kind", field.type()},
                       {"missing", field.missing()},
                       {"least", json_of_number(field.least())},
                       {"most", json_of_number(field.most())},
                       {"common", std::move(common)}});
  }
  return columns;
}

Json json_of_clock(const std::optional<inspect::ClockSummary>& clock) {
  if (!clock) return {};
  const trace::TimeBase& base = clock->base;
  using Kind = trace::TimeBase::Kind;
  return {{"kind", base.kind == Kind::Rows    ? "rows"
                   : base.kind == Kind::Dates ? "date"
                                              : "number"},
          {"label", base.field},
          {"unit", base.kind == Kind::Numbers && base.unit ? symbol(*base.unit) : ""},
          {"first", clock->first},
          {"last", clock->last}};
}

Json json_of(const Desk& desk, const Trace& trace, const Declared& declared) {
  constexpr std::array kOrigins{"given", "upload", "prometheus"};
  constexpr std::array kLevels{"note", "warning", "error"};
  const std::shared_ptr<const Survey> survey = survey_of(desk, trace, declared);
  const inspect::Inspection& found = survey->found;
  Json facts = Json::array();
  for (const auto& [topic, value] : found.facts) {
    facts.push_back({{"topic", topic}, {"value", value}});
  }
  Json messages = Json::array();
  for (const auto* list : {&trace.messages, &found.messages}) {
    for (const auto& [level, text] : *list) {
      messages.push_back({{"level", kLevels.at(static_cast<std::size_t>(level))}, {"text", text}});
    }
  }
  return {{"id", trace.id},
          {"name", trace.name},
          {"origin", kOrigins.at(static_cast<std::size_t>(trace.origin))},
          {"bytes", survey->bytes},
          {"revision", survey->stamp},
          {"needs", survey->needs},
          {"rows", found.is_whole ? Json(found.rows) : Json()},
          {"facts", std::move(facts)},
          {"clock", json_of_clock(found.clock)},
          {"columns", json_of_columns(*survey)},
          {"starter", found.starter},
          {"messages", std::move(messages)}};
}

Declared declared_by(const Desk& desk, const Form& form) {
  if (!form.has("text")) return {};
  return declared_in(desk, desk.source_in(form)).value_or(Declared());
}

Reply reply_with(const Desk& desk, const Trace& trace, const Form& form) {
  const Declared declared = declared_by(desk, form);
  return {.body = with_names_of({trace}, dumped(json_of(desk, trace, declared)))};
}

std::optional<std::string> unless_empty(const Form& form, const char* name) {
  std::optional<std::string> text = form.optional_text(name);
  return text == "" ? std::nullopt : text;
}

std::optional<trace::Duration> length_in(const Form& form, const char* name) {
  const std::optional<std::string> text = unless_empty(form, name);
  if (!text) return std::nullopt;
  if (auto length = prometheus::parse_length(*text)) return length;
  throw Failure(Failure::Code::Request, std::string("the ") + name +
                                            " must be a length such as 30s, 5m or 1h30m, not " +
                                            trace::excerpt(*text));
}

RangeQuery range_query_in(const Desk& desk, const Form& form) {
  RangeQuery query{{form.text("url"), {}, length_in(form, "range"), length_in(form, "step")},
                   {unless_empty(form, "from"), unless_empty(form, "to")}};
  for (const Form& each : form.parts("queries")) {
    query.request.queries.push_back({each.text("name"), each.text("query")});
  }
  query.is_trusted = query.request.url == desk.options.prometheus;
  return query;
}

}  // namespace

std::optional<Declared> declared_in(const Desk& desk, Source source) {
  check::Result result = check_without_code(source, desk.options.checking);
  if (!result.spec) {
    source.text += "\nformula AnyProperty: true;\n";
    result = check_without_code(std::move(source), desk.options.checking);
  }
  if (!result.spec) return std::nullopt;
  return Declared{result.spec->layout, result.spec->clock};
}

Json json_of_traces(const Desk& desk, const std::vector<Trace>& traces, const Declared& declared,
                    const Request& request) {
  Json described = Json::array();
  for (const Trace& trace : traces) {
    drop_if_abandoned(request);
    described.push_back(json_of(desk, trace, declared));
  }
  return described;
}

Reply answer_traces(Desk& desk, const Request& request) {
  const std::optional<Declared> declared = declared_in(desk, desk.source_in(Form(request)));
  if (!declared) return {.body = "null"};
  const std::vector<Trace> traces = desk.shelf.all();
  return {.body = with_names_of(traces, dumped(json_of_traces(desk, traces, *declared, request)))};
}

Reply answer_upload_begin(Desk& desk, const Request& request) {
  constexpr std::size_t kLongestName = 255;
  const Form form(request);
  const std::string id = desk.shelf.begin(form.text("name").substr(0, kLongestName),
                                          Trace::Origin::Upload, form.count("bytes"));
  return {.body = dumped({{"trace", id}, {"pieceBytes", kMostBodyBytes}})};
}

Reply answer_upload_piece(Desk& desk, const Request& request) {
  std::map<std::string, std::string> query = request.query;
  const std::string& digits = query["at"];
  std::uint64_t at = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), at).ec != std::errc()) {
    throw Failure(Failure::Code::Request, "'at' must be a whole number, from 0");
  }
  desk.shelf.append(query["trace"], at, request.body);
  return {.body = "{}"};
}

Reply answer_upload_end(Desk& desk, const Request& request) {
  const Form form(request);
  const auto meanwhile = [&] { drop_if_abandoned(request); };
  return reply_with(desk, desk.shelf.finish(form.text("trace"), {}, meanwhile), form);
}

Reply answer_prometheus(Desk& desk, const Request& request) {
  const Form form(request);
  const RangeQuery query = range_query_in(desk, form);
  std::string name;
  for (const prometheus::Query& each : query.request.queries) {
    name += (name.empty() ? "" : ", ") + (each.name.empty() ? each.expression : each.name);
  }
  const std::string id = desk.shelf.begin("Prometheus (" + name + ")", Trace::Origin::Prometheus);
  std::uint64_t size = 0;
  const auto write = [&](std::string_view lines) {
    desk.shelf.append(id, std::exchange(size, size + lines.size()), lines);
  };
  const auto meanwhile = [&] { drop_if_abandoned(request); };
  try {
    return reply_with(
        desk, desk.shelf.finish(id, run_range_query(query, write, meanwhile), meanwhile), form);
  } catch (const trace::Error& error) {
    desk.shelf.remove(id);
    std::string message = error.what();
    if (!query.is_trusted && message.find("VIGIL_PROMETHEUS_USER") != std::string::npos) {
      message += "\n  help: credentials go only to the URL of: vigil studio --prometheus URL";
    }
    throw Failure(Failure::Code::Failed, message);
  } catch (...) {
    desk.shelf.remove(id);
    throw;
  }
}

Reply answer_remove(Desk& desk, const Request& request) {
  desk.shelf.remove(Form(request).text("trace"));
  return {.body = "{}"};
}

Reply answer_rows(Desk& desk, const Request& request) {
  const Form form(request);
  const Trace trace = desk.shelf.find(form.text("trace"));
  const RowNumber from = form.count("from");
  const RowNumber to = from + std::min(form.count("count"), kMostTableRows);
  const auto survey = survey_of(desk, trace, declared_by(desk, form));
  const Table table = table_of(trace.path, *survey, from, to, [&] { drop_if_abandoned(request); });
  Json columns = Json::array();
  for (const inspect::Profile& field : survey->found.fields) columns.push_back(field.name());
  Json rows = Json::array();
  for (const Table::Row& row : table.rows) {
    Json cells = Json::array();
    for (const std::optional<std::string>& cell : row.cells) cells.push_back(or_null(cell));
    rows.push_back({{"row", row.number}, {"line", row.line}, {"cells", std::move(cells)}});
  }
  return {.body = with_names_of({trace}, dumped({{"columns", std::move(columns)},
                                                 {"total", table.total},
                                                 {"rows", std::move(rows)},
                                                 {"error", or_null(table.error)}}))};
}

}  // namespace vigil::studio
