// From text to the syntax tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/tree.h"

namespace vigil::syntax {

/// Parses all of the text, which must have been decoded. Gives nothing if it adds an error to
/// `diagnostics`.
std::optional<File> parse(const Source& source, Layout layout,
                          std::vector<Diagnostic>& diagnostics);

/// The same for a `.vigil` file whose text lies at `offset` in a longer one, to which spans refer.
std::optional<File> parse_at(const Source& source, std::uint32_t offset,
                             std::vector<Diagnostic>& diagnostics);

/// The text of `span` without comments, and with one space wherever it had any.
std::string one_line(const File& file, Span span);

/// Where the byte at `offset` in the value of the string at `string` is written.
Span place_in_string(const File& file, Span string, std::size_t offset);

}  // namespace vigil::syntax
