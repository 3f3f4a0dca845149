#pragma once

#include "economy/census.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Watches one step, and checks that each verb in it, in its hooks too, makes and spends only the copies and
/// the coins that its rule says, and that none come or go between the verbs.
class ConservationCheck : public VerbWatcher {
public:
    explicit ConservationCheck(Session& session);
    ConservationCheck(const ConservationCheck&) = delete;
    ConservationCheck& operator=(const ConservationCheck&) = delete;
    ~ConservationCheck() override { session_.watcher = nullptr; }

    void onStart() override;
    void onDone(const Step& step, const Outcome& outcome, std::span<const Event> events) override;
    /// Call it when the step is done. Gives the first fault.
    std::optional<std::string> finish();

private:
    struct Holdings {
        Mark mark;
        Millis time;
        Census copies;
        std::map<std::string, std::int64_t> wallets;
    };

    Holdings holdingsNow() const;
    void compare(const Holdings& before, const Holdings& after, const Step* step, const Outcome& outcome,
                 std::span<const Event> events);

    Session& session_;
    /// At the start, and after each verb that still stands.
    std::vector<Holdings> accepted_;
    Holdings beforeVerb_;
    std::optional<std::string> fault_;
};

}  // namespace satchel::core
