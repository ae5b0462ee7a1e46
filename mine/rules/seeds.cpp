#include "vigil/mine_rules/seeds.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "vigil/mine_rules/contexts.h"
#include "vigil/mine_rules/tally.h"

namespace vigil::mine::rules {
namespace {

/// How many cells may be counted for the contexts of one size.
constexpr double kCellBudget = 8e8;
constexpr std::size_t kFewestSampled = 256;
/// The rows of the table, times the seeds that are kept.
constexpr double kSeedBudget = 3e9;

/// Some adjacent bins of a variable, within a context.
struct Patch {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::size_t rows = 0;
  Mask failed = 0;
};

bool may_bear_on(const Variable& condition, const Variable& target) {
  if (target.is_settled && condition.is_input && !condition.is_previous()) return false;
  // That a number stays near its last value would give a rule for every threshold.
  return condition.column != target.column || (condition.is_previous() && !condition.is_number());
}

/// Searches for one mask's worth of conclusions.
class Sower {
 public:
  Sower(const Space& space, const Sample& sample, const Options& options, double least_promise,
        std::size_t first, std::span<std::vector<Seed>> seeds)
      : space_(space),
        sample_(sample),
        options_(options),
        least_promise_(least_promise),
        conclusions_(std::span(sample.conclusions).subspan(first, seeds.size())),
        seeds_(seeds),
        tally_(sample, conclusions_, options.min_confidence),
        open_to_(space.variables.size()) {
    quota_ = static_cast<std::size_t>(std::clamp(
        kSeedBudget / static_cast<double>(space.rows * sample.conclusions.size()), 30., 2000.));
    for (std::size_t v = 0; v < open_to_.size(); ++v) {
      for (std::size_t i = 0; i < conclusions_.size(); ++i) {
        if (may_bear_on(space.variables[v], space.of(conclusions_[i].term))) {
          open_to_[v] |= Mask{1} << i;
        }
      }
    }
  }

  template <class Report>
  void run(Report report) {
    std::vector<Context> contexts{{}};
    for (unsigned size = 0; size < options_.max_conditions && !contexts.empty(); ++size) {
      const double masks = std::ceil(static_cast<double>(sample_.conclusions.size()) / kMaskBits);
      const double cost =
          static_cast<double>(open_to_.size() + 8) * masks * (options_.min_confidence < 1 ? 4 : 1);
      const double affordable = kCellBudget / cost;
      const std::size_t most =
          std::max(kFewestSampled,
                   static_cast<std::size_t>(affordable / static_cast<double>(contexts.size())));
      std::vector<Context> fertile;
      for (std::size_t i = 0; i < contexts.size(); ++i) {
        if (i % 64 == 0) {
          report((size + static_cast<double>(i) / static_cast<double>(contexts.size())) /
                 options_.max_conditions);
        }
        if (search(contexts[i], most)) fertile.push_back(contexts[i]);
      }
      for (std::size_t i = 0; i < seeds_.size(); ++i) {
        thin(i);
        std::ranges::move(std::exchange(fresh_[i], {}), std::back_inserter(seeds_[i]));
      }
      cutoff_.fill(0);
      if (size + 1 == options_.max_conditions) break;
      contexts = extend(space_, sample_, fertile,
                        static_cast<std::size_t>(4 * affordable) / kFewestSampled);
    }
  }

 private:
  void draw(const Context& context, std::size_t most) {
    sampled_.clear();
    const std::span<const std::uint64_t> all = space_.all.words();
    for (std::size_t at = 0; at < all.size() && sampled_.size() < most; ++at) {
      std::uint64_t word = all[at];
      for (const std::uint32_t item : context) word &= sample_.rows_of_item[item].words()[at];
      for (; word != 0; word &= word - 1) {
        sampled_.push_back(static_cast<RowNumber>(at * 64 + std::countr_zero(word)));
      }
    }
    is_whole_ = sampled_.size() < most;
  }

  /// Whether a longer context could have seeds.
  bool search(const Context& context, std::size_t most) {
    Mask open = ~Mask{0};
    for (const std::uint32_t item : context) open &= open_to_[sample_.items[item].term.variable];
    if (open == 0) return false;
    draw(context, most);
    if (sampled_.size() < 4) return false;
    tally_.count(sampled_);
    if (context.size() < 2 && context.size() + 1 < options_.max_conditions) {
      failed_in_[context] = tally_.failed;
    }
    context_ = &context;
    wider_.clear();
    for (const std::uint32_t item : context) {
      const auto found = failed_in_.find(context.size() == 1 ? Context{} : Context{item});
      if (found != failed_in_.end()) wider_.push_back(&found->second);
    }
    open &= find_needs();
    for (std::uint32_t v = 0; v < open_to_.size(); ++v) {
      if ((open & open_to_[v]) == 0 || !may_join(space_, sample_, context, v)) continue;
      patches_.clear();
      for (std::uint32_t bin = 1; bin < sample_.bins[v].size(); ++bin) {
        const std::size_t cell = tally_.first_cell[v] + bin;
        if (tally_.rows[cell] == 0) continue;
        patches_.push_back({bin, bin, tally_.rows[cell], tally_.failed[cell]});
      }
      if (space_.variables[v].is_number())
        search_number(v, open & open_to_[v]);
      else
        for (const Patch& patch : patches_) sow(v, patch, open & open_to_[v] & ~patch.failed);
    }
    return true;
  }

  /// Works out how many rows a seed of each conclusion needs. Gives those that can have one.
  Mask find_needs() {
    const auto rows = static_cast<double>(sampled_.size());
    Mask undecided = 0;
    enough_.fill(0);
    for (std::size_t i = 0; i < conclusions_.size(); ++i) {
      const auto misses = static_cast<double>(tally_.misses[i]);
      if (misses <= (1 - options_.min_confidence) * rows || misses == rows) continue;
      undecided |= Mask{1} << i;
      surprise_[i] = -std::log1p(-misses / rows);
      // The second is the closer where a seed has most of the context's rows.
      const double need =
          std::min(least_promise_ / surprise_[i], -rows * std::expm1(-least_promise_ / misses));
      need_[i] = std::max<std::size_t>(2, static_cast<std::size_t>(need));
      enough_[std::min(need_[i], enough_.size() - 1)] |= Mask{1} << i;
    }
    for (std::size_t n = 1; n < enough_.size(); ++n) enough_[n] |= enough_[n - 1];
    return undecided;
  }

  void search_number(std::uint32_t variable, Mask open) {
    search_tail(variable, open, patches_.begin(), patches_.end());
    search_tail(variable, open, patches_.rbegin(), patches_.rend());
    // Ranges: patches are joined in pairs, and each is sown just before it would be spoilt.
    for (std::size_t size = patches_.size(); size > 1; size = (size + 1) / 2) {
      for (std::size_t i = 0; i < size; i += 2) {
        const Patch left = patches_[i];
        patches_[i / 2] = left;
        if (i + 1 == size) break;
        const Patch& right = patches_[i + 1];
        if (i > 0) sow(variable, left, open & right.failed & ~left.failed);
        if (i + 2 < size) sow(variable, right, open & left.failed & ~right.failed);
        patches_[i / 2] = {left.first, right.last, left.rows + right.rows,
                           left.failed | right.failed};
      }
    }
  }

  template <class Iterator>
  void search_tail(std::uint32_t variable, Mask open, const Iterator& begin, const Iterator& end) {
    std::size_t rows = 0;
    Iterator half = begin;
    std::size_t half_rows = 0;
    for (Iterator at = begin; at != end && open != 0; rows += at->rows, open &= ~at->failed, ++at) {
      if (at == begin) continue;
      // A sample overshoots the boundary, so only the outer half of what it shows is trusted.
      while (half + 1 != at && (is_whole_ || 2 * (half_rows + half->rows) < rows)) {
        half_rows += half++->rows;
      }
      sow(variable, {std::min(begin->first, half->first), std::max(begin->last, half->last), rows},
          open & at->failed);
    }
  }

  void sow(std::uint32_t variable, const Patch& patch, Mask holding) {
    holding &= enough_[std::min(patch.rows, enough_.size() - 1)];
    if (holding == 0) return;
    // What holds in a wider context has a simpler seed.
    for (const std::vector<Mask>* wider : wider_) {
      Mask failed = 0;
      for (std::size_t bin = patch.first; bin <= patch.last && (holding & ~failed) != 0; ++bin) {
        failed |= (*wider)[tally_.first_cell[variable] + bin];
      }
      holding &= failed;
    }
    if (holding == 0) return;
    const double spread =
        -std::log1p(-static_cast<double>(patch.rows) / static_cast<double>(sampled_.size()));
    for_each_bit(holding, [&](std::size_t i) {
      if (patch.rows < need_[i]) return;
      const double promise = std::max(static_cast<double>(patch.rows) * surprise_[i],
                                      static_cast<double>(tally_.misses[i]) * spread);
      if (promise <= cutoff_[i]) return;
      Seed seed{.promise = promise};
      for (const std::uint32_t item : *context_) seed.terms.push_back(sample_.items[item].term);
      seed.terms.push_back(sample_.item(variable, patch.first, patch.last).term);
      if (!space_.variables[variable].is_number()) std::ranges::sort(seed.terms);
      fresh_[i].push_back(std::move(seed));
      if (fresh_[i].size() >= 2 * quota_) thin(i);
    });
  }

  /// Keeps the best of the fresh seeds, each once.
  void thin(std::size_t i) {
    std::vector<Seed>& seeds = fresh_[i];
    std::ranges::sort(seeds, [](const Seed& a, const Seed& b) {
      return std::tie(a.terms, b.promise) < std::tie(b.terms, a.promise);
    });
    seeds.erase(std::ranges::unique(seeds, {}, &Seed::terms).begin(), seeds.end());
    std::ranges::sort(seeds, [](const Seed& a, const Seed& b) {
      return std::tie(b.promise, a.terms) < std::tie(a.promise, b.terms);
    });
    if (seeds.size() <= quota_) return;
    seeds.resize(quota_);
    cutoff_[i] = seeds.back().promise;
  }

  const Space& space_;
  const Sample& sample_;
  const Options& options_;
  double least_promise_;
  std::span<const Item> conclusions_;
  std::span<std::vector<Seed>> seeds_;
  std::size_t quota_ = 0;
  Tally tally_;
  std::vector<Mask>
      open_to_;  ///< For each variable, the conclusions that it may be a condition of.
  std::map<Context, std::vector<Mask>> failed_in_;

  std::array<std::vector<Seed>, kMaskBits> fresh_;  ///< Of the length at hand.
  std::array<double, kMaskBits> cutoff_{};          ///< The promise that a further one must beat.

  // Of the context at hand.
  const Context* context_ = nullptr;
  std::vector<const std::vector<Mask>*> wider_;
  std::vector<RowNumber> sampled_;
  bool is_whole_ = false;
  std::vector<Patch> patches_;
  std::array<double, kMaskBits> surprise_{};
  std::array<std::size_t, kMaskBits> need_{};
  std::array<Mask, 512> enough_{};  ///< The conclusions for which so many rows may do.
};

}  // namespace

std::vector<std::vector<Seed>> find_seeds(const Space& space, const Sample& sample,
                                          const Options& options, double least_promise,
                                          const Progress& progress) {
  std::vector<std::vector<Seed>> seeds(sample.conclusions.size());
  for (std::size_t first = 0; first < seeds.size(); first += kMaskBits) {
    const std::size_t count = std::min(kMaskBits, seeds.size() - first);
    Sower(space, sample, options, least_promise, first, std::span(seeds).subspan(first, count))
        .run([&](double share) {
          progress.step("searching for rules",
                        (static_cast<double>(first) + share * static_cast<double>(count)) /
                            static_cast<double>(seeds.size()));
        });
  }
  return seeds;
}

}  // namespace vigil::mine::rules
