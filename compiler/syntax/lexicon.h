// What the grammar does not know about the words of sentences: which carry meaning, and what people
// write in their place. Every word is in lower case.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::syntax {

/// Whether a sentence would say something else without the word, or with it added.
bool is_weighty(std::string_view word);
/// Whether it names the pattern, wherever in the sentence it stands.
bool is_adverb(std::string_view keyword);
/// Whether it adds nothing to a requirement, as `shall` does not.
bool is_filler(std::string_view word);

/// The keywords that `word` is another way to say, after the word `previous`.
std::vector<std::string> synonyms_of(std::string_view word, std::string_view previous);
/// Whether a sentence with `written` may be given the weighty `keyword` too.
bool implies(std::string_view written, std::string_view keyword);
/// `2` for `two` and `twice`.
std::optional<std::string> digits_for(std::string_view word);

}  // namespace vigil::syntax
