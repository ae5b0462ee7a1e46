// write_cases FOLDER COUNT: emits that many random monitors, each with a file that adapts it.
#include <fmt/format.h>
#include <fmt/os.h>

#include <stdexcept>
#include <string>

#include "emit/random_case.h"
#include "vigil/check/check.h"
#include "vigil/emit/interface.h"

namespace vigil::testing {
namespace {

std::string adapter(const logic::Spec& spec, const emit::Options& options) {
  std::string fill;
  std::string advance = "vigil::Status::Ok";
  if (spec.clock.source != trace::ClockRequest::Source::Rows) {
    fill = "row.time = static_cast<Clock::Time>(time);";
    advance = "monitor.advance_to(static_cast<Clock::Time>(time))";
  }
  const emit::Interface names = emit::interface_of(spec, {});
  for (std::size_t i = 0; i < spec.fields.size(); ++i) {
    fill += fmt::format("vigil::program::assign(row.{}, values[{}]);", names.fields[i].member, i);
  }
  return fmt::format(R"(#include "{0}.h"
#include "emit/subject.h"
namespace {0} {{
struct Glue {{
  using Monitor = {0}::Monitor;
  using Property = {0}::Property;
  static constexpr std::size_t kMaxSavedSize = {1};
  static Row row([[maybe_unused]] vigil::Ticks time, const vigil::Value* values) {{
    Row row;
    {2}
    return row;
  }}
  static vigil::Status advance([[maybe_unused]] Monitor& monitor, [[maybe_unused]] vigil::Ticks time) {{
    return {3};
  }}
}};
vigil::testing::Subject* make() {{ return new vigil::testing::Adapter<Glue>(); }}
}}
)",
                     options.name, options.no_heap ? "Monitor::kMaxSavedSize" : "SIZE_MAX", fill,
                     advance);
}

void write_cases(const std::string& folder, int count) {
  std::string declarations;
  std::string choices;
  for (int number = 0; number < count; ++number) {
    const RandomCase sample = random_case(number);
    const logic::Spec spec = check::check_spec({"random.vigil", sample.spec}).spec.value();
    const std::string path = folder + "/" + sample.options.name;
    const auto emitted = emit::emit(spec, sample.options);
    if (emitted.files.empty()) {
      throw std::runtime_error(sample.spec + render(emitted.diagnostics.at(0), spec.source));
    }
    fmt::output_file(path + ".h").print("{}", emitted.files[0].text);
    fmt::output_file(path + ".cpp").print("{}", adapter(spec, sample.options));
    declarations +=
        fmt::format("namespace case{} {{ vigil::testing::Subject* make(); }}\n", number);
    choices += fmt::format("case{}::make, ", number);
  }
  fmt::output_file(folder + "/subjects.cpp")
      .print(R"(#include "emit/subject.h"
{}
std::unique_ptr<vigil::testing::Subject> vigil::testing::make_subject(int number) {{
  Subject* (*const makers[])() = {{{}}};
  return std::unique_ptr<Subject>(makers[number]());
}}
)",
             declarations, choices);
}

}  // namespace
}  // namespace vigil::testing

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  vigil::testing::write_cases(argv[1], std::stoi(argv[2]));
}
