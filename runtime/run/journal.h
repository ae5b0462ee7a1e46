// Turns the notes of one property into derivations.
//
// There may be many notes for each row of the trace, and few of them are ever shown. So the journal
// holds only the path of judgements that are open and, of each, the first few finished cases of
// each truth. A case that is not kept leaves its memory to the next, and nothing is allocated once
// the tree has its shape. Texts and lines are looked at only when a derivation is asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "vigil/monitor/note.h"
#include "vigil/run/claims.h"
#include "vigil/run/derivation.h"
#include "vigil/run/history.h"

namespace vigil::run {

class Journal {
 public:
  /// A violation shows this many cases of the first claim that has several, and one of those below.
  static constexpr std::size_t kMostReasons = 3;

  /// It keeps `room` cases of each truth for each judgement.
  Journal(std::span<const Claim> claims, std::size_t room) : claims_(claims), room_(room) {}

  void add(const Note& note);

  [[nodiscard]] bool is_empty() const { return root_.size() == 0; }
  [[nodiscard]] bool is_complete() const { return !is_empty() && path_.empty(); }

  /// Why the violation that is being reported is one: the open path, and at its end the parts that
  /// decided it. Like `whole`, it requires that the values of the notes still last.
  [[nodiscard]] Derivation violation(const History& history) const;
  /// All that was kept. Requires `is_complete`.
  [[nodiscard]] Derivation whole(const History& history) const;

 private:
  /// A stack whose popped items keep their memory, and their old contents, for the next push.
  template <class T>
  class Reused {
   public:
    T& push() {
      if (size_ == items_.size()) items_.emplace_back();
      return items_[size_++];
    }
    void pop() { --size_; }
    void clear() { size_ = 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] T& back() { return items_[size_ - 1]; }
    [[nodiscard]] std::span<const T> items() const { return {items_.data(), size_}; }

   private:
    std::vector<T> items_;
    std::size_t size_ = 0;
  };

  struct Bound {
    Note note;
    std::vector<Value> values;
    Kept item;
  };
  struct Judgement;
  struct Case {
    Truth truth = Truth::False;
    Reused<Bound> bindings;
    Reused<Judgement> parts;
  };
  struct Judgement {
    std::uint32_t claim = 0;
    Truth truth = Truth::False;
    bool is_open = false;
    bool has_open_case = false;
    RowNumber from = 0;
    RowNumber end = 0;
    TruthCounts tried;
    Reused<Case> cases;
  };
  class Copier;

  void enter(const Note& note);
  void bind(const Note& note);
  void close_case(Judgement& judgement) const;

  std::span<const Claim> claims_;
  std::size_t room_;
  Reused<Judgement> root_;
  /// Only the last of them grows, so the others stay where they are.
  std::vector<Judgement*> path_;
};

}  // namespace vigil::run
