#include "vigil/studio/routes/routes.h"

#include <utility>

#include "vigil/studio/files.h"
#include "vigil/studio/routes/wire.h"

namespace vigil::studio {

Desk::Desk(Options given) : options(std::move(given)), shelf(options.upload_bytes) {
  if (options.spec) file.emplace(*options.spec);
}

Source Desk::source_of(std::string text, bool is_partrap) const {
  if (text.size() > kMostSpecBytes) {
    throw Failure(Failure::Code::Large, "the specification is over " + size_words(kMostSpecBytes));
  }
  return {options.spec.value_or(is_partrap ? "studio.partrap" : "studio.vigil"), std::move(text)};
}

Source Desk::source_in(const Form& form) const {
  return source_of(form.text("text"), form.has("partrap") && form.truth("partrap"));
}

std::vector<Trace> Desk::traces_in(const Form& form) const {
  std::vector<Trace> traces;
  for (const std::string& id : form.texts("traces")) traces.push_back(shelf.find(id));
  return traces;
}

Routes routes_of(Desk& desk) {
  const auto route = [&desk](Lane lane, Reply (*answer)(Desk&, const Request&)) {
    return Route{lane, [&desk, answer](const Request& request) { return answer(desk, request); }};
  };
  return {{"/", route(Lane::Quick, answer_page)},
          {"/api/session", route(Lane::Check, answer_session)},
          {"/api/save", route(Lane::Quick, answer_save)},
          {"/api/upload/begin", route(Lane::Quick, answer_upload_begin)},
          {"/api/upload/piece", route(Lane::Quick, answer_upload_piece)},
          {"/api/upload/end", route(Lane::Check, answer_upload_end)},
          {"/api/prometheus", route(Lane::Long, answer_prometheus)},
          {"/api/traces", route(Lane::Check, answer_traces)},
          {"/api/remove", route(Lane::Quick, answer_remove)},
          {"/api/rows", route(Lane::Check, answer_rows)},
          {"/api/tokens", route(Lane::Quick, answer_tokens)},
          {"/api/check", route(Lane::Check, answer_check)},
          {"/api/example", route(Lane::Example, answer_example)},
          {"/api/mine", route(Lane::Mine, answer_mine)},
          {"/api/mine/compare", route(Lane::Mine, answer_mine_compare)},
          {"/api/mine/entry", route(Lane::Check, answer_mine_entry)},
          {"/api/refine", route(Lane::Long, answer_refine)}};
}

}  // namespace vigil::studio
