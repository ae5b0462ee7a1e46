#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "vigil/checks/phrases.h"
#include "vigil/checks/survey.h"
#include "vigil/report/xml_text.h"

namespace vigil::checks {
namespace {

class JunitWriter {
 public:
  JunitWriter(const features::Catalog& catalog, const Style& style)
      : catalog_(catalog), style_(style) {
    pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    suites_ = document_.append_child("testsuites");
    set(suites_, "name", "vigil");
  }

  void add(const Assessment& one) {
    const pugi::xml_node suite = add_suite(one.configuration);
    add_case(suite, "permitted", one.objections.empty() ? Outcome::Passes : Outcome::Fails,
             words_of(one.objections, catalog_));
    add_case(suite, "requirements", one.requirements.outcome, words_of(one.requirements));
    add_case(suite, "context", one.context.outcome, words_of(one.context, catalog_));
    add_case(suite, "paths", one.paths.outcome,
             words_of(one.paths, catalog_, style_.command_for(one.configuration)));
    write_totals(suite, "testcase", one.elapsed);
  }

  void add_unusable(features::FeatureId id) {
    const pugi::xml_node suite = add_suite({id});
    add_case(suite, "permitted", Outcome::Fails, {"no permitted configuration has it", ""});
    write_totals(suite, "testcase", {});
  }

  std::string text(std::chrono::nanoseconds elapsed) {
    write_totals(suites_, "testsuite/testcase", elapsed);
    std::ostringstream out;
    document_.save(out, "  ");
    return std::move(out).str();
  }

 private:
  static void set(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name) = report::xml_text(value).c_str();
  }

  pugi::xml_node add_suite(const Configuration& configuration) {
    const pugi::xml_node suite = suites_.append_child("testsuite");
    set(suite, "name", title_of(catalog_, configuration));
    return suite;
  }

  /// What is not shown is a failure, as it is for the exit status.
  static const char* element_for(Outcome outcome) {
    switch (outcome) {
      case Outcome::Passes: return "system-out";
      case Outcome::Skipped: return "skipped";
      case Outcome::Error: return "error";
      case Outcome::NotShown:
      case Outcome::Fails: break;
    }
    return "failure";
  }

  static void add_case(pugi::xml_node suite, const char* name, Outcome outcome,
                       const Words& words) {
    pugi::xml_node test = suite.append_child("testcase");
    set(test, "name", name);
    set(test, "classname", suite.attribute("name").value());
    const pugi::xml_node result = test.append_child(element_for(outcome));
    if (outcome != Outcome::Passes) set(result, "message", words.summary);
    if (outcome > Outcome::Skipped) set(result, "type", name_of(outcome));
    result.text() = report::xml_text(words.summary + "\n" + words.details).c_str();
  }

  static void write_totals(pugi::xml_node node, const std::string& cases,
                           std::chrono::nanoseconds elapsed) {
    for (const auto& [name, step] :
         {std::pair{"tests", ""}, {"failures", "/failure"}, {"errors", "/error"}}) {
      node.append_attribute(name) = node.select_nodes((cases + step).c_str()).size();
    }
    set(node, "time", fmt::format("{:.3f}", std::chrono::duration<double>(elapsed).count()));
  }

  const features::Catalog& catalog_;
  const Style& style_;
  pugi::xml_document document_;
  pugi::xml_node suites_;
};

}  // namespace

std::string as_junit(const Assessment& assessment, const features::Catalog& catalog,
                     const Style& style) {
  JunitWriter writer(catalog, style);
  writer.add(assessment);
  return writer.text(assessment.elapsed);
}

std::string as_junit(const Survey& survey, const features::Catalog& catalog, const Style& style) {
  JunitWriter writer(catalog, style);
  for (const Survey::Row& row : survey.rows) writer.add(row.assessment);
  for (const features::FeatureId id : survey.unusable) writer.add_unusable(id);
  return writer.text(survey.elapsed);
}

}  // namespace vigil::checks
