// What the words in a field's name hint at.
#pragma once

#include <initializer_list>
#include <string_view>

namespace vigil::mine {

/// Words are parted by case and by punctuation: `eventID`, `event_id`. Those given are in lower
/// case.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);
bool ends_in_word(std::string_view name, std::initializer_list<std::string_view> words);

}  // namespace vigil::mine
