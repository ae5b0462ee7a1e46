// Keeps credentials out of what is quoted from a server, which may echo what it was sent.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::prometheus {

/// About the first `most` bytes, with `***` for each secret, also where its punctuation is escaped
/// as in JSON, a URL or HTML.
std::string masked(std::string_view text, const std::vector<std::string>& secrets,
                   std::size_t most);

}  // namespace vigil::prometheus
