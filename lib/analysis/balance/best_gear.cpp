#include "balance/best_gear.hpp"

#include <algorithm>
#include <set>

#include "balance/gear_options.hpp"
#include "model/undoing.hpp"
#include "rules/admission.hpp"

namespace satchel::core {

namespace {

/// The most of one term that some slots can gain for each price, with rising prices and rising gains.
using PriceCurve = std::vector<std::pair<Coins, double>>;

/// Keeps the points that no other beats. If they are too many, it joins neighbours in the buyer's favour.
PriceCurve tidyCurve(PriceCurve points) {
    constexpr std::size_t mostPoints = 1'000;
    std::ranges::sort(points, [](const auto& one, const auto& other) {
        return std::pair(one.first, -one.second) < std::pair(other.first, -other.second);
    });
    PriceCurve curve;
    for (const auto& point : points) {
        if (curve.empty() || point.second > curve.back().second) {
            curve.push_back(point);
        }
    }
    const std::size_t stride = (curve.size() + mostPoints - 1) / mostPoints;
    PriceCurve coarse;
    for (std::size_t index = 0; index < curve.size(); index += stride) {
        coarse.emplace_back(curve[index].first, curve[std::min(index + stride, curve.size()) - 1].second);
    }
    return coarse;
}

class GearSearch {
public:
    GearSearch(Act& act, const GearProblem& problem, Coins budget, std::size_t mostChoices)
        : act_(act),
          world_(act.world),
          actor_(act.actor()),
          problem_(problem),
          budget_(budget),
          choicesLeft_(mostChoices),
          chosen_(problem.slots.size()),
          gains_(problem.slots.size() + 1, std::vector(problem.stats.size(), neutralTerms)),
          needs_(problem.slots.size() + 1, std::vector(problem.stats.size(), -limits::magnitude)),
          loads_(problem.slots.size() + 1) {
        listCurves();
        loads_.front() = weightOfHeldItem();
    }

    BestGear run() {
        best_ = chosen_;
        bestValue_ = valueOf(chosen_).value_or(0);
        fill(0, budget_, {}, {});
        // An item that adds nothing is not part of the answer.
        for (const GearOption*& option : best_) {
            const GearOption* kept = std::exchange(option, nullptr);
            option = kept == nullptr || valueOf(best_) >= bestValue_ ? nullptr : kept;
        }
        BestGear gear{valueOf(best_).value_or(bestValue_), {}, choicesLeft_ > 0};
        for (std::size_t index = 0; index < best_.size(); ++index) {
            if (best_[index] != nullptr) {
                gear.worn.emplace_back(problem_.slots[index].slot, best_[index]->item);
            }
        }
        return gear;
    }

private:
    using Choice = std::vector<const GearOption*>;
    using SlotSet = std::bitset<mostGearSlots>;

    void listCurves() {
        curves_.assign(problem_.slots.size() + 1,
                       std::vector<std::array<PriceCurve, 3>>(problem_.stats.size()));
        for (std::size_t stat = 0; stat < problem_.stats.size(); ++stat) {
            for (std::size_t term = 0; term < neutralTerms.size(); ++term) {
                curves_.back()[stat].at(term) = {{0, neutralTerms.at(term)}};
                for (std::size_t slot = problem_.slots.size(); slot-- > 0;) {
                    curves_[slot][stat].at(term) = curveFrom(slot, stat, term);
                }
            }
        }
    }

    PriceCurve curveFrom(std::size_t slot, std::size_t stat, std::size_t term) const {
        PriceCurve own = {{0, neutralTerms.at(term)}};
        for (const GearOption& option : problem_.slots[slot].options) {
            own.emplace_back(option.price, option.gains[stat].at(term));
        }
        PriceCurve points;
        for (const auto& [price, gain] : tidyCurve(std::move(own))) {
            for (const auto& [laterPrice, laterGain] : curves_[slot + 1][stat].at(term)) {
                if (price + laterPrice <= budget_) {
                    points.emplace_back(price + laterPrice, term == 2 ? gain * laterGain : gain + laterGain);
                }
            }
        }
        return tidyCurve(std::move(points));
    }

    /// The highest value that a stat can have, given the choices before this slot.
    double boundOf(std::size_t stat, std::size_t slot, Coins left) const {
        StatTerms later{};
        for (std::size_t term = 0; term < later.size(); ++term) {
            const PriceCurve& curve = curves_[slot][stat].at(term);
            later.at(term) =
                std::prev(std::ranges::upper_bound(curve, left, {}, &PriceCurve::value_type::first))->second;
        }
        return problem_.stats[stat].highestWith(combined(gains_[slot][stat], later));
    }

    bool mayImprove(std::size_t slot, Coins left) const {
        for (std::size_t stat = 0; stat < problem_.stats.size(); ++stat) {
            const double need = needs_[slot][stat];
            // A requirement may be met before an item that lowers the stat becomes active.
            const bool onlyRises =
                problem_.stats[stat].least == neutralTerms && !problem_.stats[stat].mayFlipSign;
            if (need > -limits::magnitude && onlyRises && boundOf(stat, slot, left) < need) {
                return false;
            }
        }
        return boundOf(0, slot, left) > bestValue_;
    }

    /// The actor keeps one copy of an item that has an effect when held, and can put down everything else.
    TotalWeight weightOfHeldItem() const {
        const std::optional<SlotRef> hand = slotInHand(world_, actor_);
        return hand && world_[*hand] && world_[world_[*hand].item].held
                   ? world_.bulkIn(world_[hand->container], world_[*hand].item).weight
                   : 0;
    }

    /// The most that this slot's item may weigh, given the choices before this slot.
    TotalWeight weightLeftFor(std::size_t slot) const {
        const SlotRef place = problem_.slots[slot].slot;
        const std::size_t firstOfContainer = slot - static_cast<std::size_t>(place.index);
        const TotalWeight leftInContainer =
            world_[place.container].rules->maxWeight - (loads_[slot] - loads_[firstOfContainer]);
        const std::optional<Weight> mostLoad = world_[actor_].traits().maxWeight;
        return mostLoad ? std::clamp<TotalWeight>(*mostLoad - loads_[slot], 0, leftInContainer)
                        : leftInContainer;
    }

    /// Whether the copies that the actor now wears could have been put on in some order. Of an item's copies
    /// in one container, a `unique` filter admits only the one that is put on first.
    bool passesTheFilters() const {
        std::set<std::pair<ContainerId, ItemId>> putOnFirst;
        return std::ranges::all_of(problem_.slots, [&](const GearSlot& place) {
            const Stack copy = world_[place.slot];
            if (!copy || world_[place.slot.container].rules->filters.empty()) {
                return true;
            }
            const Undoing undoing(world_);
            world_.setSlot(place.slot, {});
            return !slotObstacle(act_, copy, place.slot) ||
                   putOnFirst.emplace(place.slot.container, copy.item).second;
        });
    }

    /// The stat's value by the real rules, or nothing if the gear cannot all be worn. Requires gear that is
    /// within the weight limits.
    std::optional<double> valueOf(const Choice& choice) const {
        const Undoing undoing(world_);
        for (std::size_t index = 0; index < choice.size(); ++index) {
            if (choice[index] != nullptr) {
                const SlotRef slot = problem_.slots[index].slot;
                world_.setSlot(slot, {choice[index]->item, 1, {}, {}});
                const Container& filled = world_[slot.container];
                if (filled.stackCount() > filled.rules->capacity.value_or(limits::bagSlots)) {
                    return std::nullopt;
                }
            }
        }
        return passesTheFilters() && idleSlotsOf(world_, actor_).empty()
                   ? std::optional(statWithout(world_, actor_, problem_.stats.front().name, {}))
                   : std::nullopt;
    }

    void spend(std::size_t choices) { choicesLeft_ -= std::min(choices, choicesLeft_); }

    void choose(std::size_t slot, const GearOption* option) {
        chosen_[slot] = option;
        gains_[slot + 1] = gains_[slot];
        needs_[slot + 1] = needs_[slot];
        loads_[slot + 1] = loads_[slot] + (option != nullptr ? option->weight : 0);
        for (std::size_t stat = 0; option != nullptr && stat < problem_.stats.size(); ++stat) {
            gains_[slot + 1][stat] = combined(gains_[slot][stat], option->gains[stat]);
        }
        for (std::size_t index = 0; option != nullptr && index < option->requirements.size(); ++index) {
            const auto& [stat, least] = option->requirements[index];
            needs_[slot + 1][stat] = std::max(needs_[slot + 1][stat], least);
        }
    }

    void fill(std::size_t slot, Coins left, const SlotSet& filled, const SlotSet& blocked) {
        constexpr std::size_t choicesWorthATrial = 30;
        spend(1);
        if (!mayImprove(slot, left)) {
            return;
        }
        if (slot == chosen_.size()) {
            spend(choicesWorthATrial);
            if (const std::optional<double> value = valueOf(chosen_); value && *value > bestValue_) {
                best_ = chosen_;
                bestValue_ = *value;
            }
            return;
        }
        const std::vector<GearOption>& options = problem_.slots[slot].options;
        std::size_t first = blocked[slot] ? options.size() : 0;
        if (problem_.slots[slot].isLikePrevious && first == 0) {
            // Of the orders in which like slots can hold the same items, one is enough.
            first =
                chosen_[slot - 1] != nullptr
                    ? static_cast<std::size_t>(chosen_[slot - 1] - problem_.slots[slot - 1].options.data())
                    : options.size();
        }
        const TotalWeight weightLeft = weightLeftFor(slot);
        for (const GearOption& option : std::span(options).subspan(first)) {
            if (choicesLeft_ > 0 && option.price <= left && option.weight <= weightLeft &&
                (option.blocks & filled).none()) {
                choose(slot, &option);
                fill(slot + 1, left - option.price, SlotSet(filled).set(slot), blocked | option.blocks);
            }
        }
        choose(slot, nullptr);
        fill(slot + 1, left, filled, blocked);
    }

    const Act& act_;
    World& world_;
    EntityId actor_;
    const GearProblem& problem_;
    Coins budget_;
    std::size_t choicesLeft_;
    /// By slot, stat and term: what that slot and the later ones can gain.
    std::vector<std::vector<std::array<PriceCurve, 3>>> curves_;
    Choice chosen_;
    /// By slot and stat: the most that the choices before that slot gain, and the highest value that they
    /// require.
    std::vector<std::vector<StatTerms>> gains_;
    std::vector<std::vector<double>> needs_;
    /// By slot: the weight of the held item and of the choices before that slot.
    std::vector<TotalWeight> loads_;
    Choice best_;
    double bestValue_ = 0;
};

}  // namespace

BestGear findBestGear(Act& act, const std::string& stat, std::optional<Coins> budget,
                      std::size_t mostChoices) {
    const Undoing undoing(act.world);
    for (const ContainerId container : Order(act.self().containers().worn)) {
        for (const int index : act.world[container].filledSlots()) {
            act.world.setSlot({container, index}, {});
        }
    }
    const GearProblem problem = describeGear(act, stat, budget);
    return GearSearch(act, problem, budget.value_or(0), mostChoices).run();
}

}  // namespace satchel::core
