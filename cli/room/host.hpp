#pragma once

#include <chrono>

#include "commands/commands.hpp"
#include "environment/request.hpp"
#include "room/room.hpp"
#include "room/store.hpp"

namespace satchel::core::cli {

/// Runs a room without sockets: a client is only a name and lines of text. Messages to the clients are held
/// back until `release`, so that nothing is acknowledged before it is on disk.
class Host {
public:
    /// The saves are first written by `release`.
    explicit Host(const RoomOptions& options);

    /// Returns the client's name in the room. Throws a StepError that says why, if the client cannot join.
    std::string join(std::string_view line);
    void leave(const std::string& name);
    void command(const std::string& name, std::string_view line);

    /// Brings the world's clock up to real time.
    void keepTime();
    /// How long until a timer runs out or a tick is due.
    std::optional<Millis> timeToNextEvent() const;

    /// Writes the changes in one sync, and returns the held messages. If it throws FileError, no message is
    /// released.
    std::vector<Delivery> release();

private:
    void publish();

    Environment environment_;
    Session& session_ = environment_.session();
    Room room_;
    std::optional<Store> store_;

    std::vector<Delivery> deliveries_;
    Touched touched_;
    std::chrono::steady_clock::time_point openedAt_;
    Millis clockAtOpening_;
};

}  // namespace satchel::core::cli
