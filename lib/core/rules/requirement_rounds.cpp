#include <map>
#include <set>

#include "rules/stats.hpp"

namespace satchel::core {
namespace {

/// Computes which worn items become active, with a worklist. An idle item waits on one stat that is too low,
/// and is checked again only when that stat is high enough, so a chain of dependent items takes linear time.
class RequirementRounds {
public:
    RequirementRounds(const World& world, EntityId wearer) : world_(world), wearer_(wearer) {}

    IdleSlots idleSlots(const IdleSlots& leftOut) {
        Turns plain;
        Turns candidates;
        forEachWornSlot(world_, wearer_, [&](SlotRef slot) {
            if (!contains(leftOut, slot)) {
                (hasRequirements(world_, world_[slot]) ? candidates : plain).push_back(worn_.size());
            }
            worn_.push_back({slot});
        });
        for (const std::size_t turn : candidates) {
            for (const auto& [stat, least] : requirementsOf(turn)) {
                stats_.try_emplace(stat, Watched{StatSum(world_[wearer_], stat), {}});
            }
        }
        if (const auto hand = slotInHand(world_, wearer_); hand && !world_[hand->container].isWorn()) {
            applyHand(*hand);
        }
        activate(plain);
        for (; !candidates.empty(); candidates = takeThoseWhoseStatHasRisen()) {
            std::erase_if(candidates, [&](std::size_t turn) { return waitsForAStat(turn); });
            activate(candidates);
        }
        IdleSlots idle;
        for (const auto& [slot, isActive] : worn_) {
            if (!isActive) {
                idle.push_back(slot);
            }
        }
        return idle;
    }

private:
    /// Positions in `worn_`.
    using Turns = std::vector<std::size_t>;

    struct Worn {
        SlotRef slot;
        bool isActive = false;
    };

    struct Watched {
        StatSum sum;
        /// The items that wait on this stat, keyed by the value that each needs.
        std::multimap<double, std::size_t> waiting;
    };

    const decltype(Wearable::requirements)& requirementsOf(std::size_t turn) const {
        return world_[world_[worn_[turn].slot].item].equip->requirements;
    }

    bool waitsForAStat(std::size_t turn) {
        for (const auto& [stat, least] : requirementsOf(turn)) {
            if (Watched& watched = stats_.at(stat); watched.sum.value() < least) {
                watched.waiting.emplace(least, turn);
                return true;
            }
        }
        return false;
    }

    Turns takeThoseWhoseStatHasRisen() {
        Turns turns;
        for (Watched* watched : std::exchange(changed_, {})) {
            auto& waiting = watched->waiting;
            while (!waiting.empty() && waiting.begin()->first <= watched->sum.value()) {
                turns.push_back(waiting.extract(waiting.begin()).mapped());
            }
        }
        std::ranges::sort(turns);
        return turns;
    }

    void apply(const Modifiers& modifiers) {
        for (const auto& [stat, modifier] : modifiers) {
            if (const auto found = stats_.find(stat); found != stats_.end()) {
                found->second.sum.add(modifier);
                changed_.push_back(&found->second);
            }
        }
    }

    void applyHand(SlotRef hand) {
        if (const Modifiers* modifiers = heldModifiersOf(world_, world_[hand])) {
            apply(*modifiers);
        }
    }

    void activate(const Turns& turns) {
        const std::optional<SlotRef> hand = slotInHand(world_, wearer_);
        for (const std::size_t turn : turns) {
            worn_[turn].isActive = true;
            const Stack& stack = world_[worn_[turn].slot];
            forEachBonus(world_, stack, [&](const Modifiers& modifiers) { apply(modifiers); });
            if (hand == worn_[turn].slot) {
                applyHand(*hand);
            }
            if (!world_[stack.item].sets.empty() && !isBroken(world_, stack) &&
                pieces_.insert(stack.item).second) {
                countPiece(stack.item);
            }
        }
    }

    void countPiece(ItemId item) {
        for (const SetId set : world_[item].sets) {
            const auto& bonuses = world_.catalog()[set].bonuses;
            if (const auto reached = bonuses.find(++piecesBySet_[set]); reached != bonuses.end()) {
                apply(reached->second.modifiers);
            }
        }
    }

    const World& world_;
    EntityId wearer_;
    std::vector<Worn> worn_;
    /// `stats_` has the stats that some item requires. `changed_` has those that the last round changed.
    std::map<std::string_view, Watched> stats_;
    std::vector<Watched*> changed_;
    std::set<ItemId> pieces_;
    std::map<SetId, int> piecesBySet_;
};

}  // namespace

IdleSlots idleSlotsOf(const World& world, EntityId wearer, const IdleSlots& leftOut) {
    bool hasAny = !leftOut.empty();
    if (world.catalog().hasGearRules()) {
        forEachWornSlot(world, wearer,
                        [&](SlotRef slot) { hasAny = hasAny || hasRequirements(world, world[slot]); });
    }
    return hasAny ? RequirementRounds(world, wearer).idleSlots(leftOut) : IdleSlots();
}

}  // namespace satchel::core
