#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>

#include "base/system.hpp"
#include "io/lines.hpp"

namespace satchel::core::cli {

/// A shell command that answers each line with a line. It and all that it starts are killed when this ends,
/// or when the program does, however that dies.
class AgentProcess {
public:
    using Seconds = std::chrono::duration<double>;

    /// Throws FileError.
    explicit AgentProcess(const std::string& command);
    AgentProcess(const AgentProcess&) = delete;
    AgentProcess& operator=(const AgentProcess&) = delete;
    ~AgentProcess();

    /// Throws AgentError if it ends, floods or stays silent.
    std::string ask(std::string_view line, Seconds timeout);
    /// Whether it is still there, and has said nothing that it was not asked.
    bool isInStep();
    /// Ends its input, and gives it a moment to end by itself.
    void dismiss();

private:
    using Deadline = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

    /// Writes some of `unsent` or reads some, whichever it can first. Gives false at the deadline.
    bool exchange(std::string_view& unsent, Deadline deadline);
    std::string howItEnded();
    /// Gives its status, as `waitpid` does, if it ends by then.
    std::optional<int> waitForExit(Seconds patience);

    Descriptor lifeline_;
    Descriptor input_;
    Descriptor output_;
    /// It leads the process group, and kills that when the lifeline closes.
    pid_t watchdog_ = 0;
    pid_t agent_ = 0;
    LineSplitter lines_;
    bool hasEnded_ = false;
};

}  // namespace satchel::core::cli
