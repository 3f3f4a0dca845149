#pragma once

#include "language/step.hpp"
#include "model/world.hpp"
#include "solver/scene_facts.hpp"
#include "worlds/scene_hooks.hpp"

#include <array>

namespace satchel::core {

/// Computes the SceneFacts. Each group of methods is defined in the file that is named above the group.
class SceneAnalyzer {
public:
    SceneAnalyzer(const World& world, EntityId actor, SceneFacts& facts)
        : world_(world), actor_(actor), facts_(facts) {}

    void run(const Relaxation& relaxation, const Condition* goal);

private:
    /// Whether the player benefits when a condition is true, when it is false, or possibly in both cases.
    enum class DesiredTruth : std::uint8_t { ifTrue, ifFalse, either };

    /// The circumstances in which a hook's steps run.
    struct HookStepContext {
        /// Whether the hook's steps run as the player, unless a step names another actor.
        bool runsAsPlayer = false;
        /// Whether the hook's step can be refused without refusing the player's step, as in a tick hook.
        bool isTick = false;
        /// Whether the hook has more than one step, so that a refusal of one step would undo the others.
        bool hasOtherSteps = false;
    };

    // scene_facts.cpp
    void giveUp(const std::string& cause);
    void lookAt(ItemId id);
    void lookAt(const Profile& profile, ItemId portableAs, bool isThePlayers = false);
    void lookAtActions(const Relaxation& relaxation);
    void lookAtBags();
    void lookAtCopiesSetApart();
    void conclude();

    // scene_facts_gear.cpp
    void findGear();
    bool changesWhatMatters(ItemId id) const;
    bool touches(const Modifiers& modifiers) const;
    bool touches(const CopyData& data) const;

    // scene_facts_conditions.cpp
    void lookAt(const Condition& condition, DesiredTruth helps, bool isOfPlayer);
    void lookAt(const Clause& written, DesiredTruth helps, bool isOfPlayer);
    void lookAtCopies(const Clause& clause, bool wantsMore, bool isOfPlayer);
    void lookAtPointer(const Clause& clause, bool wantsMore);
    void lookAtPosition(const Clause& clause, const Words& tokens);

    // scene_facts_hooks.cpp
    void lookAt(const HookSteps& steps, HookStepContext setting);
    void lookAt(const Step& step, const HookStepContext& setting);
    void lookAtAdding(const Step& step, const HookStepContext& setting);
    void lookAtRemoving(const Step& step, const HookStepContext& setting);
    void lookAtTicks(const HookSteps& steps, bool areThePlayers);

    const World& world_;
    EntityId actor_;
    SceneFacts& facts_;
    /// The items that are obtainable or already in the world.
    std::set<ItemId> items_;
    std::multimap<ItemId, Shared<CopyData>> varied_;
    /// The items that hooks remove. A hook takes the copies from the first stack of the item.
    std::set<ItemId> removed_;
    /// Stackable items of which a hook may alter some copies, which then leave their stack.
    std::set<ItemId> setApart_;
    /// For each axis, the coordinates that the search should try walking to. These include each value that a
    /// condition compares a position with, and the values one unit to either side.
    std::array<std::set<double>, 3> coordinates_;
    /// The case-folded names of the stats that can affect the goal.
    std::set<std::string> stats_;
    bool hasFoes_ = false;
    /// Whether `facts_.gear` contains a gem, which makes each equippable item with sockets relevant too.
    bool hasGems_ = false;
    bool allGearMatters_ = false;
    bool movesThings_ = false;
    bool altersCopies_ = false;

    bool looksNear_ = false;
    bool mayWalk_ = false;
    /// Whether a tick hook adds or takes coins. Such a tick matters only if coins do.
    bool ticksPay_ = false;
    /// Whether a tick hook heals the player. Such a tick matters only if health does.
    bool ticksHeal_ = false;
};

}  // namespace satchel::core
