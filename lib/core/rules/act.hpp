#pragma once

#include "model/exchange.hpp"
#include "model/world.hpp"
#include "rules/outcome.hpp"

namespace satchel::core {

enum class Role : std::uint8_t { author, player };

/// The admission checks that loading may skip.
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

/// Evaluates conditions on behalf of the rules, which cannot interpret a Condition themselves.
class Referee {
public:
    /// Evaluates the condition for `actor`, with an author's view of the world.
    virtual bool holds(const Condition& condition, EntityId actor) = 0;

protected:
    ~Referee() = default;
};

/// The context of one running verb. A rule returns true if it succeeds. To refuse, it returns
/// `act.refuse(...)`, and the session rolls back the rule's writes. `fail` throws for an error in the step
/// itself.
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
    /// Set when a hook's step names `$item`. It is the hook's `$actor`, on whose behalf the step handles the
    /// copies.
    EntityId onBehalfOf;
    /// Whether a refusal gets a message. Trials skip the message.
    bool explains = true;
    Exemptions exempt;
    /// The nesting depth of the entity being built, when items hold items that are entities.
    int entitiesInTheMaking = 0;

    /// A step picks at most two stacks by name.
    std::array<Choice, 2> choices;
    /// Set whenever a verb runs; null during loading.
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

    /// Whether this is a trial that needs only the outcome, in a world without `change` hooks. If so, a rule
    /// that is sure to succeed, and triggers no hook of its own, may skip its writes.
    bool mayStopWhenSure() const {
        return log.playing == Playing::forTheOutcome && isBound && !world.mayHaveChangeHooks();
    }

    /// Records the exchange that creates or destroys copies or coins. The fuzzer checks each step's real
    /// effect against these records.
    template <class MakeExchange>
    void account(MakeExchange makeExchange, std::int64_t times = 1) {
        if (log.keepsAccounts) {
            log.accounts.push_back({makeExchange(), times});
        }
    }
    /// Records that a stack was created or, if `times` is negative, destroyed.
    void accountFor(const Stack& stack, std::int64_t times = 1) {
        account([&] { return stack ? Exchange{.gives = {world.toRecord(stack)}} : Exchange{}; }, times);
    }
    void accountFor(const std::optional<Wallet>& wallet, std::int64_t times = 1) {
        account([&] { return Exchange{.coins = wallet ? wallet->coins : 0}; }, times);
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
    /// Emits an event about a stack, and fills in the event's item.
    void emit(EntityId entity, const Stack& stack, Event event);
    /// Queues a hook. `copies` gives the current location of the copies that the hook is about.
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

/// An entity's steps for a hook: first the steps of its components, then its own.
HookSteps stepsOf(const Profile& profile, Hook hook);

}  // namespace satchel::core
