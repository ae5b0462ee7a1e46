// manifest.json, as far as a later suite reads it. docs/suite.md describes it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::example {

/// It tells whether a file was edited.
std::string checksum_of(std::string_view content);

/// The checksum of each test, by file. Nothing if the text is no manifest of a known version.
std::optional<std::map<std::string, std::string>> files_in_manifest(std::string_view text);

}  // namespace vigil::example
