// What mining comes to, and its two printed forms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/mine_miner/trial.h"
#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

/// What traces that a rule was not mined from have said of it.
enum class Standing : std::uint8_t {
  Unvalidated,  ///< There were none, or none since it was found.
  Untriggered,
  Confirmed,
};

/// A rule in words.
struct Entry {
  Rule rule;
  std::string name;
  std::string sentence;
  std::string requirement;  ///< `require NAME per KEY: sentence`, and a newline.
  Standing standing = Standing::Unvalidated;
  std::uint64_t confirmations = 0;  ///< The obligations that it met on those other traces.
  std::vector<Breach> breaches = {};
};

/// Candidates are tested on other traces, some of those join the old ones, and mining repeats.
struct Round {
  std::size_t number = 0;  ///< From 1.
  std::size_t traces = 0;  ///< That the candidates were tested on.
  std::size_t joined = 0;
  std::size_t candidates = 0;
  std::size_t confirmed = 0;
  std::size_t untriggered = 0;
  std::vector<Entry> refuted = {};  ///< Each with its counter-example.
  std::vector<Entry> rules = {};    ///< After mining again, the best first.
  std::size_t added = 0;            ///< Those of `rules` that were no candidates.
  std::size_t dropped = 0;          ///< Candidates that gave way, though nothing refuted them.
  /// Whatever else the caller counts, such as `steps`.
  std::vector<std::pair<std::string, std::uint64_t>> counts = {};

  [[nodiscard]] bool has_changed() const { return !refuted.empty() || added + dropped > 0; }
};

struct Proposal {
  struct Field {
    std::string name;
    Role role = Role::Category;
    std::string reason;
  };

  std::vector<std::string> traces;
  std::size_t rows = 0;
  std::vector<Field> fields;
  std::vector<std::vector<std::string>> keys;
  bool needs_sort = false;  ///< Whether `check` must be given `--sort`.
  bool has_chosen_rows = false;
  std::string declarations;
  std::vector<Entry> entries;  ///< The best first. Monitors have confirmed each.
  std::size_t more = 0;        ///< How many rules were found besides.
  std::vector<Round> rounds;
  /// Rules on which a miner and a monitor disagree. Each is a defect in vigil, and is left out.
  std::vector<std::string> defects;
};

/// A `.vigil` file. With no entries it has only comments, and so is no specification.
std::string as_spec(const Proposal& proposal);
/// One of its entries: comments with the measures and the anomalies, and the requirement.
std::string as_spec(const Entry& entry, bool was_validated = false);
/// Such as `support 57, confidence 1, lift 3.2, leverage 0.1`.
std::string measures_words(const Rule& rule);
/// For a proposal with no entries: a message that says so, and what was left out.
std::string as_nothing_found(const Proposal& proposal);

/// `members` are further keys of the object, each with its value as JSON text.
std::string as_json(const Proposal& proposal,
                    const std::vector<std::pair<std::string, std::string>>& members = {});
/// One of that object's `rules`.
std::string as_json(const Entry& entry);

/// The counts on one line, and then the first `shown` refuted rules with their counter-examples.
std::string as_text(const Round& round, std::size_t shown);

}  // namespace vigil::mine
