// Edits a specification's file in place.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "vigil/refine/parameters.h"

namespace vigil::refine {

/// The file is as it was.
class NotWritten : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// As with_value, but on a file's own bytes, in whatever encoding they are. Throws NotWritten.
std::string bytes_with_value(std::string_view bytes, const Parameter& parameter,
                             std::string_view digits);

/// Throws NotWritten unless `path` leads to a plain file that may be written.
void vet_writable(const std::string& path);

/// Replaces the file that `path` leads to in one step, keeping its mode and, if that is allowed,
/// its owner. Throws NotWritten, as it does if the file no longer holds `expected`.
void replace_file(const std::string& path, std::string_view expected, std::string_view bytes);

}  // namespace vigil::refine
