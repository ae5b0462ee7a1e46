// Between a specification's bytes and the text that an editor has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vigil::studio {

struct Decoded {
  std::string text;  ///< UTF-8, whose lines end in LF.
  std::string encoding = "UTF-8";
  bool has_mark = false;                         ///< Of byte order.
  std::vector<std::string_view> line_ends = {};  ///< As each was written.
};

/// Throws Failure if the bytes are no text.
Decoded decoded(const std::string& bytes, const std::string& path);

/// Writes the text as `model` was written. Its first and last lines, as far as they are the
/// model's, keep their own ends; the rest get the commonest. Throws Failure if the encoding lacks a
/// character.
std::string encoded(std::string_view text, const Decoded& model);

}  // namespace vigil::studio
