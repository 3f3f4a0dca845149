#pragma once

#include "language/step.hpp"
#include "model/world.hpp"
#include "solver/scene_facts.hpp"
#include "worlds/scene_hooks.hpp"

#include <array>

namespace satchel::core {

/// Computes the SceneAnalysis. The methods are defined in several files, and a comment above each group of
/// methods names the group's file.
class SceneAnalyzer {
public:
    SceneAnalyzer(const World& world, EntityId actor, SceneAnalysis& facts)
        : world_(world), actor_(actor), facts_(facts) {}

    void run(const Relaxation& relaxation, const Condition* goal);

private:
    /// Says which result of a condition helps the player. For example, the player wants the goal to be true.
    /// `either` means that each result might help.
    enum class DesiredTruth : std::uint8_t { ifTrue, ifFalse, either };

    /// Describes the hook that contains the step which is being analysed.
    struct EnclosingHookFlags {
        /// True if the hook's steps run as the player. A step that names its own actor overrides this
        /// default.
        bool runsAsPlayer = false;
        /// True if the analysis must not assume that a refusal of the hook's step also refuses the player's
        /// step. That applies in a tick hook, where a refusal undoes only the hook, and to a step inside
        /// `try`.
        bool refusalIsIgnored = false;
        /// True if the hook has more than one step. A refusal of one step then undoes the hook's other steps.
        bool hasOtherSteps = false;
    };

    // scene_facts.cpp
    /// Records that a search which skips the moves that look irrelevant may miss a plan in this scene.
    /// `cause` names the feature to blame, and becomes `SceneAnalysis::obstacle` unless that is already set.
    /// The rest of the analysis still runs.
    void forbidPruning(const std::string& cause);
    void forbidPruningFor(const Step& hookStep);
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
    void lookAt(const HookSteps& steps, EnclosingHookFlags context);
    void lookAt(const Step& step, const EnclosingHookFlags& context);
    void lookAtAdding(const Step& step, const EnclosingHookFlags& context);
    void lookAtRemoving(const Step& step, const EnclosingHookFlags& context);
    void lookAtTicks(const HookSteps& steps, bool areThePlayers);

    const World& world_;
    EntityId actor_;
    SceneAnalysis& facts_;
    /// The items that are obtainable or already in the world.
    std::set<ItemId> items_;
    std::multimap<ItemId, Shared<CopyData>> varied_;
    /// The items that some hook removes from a container. A hook takes copies from the item's first stack.
    std::set<ItemId> removed_;
    /// The stackable items for which a hook may change the data of a single copy, for example by enchanting
    /// it. The changed copy no longer matches its stack, and has to leave the stack.
    std::set<ItemId> setApart_;
    /// For each axis, the coordinates that the search should try walking to. If a condition compares a
    /// coordinate with 5, the set for that axis includes 4, 5 and 6.
    std::array<std::set<double>, 3> coordinates_;
    /// The case-folded names of the stats that can affect the goal.
    std::set<std::string> stats_;
    bool hasFoes_ = false;
    /// True if `facts_.gear` contains a gem. Every equippable item with sockets then counts as gear too,
    /// because the item could hold the gem.
    bool hasGems_ = false;
    bool allGearMatters_ = false;
    bool movesThings_ = false;
    bool altersCopies_ = false;

    bool looksNear_ = false;
    bool mayWalk_ = false;
    /// True if a tick hook adds or takes coins. Such a hook can affect the goal only if coins can.
    bool ticksPay_ = false;
    /// True if a tick hook heals the player. Such a hook can affect the goal only if the player's health can.
    bool ticksHeal_ = false;
};

}  // namespace satchel::core
