// Puts a Misfit into words, and into JSON.
#include <fmt/format.h>

#include <algorithm>

#include "vigil/diagnostics/joined.h"
#include "vigil/features/fit.h"
#include "vigil/features/json_text.h"
#include "vigil/trace/printable.h"

namespace vigil::features {
namespace {

template <class Items, class Word>
std::string joined_by(std::string_view separator, const Items& items, Word word) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(word(item));
  return text;
}

std::string gap_words(const Unmet::Gap& gap) {
  std::string is = fmt::format("{} is {}", gap.subject, gap.value);
  if (gap.relation == "!=") return is;
  if (gap.distance == "0") {
    return fmt::format("{}, and must be {} that", is, gap.relation == "<" ? "below" : "above");
  }
  const char* side = gap.relation[0] == '>' ? "below" : gap.relation[0] == '<' ? "above" : "from";
  return fmt::format("{}, which is {} {} {}", is, gap.distance, side, gap.bound);
}

std::string misfit_words(const Shortage& shortage, const Catalog& catalog) {
  const std::string users = joined_by(", ", shortage.users, [&](const Shortage::User& user) {
    return catalog[user.feature].name + " " + to_string(user.amount);
  });
  return fmt::format("{}: {} is used ({}) of {}, which is {} too much", shortage.resource,
                     to_string(shortage.total), users, to_string(shortage.available),
                     to_string(shortage.excess()));
}

std::string misfit_words(const Unmet& unmet, const Catalog& catalog) {
  std::vector<std::string> facts(unmet.gaps.size());
  std::ranges::transform(unmet.gaps, facts.begin(), gap_words);
  for (const Context::Entry& entry : unmet.values) {
    if (std::ranges::count(unmet.gaps, entry.name, &Unmet::Gap::subject) > 0) continue;
    facts.push_back(entry.name + " is " + to_string(entry.value));
  }
  return fmt::format("{} needs {}{}{}", catalog[unmet.feature].name, unmet.condition,
                     facts.empty() ? ", which is false" : ", but ", fmt::join(facts, "; "));
}

std::string misfit_words(const Unknown& unknown, const Catalog& catalog) {
  const std::string readers =
      fmt::format("{} {}", fmt::join(names_of(catalog, unknown.features), ", "),
                  unknown.features.size() == 1 ? "needs" : "need");
  if (unknown.value) {
    return fmt::format("{} is {} in the context, but {} {}", unknown.name,
                       to_string(*unknown.value), readers, unknown.expected);
  }
  return fmt::format("the context does not give {}, which {}{}", unknown.name, readers,
                     unknown.nearest ? " (it gives " + *unknown.nearest + ")" : "");
}

std::string misfit_members(const Shortage& shortage, const Catalog& catalog) {
  const std::string users = joined_by(",", shortage.users, [&](const Shortage::User& user) {
    return fmt::format(R"({{"feature":{},"amount":{}}})", json_text(catalog[user.feature].name),
                       to_string(user.amount));
  });
  return fmt::format(
      R"("kind":"shortage","resource":{},"total":{},"available":{},"excess":{},"users":[{}])",
      json_text(shortage.resource), to_string(shortage.total), to_string(shortage.available),
      to_string(shortage.excess()), users);
}

std::string misfit_members(const Unmet& unmet, const Catalog& catalog) {
  const std::string values = joined_by(",", unmet.values, [](const Context::Entry& entry) {
    return json_text(entry.name) + ":" + to_string(entry.value);
  });
  const std::string gaps = joined_by(",", unmet.gaps, [](const Unmet::Gap& gap) {
    return fmt::format(R"({{"subject":{},"value":{},"relation":"{}","bound":{},"distance":{}}})",
                       json_text(gap.subject), gap.value, gap.relation, gap.bound, gap.distance);
  });
  return fmt::format(
      R"("kind":"unmet","feature":{},"condition":{},"place":{},"values":{{{}}},"gaps":[{}])",
      json_text(catalog[unmet.feature].name), json_text(unmet.condition),
      json_text(place_at(catalog.source(), unmet.span.begin)), values, gaps);
}

std::string misfit_members(const Unknown& unknown, const Catalog& catalog) {
  std::string text =
      fmt::format(R"("kind":"unknown","name":{},"features":[{}])", json_text(unknown.name),
                  joined_by(",", names_of(catalog, unknown.features), json_text));
  if (unknown.value) {
    text +=
        fmt::format(R"(,"value":{},"expected":"{}")", to_string(*unknown.value), unknown.expected);
  }
  if (unknown.nearest) text += R"(,"nearest":)" + json_text(*unknown.nearest);
  return text;
}

}  // namespace

std::string describe(const Misfit& misfit, const Catalog& catalog) {
  return trace::printable(
      std::visit([&](const auto& one) { return misfit_words(one, catalog); }, misfit));
}

std::string to_json(const Misfit& misfit, const Catalog& catalog) {
  return fmt::format(
      R"({{{},"text":{}}})",
      std::visit([&](const auto& one) { return misfit_members(one, catalog); }, misfit),
      json_text(describe(misfit, catalog)));
}

}  // namespace vigil::features
