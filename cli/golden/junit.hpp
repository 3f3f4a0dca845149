#pragma once

#include <span>

#include "golden/scenario_test.hpp"

namespace satchel::core::cli {

std::string junitReport(std::span<const TestResult> results);

}  // namespace satchel::core::cli
