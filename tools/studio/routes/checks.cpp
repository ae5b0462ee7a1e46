#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "vigil/info/info.h"
#include "vigil/logic/readings.h"
#include "vigil/refine/refine.h"
#include "vigil/studio/routes/places.h"
#include "vigil/studio/routes/routes.h"
#include "vigil/studio/spec/compile.h"
#include "vigil/trace/printable.h"
#include "vigil/view/view.h"

namespace vigil::studio {
namespace {

End end_in(const Desk& desk, const Form& form) {
  const std::optional<std::string> word = form.optional_text("end");
  if (!word) return desk.options.end;
  if (word != "open" && word != "closed") {
    throw Failure(Failure::Code::Request, "'end' must be open or closed");
  }
  return word == "open" ? End::Open : End::Closed;
}

std::int64_t share_in(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const auto number = trace::parse_decimal(text.substr(0, text.find_last_not_of("% ") + 1));
  const trace::Int128 share = number ? number->billionths / (is_percent ? 100 : 1) : 0;
  if (share <= 0 || share > 1'000'000'000) {
    throw Failure(Failure::Code::Request,
                  "the share must be above 0 and at most 100%, not " + trace::excerpt(text));
  }
  return static_cast<std::int64_t>(share);
}

template <class Input>
std::vector<Input> inputs_of(const std::vector<Trace>& traces) {
  std::vector<Input> inputs;
  inputs.reserve(traces.size());
  for (const Trace& trace : traces) {
    const auto open = [&trace](const trace::Schema& schema, const trace::ReadOptions& reading) {
      return trace::open_file(trace.path, schema, trace.suited(reading));
    };
    inputs.push_back({trace.name, open});
  }
  return inputs;
}

/// Suits the specification to the command's flags.
check::Result checked_for(const Desk& desk, const Source& source) {
  check::Result result = check_without_code(source, desk.options.checking);
  const trace::ReadOptions& reading = desk.options.reading;
  if (!result.spec || !(reading.sort || reading.reorder)) return result;
  logic::Spec& spec = *result.spec;
  spec.clock.needed = true;
  if (spec.where && logic::reads_other_rows(spec, spec.where->node)) {
    result.diagnostics.push_back(
        {.message = "--where chooses rows before they are sorted, so it cannot look at earlier "
                    "rows or use a field with hold",
         .help = "put the condition into the properties"});
    result.spec.reset();
  }
  return result;
}

Json json_of_properties(check::Result& result, const logic::Spec& spec, const Places& places) {
  Json properties = Json::array();
  for (const info::Description& description : info::describe(spec)) {
    Json& property = properties.emplace_back(places.of(spec.properties[properties.size()].span));
    property.update({{"name", description.name},
                     {"formula", description.formula},
                     {"meaning", description.meaning}});
    for (const info::Warning& warning : description.warnings) {
      const auto repeats = [&](const Diagnostic& said) {
        return said.message == warning.diagnostic.message &&
               said.span.value_or(Span{}).begin == warning.diagnostic.span.value_or(Span{}).begin;
      };
      if (std::ranges::none_of(result.diagnostics, repeats)) {
        result.diagnostics.push_back(warning.diagnostic);
      }
    }
  }
  return properties;
}

Json json_of_parameter(const refine::Parameter& parameter, const logic::Spec& spec,
                       const Places& places) {
  Json json = places.of(parameter.span);
  json.update({{"id", parameter.id},
               {"role", name_of(parameter.role)},
               {"digits", parameter.value},
               {"value", std::strtod(parameter.value.c_str(), nullptr)},
               {"unit", parameter.unit},
               {"context", parameter.context},
               {"echoes", Json::array()},
               {"isConst", parameter.is_const},
               {"isSet", parameter.is_set},
               {"properties", Json::array()}});
  for (const Span echo : parameter.echoes) json["echoes"].push_back(places.of(echo));
  for (const std::size_t i : parameter.properties) {
    json["properties"].push_back(spec.properties[i].name);
  }
  return json;
}

view::Options view_options_in(const Desk& desk, const Form& form,
                              const std::vector<Trace>& traces) {
  view::Options options{.end = end_in(desk, form), .reading = desk.options.reading};
  options.key = form.optional_text("key");
  if (form.has("window")) {
    const Form window = form.part("window");
    options.window = {window.number("from"), window.number("to")};
    if (options.window->from > options.window->to) {
      throw Failure(Failure::Code::Request, "the window ends before it starts");
    }
  }
  std::uintmax_t bytes = 0;
  for (const Trace& trace : traces) {
    std::error_code gone;
    const std::uintmax_t size = std::filesystem::file_size(trace.path, gone);
    if (!gone) bytes += size;
  }
  // A person waits for each check, and untuned code is the sooner done on all but large traces.
  constexpr std::uintmax_t kWorthTuning = std::uintmax_t{32} << 20;
  options.compile.input_bytes = bytes < kWorthTuning ? 0 : bytes;
  return options;
}

}  // namespace

Reply answer_tokens(Desk& desk, const Request& request) {
  const Source source = desk.source_in(Form(request));
  return {.body = dumped(Places(source).tokens())};
}

Reply answer_check(Desk& desk, const Request& request) {
  const Form form(request);
  const Source source = desk.source_in(form);
  const std::vector<Trace> traces = desk.traces_in(form);
  view::Options options = view_options_in(desk, form, traces);
  options.is_cancelled = [&] { return request.is_abandoned.load(); };

  check::Result result = checked_for(desk, source);
  const Places places(source);
  Json reply = {{"tokens", places.tokens()},
                {"properties", Json::array()},
                {"parameters", Json::array()},
                {"diagnostics", Json::array()}};
  std::string page = "null";
  if (result.spec) {
    const logic::Spec& spec = *result.spec;
    reply["properties"] = json_of_properties(result, spec, places);
    for (const refine::Parameter& each : refine::parameters_of(source, desk.options.checking)) {
      if (places.has(each.span))
        reply["parameters"].push_back(json_of_parameter(each, spec, places));
    }
    drop_if_abandoned(request);
    if (!traces.empty()) page = view::make_page(spec, inputs_of<view::Input>(traces), options).json;
  }
  for (const Diagnostic& each : result.diagnostics) reply["diagnostics"].push_back(places.of(each));
  return {.body = "{\"page\":" + with_names_of(traces, std::move(page)) + "," +
                  dumped(reply).substr(1)};
}

Reply answer_refine(Desk& desk, const Request& request) {
  const Form form(request);
  refine::Request asked{.source = desk.source_in(form),
                        .options = desk.options.checking,
                        .property = form.optional_text("property"),
                        .goal = {end_in(desk, form)},
                        .suggests = !form.has("suggests") || form.truth("suggests"),
                        .cancel = [&] { return request.is_abandoned.load(); }};
  if (form.has("parameters")) asked.parameters = form.texts("parameters");
  if (form.has("share")) asked.goal.share = share_in(form.text("share"));
  const std::vector<Trace> traces = desk.traces_in(form);
  if (traces.empty()) throw Failure(Failure::Code::Request, "there is no trace to refine on");
  const check::Result result = checked_for(desk, asked.source);
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity != Diagnostic::Severity::Error) continue;
    throw Failure(Failure::Code::Failed, render(diagnostic, result.source));
  }
  try {
    const refine::Corpus corpus =
        corpus_for(asked, inputs_of<refine::TraceSource>(traces), desk.options.reading);
    return {.body = with_names_of(traces, as_json(refine::refine(asked, corpus)))};
  } catch (const std::runtime_error& fault) {
    Reply reply = reply_for({Failure::Code::Failed, fault.what()});
    reply.body = with_names_of(traces, std::move(reply.body));
    return reply;
  }
}

}  // namespace vigil::studio
