#include <iostream>

#include "vigil/monitor/regex.h"

int main() { std::cout << vigil::Regex("id=([0-9]+)").extract("an id=42 here").text() << '\n'; }
