#include "extern_library.h"

#include <dlfcn.h>
#include <ffi.h>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {
namespace {

static_assert(sizeof(std::size_t) == sizeof(std::uint64_t) && sizeof(bool) == 1);

/// A C function whose signature is known only now.
class CFunction {
 public:
  CFunction(const logic::Function& function, void* address)
      : address_(reinterpret_cast<void (*)()>(address)), result_(function.result_type) {
    for (const logic::Function::Parameter& parameter : function.parameters) {
      parameters_.push_back(parameter.type);
      types_.push_back(type_of(parameter.type));
      if (parameter.type == ValueType::Text) types_.push_back(&ffi_type_uint64);
    }
    if (ffi_prep_cif(&signature_, FFI_DEFAULT_ABI, static_cast<unsigned>(types_.size()),
                     type_of(result_), types_.data()) != FFI_OK) {
      throw InternalError("libffi refuses the signature of " + function.name);
    }
  }
  CFunction(const CFunction&) = delete;
  CFunction& operator=(const CFunction&) = delete;

  Kept call(const std::vector<Value>& arguments) {
    std::vector<Cell> cells(types_.size());
    std::vector<void*> places;
    places.reserve(cells.size());
    for (Cell& cell : cells) places.push_back(&cell);
    auto next = cells.begin();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      store(parameters_[i], arguments[i], *next++);
      if (parameters_[i] == ValueType::Text) next++->integer = arguments[i].size;
    }
    Cell result;
    ffi_call(&signature_, address_, &result, places.data());
    return Kept(load(result));
  }

 private:
  union Cell {
    Value value{};
    bool truth;
    ffi_arg widened;  ///< How libffi gives a bool.
    std::int64_t integer;
    double real;
    const char* chars;
  };

  ffi_type* type_of(ValueType type) {
    switch (type) {
      case ValueType::Bool: return &ffi_type_uint8;
      case ValueType::Int: return &ffi_type_sint64;
      case ValueType::Float: return &ffi_type_double;
      case ValueType::Text: return &ffi_type_pointer;
      default: return &value_type_;
    }
  }

  static void store(ValueType type, Value value, Cell& cell) {
    switch (type) {
      case ValueType::Bool: cell.truth = value.tag == Tag::True; break;
      case ValueType::Int: cell.integer = value.integer; break;
      case ValueType::Float: cell.real = value.real; break;
      case ValueType::Text: cell.chars = value.chars; break;
      default: cell.value = value;
    }
  }

  [[nodiscard]] Value load(const Cell& cell) const {
    switch (result_) {
      case ValueType::Bool: return static_cast<std::uint8_t>(cell.widened) != 0;
      case ValueType::Int: return cell.integer;
      case ValueType::Float: return cell.real;
      case ValueType::Text: return cell.chars;
      default: return cell.value.tag == Tag::Float ? Value(cell.value.real) : cell.value;
    }
  }

  void (*address_)();
  ValueType result_;
  std::vector<ValueType> parameters_;
  /// A union that has an integer is passed as one.
  std::array<ffi_type*, 4> value_members_{&ffi_type_uint8, &ffi_type_uint32, &ffi_type_uint64};
  ffi_type value_type_{0, 0, FFI_TYPE_STRUCT, value_members_.data()};
  std::vector<ffi_type*> types_;
  ffi_cif signature_;  // ffi_prep_cif fills it in.
};

}  // namespace

// A name with no slash is a file here too, as for every other flag, and not one to search for.
ExternLibrary::ExternLibrary(const std::string& path)
    : handle_(
          dlopen((path.find('/') == std::string::npos ? "./" + path : path).c_str(), RTLD_NOW)) {
  if (handle_ == nullptr) throw program::UsageError(std::string("--extern: ") + dlerror());
}

std::optional<pipeline::Native> ExternLibrary::find(const logic::Function& function) const {
  const std::optional<std::string> name = pipeline::c_name_of(function);
  void* address = name ? dlsym(handle_, name->c_str()) : nullptr;
  if (address == nullptr) return std::nullopt;
  return [callee = std::make_shared<CFunction>(function, address)](
             const std::vector<Value>& arguments) { return callee->call(arguments); };
}

}  // namespace vigil::cli
