// Adds files to a catalog. Each is checked alone, and then with those before it.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

#include "vigil/check/stages.h"
#include "vigil/diagnostics/joined.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/features/contents.h"
#include "vigil/features/files.h"
#include "vigil/features/join.h"
#include "vigil/syntax/encoding.h"
#include "vigil/syntax/features.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::features {
namespace {

/// A file that is sound by itself.
struct Candidate {
  std::string name;
  std::string path;  ///< Canonical; empty if no file has the name.
  Span text;
  syntax::File file;
  std::vector<check::FeatureTerms> terms;
};

std::vector<std::string> words_as_text(const std::vector<syntax::Word>& words) {
  std::vector<std::string> texts(words.size());
  std::ranges::transform(words, texts.begin(), &syntax::Word::text);
  return texts;
}

std::string canonical_path(const std::string& name) {
  std::error_code absent;
  return std::filesystem::canonical(name, absent).string();
}

class Loader {
 public:
  explicit Loader(Catalog::Contents& contents) : contents_(contents) {}

  void read(const std::string& name) {
    const std::string path = canonical_path(name);
    if (!path.empty() && (contents_.paths.contains(path) || !met_.insert(path).second)) return;
    std::string fault;
    if (std::optional<std::string> text = read_text(name, fault)) {
      take({name, std::move(*text)});
    } else {
      cannot_read(name, fault);
    }
  }

  void cannot_read(const std::string& name, const std::string& cause) {
    added_.diagnostics.push_back(error_at({}, fmt::format("cannot read {}: {}", name, cause)));
    added_.refused.push_back(name);
  }

  void take(Source source) {
    std::vector<Diagnostic> said;
    std::optional<Diagnostic> remark = syntax::decode(source);
    if (repeats_refusal(source)) return;
    Candidate candidate{source.name, canonical_path(source.name), place_text(source)};
    if (remark) {
      const Span span = remark->span.value_or(Span{});
      remark->span = {candidate.text.begin + span.begin, candidate.text.begin + span.end};
      said.push_back(std::move(*remark));
    }
    std::optional<syntax::File> file;
    if (!check::has_error(said)) file = syntax::parse_at(source, candidate.text.begin, said);
    if (file) candidate.terms = check::check_share(*file, contents_.options, true, said).features;
    if (tell(said, candidate)) {
      candidate.file = std::move(*file);
      candidates_.push_back(std::move(candidate));
    }
  }

  Added finish() && {
    // Most often nothing clashes, and one check shows it.
    if (candidates_.size() < 2 || !try_joining(candidates_, false)) {
      for (Candidate& candidate : candidates_) try_joining({&candidate, 1}, true);
    }
    check::sort_and_merge(added_.diagnostics);
    return std::move(added_);
  }

 private:
  /// A catalog only grows, so what it has refused once it would refuse again.
  bool repeats_refusal(const Source& source) {
    const auto known = contents_.refusals.find(source.name);
    if (known == contents_.refusals.end() || contents_.source[known->second.text] != source.text) {
      return false;
    }
    std::ranges::copy(known->second.diagnostics, std::back_inserter(added_.diagnostics));
    added_.refused.push_back(source.name);
    return true;
  }

  Span place_text(const Source& source) {
    Source& all = contents_.source;
    if (all.text.empty()) all.name = source.name;
    const std::uint32_t begin = append_file(all, source);
    return {begin, static_cast<std::uint32_t>(all.text.size())};
  }

  /// False if it refuses the candidate.
  bool tell(const std::vector<Diagnostic>& said, const Candidate& candidate) {
    added_.diagnostics.insert(added_.diagnostics.end(), said.begin(), said.end());
    if (!check::has_error(said)) return true;
    added_.refused.push_back(candidate.name);
    contents_.refusals[candidate.name] = {candidate.text, said};
    return false;
  }

  bool try_joining(std::span<Candidate> some, bool reports) {
    syntax::File joined = contents_.file;
    std::vector<Diagnostic> said;
    for (const Candidate& candidate : some) {
      if (said.empty()) said = join(joined, candidate.file);
    }
    check::Share share;
    if (said.empty()) share = check::check_share(joined, contents_.options, false, said);
    if (check::has_error(said) && !reports) return false;
    // The warnings of earlier files have been given.
    std::erase_if(said, [&](const Diagnostic& one) {
      return one.severity == Diagnostic::Severity::Warning &&
             one.span.value_or(Span{}).begin < some.front().text.begin;
    });
    if (!tell(said, some.front())) return false;
    contents_.file = std::move(joined);
    contents_.idle_settings = std::move(share.idle_settings);
    for (Candidate& candidate : some) accept(candidate);
    return true;
  }

  void accept(Candidate& candidate) {
    if (!candidate.path.empty()) contents_.paths.insert(candidate.path);
    for (std::size_t i = 0; i < candidate.terms.size(); ++i) {
      check::FeatureTerms& terms = candidate.terms[i];
      added_.features.push_back(contents_.features.size());
      contents_.features.push_back(feature_of(candidate.file.features[i], terms, candidate));
      contents_.homes.push_back({candidate.name, candidate.text});
      contents_.whens.push_back(std::make_shared<check::When>(std::move(terms.when)));
    }
  }

  [[nodiscard]] std::string spelling_of(const std::string& resource) const {
    const std::string folded = trace::fold_name(resource);
    for (const Feature& feature : contents_.features) {
      for (const Use& use : feature.uses) {
        if (trace::fold_name(use.resource) == folded) return use.resource;
      }
    }
    return resource;
  }

  [[nodiscard]] Feature feature_of(const syntax::Feature& written, const check::FeatureTerms& terms,
                                   const Candidate& candidate) const {
    Feature feature{.name = written.name.text,
                    .span = written.name.span,
                    .place = place_at(contents_.source, written.name.span.begin),
                    .rank = terms.rank,
                    .provides = words_as_text(written.provides),
                    .needs = words_as_text(written.needs),
                    .excludes = words_as_text(written.excludes)};
    for (std::size_t i = 0; i < written.uses.size(); ++i) {
      feature.uses.push_back(
          {spelling_of(written.uses[i].resource.text), {terms.amounts[i].billionths}});
    }
    if (written.when) feature.when = one_line(candidate.file, ungrouped(*written.when).span);
    if (const auto& code = written.implementation) {
      const std::filesystem::path library =
          std::filesystem::path(candidate.name).parent_path() / code->library.text;
      std::error_code ignored;
      feature.implementation = {std::filesystem::absolute(library, ignored).string(),
                                code->symbol.value_or(written.name).text, code->library.span};
    }
    for (const syntax::Property& property : candidate.file.properties) {
      if (syntax::lies_within(property.span, written.span)) {
        feature.requirements.push_back(property.name->text);
      }
    }
    return feature;
  }

  Catalog::Contents& contents_;
  std::set<std::string> met_;
  std::vector<Candidate> candidates_;
  Added added_;
};

}  // namespace

Added Catalog::add_paths(const std::vector<std::string>& paths) {
  const auto grown = std::make_shared<Contents>(*contents_);
  Loader loader(*grown);
  const Listing listing = list_files(paths);
  for (const Listing::Fault& fault : listing.faults) loader.cannot_read(fault.path, fault.cause);
  for (const std::string& name : listing.files) loader.read(name);
  Added added = std::move(loader).finish();
  contents_ = grown;
  return added;
}

Added Catalog::add_text(Source source) {
  const auto grown = std::make_shared<Contents>(*contents_);
  Loader loader(*grown);
  loader.take(std::move(source));
  Added added = std::move(loader).finish();
  contents_ = grown;
  return added;
}

}  // namespace vigil::features
