#include "vigil/against/review.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "vigil/mine_rule/english.h"
#include "vigil/mine_table/filter.h"
#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/where.h"

namespace vigil::against {
namespace {

/// A substitute is sought among so many rules, since each must be parsed.
constexpr std::size_t kLeastPool = 400;

/// What a reader finds for a specification that leaves its clock or its event field unsaid.
struct Defaults {
  trace::TimeBase clock;
  bool has_event = false;
};

Defaults defaults_in(const Input& input, const logic::Spec& spec, trace::ReadOptions reading) {
  trace::Schema schema{{{.name = "event", .optional = true}}, spec.clock};
  schema.layout = spec.layout;
  reading.notify = {};
  const std::unique_ptr<trace::Reader> reader = input.open(schema, reading);
  reader->next();
  return {reader->time_base(), reader->has_seen(0)};
}

/// Keeps what the monitors confirm, with its anomalies.
mine::Proposal proposal_of(const mine::Miner& miner, Review& made, std::size_t anomalies) {
  std::vector<mine::Rule> rules;
  std::map<std::string, Standing*> standings;
  for (Standing& standing : made.comparison.standings) {
    if (!standing.is_offered()) continue;
    rules.push_back(made.entries[standing.candidate].rule);
    standings[mine::canonical(rules.back())] = &standing;
  }
  mine::Proposal proposal = miner.propose(rules, rules.size(), anomalies);
  std::vector<std::size_t> offered;
  for (mine::Entry& entry : proposal.entries) {
    const std::size_t candidate =
        standings.extract(mine::canonical(entry.rule)).mapped()->candidate;
    made.entries[candidate].breaches = std::move(entry.breaches);
    entry = made.entries[candidate];
    offered.push_back(candidate);
  }
  for (const auto& [text, standing] : standings) {
    made.comparison.withdraw(*standing, "its monitor does not bear out its measures");
  }
  proposal.declarations.clear();
  for (const std::string& line : made.comparison.graft.needs_of(offered)) {
    proposal.declarations += line + "\n";
  }
  return proposal;
}

}  // namespace

Traces traces_of(const std::vector<mine::Source>& sources, const mine::LoadOptions& load) {
  Traces traces{{}, load.reading};
  for (const mine::Source& source : sources) {
    const auto open = [&source, fields = load.where_fields](trace::Schema schema,
                                                            trace::ReadOptions reading) {
      mine::move_filter(fields, schema, reading);
      return source.bytes ? trace::open_text(source.path, *source.bytes, schema, reading)
                          : trace::open_file(source.path, schema, reading);
    };
    traces.inputs.push_back({source.path, open});
  }
  return traces;
}

mine::LoadOptions suited(mine::LoadOptions load, const Existing& existing,
                         const std::vector<mine::Source>& sources) {
  const logic::Spec& spec = existing.spec;
  trace::Layout& layout = load.reading.dialect.layout;
  if (layout.format == trace::Format::Detect) layout = spec.layout;
  if (spec.where) {
    load.reading.choice.where = pipeline::compile_where(spec, {.input_bytes = 0});
    load.where_fields = pipeline::plan_of(spec).schema.fields;
  }
  load.clock = spec.clock;
  if (!load.roles.event) load.roles.event = existing.options.event;
  if (!load.roles.event) load.roles.event = existing.event;

  // The miner guesses more boldly than `check`, and a guess would change what the requirements say.
  const bool pins_clock =
      spec.clock.needed && spec.clock.source == trace::ClockRequest::Source::Detect;
  const bool pins_event = existing.reads_default_event() && !load.roles.event;
  if (sources.empty() || !(pins_clock || pins_event)) return load;
  const Defaults found = defaults_in(traces_of(sources, load).inputs.front(), spec, load.reading);
  if (pins_clock && found.clock.kind == trace::TimeBase::Kind::Rows) load.time = "rows";
  if (pins_event) load.roles.event = found.has_event ? "event" : "id";
  return load;
}

Candidate candidate_of(const mine::Entry& entry) {
  const std::string& text = entry.requirement;
  const std::size_t after_name = text.find_first_of(" :", text.find(' ') + 1);
  Candidate candidate{entry.name,
                      text.substr(after_name, text.find_last_not_of('\n') + 1 - after_name),
                      mine::fields_of(entry.rule), entry.rule.measures.is_exact()};
  candidate.fields.insert(candidate.fields.end(), entry.rule.key.begin(), entry.rule.key.end());
  return candidate;
}

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

Review review(const Existing& existing, Trial trial, const mine::Miner& miner,
              std::span<const mine::Rule> rules, const Options& options, std::size_t anomalies) {
  const std::size_t found = rules.size();
  if (options.most && *options.most < rules.size()) {
    const std::size_t pool = kLeastPool + *options.most + (2 * existing.spec.properties.size());
    rules = rules.first(std::min(pool, rules.size()));
  }
  Review made{std::move(trial), {}, miner.entries_of(rules), {}};
  std::vector<Candidate> candidates;
  candidates.reserve(rules.size());
  for (const mine::Entry& entry : made.entries) candidates.push_back(candidate_of(entry));
  const std::string declarations = mine::English(miner.table()).declarations(rules);
  made.comparison = compare(existing, made.trial, lines_in(declarations), candidates, options);

  Traces traces = traces_of(miner.sources(), miner.request().load);
  traces.reading.notify = {};
  traces.reading.sort =
      traces.reading.sort || std::ranges::any_of(miner.table().traces, &mine::Trace::was_sorted);
  confirm(made.comparison, candidates, traces);

  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Scion& scion = made.comparison.graft.scions[i];
    made.entries[i].name = scion.name;
    made.entries[i].requirement = scion.entry + "\n";
  }
  made.proposal = proposal_of(miner, made, anomalies);
  made.proposal.more = found - made.comparison.standings.size();
  return made;
}

}  // namespace vigil::against
