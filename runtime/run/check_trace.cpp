#include "vigil/run/check_trace.h"

#include <optional>
#include <utility>

#include "vigil/run/session.h"

namespace vigil::run {

TraceResult check_trace(const Plan& plan, const Engine& engine, const std::string& path,
                        const OpenTrace& open, End end, const Options& options,
                        const std::vector<std::string>& files) {
  TraceResult result{path};
  result.files = files;
  result.properties.resize(plan.properties.size());
  std::unique_ptr<trace::Reader> reader;
  std::optional<Session> session;
  bool is_disordered = false;
  try {
    reader = open();
    const trace::Batch* batch = reader->next();
    result.clock = reader->time_base();
    session.emplace(plan, engine, options, result, batch != nullptr);
    while (batch != nullptr && session->read(*batch)) batch = reader->next();
  } catch (const trace::Error& error) {
    result.error = error.what();
    is_disordered = dynamic_cast<const trace::Disorder*>(&error) != nullptr;
  }
  if (!session) return result;
  std::move(*session).conclude(end);
  result.absent_events = reader->absent_events();
  result.omissions = reader->omissions();
  if (result.error) forget_unfounded(plan, *reader, is_disordered, result);
  return result;
}

}  // namespace vigil::run
