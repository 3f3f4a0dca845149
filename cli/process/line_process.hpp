#pragma once

#include <deque>
#include <utility>

#include "base/text.hpp"
#include "io/lines.hpp"
#include "process/child_process.hpp"

namespace satchel::core::cli {

/// The process has exited, has written too much, or has not answered in time. The message says which.
class ProcessFailure : public std::runtime_error {
public:
    explicit ProcessFailure(const std::string& message, bool isLate = false)
        : std::runtime_error(message), hasTimedOut(isLate) {}

    bool hasTimedOut;
};

/// A shell command that answers each line with a line: an agent for `eval`, or a game for `verify`. If its
/// wiring has a log, only a line that starts with `{` is an answer, and the other lines join the log.
class LineProcess {
public:
    struct Terms {
        /// What messages call the process, such as "the agent".
        std::string_view noun;
        Wiring wiring = Wiring::pipes;
        std::size_t longestAnswer = 0;
        /// A line of the log that contains this text reports an error. If the text is empty, no line does.
        std::string_view errorMark = {};
    };

    /// Throws FileError.
    LineProcess(const std::string& command, Terms terms);

    /// Sends a line and returns the answer, which is valid until the next call. Throws ProcessFailure.
    std::string_view ask(std::string_view line, ProcessSeconds timeout);
    /// Whether another answer has arrived with the last one.
    bool hasAnotherAnswer() { return nextAnswer().has_value(); }
    /// Whether the process's output is still open, and the process has written nothing that was not asked
    /// for.
    bool isInStep();
    /// Closes the process's input, and gives the process a moment to exit by itself.
    void dismiss();
    Words lastLogLines();
    /// Whether the log has reported an error since the last call.
    bool takeLoggedError() { return std::exchange(hasLoggedError_, false); }

private:
    void receive(Channel channel, std::string_view bytes);
    void keepInTheLog(std::string_view line);
    std::optional<std::string_view> nextAnswer();
    void requireNoFlood() const;
    [[noreturn]] void failAsEnded();

    Terms terms_;
    LineSplitter answers_;
    LineSplitter logLines_;
    std::deque<std::string> log_;
    /// Since the last request.
    std::size_t bytesRead_ = 0;
    bool haveAnswersEnded_ = false;
    bool hasLogEnded_ = false;
    bool hasLoggedError_ = false;
    ChildProcess child_;
};

}  // namespace satchel::core::cli
