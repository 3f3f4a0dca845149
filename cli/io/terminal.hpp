#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "io/printable.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// Whether standard output is a terminal and NO_COLOR is not set.
bool wantsColour();

/// One line on standard error that is rewritten as work goes on, if that is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void show(std::string_view text);
    void showBar(std::size_t done, std::size_t total);
    /// Call it before anything else is printed.
    void clear();

private:
    bool isWanted_;
    bool isShown_ = false;
    std::chrono::steady_clock::time_point lastShown_ = std::chrono::steady_clock::now();
};

}  // namespace satchel::core::cli
