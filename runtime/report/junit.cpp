#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "vigil/report/report.h"
#include "vigil/report/wording.h"
#include "vigil/report/xml_text.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

void set(pugi::xml_node node, const char* name, const std::string& text) {
  node.append_attribute(name) = xml_text(text).c_str();
}

/// GitLab shows only an outcome's text, and Jenkins its message first, so both say what happened.
void add_outcome(pugi::xml_node test, const char* element, const char* type,
                 const std::string& message, const std::string& details = "") {
  pugi::xml_node outcome = test.append_child(element);
  set(outcome, "message", message.substr(0, message.find('\n')));
  if (type != nullptr) set(outcome, "type", type);
  outcome.text() = xml_text(message + "\n" + details).c_str();
}

pugi::xml_node add_case(pugi::xml_node suite, const std::string& name,
                        const run::TraceResult& trace) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", trace::printable(name));
  set(test, "classname", trace_name(trace.path));
  return test;
}

void add_property(pugi::xml_node suite, const run::Plan& plan, const run::TraceResult& trace,
                  std::size_t i, const Style& style) {
  const run::PropertyResult& result = trace.properties[i];
  pugi::xml_node test = add_case(suite, plan.properties[i].name, trace);
  const std::string words = verdict_words(plan, trace, i);
  const std::string details = details_of(plan, trace, i, style, "");
  const char* failed =
      result.verdict == Verdict::Violated ? "violated" : failed_on(result, style.fail_on);
  if (failed != nullptr) {
    add_outcome(test, "failure", failed, words, details);
  } else if (result.verdict == Verdict::Holds) {
    test.append_child("system-out").text() = xml_text(words + "\n" + details).c_str();
  } else if (trace.error) {
    add_outcome(test, "error", "trace", *trace.error);
  } else {
    add_outcome(test, "skipped", nullptr, words, result.derivation ? details : "");
  }
}

void add_omissions(pugi::xml_node suite, const trace::Omissions& omissions) {
  const std::string words = omission_words(omissions);
  if (words.empty()) return;
  pugi::xml_node properties = suite.prepend_child("properties");
  for (const auto& [name, count] : {std::pair{"skipped_rows", omissions.bad_rows},
                                    std::pair{"unmatched_lines", omissions.unmatched_lines},
                                    std::pair{"unchosen_rows", omissions.unchosen_rows}}) {
    pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    property.append_attribute("value") = count;
  }
  suite.append_child("system-out").text() = words.c_str();
}

struct Totals {
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
  std::chrono::duration<double> time{0};

  void add(pugi::xml_node suite, std::chrono::nanoseconds elapsed) {
    for (const pugi::xml_node test : suite.children("testcase")) {
      ++tests;
      failures += test.child("failure").empty() ? 0 : 1;
      errors += test.child("error").empty() ? 0 : 1;
      skipped += test.child("skipped").empty() ? 0 : 1;
    }
    time += elapsed;
  }

  void write(pugi::xml_node node) const {
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
    set(node, "time", fmt::format("{:.3f}", time.count()));
  }
};

}  // namespace

std::string as_junit(const run::Plan& plan, std::span<const Timed> results, const Style& style) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  set(suites, "name", "vigil");
  Totals all;
  for (const auto& [trace, elapsed] : results) {
    pugi::xml_node suite = suites.append_child("testsuite");
    set(suite, "name", trace_name(trace.path));
    for (std::size_t i = 0; i < plan.properties.size(); ++i)
      add_property(suite, plan, trace, i, style);
    // If every property was violated before the error, none of their cases tells of it.
    if (trace.error && suite.first_element_by_path("testcase/error").empty()) {
      add_outcome(add_case(suite, "(reading the trace)", trace), "error", "trace", *trace.error);
    }
    add_omissions(suite, trace.omissions);
    Totals totals;
    totals.add(suite, elapsed);
    totals.write(suite);
    suite.append_attribute("skipped") = totals.skipped;
    all.add(suite, elapsed);
  }
  all.write(suites);
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace vigil::report
