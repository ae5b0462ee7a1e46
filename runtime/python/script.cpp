#include "vigil/python/script.h"

#include <algorithm>
#include <memory>
#include <sstream>

#include "vigil/monitor/extern_call.h"
#include "vigil/python/interpreter.h"
#include "vigil/python/values.h"

namespace vigil::python {
namespace {

/// With its dollar signs, and on one line.
std::string name_of(const Expression& expression) {
  std::istringstream lines(expression.text);
  std::string name;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    name += (name.empty() ? "" : " ") + line.substr(0, line.find_last_not_of(" \t\r") + 1);
  }
  return "$" + name + "$";
}

class Function {
 public:
  /// Takes over the reference.
  Function(std::shared_ptr<const Interpreter> python, Object* code, const Expression& source)
      : python_(std::move(python)),
        code_(code),
        name_(name_of(source)),
        arity_(std::ssize(source.parameters)),
        type_(source.result) {}
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function() {
    const Lock lock(*python_);
    python_->Py_DecRef(code_);
  }

  bool call(const Value* arguments, Value& result, Answer& answer) const {
    const Lock lock(*python_);
    ValueStore store;
    const Ref given = run(arguments);
    const std::optional<Value> value = given ? read(given.get(), store) : std::nullopt;
    if (!value) return answer.fail({name_, " raised ", python_->take_exception()});
    return accept_result(name_, type_, *value, result, answer);
  }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  Ref run(const Value* arguments) const {
    Ref tuple = python_->own(python_->PyTuple_New(arity_));
    if (!tuple) return tuple;
    for (Size i = 0; i < arity_; ++i) {
      Ref argument = to_python(*python_, arguments[i]);
      if (!argument) return argument;
      python_->PyTuple_SetItem(tuple.get(), i, argument.release());
    }
    return python_->own(python_->PyObject_CallObject(code_, tuple.get()));
  }

  std::optional<Value> read(Object* given, ValueStore& store) const {
    if (type_ != ValueType::Bool) return from_python(*python_, given, store);
    const int truth = python_->PyObject_IsTrue(given);
    return truth < 0 ? std::nullopt : std::optional(Value(truth != 0));
  }

  std::shared_ptr<const Interpreter> python_;
  Object* code_;
  std::string name_;
  Size arity_;
  ValueType type_;
};

void run_imports(const Interpreter& python, const Script& script, const std::string& folder,
                 const std::string& program) {
  const Lock lock(python);
  if (!folder.empty() &&
      !python.call("add_folder",
                   {python.own(python.PyUnicode_DecodeFSDefault(folder.c_str())).get()})) {
    throw Error(python.take_exception(), "");
  }
  for (std::size_t i = 0; i < script.imports.size(); ++i) {
    if (python.call("run_import", {python.text(script.imports[i]).get()})) continue;
    const std::string fault = python.take_exception();
    const bool is_absent = fault.starts_with("ModuleNotFoundError");
    throw Error(fault, is_absent ? "install it for " + program + ", or set PYTHONPATH" : "", i);
  }
}

Object* compile(const Interpreter& python, const Expression& expression, std::size_t part) {
  const Lock lock(python);
  std::vector<Value> uses;
  uses.reserve(expression.parameters.size());
  for (const std::string& use : expression.parameters) uses.emplace_back(std::string_view(use));
  Ref code = python.call("make_function",
                         {python.text(expression.text).get(),
                          to_python(python, Value::list(uses.data(), uses.size())).get()});
  if (!code) throw Error(python.take_exception(), "", part);
  return code.release();
}

}  // namespace

std::vector<Callable> load(const Script& script, const std::string& folder) {
  const Installation installation = locate();
  const auto python = std::make_shared<const Interpreter>(installation);
  run_imports(*python, script, folder, installation.program);

  std::vector<Callable> functions;
  for (const Expression& expression : script.expressions) {
    Object* code = compile(*python, expression, script.imports.size() + functions.size());
    functions.emplace_back([function = std::make_shared<const Function>(python, code, expression)](
                               const Value* arguments, Value& result, Answer& answer) {
      return catching(function->name(), answer,
                      [&] { return function->call(arguments, result, answer); });
    });
  }
  return functions;
}

}  // namespace vigil::python
