#pragma once

#include "model/exchange.hpp"
#include "model/world.hpp"
#include "rules/outcome.hpp"

namespace satchel::core {

enum class Role : std::uint8_t { author, player };

/// Checks of the placement path that loading may skip.
struct Exemptions {
    bool filters = false;
    bool weight = false;
    bool capacity = false;
    bool requirements = false;
    /// Loot tables among `contents` are not rolled.
    bool rolls = false;
};

/// What a `maxWeight` covers: one container, or all that its owner has.
struct Load {
    ContainerId container;
    bool isWhole = false;

    bool operator==(const Load&) const = default;
};

/// Judges conditions for the rules, which cannot read them.
class Referee {
public:
    /// As an author would, for this entity.
    virtual bool holds(const Condition& condition, EntityId actor) = 0;

protected:
    ~Referee() = default;
};

/// One verb at work. A rule gives true when it is done; to refuse, it returns `act.refuse(...)`, and the
/// session rolls back whatever it had written. An error in the step itself is thrown, by `fail`.
class Act {
public:
    struct Savepoint {
        Mark mark;
        std::size_t events;
        std::size_t triggers;
        std::size_t spentLoot;
        std::size_t trail;
        std::size_t accounts;
    };
    /// A stack that was picked by name.
    struct Choice {
        std::string_view name;
        SlotRef slot;
    };

    Act(World& actedOn, EntityId actorId, Outcome& result, StepLog& stepLog)
        : world(actedOn), outcome(result), log(stepLog), actor_(actorId) {}

    World& world;
    Outcome& outcome;
    StepLog& log;
    Role role = Role::author;
    /// Whether reach, ownership, lids and locks apply.
    bool isBound = false;
    /// Set by a hook's step that names `$item`: the hook's `$actor`, on whose behalf those copies are
    /// handled.
    EntityId onBehalfOf;
    /// Whether a refusal gets its message. Trials do without.
    bool explains = true;
    Exemptions exempt;
    /// How many entities deep the one being made is, when items hold items that are entities.
    int entitiesInTheMaking = 0;

    /// A step has at most two.
    std::array<Choice, 2> choices;
    /// Every verb's act has one; loading does not.
    Referee* referee = nullptr;

    /// Throws the error `unknown-entity` if there is no actor, or it is gone.
    EntityId actor() const {
        if (!world.exists(actor_)) {
            failWithoutActor();
        }
        return actor_;
    }
    EntityId actorIfAny() const { return world.exists(actor_) ? actor_ : EntityId(); }
    bool isActor(EntityId entity) const { return entity == actor_; }
    const Entity& self() const { return world[actor()]; }

    bool holds(const Condition& condition) const { return referee->holds(condition, actor()); }

    /// Whether this is a trial of which only the outcome is wanted, in a world without `change` hooks. A rule
    /// that is sure to succeed, and sets off no hook of its own, then need write nothing.
    bool mayStopWhenSure() const {
        return log.playing == Playing::forTheOutcome && isBound && !world.mayHaveChangeHooks();
    }

    /// Says by which exchange copies or coins come or go. The fuzzer holds each step to what it has said.
    template <class MakeExchange>
    void account(MakeExchange makeExchange, std::int64_t times = 1) {
        if (log.keepsAccounts) {
            log.accounts.push_back({makeExchange(), times});
        }
    }
    /// For a stack that comes from nowhere or, with a negative number, goes.
    void accountFor(const Stack& stack, std::int64_t times = 1) {
        account([&] { return stack ? Exchange{.gives = {world.toRecord(stack)}} : Exchange{}; }, times);
    }
    void accountFor(const std::optional<Wallet>& wallet, std::int64_t times = 1) {
        account([&] { return Exchange{.coins = wallet.value_or(Wallet{}).coins}; }, times);
    }

    /// Stacks, entities and containers among the arguments are put into words as the actor knows them.
    template <class... Args>
    [[nodiscard, gnu::cold, gnu::noinline]] bool refuse(Code code, std::string_view format,
                                                        const Args&... args) {
        outcome.status = Status::refused;
        outcome.code = code;
        if (explains) {
            explain(format, inWords(args)...);
        }
        return false;
    }

    void emit(EntityId entity, Event event);
    /// An event about a stack, with its item.
    void emit(EntityId entity, const Stack& stack, Event event);
    /// `copies` says where the copies concerned are now.
    void trigger(EntityId entity, Hook hook, ItemId item = {}, std::span<const Portion> copies = {});
    void trigger(EntityId entity, Hook hook, ItemId item, Portion copies) {
        trigger(entity, hook, item, {&copies, 1});
    }
    void trigger(EntityId entity, ItemHook hook, ItemId item, Portion copies);
    void noteReveal(const Stack& stack);

    Savepoint savepoint() const {
        return {world.mark(),         log.events.size(), log.triggers.size(),
                log.spentLoot.size(), log.trail.size(),  log.accounts.size()};
    }
    void rollBackTo(const Savepoint& savepoint);

    /// The weight of each load that was over its limit when this verb first took from it.
    std::vector<std::pair<Load, TotalWeight>> overweight;

    std::string inWords(const Stack& stack) const;
    std::string inWords(ItemId item) const;
    std::string inWords(EntityId entity) const;
    std::string inWords(ContainerId container) const;
    std::string inWords(SlotRef slot) const;
    static std::string inWords(double number);
    template <class T>
    static const T& inWords(const T& other) {
        return other;
    }

private:
    [[noreturn]] static void failWithoutActor();

    template <class... Args>
    void explain(std::string_view format, const Args&... args) {
        outcome.message = formattedFrom(format, fmt::make_format_args(args...));
    }

    EntityId actor_;
};

/// An entity's steps for a hook: its components', then its own.
HookSteps stepsOf(const Profile& profile, Hook hook);

}  // namespace satchel::core
