#include <winsock2.h>

#include <windows.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/errors.hpp"
#include "base/system.hpp"
#include "process/child_process.hpp"

namespace satchel::core::cli {
namespace {

/// Closes a handle or a socket when its last copy is destroyed.
using SharedHandle = std::shared_ptr<void>;

void requireSuccess(bool hasSucceeded, std::string_view what) {
    if (!hasSucceeded) {
        throw FileError(formatted("{}: error: cannot open: Windows error {}", what, ::GetLastError()));
    }
}

SharedHandle ownHandle(HANDLE handle) {
    return {handle, ::CloseHandle};
}

SOCKET socketOf(const SharedHandle& handle) {
    return std::bit_cast<SOCKET>(handle.get());
}

SharedHandle ownSocket(SOCKET socket) {
    return {std::bit_cast<HANDLE>(socket),
            [](HANDLE handle) { ::closesocket(std::bit_cast<SOCKET>(handle)); }};
}

struct Pipe {
    SharedHandle reading;
    SharedHandle writing;
};

Pipe makePipe() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    requireSuccess(::CreatePipe(&reading, &writing, nullptr, 0) != 0, "a pipe to the command");
    return {ownHandle(reading), ownHandle(writing)};
}

/// Returns the socket and its port.
std::pair<SharedHandle, int> listenOnLoopback() {
    WSADATA library{};
    ::WSAStartup(MAKEWORD(2, 2), &library);
    SharedHandle listener = ownSocket(
        ::WSASocketW(AF_INET, SOCK_STREAM, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = ::htonl(INADDR_LOOPBACK);
    int size = sizeof address;
    auto* generic =
        reinterpret_cast<sockaddr*>(&address);  // NOLINT(*-reinterpret-cast): the sockets API needs it.
    requireSuccess(::bind(socketOf(listener), generic, size) == 0 && ::listen(socketOf(listener), 1) == 0 &&
                       ::getsockname(socketOf(listener), generic, &size) == 0,
                   "a port of 127.0.0.1");
    return {std::move(listener), ::ntohs(address.sin_port)};
}

/// Runs the command in cmd.exe, inside the job. `streams` become its standard input, output and error.
SharedHandle spawnShell(const std::string& command, const std::array<HANDLE, 3>& streams, HANDLE job,
                        std::optional<int> port) {
    // A child inherits the environment and every inheritable handle, so children are started one at a time.
    static std::mutex spawning;
    const std::scoped_lock lock(spawning);
    std::vector<SharedHandle> inherited;
    for (HANDLE stream : streams) {
        HANDLE copy = nullptr;
        ::DuplicateHandle(::GetCurrentProcess(), stream, ::GetCurrentProcess(), &copy, 0, TRUE,
                          DUPLICATE_SAME_ACCESS);
        inherited.push_back(ownHandle(copy));
    }
    ::SetEnvironmentVariableW(L"SATCHEL_PORT", port ? std::to_wstring(*port).c_str() : nullptr);
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = inherited[0].get();
    start.hStdOutput = inherited[1].get();
    start.hStdError = inherited[2].get();
    std::array<wchar_t, MAX_PATH> systemFolder{};
    ::GetSystemDirectoryW(systemFolder.data(), MAX_PATH);
    const std::filesystem::path shell = std::filesystem::path(systemFolder.data()) / "cmd.exe";
    std::wstring line = L"cmd.exe /d /s /c \"" + std::filesystem::path(command).native() + L'"';
    PROCESS_INFORMATION child{};
    requireSuccess(::CreateProcessW(shell.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED,
                                    nullptr, nullptr, &start, &child) != 0,
                   "cmd.exe");
    const SharedHandle thread = ownHandle(child.hThread);
    SharedHandle process = ownHandle(child.hProcess);
    if (::AssignProcessToJobObject(job, process.get()) == 0) {
        ::TerminateProcess(process.get(), 1);
        requireSuccess(false, "a job for the command");
    }
    ::ResumeThread(thread.get());
    return process;
}

/// One end of a pipe, or a connected socket.
struct Endpoint {
    SharedHandle handle;
    bool isSocket = false;

    /// Returns no bytes at the end.
    std::string read() const {
        std::string bytes(1U << 16U, '\0');
        DWORD count = 0;
        if (isSocket) {
            count = static_cast<DWORD>(
                std::max(::recv(socketOf(handle), bytes.data(), static_cast<int>(bytes.size()), 0), 0));
        }
        // A write of no bytes makes a read of no bytes, which is not the end.
        while (!isSocket && count == 0 &&
               ::ReadFile(handle.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) !=
                   0) {
        }
        bytes.resize(count);
        return bytes;
    }

    /// A failure is ignored, since a child that has closed its input may still have answers to read.
    void write(const std::string& bytes) const {
        DWORD count = 0;
        isSocket ? ::send(socketOf(handle), bytes.data(), static_cast<int>(bytes.size()), 0)
                 : ::WriteFile(handle.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    }
};

}  // namespace

/// Windows cannot wait for several pipes at once, so each pipe has a thread. This is what the threads share.
/// They end by themselves once the child is dead and `isAbandoned` is set.
struct Mailbox {
    std::mutex mutex;
    std::condition_variable changed;
    /// At most one chunk for each channel, so that a child which floods is held up.
    std::deque<std::pair<Channel, std::string>> received;
    std::string unsent;
    bool isConnected = true;
    bool isInputClosed = false;
    bool isAbandoned = false;

    template <class Change>
    void update(Change change) {
        const std::scoped_lock lock(mutex);
        change();
        changed.notify_all();
    }

    void readFrom(const Endpoint& source, Channel channel) {
        for (bool hasEnded = false; !hasEnded;) {
            std::string bytes = source.read();
            std::unique_lock lock(mutex);
            hasEnded = bytes.empty() || isAbandoned;
            received.emplace_back(channel, std::move(bytes));
            changed.notify_all();
            changed.wait(lock, [&] { return received.empty() || isAbandoned; });
        }
    }

    void writeTo(const Endpoint& target) {
        while (true) {
            std::unique_lock lock(mutex);
            changed.wait(lock, [&] { return !unsent.empty() || isInputClosed || isAbandoned; });
            const std::string bytes = std::exchange(unsent, {});
            lock.unlock();
            if (bytes.empty()) {
                return;
            }
            target.write(bytes);
        }
    }
};

namespace {

void startReading(const std::shared_ptr<Mailbox>& mailbox, Endpoint source, Channel channel) {
    std::thread([mailbox, source = std::move(source), channel] {
        mailbox->readFrom(source, channel);
    }).detach();
}

/// Waits for the child to connect, and then writes to it. Closing the listener ends the wait.
void serveConnection(const std::shared_ptr<Mailbox>& mailbox, SOCKET listener) {
    const SOCKET accepted = ::accept(listener, nullptr, nullptr);
    if (accepted == INVALID_SOCKET) {
        return;
    }
    const Endpoint connection{ownSocket(accepted), true};
    const char isOn = 1;
    ::setsockopt(accepted, IPPROTO_TCP, TCP_NODELAY, &isOn, sizeof isOn);
    mailbox->update([&] { mailbox->isConnected = true; });
    startReading(mailbox, connection, Channel::answers);
    mailbox->writeTo(connection);
    ::shutdown(accepted, SD_SEND);
}

}  // namespace

struct ChildProcess::Handles {
    /// Windows kills the job's processes when this handle closes, as it does however Satchel ends.
    SharedHandle job = ownHandle(::CreateJobObjectW(nullptr, nullptr));
    SharedHandle child;
    SharedHandle listener;
    std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
};

ChildProcess::ChildProcess(const std::string& command, Wiring wiring, Receiver receiver)
    : receiver_(std::move(receiver)), handles_(std::make_unique<Handles>()) {
    Handles& own = *handles_;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION terms{};
    terms.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    requireSuccess(::SetInformationJobObject(own.job.get(), JobObjectExtendedLimitInformation, &terms,
                                             sizeof terms) != 0,
                   "a job for the command");
    const Pipe input = makePipe();
    const Pipe output = makePipe();
    const Pipe log = makePipe();
    if (wiring == Wiring::tcpWithLog) {
        auto [listener, port] = listenOnLoopback();
        own.listener = std::move(listener);
        own.child = spawnShell(command, {input.reading.get(), log.writing.get(), log.writing.get()},
                               own.job.get(), port);
        own.mailbox->isConnected = false;
        std::thread(serveConnection, own.mailbox, socketOf(own.listener)).detach();
    } else {
        HANDLE errors = wiring == Wiring::pipes ? ::GetStdHandle(STD_ERROR_HANDLE) : log.writing.get();
        own.child =
            spawnShell(command, {input.reading.get(), output.writing.get(), errors}, own.job.get(), {});
        startReading(own.mailbox, {output.reading}, Channel::answers);
        std::thread([mailbox = own.mailbox, requests = Endpoint{input.writing}] {
            mailbox->writeTo(requests);
        }).detach();
    }
    if (wiring != Wiring::pipes) {
        startReading(own.mailbox, {log.reading}, Channel::log);
    }
}

ChildProcess::~ChildProcess() {
    ::TerminateJobObject(handles_->job.get(), 1);
    ::WaitForSingleObject(handles_->child.get(), INFINITE);
    handles_->mailbox->update([&] { handles_->mailbox->isAbandoned = true; });
}

bool ChildProcess::isConnected() const {
    const std::scoped_lock lock(handles_->mailbox->mutex);
    return handles_->mailbox->isConnected;
}

bool ChildProcess::exchange(std::string_view& unsent, Deadline deadline) {
    constexpr ProcessSeconds longestWait(1000);
    Mailbox& mailbox = *handles_->mailbox;
    std::unique_lock lock(mailbox.mutex);
    if (!unsent.empty()) {
        mailbox.unsent += std::exchange(unsent, {});
        mailbox.changed.notify_all();
    }
    mailbox.changed.wait_for(
        lock, std::min<ProcessSeconds>(deadline - std::chrono::steady_clock::now(), longestWait),
        [&] { return !mailbox.received.empty(); });
    const auto received = std::exchange(mailbox.received, {});
    mailbox.changed.notify_all();
    lock.unlock();
    for (const auto& [channel, bytes] : received) {
        receiver_(channel, bytes);
    }
    return !received.empty();
}

void ChildProcess::closeInput() {
    handles_->mailbox->update([&] { handles_->mailbox->isInputClosed = true; });
}

std::optional<std::string> ChildProcess::waitForExit(ProcessSeconds patience) {
    DWORD status = 0;
    if (::WaitForSingleObject(handles_->child.get(), static_cast<DWORD>(patience.count() * 1000)) !=
            WAIT_OBJECT_0 ||
        ::GetExitCodeProcess(handles_->child.get(), &status) == 0) {
        return std::nullopt;
    }
    return formatted("exited with status {}", status);
}

}  // namespace satchel::core::cli
