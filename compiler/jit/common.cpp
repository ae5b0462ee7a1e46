#include "vigil/jit/common.h"

namespace vigil::jit {

Common::Common(const step::Program& program, const CompiledUnit& code, const TickRange* ranges,
               Call& call)
    : program_(program),
      call_(call),
      runner_(code, ranges, call),
      state_(code.layout),
      types_(step::shared_types(program)),
      columns_(types_.size()),
      addresses_(types_.size()) {
  runner_.outlive_faults();
}

void Common::read(const trace::Batch& batch) {
  if (batch.size > room_) {
    constexpr std::size_t kWord = 64;  // Compiled code reads whole words of rows.
    room_ = (batch.size + kWord - 1) / kWord * kWord;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      columns_[i].resize(room_ * shared_bytes(types_[i]) / sizeof(Slot));
      addresses_[i] = columns_[i].data();
    }
  }
  call_.common = addresses_.data();
  runner_.read(state_.slots(), batch);
}

void Common::pass_on_faults(Runner& property) {
  if (runner_.faults().empty() || property.has_stopped()) return;
  if (sources_.empty()) sources_ = step::sources_of(program_);
  for (const step::Source source : sources_[property.code().source->property]) {
    if (source.kind != step::Source::Kind::Tool) continue;
    const auto fault = runner_.faults().find(source.id);
    if (fault != runner_.faults().end()) property.inherit(fault->second);
  }
}

}  // namespace vigil::jit
