#include "vigil/trace/whole/whole_rows.h"

#include <array>
#include <cstdint>
#include <vector>

namespace vigil::trace {
namespace {

constexpr std::array kFlagsOfForm{&CsvHeritage::commas_are_decimal, &CsvHeritage::commas_group,
                                  &CsvHeritage::points_group};
constexpr std::array kListsOfForm{&CsvHeritage::names, &CsvHeritage::columns_with_points,
                                  &CsvHeritage::columns_with_commas};

void put_size(std::size_t size, std::string& text) {
  const auto word = static_cast<std::uint32_t>(size);
  text.append(reinterpret_cast<const char*>(&word), sizeof word);
}

std::string_view take_bytes(std::size_t count, std::string_view& text) {
  const std::string_view bytes = text.substr(0, count);
  text.remove_prefix(bytes.size());
  return bytes;
}

std::size_t take_size(std::string_view& text) {
  std::uint32_t word = 0;
  take_bytes(sizeof word, text).copy(reinterpret_cast<char*>(&word), sizeof word);
  return word;
}

}  // namespace

std::string stored_form(const RowForm& form) {
  std::string text(1, static_cast<char>(form.format));
  if (!form.csv) return text;
  const CsvHeritage& csv = *form.csv;
  text += csv.separator;
  for (const auto flag : kFlagsOfForm) text += csv.*flag ? '1' : '0';
  for (const auto list : kListsOfForm) {
    put_size((csv.*list).size(), text);
    for (const std::string& name : csv.*list) {
      put_size(name.size(), text);
      text += name;
    }
  }
  return text;
}

RowForm form_in(std::string_view text) {
  RowForm form{static_cast<Format>(take_bytes(1, text).at(0))};
  if (text.empty()) return form;
  CsvHeritage& csv = form.csv.emplace(CsvHeritage{take_bytes(1, text).at(0)});
  for (const auto flag : kFlagsOfForm) csv.*flag = take_bytes(1, text) == "1";
  for (const auto list : kListsOfForm) {
    for (std::size_t left = take_size(text); left != 0 && !text.empty(); --left) {
      const std::size_t size = take_size(text);
      (csv.*list).emplace_back(take_bytes(size, text));
    }
  }
  return form;
}

}  // namespace vigil::trace
