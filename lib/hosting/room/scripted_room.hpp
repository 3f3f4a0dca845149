#pragma once

#include <map>
#include <memory>

#include "room/mirror.hpp"
#include "room/room.hpp"
#include "session/runner.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// A room played in a script: its clients are mirrors, and its network is a queue that `sync` runs.
class ScriptedRoom final : public SentSteps {
public:
    /// The session's room, which is created on the first call.
    static ScriptedRoom& of(Session& session) {
        if (!session.sentSteps) {
            session.sentSteps = OwnedSentSteps(std::make_unique<ScriptedRoom>());
        }
        return dynamic_cast<ScriptedRoom&>(*session.sentSteps);
    }

    std::unique_ptr<SentSteps> clone() const override { return std::make_unique<ScriptedRoom>(*this); }
    bool isEmpty() const override { return queue_.empty(); }
    void clear() override { queue_.clear(); }

    /// Gives each new player a mirror.
    void greet(const World& world);
    [[nodiscard]] bool send(Act& act, const std::string& name, std::shared_ptr<const Step> step);
    /// Runs the queued steps, and returns the messages that each player received, by name.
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

/// The result of `sync` as text, with one message on each line.
std::string messagesText(const Value& messagesByName);

}  // namespace satchel::core
