#include "relaxation/stat_upper_bounds.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "rules/stats.hpp"

namespace satchel::core {

void StatUpperBounds::ModifierBounds::includeSingleFlat(const ModifierBounds& other) {
    if (other.leastSingleFlat) {
        leastSingleFlat = std::min(leastSingleFlat.value_or(limits::magnitude), *other.leastSingleFlat);
    }
}

void StatUpperBounds::ModifierBounds::include(const ModifierBounds& other) {
    includeSingleFlat(other);
    for (const auto part : {&Modifier::flat, &Modifier::percent, &Modifier::more}) {
        least.*part = std::min(least.*part, other.least.*part);
        most.*part = std::max(most.*part, other.most.*part);
    }
}

void StatUpperBounds::ModifierBounds::add(const ModifierBounds& other, int times) {
    includeSingleFlat(times > 0 ? other : ModifierBounds());
    for (const auto part : {&Modifier::flat, &Modifier::percent}) {
        least.*part += times * other.least.*part;
        most.*part += times * other.most.*part;
    }
    // `more` modifiers are not added: each one multiplies the stat by the factor 1 + more. So `1 + most.more`
    // bounds the absolute value of the product of the factors. `least.more` is only the smallest single
    // modifier; a value below -1 shows that a factor, and so the product, can be negative.
    least.more = std::min(least.more, other.least.more);
    const double factor = std::max(1 + other.most.more, -1 - other.least.more);
    for (int count = 0; factor > 1 && count < times && most.more < limits::magnitude; ++count) {
        most.more = (1 + most.more) * factor - 1;
    }
}

StatUpperBounds::StatUpperBounds(const World& world, EntityId player) : world_(world), player_(player) {}

void StatUpperBounds::allowData(ItemId item, const Shared<CopyData>& data) {
    if (data) {
        data_.emplace(item, data);
    }
    for (const StackRecord& gem : data.orEmpty().sockets) {
        allowData(gem.item, gem.data);
    }
}

StatUpperBounds::ModifierBounds StatUpperBounds::boundsOf(const Modifiers& modifiers,
                                                          const std::string& stat) {
    ModifierBounds bounds;
    for (const auto& [name, modifier] : modifiers) {
        if (foldCase(name) == stat) {
            bounds.include({modifier, modifier, modifier.flat});
        }
    }
    return bounds;
}

StatUpperBounds::ModifierBounds StatUpperBounds::boundsOfCopies(ItemId item, const Modifiers& usual,
                                                                const std::string& stat) const {
    ModifierBounds bounds = boundsOf(usual, stat);
    bool isEnchanted = isEnchanted_;
    for (auto [copy, end] = isTransformed_ ? std::pair(data_.begin(), data_.end()) : data_.equal_range(item);
         copy != end; ++copy) {
        bounds.include(boundsOf(copy->second->modifiers.value_or(Modifiers()), stat));
        isEnchanted = isEnchanted || !copy->second->enchantments.empty();
    }
    for (const auto& [id, enchantment] : world_.catalog().enchantments) {
        bounds.add(boundsOf(enchantment.modifiers, stat), isEnchanted ? 1 : 0);
    }
    return bounds;
}

StatUpperBounds::ModifierBounds StatUpperBounds::boundsOfGear(const std::string& stat) const {
    ModifierBounds gem;
    for (const ItemId item : had_) {
        if (world_[item].gem) {
            gem.include(boundsOfCopies(item, world_[item].gem->modifiers, stat));
        }
    }
    std::vector<std::pair<ItemId, ModifierBounds>> pieces;
    std::map<SetId, int> piecesOfSets;
    for (const ItemId item : worn_) {
        ModifierBounds& bounds =
            pieces.emplace_back(item, boundsOfCopies(item, world_[item].equip.orEmpty().modifiers, stat))
                .second;
        bounds.add(gem, world_[item].sockets.value_or(0));
        for (const SetId set : world_[item].sets) {
            ++piecesOfSets[set];
        }
    }
    ModifierBounds all;
    for (const ContainerId id : world_[player_].containers().worn) {
        const Container& container = world_[id];
        for (int slot = 0; slot < (container.isEquipment() ? container.size() : 1); ++slot) {
            ModifierBounds best;
            const std::string name = container.isEquipment() ? container.slotName(slot) : "";
            for (const auto& [item, bounds] : pieces) {
                if (name.empty() || world_[item].equip.orEmpty().fits(name) || container[slot].item == item) {
                    best.include(bounds);
                }
            }
            all.add(best, container.isEquipment() ? 1 : container.size());
        }
    }
    for (const auto& [set, count] : piecesOfSets) {
        for (const auto& [least, bonus] : world_.catalog()[set].bonuses) {
            all.add(boundsOf(bonus.modifiers, stat), least <= count ? 1 : 0);
        }
    }
    return all;
}

StatUpperBounds::ModifierBounds StatUpperBounds::boundsOfTheRest(const std::string& stat) const {
    ModifierBounds all;
    ModifierBounds inHand;
    const auto addBuff = [&](const std::string& name, const Modifier& buff) {
        all.add(boundsOf({{name, buff}}, stat));
    };
    for (const ItemId item : had_) {
        inHand.include(boundsOf(world_[item].held.orEmpty().modifiers, stat));
        for (const Effect& effect : world_[item].use.orEmpty().effects) {
            if (effect.type == Effect::Type::modify) {
                addBuff(effect.stat, effect);
            }
        }
    }
    for (const auto& [name, buffs] : world_[player_].timers.orEmpty().buffs) {
        for (const Buff& buff : buffs) {
            addBuff(name, buff);
        }
    }
    all.add(inHand, world_[player_].containers().hand.empty() ? 0 : 1);
    return all;
}

std::vector<ItemId> StatUpperBounds::gearNeededFor(const std::string& stat, double least) const {
    constexpr std::size_t mostTried = 16;
    std::vector<ItemId> gear;
    std::ranges::copy_if(worn_, std::back_inserter(gear), [&](ItemId item) {
        const Modifier most = boundsOf(world_[item].equip.orEmpty().modifiers, stat).most;
        return most.flat > 0 || most.percent > 0 || most.more > 0;
    });
    if (gear.size() > mostTried) {
        return {};
    }
    std::erase_if(gear, [&](ItemId item) {
        StatUpperBounds without = *this;
        without.worn_.erase(item);
        return without.of(stat) >= least;
    });
    return gear;
}

double StatUpperBounds::leastDamage() const {
    const std::string stat = "damage";
    ModifierBounds bounds = boundsOfGear(stat);
    bounds.add(boundsOfTheRest(stat));
    if (lowered_.contains(stat) ||
        std::min({bounds.least.flat, bounds.least.percent, bounds.least.more}) < 0) {
        return 0;
    }
    const Entity& player = world_[player_];
    if (player.traits().stats.contains(stat) || player.raised.orEmpty().contains(stat)) {
        return std::max(std::min(baseOfStat(player, stat), of(stat)), 0.0);
    }
    // A player who lacks the stat deals 1. The first modifier or raise then gives the stat, with a base of 0.
    return raised_.contains(stat) ? 0 : std::min(bounds.leastSingleFlat.value_or(1), 1.0);
}

double StatUpperBounds::of(const std::string& stat) const {
    ModifierBounds bounds = boundsOfGear(stat);
    bounds.add(boundsOfTheRest(stat));
    const std::string own = statCalled(world_, player_, stat);
    const double base = baseOfStat(world_[player_], own);
    const double more = 1 + bounds.most.more;
    double ceiling = 0;
    for (const double flat : {lowered_.contains(stat) ? -limits::magnitude : base + bounds.least.flat,
                              raised_.contains(stat) ? limits::magnitude : base + bounds.most.flat}) {
        for (const double percent : {1 + bounds.least.percent, 1 + bounds.most.percent}) {
            ceiling = std::max(
                {ceiling, flat * percent * more, bounds.least.more < -1 ? -flat * percent * more : 0});
        }
    }
    const auto declared = world_[player_].traits().stats.find(own);
    const Stat range = declared != world_[player_].traits().stats.end() ? declared->second : Stat{};
    // Add a tiny margin. The real game adds the modifiers in a different order, so its floating-point result
    // may be slightly larger than `ceiling`.
    return std::clamp(roundToMillionths(ceiling * (1 + 1e-12)), range.min.value_or(-limits::magnitude),
                      range.max.value_or(limits::magnitude));
}

}  // namespace satchel::core
