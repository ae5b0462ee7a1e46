// Bytes within a checkpoint, which need not be UTF-8.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::live {

inline nlohmann::json binary(std::string_view bytes) {
  return nlohmann::json::binary(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
}

inline std::string bytes_in(const nlohmann::json& json) {
  return {json.get_binary().begin(), json.get_binary().end()};
}

inline nlohmann::json binary_or_null(const std::optional<std::string>& bytes) {
  return bytes ? binary(*bytes) : nlohmann::json();
}

inline std::optional<std::string> bytes_or_nothing(const nlohmann::json& json) {
  return json.is_null() ? std::nullopt : std::optional(bytes_in(json));
}

}  // namespace vigil::live
