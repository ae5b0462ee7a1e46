#include "vigil/live/log/identity.h"

namespace vigil::live::log {

Digest digest_of(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return {bytes.size(), hash};
}

Fingerprint fingerprint_of(std::string_view head) {
  constexpr std::size_t kMostLines = 6;
  Fingerprint fingerprint;
  for (std::size_t end = head.find('\n') + 1;
       end != 0 && end < head.size() && fingerprint.size() < kMostLines;
       end = head.find('\n', end) + 1) {
    fingerprint.push_back(digest_of(head.substr(0, end)));
  }
  if (!head.empty()) fingerprint.push_back(digest_of(head));
  return fingerprint;
}

Match match(const Fingerprint& fingerprint, std::string_view head) {
  for (const Digest& digest : fingerprint) {
    if (digest.size > head.size()) return Match::SoFar;
    if (digest != digest_of(head.substr(0, digest.size))) return Match::No;
  }
  return Match::Yes;
}

}  // namespace vigil::live::log
