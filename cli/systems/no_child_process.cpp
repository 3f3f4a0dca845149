#include "io/status.hpp"
#include "process/child_process.hpp"

namespace satchel::core::cli {

struct ChildProcess::Handles {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other systems keep the receiver.
ChildProcess::ChildProcess(const std::string& /*command*/, Wiring /*wiring*/, Receiver /*receiver*/) {
    throw UsageError(
        "the npm package cannot start a game or an agent; use Satchel's program for Linux or Windows");
}

// No object is ever constructed, so the members below are never called.
ChildProcess::~ChildProcess() = default;

bool ChildProcess::exchange(std::string_view& /*unsent*/, Deadline /*deadline*/) {
    return false;
}

bool ChildProcess::isConnected() const {
    return false;
}

void ChildProcess::closeInput() {}

std::optional<std::string> ChildProcess::waitForExit(ProcessSeconds /*patience*/) {
    return std::nullopt;
}

}  // namespace satchel::core::cli
