// The C++ spelling of feature.h, which includes this file.
#ifndef VIGIL_FEATURE_CXX_H
#define VIGIL_FEATURE_CXX_H

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "feature.h"

namespace vigil::feature {

/// As a default argument, the caller's place.
struct Place : VigilPlace {
  explicit Place(const char* in = __builtin_FILE(), std::uint32_t at = __builtin_LINE())
      : VigilPlace{in, at} {}
};

/// A name, and a Boolean, a number, an enumerator or a text.
struct Field : VigilField {
  template <class T>
  Field(const char* called, const T& given) : VigilField{called, {VigilText, 0, 0, "", 0}} {
    if constexpr (std::is_floating_point_v<T>) {
      value.kind = VigilNumber;
      value.number = static_cast<double>(given);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value.kind = std::is_same_v<T, bool> ? VigilBool : VigilInteger;
      value.integer = static_cast<std::int64_t>(given);
      if (std::is_unsigned_v<T> && value.integer < 0) {
        value.kind = VigilNumber;
        value.number = static_cast<double>(static_cast<std::uint64_t>(given));
      }
    } else if constexpr (std::is_convertible_v<const T&, const char*>) {
      value = vigil_text(called, given).value;
    } else {
      const std::string_view text = given;
      value.text = text.data();
      value.size = text.size();
    }
  }
};
static_assert(sizeof(Field) == sizeof(VigilField));

/// `emit("oxygen shown", {{"level", 97}, {"unit", "%"}})`
inline void emit(const char* event, std::initializer_list<Field> fields = {},
                 Place place = Place()) {
  vigil_api->emit(place, event, fields.begin(), fields.size());
}

/// One of 0 to `count` - 1.
inline int choose(int count, Place place = Place()) {
  return static_cast<int>(
      vigil_api->choose(place, count < 0 ? 0 : static_cast<std::uint32_t>(count)));
}

inline void yield(Place place = Place()) { vigil_api->yield(place); }

template <class Body>
VigilTask spawn(const char* name, Body body, Place place = Place()) {
  const auto run = [](void* own) { (*std::unique_ptr<Body>(static_cast<Body*>(own)))(); };
  return vigil_api->spawn(place, name, run, new Body(std::move(body)));
}

inline void join(VigilTask task, Place place = Place()) { vigil_api->join(place, task); }

/// The calling task may be left in `wait_until` when all others have ended.
inline void daemon(Place place = Place()) { vigil_api->daemon(place); }

/// `ready` must only read.
template <class Ready>
void wait_until(Ready ready, Place place = Place()) {
  const auto test = [](void* own) { return (*static_cast<Ready*>(own))() ? 1 : 0; };
  vigil_api->wait_until(place, test, &ready);
}

/// False if the time has passed, and `ready` is false.
template <class Ready>
bool wait_for(std::chrono::nanoseconds time, Ready ready, Place place = Place()) {
  const auto test = [](void* own) { return (*static_cast<Ready*>(own))() ? 1 : 0; };
  return vigil_api->wait_for(place, time.count(), test, &ready) != 0;
}

inline void sleep(std::chrono::nanoseconds time, Place place = Place()) {
  vigil_api->sleep(place, time.count());
}

inline std::chrono::nanoseconds now(Place place = Place()) {
  return std::chrono::nanoseconds(vigil_api->now(place));
}

class Mutex {
 public:
  Mutex() = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;

  void lock(Place place = Place()) { vigil_api->lock(place, &state_); }
  void unlock(Place place = Place()) { vigil_api->unlock(place, &state_); }

 private:
  VigilMutex state_{};
};

/// As std::lock_guard, but a path shows the caller's line.
class Lock {
 public:
  explicit Lock(Mutex& mutex, Place place = Place()) : mutex_(mutex), place_(place) {
    mutex.lock(place);
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { mutex_.unlock(place_); }

 private:
  Mutex& mutex_;
  Place place_;
};

/// The one object of that name among all features. The first call makes it; none destroys it.
template <class T>
T& shared(const char* name, Place place = Place()) {
  static_assert(alignof(T) <= 64);
  return *static_cast<T*>(vigil_api->share(place, name, sizeof(T), [](void* at) { new (at) T(); }));
}

inline bool context_has(const char* name, Place place = Place()) {
  return vigil_api->context(place, name).kind != VigilMissing;
}

inline bool context_bool(const char* name, Place place = Place()) {
  return vigil_context(place, name, VigilBool).integer != 0;
}

inline double context_number(const char* name, Place place = Place()) {
  return vigil_context(place, name, VigilNumber).number;
}

inline std::string_view context_text(const char* name, Place place = Place()) {
  const VigilValue value = vigil_context(place, name, VigilText);
  return {value.text, value.size};
}

}  // namespace vigil::feature

#endif
