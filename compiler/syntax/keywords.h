// The spellings of the tokens that the scanner makes from words, which the lexer does not know.
#pragma once

#include <VigilParser.h>

#include <cstddef>
#include <string_view>
#include <utility>

namespace vigil::syntax {

inline constexpr std::pair<std::string_view, std::size_t> kSettledKeywords[] = {
    {"property", vigil_grammar::VigilParser::KW_PROPERTY},
    {"extern", vigil_grammar::VigilParser::KW_EXTERN},
    {"import", vigil_grammar::VigilParser::KW_IMPORT},
    {"from", vigil_grammar::VigilParser::KW_FROM},
    {"as", vigil_grammar::VigilParser::KW_AS},
    {"after", vigil_grammar::VigilParser::KW_AFTER},
    {"before", vigil_grammar::VigilParser::KW_BEFORE},
    {"within", vigil_grammar::VigilParser::KW_WITHIN},
    {"between", vigil_grammar::VigilParser::KW_BETWEEN},
    {"since", vigil_grammar::VigilParser::KW_SINCE},
    {"until", vigil_grammar::VigilParser::KW_UNTIL},
    {"given", vigil_grammar::VigilParser::KW_GIVEN},
    {"first", vigil_grammar::VigilParser::KW_FIRST},
    {"last", vigil_grammar::VigilParser::KW_LAST},
    {"each", vigil_grammar::VigilParser::KW_EACH},
    {"forall", vigil_grammar::VigilParser::KW_FORALL},
    {"exists", vigil_grammar::VigilParser::KW_EXISTS},
    {"absence_of", vigil_grammar::VigilParser::KW_ABSENCE_OF},
    {"occurrence_of", vigil_grammar::VigilParser::KW_OCCURRENCE_OF},
    {"followed_by", vigil_grammar::VigilParser::KW_FOLLOWED_BY},
    {"preceded_by", vigil_grammar::VigilParser::KW_PRECEDED_BY},
    {"prevents", vigil_grammar::VigilParser::KW_PREVENTS},
    {"for", vigil_grammar::VigilParser::KW_FOR},
    {"set", vigil_grammar::VigilParser::KW_SET},
    {"where", vigil_grammar::VigilParser::KW_WHERE},
    {"and", vigil_grammar::VigilParser::KW_AND},
    {"or", vigil_grammar::VigilParser::KW_OR},
    {"feature", vigil_grammar::VigilParser::KW_FEATURE},
    {"resource", vigil_grammar::VigilParser::KW_RESOURCE},
    {"rank", vigil_grammar::VigilParser::KW_RANK},
    {"provides", vigil_grammar::VigilParser::KW_PROVIDES},
    {"needs", vigil_grammar::VigilParser::KW_NEEDS},
    {"excludes", vigil_grammar::VigilParser::KW_EXCLUDES},
    {"when", vigil_grammar::VigilParser::KW_WHEN},
    {"uses", vigil_grammar::VigilParser::KW_USES},
    {"implementation", vigil_grammar::VigilParser::KW_IMPLEMENTATION},
    {"{", vigil_grammar::VigilParser::OPEN_FEATURE},
    {"}", vigil_grammar::VigilParser::CLOSE_FEATURE},
};

}  // namespace vigil::syntax
