// Keeps the monitor's state in a file while the service is down.
#pragma once

#include <filesystem>

#include "orders.h"

/// Both throw if they fail.
void save(const orders::Monitor& monitor, const std::filesystem::path& path);
void restore(orders::Monitor& monitor, const std::filesystem::path& path);
