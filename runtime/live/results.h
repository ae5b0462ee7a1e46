// Where a live check writes its results, so that being killed costs no line but the last.
#pragma once

#include <string>
#include <string_view>

namespace vigil::live {

/// False, with errno set, if it fails.
bool write_all(int descriptor, std::string_view bytes);

class Results {
 public:
  /// Standard output if `path` is empty. If it `appends`, it first ends a line that was left
  /// half-written. Throws Refusal.
  Results(const std::string& path, bool appends);
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  ~Results();

  /// Whole lines. False if nothing reads them any more. Throws Refusal for any other fault.
  [[nodiscard]] bool write(std::string_view lines) const;

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  int descriptor_;
  bool is_file_ = false;
};

}  // namespace vigil::live
