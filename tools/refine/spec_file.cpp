#include "vigil/refine/spec_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <ranges>
#include <vector>

#include "vigil/syntax/encoding.h"
#include "vigil/trace/printable.h"

namespace vigil::refine {
namespace {

/// How an encoding writes a character of ASCII: as one byte among zeros.
struct AsciiForm {
  std::size_t width;
  std::size_t place;

  [[nodiscard]] std::string spell(std::string_view ascii) const {
    std::string bytes(ascii.size() * width, '\0');
    for (std::size_t i = 0; i < ascii.size(); ++i) bytes[(i * width) + place] = ascii[i];
    return bytes;
  }
};

std::vector<std::size_t> occurrences(std::string_view text, std::string_view part,
                                     std::size_t alignment) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = text.find(part); at != std::string_view::npos;
       at = text.find(part, at + 1)) {
    if (at % alignment == 0) offsets.push_back(at);
  }
  return offsets;
}

std::string decoded_text(std::string_view bytes) {
  Source source{"", std::string(bytes)};
  syntax::decode(source);
  return source.text;
}

/// Decoding neither adds digits nor drops any, so the n-th occurrence in the text is the n-th in
/// the bytes.
void splice(std::string& bytes, AsciiForm form, std::string_view text, Span span,
            std::string_view digits) {
  const std::string_view old = text.substr(span.begin, span.end - span.begin);
  const std::vector<std::size_t> in_text = occurrences(text, old, 1);
  const std::vector<std::size_t> in_bytes = occurrences(bytes, form.spell(old), form.width);
  const auto n = static_cast<std::size_t>(std::ranges::find(in_text, span.begin) - in_text.begin());
  if (n < in_bytes.size()) bytes.replace(in_bytes[n], old.size() * form.width, form.spell(digits));
}

[[noreturn]] void refuse_to_write(const std::string& path, const std::string& why) {
  throw NotWritten("cannot write " + trace::printable(path) + ": " + why);
}

/// Gives the fault's errno, or 0.
int fill_draft(int draft, std::string_view bytes, const struct stat& original) {
  while (!bytes.empty()) {
    const ssize_t size = ::write(draft, bytes.data(), bytes.size());
    if (size < 0 && errno != EINTR) return errno;
    if (size > 0) bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  // Only root may give a file away, but the group can often be kept.
  const bool keeps_group = ::fchown(draft, original.st_uid, original.st_gid) == 0 ||
                           ::fchown(draft, static_cast<uid_t>(-1), original.st_gid) == 0;
  const mode_t mode = original.st_mode & (keeps_group ? 07777 : 00777);
  return ::fchmod(draft, mode) == 0 && ::fsync(draft) == 0 ? 0 : errno;
}

bool still_holds(const std::filesystem::path& path, std::string_view expected) {
  std::ifstream file(path, std::ios::binary);
  return file && std::string(std::istreambuf_iterator<char>(file), {}) == expected;
}

}  // namespace

std::string bytes_with_value(std::string_view bytes, const Parameter& parameter,
                             std::string_view digits) {
  const std::string text = decoded_text(bytes);
  const std::string wanted = with_value(text, parameter, digits);
  const std::string written = wanted.substr(parameter.span.begin, digits.size());
  for (const AsciiForm form : {AsciiForm{1, 0}, {2, 0}, {2, 1}, {4, 0}, {4, 3}}) {
    std::string edited(bytes);
    for (const Span echo : std::views::reverse(parameter.echoes)) {
      splice(edited, form, text, echo, written);
    }
    splice(edited, form, text, parameter.span, written);
    if (decoded_text(edited) == wanted) return edited;
  }
  throw NotWritten("cannot find the digits of " + trace::printable(parameter.id) +
                   " among the file's bytes\n  help: save the file as UTF-8");
}

void vet_writable(const std::string& path) {
  if (::access(path.c_str(), W_OK) != 0) refuse_to_write(path, std::strerror(errno));
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
    refuse_to_write(path, "it is not a plain file");
  }
}

void replace_file(const std::string& path, std::string_view expected, std::string_view bytes) {
  vet_writable(path);
  std::error_code fault;
  const std::filesystem::path target = std::filesystem::canonical(path, fault);
  if (fault) refuse_to_write(path, fault.message());
  struct stat original{};
  if (::stat(target.c_str(), &original) != 0) refuse_to_write(path, std::strerror(errno));

  std::string draft = (target.parent_path() / ".vigil-XXXXXX").string();
  const int descriptor = ::mkstemp(draft.data());
  if (descriptor < 0) {
    refuse_to_write(path, std::string("no draft can be made beside it: ") + std::strerror(errno));
  }
  int code = fill_draft(descriptor, bytes, original);
  if (::close(descriptor) != 0 && code == 0) code = errno;
  const bool has_changed = code == 0 && !still_holds(target, expected);
  if (code == 0 && !has_changed && std::rename(draft.c_str(), target.c_str()) != 0) code = errno;
  if (code == 0 && !has_changed) return;
  ::unlink(draft.c_str());
  refuse_to_write(path, has_changed ? "it has changed since it was read" : std::strerror(code));
}

}  // namespace vigil::refine
