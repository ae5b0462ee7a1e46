// The phrases that descriptions are made of.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::info {

using Sentences = std::vector<std::string>;

/// In the user's words, and in braces unless it is one word.
std::string quoted(const logic::Condition& condition);

/// `5s`, `3 time units`, `30s (patience)`
std::string length_of(const logic::Spec& spec, const logic::Bound& bound);

/// Whether it admits a distance of 0, with the constants as they are set.
bool admits_zero(const logic::Interval& interval);
bool is_one_instant(const logic::Interval& interval);

/// `at least 1s and at most 5s`, `exactly 2s`, or nothing if any distance will do.
std::string limits_of(const logic::Spec& spec, logic::IntervalId interval);

enum class Looking : std::uint8_t { Ahead, Back };

/// Where an operator needs one row: `that row or a later one, at most 5s later`.
std::string some_row(const logic::Spec& spec, logic::Timing timing, Looking looking);
/// Where it needs them all: `that row and every later one that is at most 5s later`.
std::string every_row(const logic::Spec& spec, logic::Timing timing, Looking looking);

/// `a`, `a and b`, `a, b and c`
std::string listed(const std::vector<std::string>& items, const std::string& last_word = "and");

/// Appends it, unless it is there already.
void add_new(std::vector<std::string>& items, std::string item);

}  // namespace vigil::info
