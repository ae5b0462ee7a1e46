#include "vigil/mine_loop/rig/rig.h"

#include <algorithm>
#include <cmath>

namespace vigil::mine {
namespace {

/// A division by a power of ten gives the double that the decimal reads as; a product may not.
double times_ten_to(double number, int exponent) {
  const double power = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? number / power : number * power;
}

double first_multiple(const Input& input) {
  return std::floor(times_ten_to(input.least, -input.exponent));
}

}  // namespace

Input Input::of_booleans(std::string name) {
  return {.name = std::move(name), .choices = {Reading(false), Reading(true)}};
}

Input Input::of_integers(std::string name, double least, double most) {
  return {.name = std::move(name), .choices = {}, .least = least, .most = most};
}

Input Input::of_reals(std::string name, double least, double most) {
  Input input = of_integers(std::move(name), least, most);
  const double span = std::max({most - least, std::abs(most) * 1e-10, 1e-200});
  input.exponent = static_cast<int>(std::floor(std::log10(span))) - 3;
  return input;
}

std::uint64_t Input::count() const {
  if (!choices.empty()) return choices.size();
  if (least == most) return 1;
  const double last = std::ceil(times_ten_to(most, -exponent));
  return static_cast<std::uint64_t>(last - first_multiple(*this)) + 1;
}

double Input::number(std::uint64_t index) const {
  const double multiple = first_multiple(*this) + static_cast<double>(index);
  return std::clamp(times_ten_to(multiple, exponent), least, most);
}

Reading Input::at(std::uint64_t index) const {
  return choices.empty() ? Reading(number(index)) : choices[index];
}

std::uint64_t Input::nearest(double value) const {
  const double index = std::round(times_ten_to(value, -exponent)) - first_multiple(*this);
  return static_cast<std::uint64_t>(std::clamp(index, 0.0, static_cast<double>(count() - 1)));
}

}  // namespace vigil::mine
