// Users' text, as XML can hold it.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::report {

/// XML 1.0 cannot hold most control characters, U+FFFE or U+FFFF, even as references.
inline std::string xml_text(std::string_view text) {
  std::string result;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    result += trace::printable(text.substr(0, end));
    if (end != std::string_view::npos) result += '\n';
  }
  for (const auto& [bytes, escape] :
       {std::pair{"\xEF\xBF\xBE", "\\ufffe"}, std::pair{"\xEF\xBF\xBF", "\\uffff"}}) {
    for (std::size_t at = 0; (at = result.find(bytes, at)) != std::string::npos;)
      result.replace(at, 3, escape);
  }
  return result;
}

}  // namespace vigil::report
