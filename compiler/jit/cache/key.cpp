#include "vigil/jit/cache/key.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/TargetParser/Host.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "vigil/jit/cache/build_id.h"

namespace vigil::jit {
namespace {

/// As JITTargetMachineBuilder::detectHost finds them.
std::string host_features() {
  std::vector<std::string> features;
  for (const auto& feature : llvm::sys::getHostCPUFeatures()) {
    features.push_back((feature.second ? "+" : "-") + feature.first().str());
  }
  std::ranges::sort(features);
  return llvm::join(features, ",");
}

std::string bitcode_of(const llvm::Module& module) {
  llvm::SmallVector<char, 0> bytes;
  llvm::BitcodeWriter writer(bytes);
  writer.writeModule(module);
  writer.writeStrtab();
  return {bytes.begin(), bytes.end()};
}

}  // namespace

std::string digest_of(std::initializer_list<std::string_view> parts) {
  llvm::BLAKE3 hash;
  for (const std::string_view part : parts) {
    hash.update(std::to_string(part.size()) + ":");
    hash.update(part);
  }
  return llvm::toHex(hash.final(), /*LowerCase=*/true);
}

std::string CacheKey::digest() const {
  return digest_of(
      {subject, version, build, processor, features, is_tuned ? "tuned" : "untuned", bitcode});
}

std::optional<CacheKey> key_of(const llvm::Module& module, bool is_tuned, std::string subject) {
  // LLVM may be a shared library, and the name of the processor is one of its constants.
  const std::string vigil = build_id_at(reinterpret_cast<const void*>(&key_of));
  const std::string llvm = build_id_at(llvm::sys::getHostCPUName().data());
  if (vigil.empty() || llvm.empty()) return std::nullopt;
  return CacheKey{
      .subject = std::move(subject),
      .version = VIGIL_VERSION,
      .build = vigil + llvm,
      .processor = llvm::sys::getProcessTriple() + " " + llvm::sys::getHostCPUName().str(),
      .features = host_features(),
      .is_tuned = is_tuned,
      .bitcode = bitcode_of(module)};
}

}  // namespace vigil::jit
