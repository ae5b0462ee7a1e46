#include "state_file.h"

#include <cstdint>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <vector>

void save(const orders::Monitor& monitor, const std::filesystem::path& path) {
  std::vector<std::uint8_t> bytes(monitor.save(nullptr, 0));
  const auto size = static_cast<std::streamsize>(monitor.save(bytes.data(), bytes.size()));

  // Renamed into place, so that dying halfway leaves the old state whole.
  const std::filesystem::path draft = path.string() + ".new";
  std::ofstream file(draft, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), size);
  file.close();
  if (!file) throw std::runtime_error("cannot write " + draft.string());
  std::filesystem::rename(draft, path);
}

void restore(orders::Monitor& monitor, const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  const vigil::Status status = monitor.restore(bytes.data(), bytes.size());
  if (status != vigil::Status::Ok) throw std::runtime_error(vigil::describe(status));
}
