#pragma once

#include <array>
#include <functional>

#include "base/errors.hpp"
#include "model/exchange.hpp"
#include "model/hooks.hpp"
#include "model/stack.hpp"
#include "rules/copy_tracking.hpp"

namespace satchel::core {

enum class Status : std::uint8_t { done, refused, error };

/// An input of a recipe that the crafter cannot meet.
struct Shortfall {
    RecipeId recipe;
    /// An index for Exchange::input.
    std::size_t input = 0;
    int need = 0;
    int have = 0;
};

/// How a step ended. Its changes are in the journal, and its events in the log.
struct Outcome {
    Status status = Status::done;
    Code code = Code::none;
    std::optional<int> count;
    std::optional<int> remainder;
    /// The id of a new grid stack.
    std::optional<std::int64_t> gridStack;
    /// Set only when the step was asked to explain itself.
    std::string message;
    std::string customReason;
    std::string_view detail;
    std::string newEntity;
    std::string source;
    std::vector<Shortfall> missing;
    std::optional<Value> value;
    /// Whether the step named an item that its player does not know. If so, a loose reading may do better.
    bool namesUnknownItem = false;

    bool isDone() const { return status == Status::done; }
    std::string_view reason() const { return code == Code::custom ? customReason : codeName(code); }

    void fail(const StepError& error) {
        clear();
        status = Status::error;
        code = error.code();
        message = error.what();
    }

    /// Keeps the buffers' capacity, so that a step allocates nothing.
    void clear() {
        status = Status::done;
        code = Code::none;
        count = remainder = std::nullopt;
        gridStack.reset();
        message.clear();
        detail = {};
        newEntity.clear();
        source.clear();
        missing.clear();
        value.reset();
        namesUnknownItem = false;
    }
};

struct Event {
    enum class Type : std::uint8_t {
        healed,
        itemAccepted,
        unlocked,
        opened,
        closed,
        hit,
        died,
        said,
        used,
        pickedUp,
        dropped,
        crafted,
        bought,
        sold
    };
    static constexpr auto typeNames = std::to_array<std::string_view>(
        {"healed", "item-accepted", "unlocked", "opened", "closed", "hit", "died", "said", "used",
         "picked-up", "dropped", "crafted", "bought", "sold"});

    Type type = Type::said;
    std::string entity = {};
    std::string by = {};
    ItemId item = {};
    bool isItemUnidentified = false;
    RecipeId recipe = {};
    std::optional<int> count = {};
    std::optional<double> amount = {};
    std::optional<Coins> coins = {};
    std::string text = {};
    /// Whether the step's player could see the event happen.
    bool isSeen = true;
    /// Whether the step's player could see who caused the event.
    bool isAgentSeen = true;
};

/// A hook that has been triggered but has not run yet.
struct Trigger {
    std::string self;
    HookSteps steps;
    ItemId item;
    TrackedCopies copies = {};
    /// The hook's `$actor`, if it differs from the actor of the step that triggered the hook.
    std::string actor = {};
};

/// An exchange that a step made, and how many times. A negative count reverses the exchange.
struct Account {
    Exchange exchange;
    std::int64_t times = 1;
};

/// Which results of a step the caller will read. The other results are not computed.
enum class Playing : std::uint8_t {
    real,
    /// Only the resulting world, without events or revisions.
    forTheState,
    /// Only whether the step succeeds.
    forTheOutcome,
};

/// Everything that a step and its hooks have produced.
struct StepLog {
    Playing playing = Playing::real;
    bool keepsAccounts = false;
    /// If set, this is called at each hook step, and may throw.
    std::function<void()> checkTime;
    std::vector<Account> accounts;
    std::vector<Event> events;
    std::vector<Trigger> triggers;
    /// Entities whose copies have all been taken or spent. They are removed once their hooks have run.
    std::vector<std::string> spentLoot;
    Trail trail;
    /// In the player role, the player whose sight decides which events are shown.
    EntityId viewer;
    bool hasRunHooks = false;
    /// Whether the step has revealed a secret, such as what an unidentified copy is. A player's `can` must
    /// not reveal secrets.
    bool hasRevealed = false;
    bool hasGivenUp = false;
    /// How many turns the step counts as in a plan or a task. A player's craft counts one for each batch, and
    /// a walk one for each pile.
    int turns = 1;
    /// The owner of the last container that would not take all that was offered to it.
    EntityId cramped;
    /// A scratch buffer, kept here only so that later steps reuse its memory.
    std::vector<ContainerId> changedContainers;

    void clear(EntityId nextViewer) {
        accounts.clear();
        events.clear();
        triggers.clear();
        spentLoot.clear();
        trail.clear();
        viewer = nextViewer;
        hasRunHooks = false;
        hasRevealed = false;
        hasGivenUp = false;
        turns = 1;
        cramped = {};
    }
};

}  // namespace satchel::core
