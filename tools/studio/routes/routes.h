// What the studio answers. The members of each request and reply are in web/src/studio/api.ts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/studio/http/exchange.h"
#include "vigil/studio/spec/spec_file.h"
#include "vigil/studio/studio.h"
#include "vigil/studio/traces/shelf.h"

namespace vigil::studio {

class Form;

/// All that lasts from one request to the next.
struct Desk {
  explicit Desk(Options given);

  /// Throws Failure if it is too long. `is_partrap` counts only if the command named no file.
  [[nodiscard]] Source source_of(std::string text, bool is_partrap = false) const;
  /// The request's `text`, in the notation that its `partrap` says.
  [[nodiscard]] Source source_in(const Form& form) const;
  /// Those that the request's `traces` name.
  [[nodiscard]] std::vector<Trace> traces_in(const Form& form) const;

  Options options;
  Shelf shelf;
  std::optional<SpecFile> file;
};

Routes routes_of(Desk& desk);

// In session.cpp
Reply answer_page(Desk& desk, const Request& request);
Reply answer_session(Desk& desk, const Request& request);
Reply answer_save(Desk& desk, const Request& request);

// In traces.cpp
Reply answer_upload_begin(Desk& desk, const Request& request);
Reply answer_upload_piece(Desk& desk, const Request& request);
Reply answer_upload_end(Desk& desk, const Request& request);
Reply answer_prometheus(Desk& desk, const Request& request);
Reply answer_traces(Desk& desk, const Request& request);
Reply answer_remove(Desk& desk, const Request& request);
Reply answer_rows(Desk& desk, const Request& request);

// In checks.cpp
Reply answer_tokens(Desk& desk, const Request& request);
Reply answer_check(Desk& desk, const Request& request);
Reply answer_refine(Desk& desk, const Request& request);

// In examples.cpp
Reply answer_example(Desk& desk, const Request& request);

// In mining.cpp
Reply answer_mine(Desk& desk, const Request& request);
Reply answer_mine_compare(Desk& desk, const Request& request);
Reply answer_mine_entry(Desk& desk, const Request& request);

}  // namespace vigil::studio
