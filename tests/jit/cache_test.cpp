// What no command can vary or reach. The rest is in tests/cli/cache.md.
#include "vigil/jit/cache/cache.h"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "support/catch.h"
#include "vigil/jit/cache/folder.h"
#include "vigil/jit/cache/key.h"

namespace vigil::jit {
namespace {

namespace fs = std::filesystem;

struct Scratch {
  Scratch() {
    std::string pattern = fs::temp_directory_path() / "vigil-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    cache.folder = pattern;
  }
  ~Scratch() { fs::remove_all(cache.folder); }

  [[nodiscard]] fs::path file(const std::string& digest) const {
    return cache.folder / (digest + ".vigil-code");
  }
  [[nodiscard]] std::size_t files() const {
    return std::distance(fs::directory_iterator(cache.folder), {});
  }

  Cache cache;
};

/// All are in one share of the folder.
std::string name(std::size_t number) { return "a" + digest_of({std::to_string(number)}).substr(1); }

TEST_CASE("each part of a key changes its digest") {
  const CacheKey key{"spec", "1.0", "build", "znver3", "+avx2", false, "ir"};
  std::set<std::string> digests{key.digest(), CacheKey(key).digest()};
  for (const auto part : {&CacheKey::subject, &CacheKey::version, &CacheKey::build,
                          &CacheKey::processor, &CacheKey::features, &CacheKey::bitcode}) {
    CacheKey other = key;
    other.*part += "x";
    digests.insert(other.digest());
  }
  CacheKey tuned = key;
  tuned.is_tuned = true;
  digests.insert(tuned.digest());
  CHECK(digests.size() == 8);
  CHECK(digest_of({"ab", "c"}) != digest_of({"a", "bc"}));
}

TEST_CASE_METHOD(Scratch, "an entry with any byte changed, or cut anywhere, is not found") {
  store_object(cache, name(0), "some code");
  REQUIRE(find_object(cache, name(0)) == "some code");
  const std::string whole = *read_private(cache.folder, name(0));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, i)}) {
      write_private(cache.folder, name(0), damaged);
      REQUIRE(read_private(cache.folder, name(0)) == damaged);
      CHECK_FALSE(find_object(cache, name(0)));
    }
  }
}

TEST_CASE_METHOD(Scratch, "the entries longest unused make room, and no other file does") {
  std::ofstream(cache.folder / "a note") << "mine";
  const std::string quarter(kShareBytes / 4, 'x');
  const auto now = fs::file_time_type::clock::now();
  for (int i = 0; i < 4; ++i) {
    write_private(cache.folder, name(i), quarter);
    fs::last_write_time(file(name(i)), now - std::chrono::days(9 - i));
  }
  CHECK(read_private(cache.folder, name(0)));
  write_private(cache.folder, name(4), quarter);
  for (int i = 0; i < 5; ++i) CHECK(fs::exists(file(name(i))) == (i != 1));
  CHECK(fs::exists(cache.folder / "a note"));

  write_private(cache.folder, name(5), std::string(kShareBytes + 1, 'x'));
  CHECK_FALSE(fs::exists(file(name(5))));
}

TEST_CASE_METHOD(Scratch, "small entries and abandoned drafts are bounded in number") {
  constexpr std::size_t kMost = kShareBytes / kLeastFileBytes;
  const fs::path draft = file(name(0)) += ".12.34";
  std::ofstream(draft) << "cut";
  fs::last_write_time(draft, fs::file_time_type::clock::now() - std::chrono::days(1));
  for (std::size_t i = 0; i < kMost + 9; ++i) store_object(cache, name(i), "code");
  CHECK(files() == kMost);
  CHECK_FALSE(fs::exists(draft));
}

TEST_CASE_METHOD(Scratch, "what belongs to another user is not used") {
  // Only root can give a file away.
  if (geteuid() != 0) return;
  constexpr uid_t kOther = 65534;
  store_object(cache, name(0), "code");
  store_object(cache, name(1), "code");
  REQUIRE(chown(file(name(0)).c_str(), kOther, kOther) == 0);
  CHECK_FALSE(find_object(cache, name(0)));
  CHECK(find_object(cache, name(1)));

  REQUIRE(chown(cache.folder.c_str(), kOther, kOther) == 0);
  CHECK_FALSE(find_object(cache, name(1)));
  store_object(cache, name(2), "code");
  store_object({cache.folder / "inner", ""}, name(2), "code");
  CHECK(files() == 2);
}

}  // namespace
}  // namespace vigil::jit
