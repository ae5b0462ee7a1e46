// Properties of each id, against a mawk script and MonPoly.
#include <algorithm>
#include <array>

#include "peers/monitors.h"
#include "peers/parts.h"
#include "workloads/parametric.h"

namespace vigil::bench::peers {
namespace {

struct Job {
  const char* name;
  const char* title;
  std::string_view spec;
  Answer (*write)(Output&, parametric::Text, std::int64_t);
  const char* script;
  const char* signature;
  std::vector<const char*> formulas;  ///< MonPoly's fastest counts.
  std::int64_t monpoly_events;        ///< At most: it would take minutes or hours on them all.
};

const std::array<Job, 2>& jobs() {
  static const std::array<Job, 2> all{{
      {"open-close",
       "Open/close",
       parametric::kOpenClose,
       parametric::write_open_close,
       R"($2 == "open" { open[$3] = 1; next }
          $2 == "close" { if (!open[$3]) n++; open[$3] = 0 }
          END { print n + 0 })",
       "open(int)\nclose(int)\n",
       {"close(x) AND NOT PREVIOUS ((NOT close(x)) SINCE open(x))"},
       20'000},
      {"request-reply",
       "Request/reply",
       parametric::kRequestReply,
       parametric::write_request_reply,
       R"($2 == "request" { asked[$3] = $1; next }
          $2 == "reply" && ($3 in asked) { if ($1 - asked[$3] > 100) n++; delete asked[$3] }
          END { for (id in asked) n++; print n + 0 })",
       "request(int)\nreply(int)\n",
       {"request(x) AND NOT EVENTUALLY[0,100] reply(x)", "reply(x) AND NOT ONCE[0,100] request(x)"},
       500'000},
  }};
  return all;
}

struct Rates {
  const char* title;
  Rate vigil = 0, mawk = 0, floor = 0, monpoly = 0;
};

Rates measure_job(const Settings& settings, const Job& job) {
  const Trial trial(settings, job.name);
  Workload workload{trial.write(".vigil", job.spec)};
  workload.trace = trial.write(".csv", [&](Output& file) {
    workload.answer = job.write(file, parametric::Text::Csv, settings.rows);
  });
  Rates rates{job.title, trial.vigil(workload),
              trial.counter({"mawk", "-F,", job.script, workload.trace}, workload.answer),
              trial.floor(workload)};
  const auto fewer = [&](Output& file) {
    return job.write(file, parametric::Text::MonPoly, std::min(settings.rows, job.monpoly_events));
  };
  for (const char* formula : job.formulas) {
    rates.monpoly = std::max(rates.monpoly, monpoly(trial, job.signature, formula, fewer));
  }
  return rates;
}

}  // namespace

void live_keys(const Settings& settings, Figures& figures) {
  const std::array all{measure_job(settings, jobs()[0]), measure_job(settings, jobs()[1])};
  const Rate best = std::ranges::max(all, {}, &Rates::monpoly).monpoly;
  for (const Rates& rates : all) {
    const auto against = [&](const char* rival, Rate theirs, double least = 0) {
      if (theirs == 0) return;
      figures.lines.push_back(
          compare(std::string(rates.title) + ", CSV", rates.vigil, rival, theirs, least));
    };
    against("MonPoly at its best", best, 20);
    if (rates.monpoly != best) against("MonPoly on this", rates.monpoly);
    against("`mawk`", rates.mawk, 4);
    against("`wc -l`", rates.floor);
    figures.panels.push_back(
        {std::string(rates.title) + ", 10,000 live keys",
         {{"vigil", rates.vigil}, {"mawk, by hand", rates.mawk}, {"MonPoly", rates.monpoly}}});
  }
}

}  // namespace vigil::bench::peers
