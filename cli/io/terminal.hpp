#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "io/printable.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// Whether standard output is a terminal, TERM is not `dumb`, and NO_COLOR is not set.
bool wantsColour();

/// A progress line on standard error, rewritten as work goes on. It is shown only on a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void show(std::string_view text);
    void showBar(std::size_t done, std::size_t total, std::string_view suffix = {});
    /// Call this before printing anything else.
    void clear();

private:
    bool isWanted_;
    bool isShown_ = false;
    std::chrono::steady_clock::time_point lastShown_ = std::chrono::steady_clock::now();
};

}  // namespace satchel::core::cli
