// Slots are only ever integers to the host, so the parts of a state are copied in and out.
#pragma once

#include <cstring>

namespace vigil::jit {

template <class T>
T get(const void* place) {
  T part;
  std::memcpy(static_cast<void*>(&part), place, sizeof part);
  return part;
}

template <class T>
void put(void* place, const T& part) {
  std::memcpy(place, &part, sizeof part);
}

}  // namespace vigil::jit
