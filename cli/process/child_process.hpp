#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace satchel::core::cli {

using ProcessSeconds = std::chrono::duration<double>;
using Deadline = std::chrono::time_point<std::chrono::steady_clock, ProcessSeconds>;

/// How Satchel talks with a child process.
enum class Wiring : std::uint8_t {
    /// Over its standard input and output. Its standard error is Satchel's own.
    pipes,
    /// Over its standard input and output. Its standard error is its log.
    pipesWithLog,
    /// Over a connection that it makes to the port in SATCHEL_PORT on 127.0.0.1. All that it prints is its
    /// log.
    tcpWithLog,
};

enum class Channel : std::uint8_t { answers, log };

/// A shell command. The command and every process that it starts are killed when this object is destroyed, or
/// when Satchel ends for any reason.
class ChildProcess {
public:
    /// Receives what has been read. No bytes mean that the channel has ended.
    using Receiver = std::function<void(Channel channel, std::string_view bytes)>;

    /// Throws FileError.
    ChildProcess(const std::string& command, Wiring wiring, Receiver receiver);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Writes what it can of `unsent`, and waits until there is something to read or room to write. Returns
    /// whether there was before the deadline.
    bool exchange(std::string_view& unsent, Deadline deadline);
    /// False while a child with TCP has not connected.
    bool isConnected() const;
    void closeInput();
    /// If the child exits within `patience`, says how, as in "exited with status 1".
    std::optional<std::string> waitForExit(ProcessSeconds patience);

private:
    /// What the operating system knows of the child.
    struct Handles;

    Receiver receiver_;
    std::unique_ptr<Handles> handles_;
};

}  // namespace satchel::core::cli
