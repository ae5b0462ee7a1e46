// A log in a folder of its own, and a source whose every lull runs the next step of a script.
#pragma once

#include <zlib.h>
#include <zstd.h>

#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.h"
#include "vigil/live/log/open_log.h"
#include "vigil/trace/order/merged_line.h"

namespace vigil::live::staged {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

inline auto saying(const std::string& part) {
#if __has_include(<catch2/catch_all.hpp>)
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

inline std::string gzipped(const std::string& text) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string in = text;
  std::string out(deflateBound(&stream, in.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(in.data());
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  deflateEnd(&stream);
  return out;
}

inline std::string in_zstd(const std::string& text) {
  std::string out(ZSTD_compressBound(text.size()), '\0');
  out.resize(ZSTD_compress(out.data(), out.size(), text.data(), text.size(), 1));
  return out;
}

/// Each write is a millisecond after the last, whatever the file system's clock says.
class Folder {
 public:
  Folder() {
    std::string name = fs::temp_directory_path() / "vigil-log-XXXXXX";
    root_ = ::mkdtemp(name.data());
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { fs::remove_all(root_); }

  [[nodiscard]] fs::path at(const std::string& name = "app.log") const { return root_ / name; }

  void add(const std::string& text, const std::string& name = "app.log") {
    std::ofstream(at(name), std::ios::app) << text;
    touch(name);
  }
  /// In the same inode, if there is one.
  void put(const std::string& text, const std::string& name = "app.log") {
    std::ofstream(at(name), std::ios::trunc) << text;
    touch(name);
  }
  [[nodiscard]] std::string text_of(const std::string& name = "app.log") const {
    return (std::ostringstream() << std::ifstream(at(name)).rdbuf()).str();
  }

  void rotate() {
    shift();
    fs::rename(at(), at("app.log.1"));
  }
  void copy_and_truncate() {
    shift();
    put(text_of(), "app.log.1");
    put("");
  }
  void pack(const std::string& name, const std::string& ending, bool keeps_time = true) {
    put(ending == ".gz" ? gzipped(text_of(name)) : in_zstd(text_of(name)), name + ending);
    if (keeps_time) fs::last_write_time(at(name + ending), fs::last_write_time(at(name)));
    fs::remove(at(name));
  }

 private:
  void touch(const std::string& name) {
    fs::last_write_time(at(name), now_ += std::chrono::milliseconds(1));
  }
  void shift() {
    for (int age = rotations_++; age > 0; --age) {
      for (const char* ending : {"", ".gz", ".zst"}) {
        const auto aged = [&](int n) { return at("app.log." + std::to_string(n) + ending); };
        if (fs::exists(aged(age))) fs::rename(aged(age), aged(age + 1));
      }
    }
  }

  fs::path root_;
  fs::file_time_type now_ = fs::file_time_type::clock::now();
  int rotations_ = 0;
};

inline trace::Schema schema_of(const Texts& fields, bool has_clock = true) {
  trace::Schema schema;
  for (const std::string& name : fields) schema.fields.push_back({name});
  schema.clock.needed = has_clock;
  return schema;
}

/// The time, and then each field.
inline std::string row_text(const trace::Reader& reader, const trace::Batch& batch,
                            std::size_t row) {
  std::string text = format_time(reader.time_base(), batch.times[row]);
  for (const trace::Column& column : batch.columns) {
    const Value value = column[row];
    text += ' ';
    if (value.tag == Tag::Int) text += std::to_string(value.integer);
    if (value.tag == Tag::Float) text += (std::ostringstream() << value.real).str();
    if (value.tag == Tag::Text) text += value.text();
    if (value.tag == Tag::Missing) text += '-';
  }
  return text;
}

/// Each `follow` resumes where the last stopped.
class Stage final : public Folder, public Waiter {
 public:
  using Script = std::deque<std::function<void()>>;

  /// It stops at the first lull after the script, or once it has so many rows in all.
  void follow(Script script = {}, std::size_t most_rows = SIZE_MAX) {
    script_ = std::move(script);
    terms.waiter = this;
    terms.reading.notify = [&](const trace::Notice& notice) {
      std::string text = notice.message;
      const std::string root = at("");
      for (std::size_t start = 0; (start = text.find(root)) != std::string::npos;) {
        text.erase(start, root.size());
      }
      notices.push_back(text);
    };
    const std::unique_ptr<Source> source = open_log(path, terms);
    try {
      while (rows.size() < most_rows) {
        const trace::Batch* const batch = source->next();
        if (batch == nullptr) break;
        take(*source, *batch);
      }
      was_stopped = false;
    } catch (const Stopped&) {
      was_stopped = true;
    }
    omissions = source->omissions();
    terms.resumption = {source->time_base(), source->mark()};
  }

  void wait(const Lull& lull) override {
    if (on_lull) on_lull(lull);
    if (script_.empty()) throw Stopped{};
    const std::function<void()> step = std::move(script_.front());
    script_.pop_front();
    step();
  }
  void pause(std::chrono::milliseconds /*length*/) override { ++pauses; }

  std::string path = at();
  Terms terms{schema_of({"x"})};
  std::function<void(const Lull&)> on_lull;

  Texts rows;
  Texts places;  ///< As `generation:line`.
  std::vector<RowNumber> numbers;
  Texts notices;
  trace::Omissions omissions;
  bool was_stopped = false;
  int pauses = 0;

 private:
  void take(const Source& source, const trace::Batch& batch) {
    if (batch.first != std::ssize(rows)) throw std::logic_error("a batch is out of place");
    for (std::size_t row = 0; row < batch.size; ++row) {
      numbers.push_back(batch.file_rows != nullptr ? batch.file_rows[row] : std::ssize(rows));
      rows.push_back(row_text(source, batch, row));
      places.push_back(std::to_string(trace::file_of(batch.lines[row])) + ":" +
                       std::to_string(trace::line_in_file(batch.lines[row])));
    }
  }

  Script script_;
};

}  // namespace vigil::live::staged
