#include "vigil/python/values.h"

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace vigil::python {
namespace {

Ref list_of(const Interpreter& python, Value value) {
  Ref list = python.own(python.PyList_New(value.size));
  for (std::uint32_t i = 0; list && i < value.size; ++i) {
    Ref item = to_python(python, value.items[i]);
    if (!item) return item;
    python.PyList_SetItem(list.get(), i, item.release());
  }
  return list;
}

Ref record_of(const Interpreter& python, Value value) {
  Ref record = python.call("Record", {});
  for (std::uint32_t i = 0; record && i + 1 < value.size; i += 2) {
    Ref key = to_python(python, value.items[i]);
    if (!key) return key;
    const Ref item = to_python(python, value.items[i + 1]);
    if (!item || python.PyDict_SetItem(record.get(), key.get(), item.get()) != 0) record.reset();
  }
  return record;
}

class Reader {
 public:
  Reader(const Interpreter& python, ValueStore& store) : python_(python), store_(store) {}

  std::optional<Value> read(Object* object, int depth) {
    constexpr int kDeepest = 100;
    if (object == python_.none) return Value();
    if (object == python_.yes || object == python_.no) return Value(object == python_.yes);
    const Ref type = python_.own(python_.PyObject_Type(object));
    if (type.get() == python_.PyFloat_Type) return Value(python_.PyFloat_AsDouble(object));
    if (type.get() == python_.PyLong_Type) return integer(object);
    if (type.get() == python_.PyUnicode_Type) return text(object);
    if (depth == kDeepest) return refuse("its value is nested too deeply");
    if (type.get() == python_.PyList_Type) return list(object, depth + 1);
    if (type.get() == python_.PyDict_Type) return record(object, depth + 1);
    const Ref plain = python_.call("plain", {object});
    return plain ? read(plain.get(), depth + 1) : std::nullopt;
  }

 private:
  std::nullopt_t refuse(const char* why) {
    python_.PyErr_SetString(*python_.PyExc_ValueError, why);
    return std::nullopt;
  }

  Value integer(Object* object) {
    int overflow = 0;
    const long long whole = python_.PyLong_AsLongLongAndOverflow(object, &overflow);
    if (overflow == 0) return whole;
    const double near = python_.PyLong_AsDouble(object);
    if (python_.PyErr_Occurred() == nullptr) return near;
    python_.PyErr_Clear();
    return overflow * std::numeric_limits<double>::infinity();
  }

  std::optional<Value> text(Object* object) {
    const std::optional<std::string> bytes = python_.bytes_of(object);
    if (!bytes) return std::nullopt;
    if (bytes->size() > UINT32_MAX) return refuse("its text is too long");
    return store_.copy(std::string_view(*bytes));
  }

  /// To read an item may run code, which may change what holds it.
  bool add(Object* borrowed, int depth, std::vector<Value>& items) {
    const std::optional<Value> item = read(python_.share(borrowed).get(), depth);
    if (item) items.push_back(*item);
    return item.has_value();
  }

  std::optional<Value> list(Object* object, int depth) {
    std::vector<Value> items;
    for (Size i = 0; i < python_.PyList_Size(object); ++i) {
      if (!add(python_.PyList_GetItem(object, i), depth, items)) return std::nullopt;
    }
    return store_.copy(Value::list(items.data(), items.size()));
  }

  std::optional<Value> record(Object* object, int depth) {
    std::vector<Value> items;
    Object* key = nullptr;
    Object* item = nullptr;
    for (Size position = 0; python_.PyDict_Next(object, &position, &key, &item) != 0;) {
      const Ref held = python_.share(item);
      if (!add(key, depth, items)) return std::nullopt;
      if (items.back().tag != Tag::Text) return refuse("the keys of a record must be strings");
      if (!add(held.get(), depth, items)) return std::nullopt;
    }
    return store_.copy(Value::record(items.data(), items.size()));
  }

  const Interpreter& python_;
  ValueStore& store_;
};

}  // namespace

Ref to_python(const Interpreter& python, Value value) {
  switch (value.tag) {
    case Tag::Missing: break;
    case Tag::False: return python.share(python.no);
    case Tag::True: return python.share(python.yes);
    case Tag::Int: return python.own(python.PyLong_FromLongLong(value.integer));
    case Tag::Float: return python.own(python.PyFloat_FromDouble(value.real));
    case Tag::Text: return python.text(value.text());
    case Tag::List: return list_of(python, value);
    case Tag::Record: return record_of(python, value);
  }
  return python.share(python.none);
}

std::optional<Value> from_python(const Interpreter& python, Object* object, ValueStore& store) {
  return Reader(python, store).read(object, 0);
}

}  // namespace vigil::python
