// Following a log's files: half-written lines, rotation, truncation, pipes and resuming.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "live/log_stage.h"

namespace vigil::live::staged {
namespace {

TEST_CASE("a log that is missing, empty, and then written in pieces gives only whole lines") {
  Stage log;
  log.follow({[&] { log.add(""); }, [&] { log.add("ti"); }, [&] { log.add("me,x\n1,1"); },
              [&] {
                CHECK(log.rows.empty());
                log.add("0\n2,2");
              }});
  CHECK(log.rows == Texts{"1 10"});
  CHECK(log.notices == Texts{"app.log: there is no such file yet; waiting for it"});
}

TEST_CASE("a source that does not follow leaves a half-written row for the next") {
  Stage log;
  log.terms.follows = false;
  CHECK_THROWS_WITH(log.follow(), saying("cannot open the trace"));
  log.add("time,x\n1,a\n2,\"b\n");
  log.follow();
  CHECK_FALSE(log.was_stopped);
  CHECK(log.rows == Texts{"1 a"});
  log.add("c\"\n3,d");
  log.follow();
  CHECK(log.rows == Texts{"1 a", "2 b\nc"});
}

TEST_CASE("a renamed log is read until the new one has bytes, and then its last line too") {
  Stage log;
  log.add("time,x\n1,a\n");
  log.follow({[&] { log.rotate(); }, [&] { log.add(""); }, [&] { log.add("2,b\n", "app.log.1"); },
              [&] {
                log.add("3,c", "app.log.1");
                log.add("time,x\n4,d\n");
              }});
  CHECK(log.rows == Texts{"1 a", "2 b", "3 c", "4 d"});
  CHECK(log.places == Texts{"0:2", "0:3", "0:4", "1:2"});
  CHECK(log.notices.empty());
}

TEST_CASE("rows that come to a file after it was left earn a warning") {
  Stage log;
  log.add("time,x\n1,a\n");
  log.follow({[&] {
                log.rotate();
                log.add("3,c\n");
              },
              [&] { log.add("2,b\n", "app.log.1"); }});
  REQUIRE(log.notices.size() == 1);
  CHECK_THAT(log.notices[0], saying("added to the rotated file"));
}

TEST_CASE("a log that is deleted and made again is followed, with a warning if one was missed") {
  Stage log;
  const auto replace = [&](const std::string& text) {
    fs::remove(log.at());
    log.add(text);
  };
  log.add("time,x\n1,a\n");
  log.follow({[&] { replace("2,b\n"); },
              [&] {
                CHECK(log.notices.empty());
                replace("3,c\n");
                replace("4,d\n");
              }});
  CHECK(log.rows == Texts{"1 a", "2 b", "4 d"});
  REQUIRE(log.notices.size() == 1);
  CHECK_THAT(log.notices[0], saying("rows may be lost"));
}

TEST_CASE("a link is followed as it moves, and as its target rotates") {
  Stage log;
  fs::create_directory(log.at("pod"));
  const auto point_to = [&](const std::string& name, const std::string& text) {
    log.add(text, name);
    fs::remove(log.at());
    fs::create_symlink(name, log.at());
  };
  point_to("pod/0.log", "time,x\n1,a\n");
  log.follow({[&] {
                fs::rename(log.at("pod/0.log"), log.at("pod/0.log.20240101-120000"));
                log.add("2,b\n", "pod/0.log.20240101-130000");
              },
              [&] { log.add("3,c\n", "pod/0.log"); }, [&] { point_to("pod/1.log", "4,d\n"); }});
  CHECK(log.rows == Texts{"1 a", "2 b", "3 c", "4 d"});
  CHECK(log.notices.empty());
}

TEST_CASE("truncation is seen though the file has grown again, or is filled with zeros") {
  Stage log;
  log.add("time,x\n1,a\n2,half");
  log.follow({[&] { log.put("3,cccccccccccccccccccc\n"); },
              [&] { log.put(std::string(23, '\0') + "4,d\n"); },
              [&] {
                log.put("");
                fs::resize_file(log.at(), 1 << 20);
                log.add("5,e\n");
              }});
  CHECK(log.rows == Texts{"1 a", "3 cccccccccccccccccccc", "4 d", "5 e"});
  CHECK(log.places.back() == "3:1");
  REQUIRE(log.notices.size() == 4);
  CHECK_THAT(log.notices[0], saying("truncated, and no copy"));
  CHECK(log.notices[1] == "app.log: a half-written line is left out: '2,half'");
}

TEST_CASE("the rest of a truncated file is read from its copy") {
  Stage log;
  log.add("time,x\n1,a\n");
  const auto rotate = [&] {
    log.add("2,b\n3,ha");
    log.copy_and_truncate();
    log.add("lf\n4,d\n");
  };
  SECTION("at once") { log.follow({rotate}); }
  SECTION("after a restart") {
    log.follow();
    rotate();
    log.follow({}, 3);
    log.follow();
  }
  CHECK(log.rows == Texts{"1 a", "2 b", "3 half", "4 d"});
  REQUIRE(log.notices.size() == 1);
  CHECK_THAT(log.notices[0], saying("truncated within a line"));
}

TEST_CASE("a copy is read once, and not missed behind a header that is the same") {
  Stage log;
  log.add("time,x\n");
  log.follow({[&] {
    log.add("1,a\n");
    log.copy_and_truncate();
    log.add("time,x\n2,b\n");
  }});
  fs::rename(log.at("app.log.1"), log.at("app.log.2"));
  log.add("3,c\n");
  log.put(log.text_of(), "app.log.1");
  log.follow();
  CHECK(log.rows == Texts{"1 a", "2 b", "3 c"});
}

TEST_CASE("the files of several rotations are read in order, packed or not") {
  Stage log;
  log.add("time,x\n0,old\n");
  log.rotate();
  log.add("time,x\n1,a\n");
  const auto rotate = [&] {
    log.add("2,b\n");
    for (const std::string row : {"3,c\n", "4,d\n", "5,e\n"}) {
      log.rotate();
      log.add("time,x\n" + row);
    }
    log.pack("app.log.3", ".gz");
    log.pack("app.log.2", ".zst");
    log.put("\x1f\x8b", "app.log.1.gz");
  };
  SECTION("at once") { log.follow({rotate}); }
  SECTION("after a restart") {
    log.follow();
    rotate();
    log.follow();
  }
  CHECK(log.rows == Texts{"1 a", "2 b", "3 c", "4 d", "5 e"});
  CHECK(log.places.back() == "3:2");
  CHECK(log.notices.empty());
}

TEST_CASE("a rotated file that cannot be read earns a warning") {
  Stage log;
  log.add("time,x\n1,a\n");
  log.follow();
  fs::rename(log.at(), log.at("app.log.3"));
  log.put("?", "app.log.2.xz");
  const std::string packed = gzipped("3,c\n");
  log.put(packed.substr(0, packed.size() - 4), "app.log.1.gz");
  log.add("4,d\n");
  log.follow();
  CHECK(log.rows == Texts{"1 a", "3 c", "4 d"});
  CHECK(log.notices ==
        Texts{"app.log: the rows in app.log.2.xz are lost: only gzip and zstd can be unpacked",
              "app.log: rows may be lost, since in app.log.1.gz the gzip archive is cut short"});
}

TEST_CASE("a mark whose file is gone goes on with what is newer, unless that is another log") {
  Stage log;
  log.add("time,x\n0,old\n");
  log.rotate();
  log.add("time,x\n5,a\n");
  log.follow();
  SECTION("newer") {
    log.put("time,x\n6,b\n");
    log.rotate();
    log.add("time,x\n7,c\n");
    log.follow();
    CHECK(log.rows == Texts{"5 a", "6 b", "7 c"});
    REQUIRE(log.notices.size() == 1);
    CHECK_THAT(log.notices[0], saying("is gone, so rows may be lost"));
  }
  SECTION("another") {
    log.put("time,x\n1,z\n");
    CHECK_THROWS_WITH(log.follow(), saying("app.log:2: this is not the log that the "
                                           "checkpoint is of, since it starts before 5"));
  }
}

TEST_CASE("resuming pauses on the way, repeats no warning, and verifies the last row") {
  Stage log;
  log.terms.reading.skips_bad_rows = true;
  const std::string start = "time,x\n0,a\nbad\n1," + std::string(2 << 20, 'a') + "\n";
  log.add(start + "2,b\n");
  log.follow();
  CHECK(log.notices.size() == 1);
  log.pauses = 0;
  log.add("worse\n3,c\n");
  log.follow();
  CHECK(log.pauses > 0);
  CHECK(log.numbers == std::vector<RowNumber>{0, 2, 3, 5});
  CHECK(log.omissions.bad_rows == 2);
  CHECK(log.notices.size() == 2);
  for (const std::string rest : {"2,b\nworse\n4,c\n", "2,b\n"}) {
    log.put(start + rest);
    CHECK_THROWS_WITH(log.follow(), saying("app.log:7: the rows up to here are not"));
  }
}

TEST_CASE("a mark of version 1 is read, and one of another kind or version is refused") {
  Stage log;
  log.add("time,x\n1,a\n2,b\n");
  log.rows = {"1 a"};
  log.terms.resumption = {{trace::TimeBase::Kind::Numbers, "time", std::nullopt, 1'000'000'000,
                           *trace::parse_decimal("1")},
                          (std::ostringstream() << std::ifstream("log_mark_1.json").rdbuf()).str()};
  log.follow();
  CHECK(log.rows == Texts{"1 a", "2 b"});
  CHECK(log.notices.empty());
  for (const auto& [mark, complaint] : {std::pair{R"({"kind":"prometheus"})", "another kind"},
                                        {R"({"kind":"log","version":2})", "a later vigil"},
                                        {R"({"kind":"log","version":1})", "damaged"}}) {
    log.terms.resumption->mark = mark;
    CHECK_THROWS_WITH(log.follow(), saying(complaint));
  }
}

TEST_CASE("a pipe ends at its end, and one that starts the same is skipped up to the mark") {
  Stage log;
  REQUIRE(::mkfifo(log.path.c_str(), 0600) == 0);
  std::ofstream writer;
  const auto write = [&](const std::string& text) {
    return [&writer, &log, text] {
      if (!writer.is_open()) writer.open(log.path);
      writer << text << std::flush;
    };
  };
  const auto close = [&] { writer.close(); };
  log.follow({write("time,x\n1,a\n"), write("2,b\n"), close});
  CHECK_FALSE(log.was_stopped);
  log.follow({write("time,x\n1,a\n"), write("2,b\n3,c\n"), close});
  log.follow({write("time,x\n4,d\n"),
              [&] {
                CHECK(log.rows.size() == 4);
                write("5,e")();
              },
              close});
  log.follow({write(gzipped("6,f\n")), close});
  CHECK(log.rows == Texts{"1 a", "2 b", "3 c", "4 d", "5 e", "6 f"});
  CHECK(log.places == Texts{"0:2", "0:3", "0:4", "1:2", "1:3", "2:1"});
}

TEST_CASE("a lull ends when the log changes, and not when its neighbour does") {
  Stage log;
  int events = -1;
  log.on_lull = [&](const Lull& lull) { events = lull.descriptors[0]; };
  const auto wakes = [&](const std::function<void()>& change) {
    pollfd wanted{events, POLLIN, 0};
    const bool was_quiet = ::poll(&wanted, 1, 0) == 0;
    change();
    return was_quiet && ::poll(&wanted, 1, 0) == 1;
  };
  log.add("", "other.log");
  log.follow({[&] { CHECK(wakes([&] { log.add("time,x\n"); })); },
              [&] { CHECK_FALSE(wakes([&] { log.add("noise", "other.log"); })); },
              [&] { CHECK(wakes([&] { log.add("1,a\n"); })); },
              [&] { CHECK(wakes([&] { log.rotate(); })); },
              [&] { CHECK(wakes([&] { log.add("2,b\n", "app.log.1"); })); },
              [&] { CHECK(wakes([&] { log.add(""); })); },
              [&] { CHECK(wakes([&] { log.add("3,c\n"); })); }});
  CHECK(log.rows.size() == 3);
}

TEST_CASE("an archive or an array at the path is read, and a document or a folder is refused") {
  Stage log;
  const auto rows_of = [&](const std::string& text) {
    log.put(text);
    log.rows.clear();
    log.terms.resumption.reset();
    log.follow();
    return log.rows;
  };
  CHECK(rows_of(gzipped("time,x\n1,a\n")) == Texts{"1 a"});
  CHECK(rows_of(R"([{"time":1,"x":"a"},{"time":2,"x":"b"}])") == Texts{"1 a", "2 b"});
  const std::string wrapper = R"({"rows":[{"time":1,"x":"a"}]})";
  for (const std::string& text :
       {wrapper + "\n", gzipped(gzipped("time,x\n")),
        std::string("<?xml version=\"1.0\"?>\n<log xes.version=\"1.0\">\n</log>\n"),
        std::string(R"(<?xml version="1.0"?><log xes.version="1.0"><trace></trace></log>)")}) {
    CHECK_THROWS_WITH(rows_of(text), saying("cannot be followed"));
  }
  log.terms.follows = false;
  CHECK(rows_of(wrapper).empty());
  CHECK_THAT(log.notices.back(), saying("if it is a whole document"));
  log.path = log.at("");
  CHECK_THROWS_WITH(log.follow(), saying("this is a folder"));
}

}  // namespace
}  // namespace vigil::live::staged
