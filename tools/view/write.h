// The parts of a page, as web/src/model.ts has them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/view/draw.h"
#include "vigil/view/json_writer.h"

namespace vigil::view {

/// Page.properties
void write_properties(JsonWriter& json, const logic::Spec& spec, const Probes& probes);

struct Checked {
  run::TraceResult result;
  std::vector<std::string> notes;
};

/// A TraceView. It thins the drawing and leaves out excerpts to fit in `bytes`, as far as it can.
std::string trace_json(const Easel& easel, const Checked& checked, const Excerpts& excerpts,
                       Drawing drawing, std::size_t bytes);

/// A TraceView with only the verdicts.
std::string brief_json(const Easel& easel, const Checked& checked);

}  // namespace vigil::view
