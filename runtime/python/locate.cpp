#include "vigil/python/locate.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <sstream>
#include <vector>

#include "vigil/python/script.h"
#include "vigil/python/sources.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace vigil::python {
namespace {

namespace fs = std::filesystem;

constexpr int kOldestMinor = 9;
constexpr int kNewestMinor = 20;

/// The lines that probe.py prints; or none, and why.
std::vector<std::string> probe(const std::string& interpreter, std::string& fault) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    fault = std::strerror(errno);
    return {};
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const std::array<const char*, 6> words{interpreter.c_str(), "-B", "-S", "-c", kProbeSource};
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, words[0], &actions, nullptr, const_cast<char**>(words.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::stringstream output;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0;) {
    output.write(buffer.data(), size);
  }
  close(ends[0]);
  int status = 0;
  if (error == 0) waitpid(child, &status, 0);

  std::vector<std::string> lines;
  for (std::string line; std::getline(output, line);) lines.push_back(line);
  if (error == 0 && status == 0 && lines.size() > 1) return lines;
  fault = error != 0 ? std::strerror(error)
                     : fmt::format("it did not run as CPython 3.{} or later", kOldestMinor);
  return {};
}

/// Global, since extension modules expect Python's symbols to be there.
void* open_library(const std::string& path, std::string& fault) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) fault = dlerror();
  return library;
}

std::optional<Installation> from_interpreter(const std::string& interpreter, std::string& fault) {
  const std::vector<std::string> lines = probe(interpreter, fault);
  if (lines.empty()) return std::nullopt;
  fault = "it has no shared library";
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (access(lines[i].c_str(), F_OK) != 0) continue;
    if (void* library = open_library(lines[i], fault)) return Installation{library, lines[0]};
  }
  return std::nullopt;
}

std::optional<Installation> from_library(const std::string& path, std::string& fault) {
  void* library = open_library(path, fault);
  if (library == nullptr) return std::nullopt;
  void* symbol = dlsym(library, "Py_GetVersion");
  const std::string version =
      symbol != nullptr ? reinterpret_cast<const char* (*)()>(symbol)() : "";
  const long minor = version.starts_with("3.") ? std::strtol(&version[2], nullptr, 10) : 0;
  Dl_info place{};
  if (minor < kOldestMinor || dladdr(symbol, &place) == 0) {
    fault = fmt::format("it is not CPython 3.{} or later", kOldestMinor);
    dlclose(library);
    return std::nullopt;
  }

  // Left to itself, Python would take the modules of whichever python3 is on PATH.
  const std::string name = fmt::format("python3.{}", minor);
  std::error_code error;
  for (fs::path prefix = fs::canonical(place.dli_fname, error); prefix.has_relative_path();) {
    prefix = prefix.parent_path();
    for (const char* modules : {"lib", "lib64"}) {
      if (!fs::exists(prefix / modules / name / "os.py", error)) continue;
      return Installation{library, (prefix / "bin" / name).string()};
    }
  }
  return Installation{library, name};
}

}  // namespace

Installation locate() {
  std::string fault;
  if (const char* setting = std::getenv("VIGIL_PYTHON"); setting != nullptr && *setting != '\0') {
    const std::string name = fs::path(setting).filename().string();
    const bool is_library = name.find(".so") != std::string::npos || name.ends_with(".dylib");
    if (auto found = (is_library ? from_library : from_interpreter)(setting, fault)) return *found;
    throw Error(fmt::format("cannot load Python from VIGIL_PYTHON={}: {}", setting, fault),
                "name a python3 that has a shared library, or that libpython3 itself");
  }

  if (auto found = from_interpreter("python3", fault)) return *found;
  for (int minor = kNewestMinor; minor >= kOldestMinor; --minor) {
    std::string absent;
    if (auto found = from_library(fmt::format("libpython3.{}.so.1.0", minor), absent))
      return *found;
  }
  throw Error(fmt::format("cannot find Python: tried python3 on PATH ({}), and the system's "
                          "libpython3.{} to libpython3.{}",
                          fault, kOldestMinor, kNewestMinor),
              "install Python's shared library, which Debian 12 has as libpython3.11, or name one "
              "with VIGIL_PYTHON");
}

}  // namespace vigil::python
