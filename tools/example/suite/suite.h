// Tests for each requirement: traces on which one condition or bound decides the verdict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"

namespace vigil::example {

struct SuiteRequest {
  std::optional<std::size_t> property = std::nullopt;
  std::optional<std::size_t> most_rows = std::nullopt;  ///< By default, chosen for each property.
  solver::Budget budget = {};
};

struct Purpose {
  std::size_t property;  ///< An index into Suite::properties.
  std::string kind;      ///< `condition`, `threshold`, `time`, `count`, `probability` or `key`.
  std::string words;
};

struct Test {
  std::string file;  ///< A safe name, which no other test has.
  Purpose purpose;
  std::string json_lines;
  std::size_t rows = 0;
  std::vector<bool> holds;  ///< For each property, as the monitor found.
  std::string twin = {};    ///< The file of the other test of a pair.
};

/// A purpose that no test serves.
struct Gap {
  enum class Reason : std::uint8_t {
    Proved,
    Bounded,
    Timeout,
    Undecided,  ///< Z3 gave up, or the monitor refused what it offered.
  };
  Purpose purpose;
  Reason reason;
  std::size_t rows = 0;  ///< There is no test with up to so many.
};

struct Suite {
  std::string spec;                     ///< Its file's name.
  std::vector<std::string> properties;  ///< All that it has.
  std::vector<std::size_t> tested;
  std::vector<Test> tests;
  std::vector<Gap> gaps;
  std::string flags;  ///< What `vigil check` needs to read the tests.
  std::vector<std::string> unknowns;
  std::vector<std::string> assumptions;
};

/// The spec's functions must have their code. Throws solver::Error, but not OutOfTime.
Suite make_suite(const logic::Spec& spec, const SuiteRequest& request);

/// A folder cannot take the suite. The message is for the user.
class FolderError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws FolderError if `write_suite` would for any suite, so that no search is wasted.
void vet_folder(const std::filesystem::path& folder);

/// Writes the tests and `manifest.json`, in place of a former suite's. Throws FolderError, having
/// changed nothing, if that would replace a file which is not just as a suite wrote it.
/// Gives the former tests that it left because they were edited.
std::vector<std::string> write_suite(const Suite& suite, const std::filesystem::path& folder);

/// Printable lines.
std::string summary_of(const Suite& suite, const std::filesystem::path& folder);
std::string manifest_of(const Suite& suite);

}  // namespace vigil::example
