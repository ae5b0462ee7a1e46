// Saves and restores a Driver and its parts.
//
// Note [Saved sessions]. The bytes are the line `vigil session 1`, a CBOR map, and the CRC-32 of
// both with its low byte first. Every later vigil must open them, so a member is never given
// another meaning: a change takes a new version, and the old one stays readable. Fields are known
// by their place in the member `fields`, claims and variables by theirs in the plan, and lines are
// as in Note [Merged lines]. packing.h has the form of binary members.
#pragma once

#include <string>
#include <string_view>

#include "vigil/run/driver.h"
#include "vigil/run/stored/findings.h"

namespace vigil::run {

/// A friend of all that it stores, so that the format is in this folder alone.
class Archive {
 public:
  static Json save(const Driver& driver);
  /// Throws BadState or Json::exception.
  static void restore(const Json& json, Driver& driver);

 private:
  static Json save(const Tally::Account& account);
  static void restore(const Json& json, const Plan& plan, Tally::Account& account);

  // In rows.cpp.
  static Json save(const History& history, const Monitor& monitor);
  static void restore(const Json& json, History& history);
  static Json save(const Origins& origins);
  static void restore(const Json& json, Origins& origins);
  static Json save(const Keeper& keeper, const Monitor& monitor);
  static void restore(const Json& json, RowNumber rows, Keeper& keeper);
  static Json fields_of(const RowStore& store);
  static void pack_row(const RowStore& store, std::size_t index, Bytes& bytes);
  /// With no `in`, a row that is never looked at.
  static void unpack_row(Unpacker* in, RowStore& store);
  static void pad(const Json& bytes, RowStore& store);
};

}  // namespace vigil::run
