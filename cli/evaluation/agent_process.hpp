#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>

#include "base/system.hpp"
#include "io/lines.hpp"

namespace satchel::core::cli {

/// A shell command that answers each line with a line. The command and every process that it starts are
/// killed when this object is destroyed, or when Satchel ends for any reason.
class AgentProcess {
public:
    using Seconds = std::chrono::duration<double>;

    /// Throws FileError.
    explicit AgentProcess(const std::string& command);
    AgentProcess(const AgentProcess&) = delete;
    AgentProcess& operator=(const AgentProcess&) = delete;
    ~AgentProcess();

    /// Sends a line and returns the answer. Throws AgentError if the agent exits, writes too much or times
    /// out.
    std::string ask(std::string_view line, Seconds timeout);
    /// Whether the agent's output is still open, and the agent has written nothing that was not asked for.
    bool isInStep();
    /// Closes the agent's input, and gives the agent a moment to exit by itself.
    void dismiss();

private:
    using Deadline = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

    /// Writes part of `unsent` or reads some output, whichever is possible first. Returns false at the
    /// deadline.
    bool exchange(std::string_view& unsent, Deadline deadline);
    std::string howItEnded();
    /// Returns the agent's status, as `waitpid` gives it, if the agent exits within `patience`.
    std::optional<int> waitForExit(Seconds patience);

    Descriptor lifeline_;
    Descriptor input_;
    Descriptor output_;
    /// The watchdog leads the process group, and kills the group when the lifeline pipe closes.
    pid_t watchdog_ = 0;
    pid_t agent_ = 0;
    LineSplitter lines_;
    bool hasEnded_ = false;
};

}  // namespace satchel::core::cli
