#include "vigil/run/stored/checksum.h"

#include <zlib.h>

namespace vigil::run {

std::string sum_of(std::string_view bytes) {
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  std::string text;
  for (std::size_t i = 0; i < kSumBytes; ++i) text += static_cast<char>(sum >> 8 * i);
  return text;
}

}  // namespace vigil::run
