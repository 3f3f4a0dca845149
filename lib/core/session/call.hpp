#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "rules/placement.hpp"
#include "session/resolver.hpp"
#include "session/runner.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// The context passed to a verb's handler. A handler returns true on success, or the result of a refusal.
class Call {
public:
    Runner& runner;
    Act& act;
    const Step& step;
    const Frame& frame;
    const Resolver resolve;

    World& world() const { return act.world; }
    Session& session() const { return runner.session; }
    bool isPlayers() const { return frame.role == Role::player; }

    const Argument* find(std::string_view name) const { return step.find(name); }
    /// Throws the error `syntax` if the argument is missing.
    const Argument& operator[](std::string_view name) const;
    /// The name of whichever of the two arguments is given. Throws the error `syntax` unless exactly one is
    /// given.
    std::string_view either(std::string_view one, std::string_view other) const;

    std::optional<int> whole(std::string_view name) const {
        const Argument* argument = find(name);
        return argument != nullptr ? std::optional(static_cast<int>(argument->number)) : std::nullopt;
    }

    /// Throws the error `bad-argument` if the amount is negative.
    double amount(std::string_view name) const;
    /// Returns a null value if the argument is not given.
    Value json(std::string_view name) const;
    Extent extent() const;

    std::optional<SlotRef> stack(Resolver::Preference preference = Resolver::Preference::carried) const {
        return resolve.stack((*this)["stack"], preference);
    }

    /// Calls `rule(slot, count)` for the stack that the step names, with its COUNT if it has one. A hook's
    /// `$item` means just the copies that the hook is about, which may lie in several slots.
    template <class Rule>
    bool withCopies(Rule rule) const {
        const std::vector<Portion> copies = hookCopiesToMove((*this)["stack"]);
        if (copies.empty()) {
            const std::optional<SlotRef> slot = stack();
            return slot && rule(*slot, whole("count"));
        }
        return std::ranges::all_of(copies, [&](const Portion& some) {
            return resolve.isInASlot(some.spot) && rule(some.spot.slot, some.count);
        });
    }

    /// Calls `rule(portion)` for the whole stack that the step names, or for the copies of a hook's `$item`.
    /// A hook's copies may lie on the ground. If they have been spent, the rule is not called.
    template <class Rule>
    bool alterCopies(Rule rule) const {
        if (resolve.meansHookCopies((*this)["stack"])) {
            return std::ranges::all_of(resolve.hookCopies((*this)["stack"]), rule);
        }
        const std::optional<SlotRef> slot = stack();
        return slot && rule(Portion{{*slot}, world()[*slot].count});
    }

    /// Like Resolver::hookCopies, except that a COUNT in the step asks for that many copies from one stack.
    std::vector<Portion> hookCopiesToMove(const Name& name, const Name* holder = nullptr) const;

    EntityId entity(std::string_view name = "entity") const { return resolve.entity((*this)[name].text); }
    EntityId entityOrActor(std::string_view name) const {
        return find(name) != nullptr ? entity(name) : act.actor();
    }
    /// The containers that the argument names or, if the argument is absent, the actor's `usual` order.
    std::optional<Holding> holding(std::string_view name, Order Storage::*usual) const;

    bool answer(Value value, std::string text = {}) const {
        act.outcome.value = std::move(value);
        runner.valueText = std::move(text);
        return true;
    }

    bool answerInProse(const std::string& prose) const;
    /// Answers with another step's result as the value.
    bool answerWithResult(const Value& result, std::string_view itsValueText) const;
};

}  // namespace satchel::core
