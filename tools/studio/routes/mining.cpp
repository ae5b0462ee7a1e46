#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "vigil/against/review.h"
#include "vigil/change/meaning.h"
#include "vigil/studio/routes/routes.h"
#include "vigil/studio/routes/wire.h"
#include "vigil/studio/spec/compile.h"

namespace vigil::studio {
namespace {

constexpr std::size_t kMostOffered = 30;
constexpr std::size_t kAnomaliesOffered = 3;
constexpr std::chrono::seconds kComparingTime{15};

against::Existing existing_in(const Desk& desk, const Form& form) {
  Source source = desk.source_in(form);
  against::Read read;
  if (!unseen_character(source.text)) {
    check::Options options = desk.options.checking;
    options.allow_python = false;
    read = against::read_existing(std::move(source), options);
  }
  if (!read.existing || !read.existing->spec.functions.empty()) {
    throw Failure(Failure::Code::Failed, "the text has errors");
  }
  return std::move(*read.existing);
}

std::vector<mine::Source> sources_for(const std::vector<Trace>& traces) {
  if (traces.empty()) throw Failure(Failure::Code::Request, "there is no trace to mine");
  std::vector<mine::Source> sources;
  sources.reserve(traces.size());
  for (const Trace& trace : traces) sources.push_back({trace.path});
  return sources;
}

std::vector<against::Candidate> candidates_in(const Form& form) {
  std::vector<against::Candidate> candidates;
  for (const Form& rule : form.parts("rules")) {
    candidates.push_back({rule.text("name"), rule.text("body"), rule.texts("fields")});
  }
  if (candidates.size() > kMostOffered) {
    throw Failure(Failure::Code::Request, "'rules' holds at most " + std::to_string(kMostOffered));
  }
  return candidates;
}

double confidence_in(const Form& form) {
  const double share = form.has("confidence") ? form.number("confidence") : 1;
  if (share >= 0.5 && share <= 1) return share;
  throw Failure(Failure::Code::Request, "the confidence must be from 50% to 100%");
}

Json json_of_mined(const mine::Entry& entry, const std::vector<Trace>& traces) {
  const against::Candidate candidate = against::candidate_of(entry);
  const mine::Measures& measures = entry.rule.measures;
  Json anomalies = Json::array();
  for (const mine::Breach& breach : entry.breaches) {
    const Trace& trace = traces.at(breach.source);
    anomalies.push_back({{"trace", trace.id},
                         {"name", trace.name},
                         {"row", breach.row},
                         {"line", breach.line},
                         {"why", breach.why}});
  }
  return {{"name", candidate.name},      {"body", candidate.body},
          {"fields", candidate.fields},  {"key", entry.rule.key},
          {"sentence", entry.sentence},  {"triggers", measures.triggers},
          {"support", measures.support}, {"measures", mine::measures_words(entry.rule)},
          {"anomalies", anomalies}};
}

/// A fault of a trace is told with the trace's name, as is all else.
template <class Work>
Reply reply_about(const std::vector<Trace>& traces, const Work& work) {
  Reply reply;
  try {
    reply.body = dumped(work());
  } catch (const trace::Error& fault) {
    reply = reply_for({Failure::Code::Failed, fault.what()});
  } catch (const std::invalid_argument& fault) {
    reply = reply_for({Failure::Code::Failed, fault.what()});
  } catch (const mine::Cancelled& fault) {
    reply = reply_for({Failure::Code::Request, fault.what()});
  }
  reply.body = with_names_of(traces, std::move(reply.body));
  return reply;
}

}  // namespace

Reply answer_mine(Desk& desk, const Request& request) {
  const Form form(request);
  const std::vector<Trace> traces = desk.traces_in(form);
  const std::vector<mine::Source> sources = sources_for(traces);
  const against::Existing existing = existing_in(desk, form);
  mine::Request asked{.load = {traces.front().suited(desk.options.reading)}};
  asked.options.min_confidence = confidence_in(form);
  return reply_about(traces, [&] {
    asked.load = against::suited(asked.load, existing, sources);
    const mine::Miner miner(sources, asked,
                            {.is_cancelled = [&] { return request.is_abandoned.load(); }});
    const mine::Proposal proposal = miner.propose(kMostOffered, kAnomaliesOffered);
    Json rules = Json::array();
    for (const mine::Entry& entry : proposal.entries) rules.push_back(json_of_mined(entry, traces));
    return Json{{"rules", rules},
                {"declarations", against::lines_in(proposal.declarations)},
                {"rows", proposal.rows},
                {"more", proposal.more},
                {"notes", miner.table().notes}};
  });
}

Reply answer_mine_compare(Desk& desk, const Request& request) {
  const Form form(request);
  const std::vector<Trace> traces = desk.traces_in(form);
  const std::vector<mine::Source> sources = sources_for(traces);
  const against::Existing existing = existing_in(desk, form);
  const std::vector<against::Candidate> candidates = candidates_in(form);
  return reply_about(traces, [&] {
    const mine::LoadOptions load{traces.front().suited(desk.options.reading)};
    against::Traces read = against::traces_of(sources, against::suited(load, existing, sources));
    read.meanwhile = [&] { drop_if_abandoned(request); };
    const against::Trial trial = against::try_on(existing.spec, read);
    against::Options options{.budget = solver::Budget::of(kComparingTime)};
    options.budget.cancelled = [&] { return request.is_abandoned.load(); };
    const against::Comparison comparison =
        against::compare(existing, trial, form.texts("declarations"), candidates, options);
    Json standings = Json::array();
    for (const against::Standing& standing : comparison.standings) {
      standings.push_back({{"kind", against::name_of(standing.kind)},
                           {"words", against::words_for(comparison, standing)},
                           {"replaces", comparison.replaced_by(standing.candidate)}});
    }
    return Json{{"standings", standings}, {"notes", comparison.notes}};
  });
}

Reply answer_mine_entry(Desk& desk, const Request& request) {
  const Form form(request);
  const std::vector<against::Candidate> candidates = candidates_in(form);
  if (candidates.size() != 1) throw Failure(Failure::Code::Request, "'rules' must hold one rule");
  const against::Graft graft =
      against::graft(existing_in(desk, form), form.texts("declarations"), candidates);
  const against::Scion& scion = graft.scions.front();
  if (!scion.property) throw Failure(Failure::Code::Failed, scion.refusal);
  const auto meaning_at = [&](std::size_t i) {
    return change::meaning_of(graft.joint, graft.joint.properties[i]);
  };
  for (std::size_t i = 0; i < graft.requirements; ++i) {
    if (meaning_at(i) != meaning_at(*scion.property)) continue;
    return {.body = dumped({{"name", graft.joint.properties[i].name}, {"text", nullptr}})};
  }
  std::string text;
  for (const std::size_t place : scion.needs) text += graft.declarations[place] + "\n";
  return {.body = dumped({{"name", scion.name}, {"text", text + scion.entry}})};
}

}  // namespace vigil::studio
