#include "process/child_process.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <thread>

#include "base/formatted.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace satchel::core::cli {
namespace {

struct Pipe {
    Descriptor reading;
    Descriptor writing;
};

Pipe makePipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        failOnFile("a pipe to the command", "open");
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// Returns the socket and its port.
std::pair<Descriptor, int> listenOnLoopback() {
    Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic =
        reinterpret_cast<sockaddr*>(&address);  // NOLINT(*-reinterpret-cast): the sockets API needs it.
    if (::bind(listener.number(), generic, size) != 0 || ::listen(listener.number(), 1) != 0 ||
        ::getsockname(listener.number(), generic, &size) != 0) {
        failOnFile("a port of 127.0.0.1", "open");
    }
    return {std::move(listener), ntohs(address.sin_port)};
}

/// `streams` become the shell's standard input, output and error. A `group` of 0 starts a new process group.
pid_t spawnShell(std::string command, std::array<int, 3> streams, pid_t group, std::optional<int> port = {}) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int target = 0; const int stream : streams) {
        if (stream != target++) {
            posix_spawn_file_actions_adddup2(&files, stream, target - 1);
        }
    }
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

    constexpr std::string_view portPrefix = "SATCHEL_PORT=";
    std::string portSetting = formatted("{}{}", portPrefix, port.value_or(0));
    std::vector<char*> environment(port ? 1 : 0, portSetting.data());
    for (char** setting = environ; *setting != nullptr; ++setting) {
        if (!std::string_view(*setting).starts_with(portPrefix)) {
            environment.push_back(*setting);
        }
    }
    environment.push_back(nullptr);

    std::string shell = "/bin/sh";
    std::string option = "-c";
    const std::array<char*, 4> arguments = {shell.data(), option.data(), command.data(), nullptr};
    pid_t child = 0;
    const int problem =
        ::posix_spawn(&child, shell.c_str(), &files, &attributes, arguments.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (problem != 0) {
        errno = problem;
        failOnFile(shell, "run");
    }
    return child;
}

}  // namespace

struct ChildProcess::Handles {
    /// The watchdog leads the process group, and kills the group when the lifeline pipe closes.
    Descriptor lifeline;
    pid_t watchdog = 0;
    pid_t child = 0;
    /// Open until a child with TCP has connected.
    Descriptor listener;
    Descriptor requests;
    Descriptor answers;
    Descriptor log;
    std::array<char, 1U << 16U> chunk{};

    void accept() {
        answers = Descriptor(::accept4(listener.number(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
        if (const int isOn = 1; answers.number() >= 0) {
            ::setsockopt(answers.number(), IPPROTO_TCP, TCP_NODELAY, &isOn, sizeof isOn);
            requests = Descriptor(::fcntl(answers.number(), F_DUPFD_CLOEXEC, 0));
            listener = Descriptor();
        }
    }

    /// Closes the source once it has ended.
    void read(Descriptor& source, Channel channel, const Receiver& receiver) {
        const ssize_t count = ::read(source.number(), chunk.data(), chunk.size());
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) {
            receiver(channel, {chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
            if (count <= 0) {
                source = Descriptor();
            }
        }
    }
};

ChildProcess::ChildProcess(const std::string& command, Wiring wiring, Receiver receiver)
    : receiver_(std::move(receiver)), handles_(std::make_unique<Handles>()) {
    Handles& own = *handles_;
    const Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
    Pipe lifeline = makePipe();
    own.watchdog = spawnShell("trap '' HUP INT TERM; read -r line; kill -s KILL 0",
                              {lifeline.reading.number(), nothing.number(), STDERR_FILENO}, 0);
    own.lifeline = std::move(lifeline.writing);
    Pipe log = wiring == Wiring::pipes ? Pipe() : makePipe();
    const int errors = wiring == Wiring::pipes ? STDERR_FILENO : log.writing.number();
    own.log = std::move(log.reading);
    if (wiring == Wiring::tcpWithLog) {
        auto [listener, port] = listenOnLoopback();
        own.listener = std::move(listener);
        own.child = spawnShell(command, {nothing.number(), errors, errors}, own.watchdog, port);
        return;
    }
    Pipe input = makePipe();
    Pipe output = makePipe();
    own.child = spawnShell(command, {input.reading.number(), output.writing.number(), errors}, own.watchdog);
    own.requests = std::move(input.writing);
    own.answers = std::move(output.reading);
    ::fcntl(own.requests.number(), F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
    ::kill(-handles_->watchdog, SIGKILL);
    ::waitpid(handles_->watchdog, nullptr, 0);
    if (handles_->child != 0) {
        // The child may have left the process group.
        ::kill(handles_->child, SIGKILL);
        ::waitpid(handles_->child, nullptr, 0);
    }
}

bool ChildProcess::isConnected() const {
    return handles_->listener.number() < 0;
}

bool ChildProcess::exchange(std::string_view& unsent, Deadline deadline) {
    constexpr double longestPoll = 1e6;
    Handles& own = *handles_;
    if (!unsent.empty() && isConnected()) {
        const ssize_t count = ::write(own.requests.number(), unsent.data(), unsent.size());
        // A child that has closed its input may still have answers to read.
        unsent.remove_prefix(count >= 0                          ? static_cast<std::size_t>(count)
                             : errno == EAGAIN || errno == EINTR ? 0
                                                                 : unsent.size());
    }
    const double left = std::max(ProcessSeconds(deadline - std::chrono::steady_clock::now()).count(), 0.0);
    std::array<pollfd, 4> waits = {{{own.log.number(), POLLIN, 0},
                                    {own.answers.number(), POLLIN, 0},
                                    {own.listener.number(), POLLIN, 0},
                                    {unsent.empty() ? -1 : own.requests.number(), POLLOUT, 0}}};
    // A quick game answers in less time than the system takes to put this process to sleep and wake it.
    // The loop does not yield, since on a busy machine that would give a whole time slice to another program.
    const Deadline awakeUntil =
        std::min<Deadline>(deadline, std::chrono::steady_clock::now() + std::chrono::microseconds(30));
    int ready = 0;
    while (ready == 0 && std::chrono::steady_clock::now() < awakeUntil) {
        ready = ::poll(waits.data(), waits.size(), 0);
    }
    if (ready == 0) {
        ready = ::poll(waits.data(), waits.size(),
                       static_cast<int>(std::min(std::ceil(left * 1e3), longestPoll)));
    }
    if (waits[0].revents != 0) {
        own.read(own.log, Channel::log, receiver_);
    }
    if (waits[1].revents != 0) {
        own.read(own.answers, Channel::answers, receiver_);
    }
    if (waits[2].revents != 0) {
        own.accept();
    }
    return ready > 0;
}

void ChildProcess::closeInput() {
    ::shutdown(handles_->requests.number(), SHUT_WR);
    handles_->requests = Descriptor();
}

std::optional<std::string> ChildProcess::waitForExit(ProcessSeconds patience) {
    const Deadline deadline = std::chrono::steady_clock::now() + patience;
    for (int status = 0; handles_->child != 0; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (::waitpid(handles_->child, &status, WNOHANG) != 0) {
            handles_->child = 0;
            return WIFSIGNALED(status) ? formatted("was killed by signal {}", WTERMSIG(status))
                                       : formatted("exited with status {}", WEXITSTATUS(status));
        }
        if (std::chrono::steady_clock::now() >= deadline) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace satchel::core::cli
