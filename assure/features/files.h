// Finds and reads the files of features and of contexts.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace vigil::features {

/// Gives nothing if it cannot be read, and says why in `fault`.
std::optional<std::string> read_text(const std::string& path, std::string& fault);

struct Listing {
  struct Fault {
    std::string path;
    std::string cause;
  };
  std::vector<std::string> files;
  std::vector<Fault> faults;
};

/// For each folder its `.vigil` files, however deep, in the order of their names; and each other
/// path itself. What has a name that starts with a point is passed over, as are links to folders.
Listing list_files(const std::vector<std::string>& paths);

}  // namespace vigil::features
