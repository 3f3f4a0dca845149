#pragma once

#include "language/step.hpp"
#include "model/world.hpp"
#include "solver/survey.hpp"

#include <array>

namespace satchel::core {

/// Makes a survey. Each group of its methods has a file.
class Surveyor {
public:
    Surveyor(const World& world, EntityId actor, Survey& survey)
        : world_(world), actor_(actor), survey_(survey) {}

    void run(const Relaxation& relaxation, const Condition* goal);

private:
    /// Which truth of a condition helps the player.
    enum class Helps : std::uint8_t { ifTrue, ifFalse, either };

    struct HookSetting {
        /// Whether the steps are the player's own, unless they say otherwise.
        bool runsAsPlayer = false;
        bool isTick = false;
        /// Whether it has other steps, which a refusal would undo.
        bool hasOtherSteps = false;
    };

    // survey.cpp
    void giveUp(const std::string& cause);
    void lookAt(ItemId id);
    void lookAt(const Profile& profile, ItemId portableAs, bool isThePlayers = false);
    void lookAtActions(const Relaxation& relaxation);
    void lookAtBags();
    void lookAtCopiesSetApart();
    void conclude();

    // surveyed_gear.cpp
    void findGear();
    bool changesWhatMatters(ItemId id) const;
    bool touches(const Modifiers& modifiers) const;
    bool touches(const CopyData& data) const;

    // surveyed_conditions.cpp
    void lookAt(const Condition& condition, Helps helps, bool isOfPlayer);
    void lookAt(const Clause& written, Helps helps, bool isOfPlayer);
    void lookAtCopies(const Clause& clause, bool wantsMore, bool isOfPlayer);
    void lookAtPointer(const Clause& clause, bool wantsMore);
    void lookAtPosition(const Clause& clause, const Words& tokens);

    // surveyed_hooks.cpp
    void lookAt(const HookSteps& steps, HookSetting setting);
    void lookAt(const Step& step, const HookSetting& setting);
    void lookAtAdding(const Step& step, const HookSetting& setting);
    void lookAtRemoving(const Step& step, const HookSetting& setting);
    void lookAtTicks(const HookSteps& steps, bool areThePlayers);
    static bool onlyTalks(const HookSteps& steps);

    const World& world_;
    EntityId actor_;
    Survey& survey_;
    /// Those that can be had, or lie about.
    std::set<ItemId> items_;
    std::multimap<ItemId, Shared<CopyData>> varied_;
    /// Those that hooks take from the first stack that has them.
    std::set<ItemId> removed_;
    /// Stackable items of which a hook may alter some copies, which then leave their stack.
    std::set<ItemId> setApart_;
    /// What conditions compare each coordinate with.
    std::array<std::set<double>, 3> coordinates_;
    /// The stats that make a difference, folded.
    std::set<std::string> stats_;
    bool hasFoes_ = false;
    bool healthMatters_ = false;
    /// Whether some gem is gear.
    bool hasGems_ = false;
    bool allGearMatters_ = false;
    bool movesThings_ = false;
    bool altersCopies_ = false;

    bool looksNear_ = false;
    bool mayWalk_ = false;
    bool wantsFewerCoins_ = false;
    // Ticks that only pay, or only heal the player, matter if coins or health do.
    bool ticksPay_ = false;
    bool ticksHeal_ = false;
};

}  // namespace satchel::core
