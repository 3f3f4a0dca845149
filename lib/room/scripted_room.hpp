#pragma once

#include <any>
#include <map>
#include <memory>

#include "room/mirror.hpp"
#include "room/room.hpp"
#include "session/runner.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// A room played in a script: its clients are mirrors, and its network is a queue that `sync` runs.
class ScriptedRoom {
public:
    /// The one that a session keeps, which the first call makes.
    static ScriptedRoom& of(Session& session) {
        return session.room.has_value() ? std::any_cast<ScriptedRoom&>(session.room)
                                        : session.room.emplace<ScriptedRoom>();
    }

    /// Whether a step that was sent still waits for `sync`.
    static bool hasQueue(const Session& session) {
        return session.room.has_value() && !std::any_cast<const ScriptedRoom&>(session.room).queue_.empty();
    }

    /// Gives each new player a mirror.
    void greet(const World& world);
    [[nodiscard]] bool send(Act& act, const std::string& name, std::shared_ptr<const Step> step);
    void dropQueue() { queue_.clear(); }
    /// Gives the messages that each player got, by name.
    Value sync(Runner& runner);
    Value view(const World& world, const std::string& name);

private:
    struct Client {
        Mirror mirror;
        Value::List inbox;
        bool isGreeted = false;
    };

    void post(const World& world, const Delivery* result = nullptr);
    const Mirror& mirrorOf(const World& world, const std::string& name);

    Room room_;
    std::map<std::string, Client, std::less<>> clients_;
    std::vector<std::pair<std::string, std::shared_ptr<const Step>>> queue_;
};

/// The value of `sync`, a message a line.
std::string messagesText(const Value& messagesByName);

}  // namespace satchel::core
