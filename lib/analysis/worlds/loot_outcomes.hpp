#pragma once

#include "worlds/past_rolls.hpp"

namespace satchel::core {

/// The tables that a hook or a recipe rolls, or that an entity rolls which play creates. They may be rolled
/// many times.
std::set<LootTableId> tablesRolledInPlay(const World& world);

/// The different ways in which a session's rolls of loot can turn out, as far as some items are concerned. Of
/// the other items, each roll gives all that it could.
class LootOutcomes {
public:
    static constexpr std::size_t mostOutcomes = 64;

    /// With `onlyBest`, an outcome is left out if another gives as much of everything.
    LootOutcomes(const Session& session, const std::function<bool(ItemId)>& matters, bool onlyBest);

    /// Zero if the rolls can make no difference, so that the session itself stands for every outcome.
    std::size_t size() const { return outcomes_.size(); }
    Session sessionOf(std::size_t outcome) const;
    /// Why the list lacks some outcomes. Empty if the list is complete.
    const std::string& gap() const { return gap_; }

private:
    /// Rolls whose result can be chosen: past rolls, a victim's future drops, or all the rolls of one table.
    struct RollSite {
        LootTableId table;
        std::optional<PastRolls> past = {};
        /// What the past rolls really gave.
        Haul given = {};
        EntityId victim = {};
        std::vector<Haul> hauls = {};
    };

    void addSite(RollSite site, int rolls, bool isRolledOnce);
    bool areTwins(const RollSite& one, const RollSite& other) const;
    void listOutcomes();

    const Session& session_;
    std::function<bool(ItemId)> matters_;
    PossibleHauls possible_;
    mutable MaximalHauls maximal_;
    std::vector<RollSite> sites_;
    /// The entities that a condition or a hook names, and so tells apart from others.
    std::set<EntityId> namedVictims_;
    /// For each outcome, the index of each site's haul.
    std::vector<std::vector<std::size_t>> outcomes_;
    std::string gap_;
};

}  // namespace satchel::core
