// Reads a whole trace into text that a test can compare.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "vigil/trace/reader.h"

namespace vigil::trace::test {

/// Rows are joined with ` | `, and the values of a row with a space. Missing is `-`, a Float has a
/// point or an exponent, and Text is in single quotes.
struct Reading {
  std::string values;
  std::vector<std::int64_t> lines;
  std::vector<Ticks> times;
  std::vector<RowNumber> file_rows;
  std::vector<std::size_t> batches;  ///< Their sizes.
  std::vector<bool> seen;
  TimeBase base;
  Omissions omissions;
  std::string notices;  ///< One on each line.
  std::string error;
};

/// The source gives at most `piece` bytes at a time, if that is not 0. The trace is called `in`.
Reading read(const std::string& text, const Schema& schema, ReadOptions options = {},
             std::size_t piece = 0);
Reading read(std::unique_ptr<ByteSource> source, const Schema& schema, ReadOptions options);

/// One number, `x`.
Schema x_only();
/// What stops the reading of `x`, if anything does.
std::string error_of(const std::string& text);

/// How many seeds a test tries: `usual`, times `VIGIL_TRACE_ROUNDS`.
std::uint32_t seeds(std::uint32_t usual);

}  // namespace vigil::trace::test
