// Opens the traces that are to be mined, as often as need be.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "vigil/mine_table/load.h"
#include "vigil/trace/reader.h"

namespace vigil::mine {

/// As messages name it.
std::string name_of(const Source& source);
/// 0 if it is unknown.
std::uint64_t size_of(const Source& source);

/// The source must outlive the result. Both throw trace::Error.
std::unique_ptr<trace::ByteSource> open_bytes(const Source& source);
std::unique_ptr<trace::Reader> open_reader(const Source& source, const trace::Schema& schema,
                                           const trace::ReadOptions& options);

}  // namespace vigil::mine
