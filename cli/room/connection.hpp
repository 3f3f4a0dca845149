#pragma once

#include <asio/local/stream_protocol.hpp>
#include <chrono>
#include <functional>
#include <memory>

#include "io/lines.hpp"

namespace satchel::core::cli {

/// One client's socket. It reads only after the previous lines have been taken, so a flood waits in the
/// client's own buffer. A client that lets too much output pile up unread is dropped.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    static constexpr std::size_t mostUnsentBytes = 16 * limits::mebibyte;
    static constexpr std::size_t longestLine = 2 * limits::mebibyte;

    /// `onNews` is called when there may be lines to take, or the client has gone.
    Connection(asio::local::stream_protocol::socket socket, std::function<void()> onNews)
        : socket_(std::move(socket)), onNews_(std::move(onNews)) {}

    /// The player's name in the room, from joining until leaving.
    std::string name;
    /// Whether the client has had its welcome, and so is sent deltas.
    bool isWelcomed = false;
    /// Whether the room has finished with the client, and will drop it from its list.
    bool isSeenOff = false;
    std::chrono::steady_clock::time_point connectedAt = std::chrono::steady_clock::now();

    /// The line is valid until control returns to the event loop. If no line is ready, this starts another
    /// read.
    std::optional<std::string_view> nextLine();
    /// Whether the connection will give no more lines.
    bool hasEnded() const { return hasEnded_; }
    /// Why the room dropped the client, if it did.
    const std::string& fault() const { return fault_; }

    /// A welcome may be of any size, so it does not count against the limit.
    void queue(std::string_view bytes, bool isWelcome = false);
    void flush();
    /// Closes the socket once the queued output has been sent, or at once if there is a fault.
    void end(std::string fault = {});

private:
    void read();

    asio::local::stream_protocol::socket socket_;
    std::function<void()> onNews_;
    std::array<char, 1U << 14U> chunk_{};
    LineSplitter lines_;
    std::string unsent_;
    std::string sending_;
    std::size_t allowance_ = mostUnsentBytes;
    std::string fault_;
    bool isReading_ = false;
    bool isAtEndOfInput_ = false;
    bool hasEnded_ = false;
};

}  // namespace satchel::core::cli
