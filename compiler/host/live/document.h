// The text of a live monitor's requirements, which is edited by the names that it declares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/host/live.h"

namespace vigil::syntax {
struct File;
}

namespace vigil::host {

/// Each text that came is kept as a file of its own, so that a message can name its place. What is
/// removed is blanked, which moves nothing else; and a file goes with its last declaration.
class Document {
 public:
  /// On an error, the document is fit only to be dropped.
  void edit(const Change::Edit& edit, Compilation& messages);

  /// Its places name the files.
  [[nodiscard]] Source joined() const;
  [[nodiscard]] std::string text() const;

 private:
  struct Declaration {
    enum class Kind : std::uint8_t { Requirement, Feature, Definition, Other };
    Kind kind = Kind::Other;
    std::string name;
    Span name_span;
    Span span;          ///< With its terminator.
    std::string words;  ///< Its tokens, without that.

    [[nodiscard]] bool has_requirements() const {
      return kind == Kind::Requirement || kind == Kind::Feature;
    }
  };
  struct File {
    Source source;
    std::vector<Declaration> declarations;

    template <class Picks>
    bool strike(const Picks& picks);
  };

  static std::vector<Declaration> declarations_in(const syntax::File& tree);
  [[nodiscard]] std::optional<File> read(const Change::Edit& edit, Compilation& messages) const;
  void take(File file, bool replaces, Compilation& messages);
  bool strike(Declaration::Kind kind, const std::string& name);
  [[nodiscard]] bool has_the_like_of(const Declaration& declaration) const;
  [[nodiscard]] Diagnostic no_requirement(const std::string& name, std::optional<Span> span) const;

  std::string name_;  ///< Of the last whole text, whose ending says how all are parsed.
  std::vector<File> files_;
};

}  // namespace vigil::host
