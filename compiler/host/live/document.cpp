#include "vigil/host/live/document.h"

#include <algorithm>
#include <utility>

#include "vigil/check/stages.h"
#include "vigil/diagnostics/joined.h"
#include "vigil/host/vet.h"
#include "vigil/syntax/encoding.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::host {

template <class Picks>
bool Document::File::strike(const Picks& picks) {
  const auto blank_if_picked = [&](const Declaration& declaration) {
    if (!picks(declaration)) return false;
    std::replace_if(
        source.text.begin() + declaration.span.begin, source.text.begin() + declaration.span.end,
        [](char c) { return c != '\n' && c != '\r'; }, ' ');
    return true;
  };
  return std::erase_if(declarations, blank_if_picked) > 0;
}

std::vector<Document::Declaration> Document::declarations_in(const syntax::File& tree) {
  std::vector<Declaration> all;
  Declaration next;
  auto feature = tree.features.begin();
  for (const syntax::Token& token : tree.tokens) {
    const bool in_feature =
        feature != tree.features.end() && token.span.begin >= feature->span.begin;
    const bool ends_feature = in_feature && token.span.end >= feature->span.end;
    const bool terminates = token.is_terminator() && !in_feature;
    if (terminates && next.words.empty()) {
      // A feature may have a terminator too.
      if (!all.empty()) all.back().span.end = token.span.end;
      continue;
    }
    if (next.words.empty()) next.span = token.span;
    if (token.span.end > token.span.begin) next.span.end = token.span.end;
    if (!terminates) next.words += token.text + '\n';
    if (terminates || ends_feature) all.push_back(std::exchange(next, {}));
    if (ends_feature) ++feature;
  }

  // Features come first, so that what is inside one does not name it.
  const auto name = [&](const syntax::Word& word, Declaration::Kind kind) {
    const auto around = std::ranges::partition_point(
        all, [&](const Declaration& one) { return one.span.end <= word.span.begin; });
    if (around == all.end() || around->kind != Declaration::Kind::Other) return;
    around->kind = kind;
    around->name = word.text;
    around->name_span = word.span;
  };
  for (const syntax::Feature& one : tree.features) name(one.name, Declaration::Kind::Feature);
  for (const syntax::Property& one : tree.properties)
    name(*one.name, Declaration::Kind::Requirement);
  for (const auto* definitions : {&tree.lets, &tree.constants}) {
    for (const syntax::Definition& one : *definitions)
      name(one.name, Declaration::Kind::Definition);
  }
  return all;
}

std::optional<Document::File> Document::read(const Change::Edit& edit,
                                             Compilation& messages) const {
  File file{{edit.file.empty() ? name_ : edit.file, edit.text}, {}};
  std::vector<Diagnostic> diagnostics;
  if (std::optional<Diagnostic> remark = syntax::decode(file.source)) {
    diagnostics.push_back(std::move(*remark));
  }
  std::optional<syntax::File> tree;
  if (!check::has_error(diagnostics)) {
    tree = syntax::parse(file.source, check::layout_of({name_, ""}, {}), diagnostics);
  }
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic, file.source, messages);
  if (!tree) return std::nullopt;

  file.declarations = declarations_in(*tree);
  return file;
}

bool Document::strike(Declaration::Kind kind, const std::string& name) {
  const auto is_it = [&](const Declaration& one) { return one.kind == kind && one.name == name; };
  return std::ranges::any_of(files_, [&](File& file) { return file.strike(is_it); });
}

bool Document::has_the_like_of(const Declaration& declaration) const {
  return std::ranges::any_of(files_, [&](const File& file) {
    return std::ranges::count(file.declarations, declaration.words, &Declaration::words) > 0;
  });
}

Diagnostic Document::no_requirement(const std::string& name, std::optional<Span> span) const {
  std::vector<std::string> names;
  for (const File& file : files_) {
    for (const Declaration& one : file.declarations) {
      if (one.has_requirements()) names.push_back(one.name);
    }
  }
  const std::string stem = name.substr(0, name.find('.'));
  const auto nearest =
      std::ranges::count(names, stem) > 0 ? stem : trace::nearest_name(name, names);
  return {Diagnostic::Severity::Error, span,
          "there is no requirement or feature '" + trace::printable(name) + "'",
          nearest ? "did you mean '" + trace::printable(*nearest) + "'?" : ""};
}

void Document::take(File file, bool replaces, Compilation& messages) {
  // So that a requirement can bring its lets and fields each time that it comes.
  file.strike(
      [&](const Declaration& one) { return !one.has_requirements() && has_the_like_of(one); });
  for (const Declaration& one : file.declarations) {
    if (!replaces || one.kind == Declaration::Kind::Other || strike(one.kind, one.name)) continue;
    if (one.has_requirements()) {
      report(no_requirement(one.name, one.name_span), file.source, messages);
    }
  }
  files_.push_back(std::move(file));
}

void Document::edit(const Change::Edit& edit, Compilation& messages) {
  using Kind = Change::Edit::Kind;
  if (edit.kind == Kind::Rewrite) {
    if (!edit.file.empty()) name_ = edit.file;
    files_.clear();
  }
  if (edit.kind != Kind::Remove) {
    std::optional<File> file = read(edit, messages);
    if (file) take(std::move(*file), edit.kind == Kind::Replace, messages);
  } else if (!strike(Declaration::Kind::Requirement, edit.text) &&
             !strike(Declaration::Kind::Feature, edit.text) &&
             !strike(Declaration::Kind::Definition, edit.text)) {
    report(no_requirement(edit.text, std::nullopt), {name_, ""}, messages);
  }
  std::erase_if(files_, [](const File& file) { return file.declarations.empty(); });
}

Source Document::joined() const {
  Source all{name_, ""};
  for (const File& file : files_) append_file(all, file.source);
  return all;
}

std::string Document::text() const {
  std::string all;
  for (const File& file : files_) {
    all += file.source.text;
    if (!all.ends_with('\n')) all += '\n';
  }
  return all;
}

}  // namespace vigil::host
