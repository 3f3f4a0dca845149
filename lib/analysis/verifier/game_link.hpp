#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>

#include "base/text.hpp"

namespace satchel::core {

/// The game has died, hangs, or floods its output. The message says which.
class GameDown : public std::runtime_error {
public:
    GameDown(const std::string& message, bool hasTimedOut)
        : std::runtime_error(message), isAHang(hasTimedOut) {}

    bool isAHang;
};

/// The way to a game's adapter. It runs the game on the first request, and again on the first after `stop`.
class GameLink {
public:
    using Seconds = std::chrono::duration<double>;

    /// Sends a line, and returns the game's reply, which is valid until the next call. Throws GameDown, and
    /// AdapterError if the game has sent a reply that nothing asked for.
    virtual std::string_view ask(std::string_view request, Seconds timeout) = 0;
    virtual void stop() = 0;
    /// The last lines that the game has printed besides its replies.
    virtual Words lastLogLines() = 0;

protected:
    ~GameLink() = default;
};

}  // namespace satchel::core
