#include "vigil/trace/input/decode.h"

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "vigil/trace/input/codec.h"
#include "vigil/trace/input/feed.h"
#include "vigil/trace/input/line_ends.h"
#include "vigil/trace/input/signatures.h"
#include "vigil/trace/input/transcode.h"
#include "vigil/trace/input/unpack.h"
#include "vigil/trace/input/utf8_text.h"
#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

class Meter final : public Rewrite {
 public:
  explicit Meter(std::atomic<std::uint64_t>& total) : total_(total) {}

  std::size_t pass(std::string_view bytes) override {
    skip(bytes.size());
    return bytes.size();
  }
  std::size_t apply(std::string_view bytes, bool /*are_last*/, std::string& out) override {
    out += bytes;
    return pass(bytes);
  }
  [[nodiscard]] Verbatim::Unchanged unchanged() const override {
    return [](std::string_view bytes) { return bytes.size(); };
  }
  void skip(std::size_t count) override { total_.fetch_add(count, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& total_;
};

bool shows_signature(std::string_view start) {
  return start.size() >= kMagicSize || start.ends_with('\n');
}

std::unique_ptr<Feed> uncompressed(std::unique_ptr<Feed> bytes, const Messenger& messenger) {
  constexpr int kMostLayers = 3;  // A download may pack an archive again.
  std::string layers;
  for (int layer = 0; layer < kMostLayers; ++layer) {
    std::unique_ptr<Codec> codec = codec_for(peek(bytes, {kMagicSize, shows_signature}));
    if (!codec) break;
    layers += (layers.empty() ? "" : ", then ") + std::string(codec->name());
    bytes = unpacked(std::move(bytes), std::move(codec));
  }
  if (!layers.empty()) messenger.observe("compression", layers);
  return bytes;
}

[[noreturn]] void refuse_bytes(Feed& bytes, const std::string& complaint,
                               const Messenger& messenger) {
  try {
    bytes.look_for_damage();
  } catch (const Damage& damage) {
    messenger.fail(Messenger::kNoLine, damage.what());
  }
  messenger.fail(1, "the trace " + complaint);
}

/// What an XML declaration names, unless the text itself will show it. The text is the better
/// witness, since an editor that changes the encoding leaves the declaration as it was.
std::string declared_encoding(std::string_view start) {
  if (!start.starts_with("<?xml")) return "";
  const std::string_view declaration = start.substr(0, start.find("?>"));
  const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (open == std::string_view::npos) return "";
  const std::size_t close = declaration.find(declaration[open], open + 1);
  if (close == std::string_view::npos) return "";
  const std::string_view name = declaration.substr(open + 1, close - open - 1);
  const std::string folded = fold_name(name);
  const bool is_shown = folded.starts_with("utf") || folded.ends_with("ascii") ||
                        folded.ends_with("1252") || folded == "iso_8859_1" || folded == "latin1";
  return is_shown ? "" : std::string(name);
}

/// As iconv names it, or empty if that is left to the text. A mark outweighs `given`, so that one
/// flag can serve a folder in which only some files need it.
std::string encoding_of(std::string_view start, const std::string& given) {
  const std::optional<std::string> wide = wide_encoding(start);
  if (start.starts_with("\xef\xbb\xbf")) return "UTF-8";
  const bool is_marked = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
  std::string name = fold_name(given);
  std::erase(name, '_');
  if (wide && (is_marked || name.empty() || name == "utf16")) return *wide;
  if (name.empty()) return declared_encoding(start);
  if (name == "utf8" || name == "utf8sig") return "UTF-8";
  return name == "latin1" ? "ISO-8859-1" : given;
}

std::unique_ptr<Feed> in_utf8(std::unique_ptr<Feed> bytes, const std::string& given,
                              const Messenger& messenger) {
  const std::string start = peek(bytes, {kSignatureSize, shows_signature});
  if (const auto kind = foreign_kind(start)) refuse_bytes(*bytes, std::string(*kind), messenger);
  if (const auto line = line_of_appended_utf16(start); line && given.empty()) {
    messenger.fail(*line,
                   "the text changes to UTF-16 here, as when PowerShell's >> adds to a file; write "
                   "all of it in one encoding, as with Out-File -Append -Encoding utf8");
  }
  const std::string encoding = encoding_of(start, given);
  if ((encoding.empty() || encoding == "UTF-8") && is_binary(start)) {
    refuse_bytes(*bytes,
                 "is binary data, or text in an encoding that --encoding must name; it starts " +
                     excerpt(start.substr(0, 16)),
                 messenger);
  }
  if (encoding.empty()) {
    messenger.observe("encoding", "ASCII");
    return rewritten(
        std::move(bytes), utf8_or_windows([messenger](std::string_view example) {
          messenger.observe("encoding", example.empty() ? "UTF-8" : "Windows-1252");
          if (example.empty()) return;
          messenger.note("the trace is not UTF-8, so it is read as Windows-1252, which gives " +
                         excerpt(example) + "; if that is wrong, give --encoding");
        }));
  }
  messenger.observe("encoding", encoding);
  if (encoding != "UTF-8") {
    std::unique_ptr<Rewrite> transcode = from_encoding(encoding);
    if (!transcode) {
      messenger.fail(Messenger::kNoLine,
                     "there is no encoding " + excerpt(encoding) + "; iconv -l lists them");
    }
    bytes = rewritten(std::move(bytes), std::move(transcode));
  }
  return rewritten(std::move(bytes), known_utf8());
}

}  // namespace

std::unique_ptr<ByteSource> decode(std::unique_ptr<ByteSource> bytes, const ReadOptions& options,
                                   const Messenger& messenger) {
  std::unique_ptr<Feed> feed = as_feed(std::move(bytes));
  if (options.bytes_read != nullptr) {
    feed = rewritten(std::move(feed), std::make_unique<Meter>(*options.bytes_read));
  }
  feed = uncompressed(std::move(feed), messenger);
  feed = in_utf8(std::move(feed), options.dialect.encoding, messenger);
  return with_usual_line_ends(std::move(feed), messenger);
}

}  // namespace vigil::trace
