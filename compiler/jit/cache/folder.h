// A folder of files that only this user can have written, and that never grows past a bound.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::jit {

/// Files whose names start with the same hexadecimal digit share so many bytes. To bound each
/// sixteenth apart saves a writer from asking the size of every file.
inline constexpr std::size_t kShareBytes = std::size_t{4} << 20;
/// What the smallest file counts as, which bounds their number.
inline constexpr std::size_t kLeastFileBytes = std::size_t{32} << 10;

/// Nothing if there is no such file, or if another user could have written it or the folder.
/// `name` is 64 hexadecimal digits, as below.
std::optional<std::string> read_private(const std::filesystem::path& folder,
                                        const std::string& name);

/// Readers see the whole file or none. The folder is made if need be, and the files longest unused
/// make room. On any failure nothing is written.
void write_private(const std::filesystem::path& folder, const std::string& name,
                   std::string_view bytes);

}  // namespace vigil::jit
