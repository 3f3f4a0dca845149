#pragma once

#include <functional>
#include <memory>

#include "satchel/satchel.hpp"
#include "session/session.hpp"

namespace satchel {

/// Runs `work`, and rethrows the engine's errors as the public `Error`.
template <class Work>
auto publicly(Work work) {
    try {
        return work();
    } catch (const core::StepError& error) {
        throw Error(std::string(core::codeName(error.code())), error.what());
    } catch (const core::FileError& error) {
        throw Error("bad-file", error.what());
    }
}

Stack toPublic(const core::World& world, const core::StackRecord& stack);
core::Value toValue(const Stack& stack);

class World::Engine {
public:
    using Listener = std::function<void(const Commit&)>;

    Engine(core::Session opened, core::Words loadWarnings)
        : warnings(std::move(loadWarnings)), session_(std::move(opened)) {}

    core::Words warnings;
    std::vector<std::weak_ptr<Listener>> listeners;

    core::Session& session() {
        if (growingCatalog_) {
            adoptCatalog();
        }
        return session_;
    }

    /// Returns a copy of the catalog to add items to. The copy is indexed once, when the session is next
    /// needed.
    core::Catalog& growingCatalog();
    const core::Compiler& compiler() const { return session_.compiler(); }

    core::EntityId entity(std::string_view id) {
        const core::World& world = session().world();
        return world.exists(lastEntity_) && world[lastEntity_].id == id ? lastEntity_ : findEntity(id);
    }

    core::EntityId entityOrPlayer(std::string_view id) {
        return id.empty() ? session().player() : entity(id);
    }
    core::ItemId item(std::string_view id);
    Inventory inventoryOf(core::EntityId entity);

    /// `work` runs one step of the session.
    template <class Work>
    Result step(Work work) {
        requireOutsideCallback();
        const core::Outcome& outcome = work(session());
        Result result{outcome.isDone(), outcome.count.value_or(0), outcome.remainder.value_or(0), {}, {}, {}};
        if (!result.ok || outcome.value) {
            describe(outcome, result);
        }
        if (!listeners.empty()) {
            notify();
        }
        return result;
    }

    /// Runs a rule as if it were a verb for this audience.
    template <class Rule>
    Result perform(std::string_view id, core::Audience audience, Rule rule) {
        const core::EntityId actor = entity(id);
        return step([&](core::Session& session) -> const core::Outcome& {
            return session.perform(rule, actor, audience);
        });
    }

    /// Runs a rule that loads state.
    template <class Rule>
    void loaded(std::string_view id, Rule rule) {
        const core::EntityId actor = entity(id);
        step(
            [&](core::Session& session) -> const core::Outcome& { return session.performBare(rule, actor); });
    }

    void requireOutsideCallback() const {
        if (isNotifying_) {
            throw Error("not-allowed", "a callback may read the world, but not change it");
        }
    }

private:
    void adoptCatalog();
    core::EntityId findEntity(std::string_view id);
    void describe(const core::Outcome& outcome, Result& result);
    void notify();

    core::Session session_;
    std::optional<core::Catalog> growingCatalog_;
    core::EntityId lastEntity_;
    bool isNotifying_ = false;
    /// The open transaction's events so far.
    std::vector<Event> heldEvents_;
};

}  // namespace satchel
