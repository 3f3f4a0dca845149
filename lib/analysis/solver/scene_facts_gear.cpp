#include "solver/scene_analyzer.hpp"

#include <algorithm>

namespace satchel::core {

bool SceneAnalyzer::touches(const Modifiers& modifiers) const {
    return std::ranges::any_of(
        modifiers, [&](const auto& modifier) { return stats_.contains(foldCase(modifier.first)); });
}

bool SceneAnalyzer::touches(const CopyData& data) const {
    const auto enchants = [&](const std::string& id) {
        const auto found = world_.catalog().enchantments.find(id);
        return found != world_.catalog().enchantments.end() && touches(found->second.modifiers);
    };
    return touches(data.modifiers.value_or(Modifiers())) || std::ranges::any_of(data.enchantments, enchants);
}

bool SceneAnalyzer::changesWhatMatters(ItemId id) const {
    const ItemDef& item = world_[id];
    const Usable& use = item.use.orEmpty();
    const auto matters = [&](const Effect& effect) {
        return effect.type == Effect::Type::heal ? facts_.healthMatters
                                                 : stats_.contains(foldCase(effect.stat));
    };
    const auto hasABonus = [&](SetId set) {
        return std::ranges::any_of(world_.catalog()[set].bonuses,
                                   [&](const auto& bonus) { return touches(bonus.second.modifiers); });
    };
    const auto hasSuchData = [&](const auto& copy) { return touches(*copy.second); };
    const auto [firstCopy, endOfCopies] = varied_.equal_range(id);
    const bool mayBeAnything = (item.equip || item.gem) && ((item.sockets && hasGems_) ||
                                                            std::any_of(firstCopy, endOfCopies, hasSuchData));
    return (allGearMatters_ && (item.equip || item.use || item.gem || item.held)) || mayBeAnything ||
           touches(item.equip.orEmpty().modifiers) || touches(item.gem.orEmpty().modifiers) ||
           touches(item.held.orEmpty().modifiers) ||
           std::ranges::any_of(item.held.orEmpty().clears,
                               [&](const std::string& stat) { return stats_.contains(foldCase(stat)); }) ||
           std::ranges::any_of(use.effects, matters) || (use.others && use.doesMoreThanHeal()) ||
           std::ranges::any_of(item.sets, hasABonus);
}

void SceneAnalyzer::findGear() {
    facts_.gearIsOnlyForFights =
        stats_.empty() && !facts_.healthMatters && !allGearMatters_ && facts_.gear.empty();
    if (hasFoes_) {
        stats_.insert("damage");
    }
    if (facts_.healthMatters) {
        stats_.insert("maxhealth");
    }
    // Compute a fixed point. A relevant piece of gear may require a minimum stat, which makes that stat
    // relevant. Any gear that changes that stat then becomes relevant too. For example, a sword that requires
    // strength makes a ring of strength relevant. The loop ends when neither the gear nor the stats grow.
    for (std::size_t known = 0, round = 0; round == 0 || known < facts_.gear.size() + stats_.size();
         ++round) {
        known = facts_.gear.size() + stats_.size();
        hasGems_ = std::ranges::any_of(facts_.gear, [&](ItemId id) { return !!world_[id].gem; });
        for (const ItemId id : items_) {
            const ItemDef& item = world_[id];
            if (changesWhatMatters(id) || (item.equip && !item.hooks.empty())) {
                facts_.gear.insert(id);
            }
            if (item.equip && facts_.gear.contains(id)) {
                for (const auto& least : item.equip->requirements) {
                    stats_.insert(foldCase(least.first));
                }
            }
        }
    }
}

}  // namespace satchel::core
