#include "evaluation/agent_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <thread>

#include "base/numbers.hpp"
#include "evaluation/episode.hpp"

namespace satchel::core::cli {
namespace {

struct Pipe {
    Descriptor reading;
    Descriptor writing;
};

Pipe makePipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        failOnFile("a pipe to the agent", "open");
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A `group` of 0 starts a new process group.
pid_t spawnShell(std::string command, const Descriptor& input, const Descriptor& output, pid_t group) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    // Satchel ignores these signals, and a child would inherit that unless they are reset.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    std::string shell = "/bin/sh";
    std::string option = "-c";
    const std::array<char*, 4> arguments = {shell.data(), option.data(), command.data(), nullptr};
    pid_t child = 0;
    const int problem = ::posix_spawn(&child, shell.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (problem != 0) {
        errno = problem;
        failOnFile(shell, "run");
    }
    return child;
}

}  // namespace

AgentProcess::AgentProcess(const std::string& command) {
    Pipe lifeline = makePipe();
    Pipe input = makePipe();
    Pipe output = makePipe();
    watchdog_ = spawnShell("trap '' HUP INT TERM; read -r line; kill -s KILL 0", lifeline.reading,
                           openFile("/dev/null", O_WRONLY), 0);
    lifeline_ = std::move(lifeline.writing);
    agent_ = spawnShell(command, input.reading, output.writing, watchdog_);
    input_ = std::move(input.writing);
    output_ = std::move(output.reading);
    ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

AgentProcess::~AgentProcess() {
    ::kill(-watchdog_, SIGKILL);
    ::waitpid(watchdog_, nullptr, 0);
    if (agent_ != 0) {
        // The agent may have left the process group.
        ::kill(agent_, SIGKILL);
        ::waitpid(agent_, nullptr, 0);
    }
}

bool AgentProcess::exchange(std::string_view& unsent, Deadline deadline) {
    constexpr double longestPoll = 1e6;
    const double left = std::max(Seconds(deadline - std::chrono::steady_clock::now()).count(), 0.0);
    std::array<pollfd, 2> waits = {{{unsent.empty() ? -1 : input_.number(), POLLOUT, 0},
                                    {hasEnded_ ? -1 : output_.number(), POLLIN, 0}}};
    ::poll(waits.data(), waits.size(), static_cast<int>(std::min(std::ceil(left * 1e3), longestPoll)));
    if (waits[0].revents != 0) {
        const ssize_t count = ::write(input_.number(), unsent.data(), unsent.size());
        // An agent that has closed its input may still have answers to read.
        unsent.remove_prefix(count >= 0       ? static_cast<std::size_t>(count)
                             : errno == EPIPE ? unsent.size()
                                              : 0);
    } else if (waits[1].revents != 0) {
        std::array<char, 1U << 14U> chunk{};
        const ssize_t count = ::read(output_.number(), chunk.data(), chunk.size());
        hasEnded_ = count == 0;
        if (hasEnded_) {
            lines_.finish();
        } else {
            lines_.feed({chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
        }
    }
    return left > 0;
}

std::string AgentProcess::ask(std::string_view line, Seconds timeout) {
    const Deadline deadline = std::chrono::steady_clock::now() + timeout;
    while (true) {
        // The extra byte is the line break, which is not part of the step.
        if (lines_.pendingBytes() > limits::stepBytes + 1) {
            throw AgentError(
                formatted("the agent wrote more than {} MiB at once", limits::stepBytes / limits::mebibyte));
        }
        if (const std::optional<std::string_view> answer = line.empty() ? lines_.next() : std::nullopt) {
            return std::string(trim(*answer));
        }
        if (hasEnded_ && lines_.pendingBytes() == 0) {
            throw AgentError(howItEnded());
        }
        if (!exchange(line, deadline)) {
            throw AgentError(
                formatted("the agent gave no answer in {} s; it must print one line for each that it reads, "
                          "and flush it",
                          formatNumber(timeout.count())));
        }
    }
}

bool AgentProcess::isInStep() {
    std::string_view nothing;
    exchange(nothing, {});
    return !hasEnded_ && lines_.pendingBytes() == 0;
}

std::optional<int> AgentProcess::waitForExit(Seconds patience) {
    const Deadline deadline = std::chrono::steady_clock::now() + patience;
    for (int status = 0; agent_ != 0 && std::chrono::steady_clock::now() < deadline;) {
        if (::waitpid(agent_, &status, WNOHANG) != 0) {
            agent_ = 0;
            return status;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return std::nullopt;
}

std::string AgentProcess::howItEnded() {
    const std::optional<int> status = waitForExit(Seconds(1));
    if (!status) {
        return "the agent closed its output";
    }
    return WIFSIGNALED(*status) ? formatted("the agent was killed by signal {}", WTERMSIG(*status))
                                : formatted("the agent exited with status {}", WEXITSTATUS(*status));
}

void AgentProcess::dismiss() {
    input_ = Descriptor();
    waitForExit(Seconds(2));
}

}  // namespace satchel::core::cli
