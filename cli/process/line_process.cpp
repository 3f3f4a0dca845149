#include "process/line_process.hpp"

#include "base/formatted.hpp"
#include "base/numbers.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {

LineProcess::LineProcess(const std::string& command, Terms terms)
    : terms_(terms), child_(command, terms.wiring, [this](Channel channel, std::string_view bytes) {
          receive(channel, bytes);
      }) {}

void LineProcess::receive(Channel channel, std::string_view bytes) {
    LineSplitter& lines = channel == Channel::log ? logLines_ : answers_;
    bytesRead_ += bytes.size();
    bytes.empty() ? lines.finish() : lines.feed(bytes);
    (channel == Channel::log ? hasLogEnded_ : haveAnswersEnded_) = bytes.empty();
    while (const std::optional<std::string_view> line = logLines_.next()) {
        keepInTheLog(*line);
    }
}

void LineProcess::keepInTheLog(std::string_view line) {
    constexpr std::size_t linesKept = 12;
    constexpr std::size_t bytesKept = 300;
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    hasLoggedError_ = hasLoggedError_ ||
                      (!terms_.errorMark.empty() && line.find(terms_.errorMark) != std::string_view::npos);
    if (!line.empty()) {
        log_.push_back(std::string(line.substr(0, bytesKept)) + (line.size() > bytesKept ? "..." : ""));
    }
    if (log_.size() > linesKept) {
        log_.pop_front();
    }
}

std::optional<std::string_view> LineProcess::nextAnswer() {
    while (const std::optional<std::string_view> line = answers_.next()) {
        if (terms_.wiring == Wiring::pipes || line->starts_with('{')) {
            return trim(*line);
        }
        keepInTheLog(*line);
    }
    return std::nullopt;
}

void LineProcess::requireNoFlood() const {
    // The extra byte is the line break.
    if (answers_.pendingBytes() > terms_.longestAnswer + 1) {
        throw ProcessFailure(formatted("{} wrote more than {} MiB at once", terms_.noun,
                                       terms_.longestAnswer / limits::mebibyte));
    }
    if (bytesRead_ > limits::logBytes) {
        throw ProcessFailure(formatted("{} printed more than {} MiB without an answer", terms_.noun,
                                       limits::logBytes / limits::mebibyte));
    }
}

void LineProcess::failAsEnded() {
    const std::string ending = child_.waitForExit(ProcessSeconds(1)).value_or("closed its output");
    throw ProcessFailure(formatted("{} {}{}", terms_.noun, ending,
                                   child_.isConnected() ? "" : " before it connected to SATCHEL_PORT"));
}

std::string_view LineProcess::ask(std::string_view line, ProcessSeconds timeout) {
    const Deadline deadline = std::chrono::steady_clock::now() + timeout;
    bytesRead_ = 0;
    for (bool isLate = false;; child_.exchange(line, deadline)) {
        requireNoFlood();
        if (const std::optional<std::string_view> answer = line.empty() ? nextAnswer() : std::nullopt) {
            return *answer;
        }
        if (child_.isConnected() ? haveAnswersEnded_ && answers_.pendingBytes() == 0 : hasLogEnded_) {
            failAsEnded();
        }
        if (std::exchange(isLate, std::chrono::steady_clock::now() >= deadline)) {
            const bool hasLoggedIt = !log_.empty() && log_.back().find("{\"") != std::string::npos;
            const std::string_view advice = hasLoggedIt ? "start its reply on a new line, with {"
                                            : child_.isConnected()
                                                ? "print one line for each that it reads, and flush it"
                                                : "connect to the port in SATCHEL_PORT on 127.0.0.1";
            throw ProcessFailure(formatted("{} gave no answer in {} s; it must {}", terms_.noun,
                                           formatNumber(timeout.count()), advice),
                                 true);
        }
    }
}

bool LineProcess::isInStep() {
    std::string_view nothing;
    child_.exchange(nothing, {});
    return !haveAnswersEnded_ && answers_.pendingBytes() == 0;
}

void LineProcess::dismiss() {
    child_.closeInput();
    child_.waitForExit(ProcessSeconds(2));
}

Words LineProcess::lastLogLines() {
    constexpr int mostReads = 16;
    std::string_view nothing;
    for (int count = 0; count < mostReads && child_.exchange(nothing, {}); ++count) {
    }
    Words lines(log_.begin(), log_.end());
    // A process that hangs may not have ended its last line.
    for (LineSplitter rest : {answers_, logLines_}) {
        rest.finish();
        if (const std::optional<std::string_view> line = rest.next(); line && !trim(*line).empty()) {
            lines.push_back(cite(*line));
        }
    }
    for (std::string& line : lines) {
        line = isUtf8(line) ? line : parseJson(inQuotes(line)).text();
    }
    return lines;
}

}  // namespace satchel::core::cli
