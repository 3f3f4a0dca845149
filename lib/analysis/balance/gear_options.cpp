#include "balance/gear_options.hpp"

#include <algorithm>

#include "rules/admission.hpp"

namespace satchel::core {

namespace {

StatTerms termsOf(const Modifiers& modifiers, const std::string& stat) {
    const auto found = modifiers.find(stat);
    return found == modifiers.end()
               ? neutralTerms
               : StatTerms{found->second.flat, found->second.percent, 1 + found->second.more};
}

class GearDescriber {
public:
    GearDescriber(const Act& act, std::optional<Coins> budget)
        : act_(act), world_(act.world), budget_(budget) {}

    GearProblem run(const std::string& stat) {
        listSlots();
        listStats(stat);
        for (const ItemSet& set : world_.catalog().sets) {
            sharesBySet_.push_back(sharesOf(set));
        }
        for (GearSlot& slot : problem_.slots) {
            listOptions(slot);
        }
        findLeastTerms();
        for (GearSlot& slot : problem_.slots) {
            dropBeatenOptions(slot);
        }
        findLikeSlots();
        return std::move(problem_);
    }

private:
    void listSlots() {
        for (const ContainerId id : act_.self().containers().worn) {
            for (int index = 0; index < world_[id].size(); ++index) {
                problem_.slots.push_back({{id, index}, {}});
            }
        }
        if (problem_.slots.size() > mostGearSlots) {
            fail(Code::limit, "the actor's slots pass the limit of {} that `best` can fill", mostGearSlots);
        }
    }

    /// Visits the modifiers that wearing the item can bring, with its sets' bonuses. In a section with
    /// `equips`, even an item without `equip` can be held or complete a set.
    void forEachModifiersOf(const ItemDef& item, const std::function<void(const Modifiers&)>& visit) const {
        visit(item.equip.orEmpty().modifiers);
        visit(item.held.orEmpty().modifiers);
        for (const SetId set : item.sets) {
            for (const auto& [pieces, bonus] : world_.catalog()[set].bonuses) {
                visit(bonus.modifiers);
            }
        }
    }

    void listStats(const std::string& wanted) {
        TextMap<std::vector<ItemId>> itemsByStat;
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (!item.retired && (!budget_ || (item.price && *item.price <= *budget_))) {
                forEachModifiersOf(item, [&](const Modifiers& modifiers) {
                    for (const auto& [stat, modifier] : modifiers) {
                        itemsByStat[stat].push_back(id);
                    }
                });
            }
        });
        addStat(wanted);
        for (std::size_t next = 0; next < problem_.stats.size(); ++next) {
            const auto items = itemsByStat.find(problem_.stats[next].name);
            for (const ItemId item : items != itemsByStat.end() ? items->second : std::vector<ItemId>()) {
                candidates_.insert(item);
                for (const auto& [stat, least] : world_[item].equip.orEmpty().requirements) {
                    if (itemsByStat.contains(stat)) {
                        isRequired_[addStat(stat)] = true;
                    }
                }
            }
        }
    }

    std::size_t addStat(const std::string& name) {
        const auto [found, isNew] = indexByStat_.try_emplace(name, problem_.stats.size());
        if (isNew) {
            problem_.stats.push_back({name, statsWithout(world_, act_.actor(), {name}, {}).begin()->second});
            isRequired_.push_back(false);
        }
        return found->second;
    }

    StatTerms unsignedTermsOf(const Modifiers& modifiers, GearStat& stat) {
        StatTerms terms = termsOf(modifiers, stat.name);
        stat.mayFlipSign = stat.mayFlipSign || terms[2] < 0;
        terms[2] = std::abs(terms[2]);
        return terms;
    }

    /// For each stat, a gain for each piece such that any number of pieces gain at least the set's bonuses.
    std::vector<StatTerms> sharesOf(const ItemSet& set) {
        std::vector<StatTerms> shares(problem_.stats.size(), neutralTerms);
        for (std::size_t stat = 0; stat < shares.size(); ++stat) {
            StatTerms reached = neutralTerms;
            StatTerms lowest = neutralTerms;
            for (const auto& [pieces, bonus] : set.bonuses) {
                reached = combined(reached, unsignedTermsOf(bonus.modifiers, problem_.stats[stat]));
                for (std::size_t term = 0; term < reached.size(); ++term) {
                    const double neutral = neutralTerms.at(term);
                    shares[stat].at(term) =
                        std::max(shares[stat].at(term), neutral + (reached.at(term) - neutral) / pieces);
                    lowest.at(term) = std::min(lowest.at(term), reached.at(term));
                }
            }
            problem_.stats[stat].least = combined(problem_.stats[stat].least, lowest);
        }
        return shares;
    }

    bool isInASetThatMatters(const ItemDef& item) const {
        const auto matters = [&](const auto& bonus) {
            return std::ranges::any_of(bonus.second.modifiers,
                                       [&](const auto& entry) { return indexByStat_.contains(entry.first); });
        };
        return std::ranges::any_of(item.sets, [&](SetId set) {
            return std::ranges::any_of(world_.catalog()[set].bonuses, matters);
        });
    }

    /// Returns nothing if the item requires more of a stat than the actor has, and no gear changes that stat.
    std::optional<GearOption> optionFor(ItemId id, SlotRef slot) {
        const ItemDef& item = world_[id];
        const Weight weight = world_.bulkIn(world_[slot.container], id).weight;
        GearOption option{id, budget_ ? item.price.value_or(0) : 0, weight, {}, {}, {}};
        for (const auto& [stat, least] : item.equip.orEmpty().requirements) {
            if (const auto index = indexByStat_.find(stat); index != indexByStat_.end()) {
                option.requirements.emplace_back(index->second, least);
            } else if (statWithout(world_, act_.actor(), stat, {}) < least) {
                return std::nullopt;
            }
        }
        const bool isInHand = slotInHand(world_, act_.actor()) == slot;
        for (std::size_t index = 0; index < problem_.stats.size(); ++index) {
            GearStat& stat = problem_.stats[index];
            option.gains.push_back(
                combined(unsignedTermsOf(item.equip.orEmpty().modifiers, stat),
                         isInHand ? unsignedTermsOf(item.held.orEmpty().modifiers, stat) : neutralTerms));
        }
        for (std::size_t index = 0; index < problem_.slots.size() && !item.equip.orEmpty().blocks.empty();
             ++index) {
            const SlotRef other = problem_.slots[index].slot;
            option.blocks[index] =
                other != slot && world_[other.container].isEquipment() &&
                Wearable::anyFits(item.equip.orEmpty().blocks, world_[other.container].slotName(other.index));
        }
        return option;
    }

    void listOptions(GearSlot& slot) {
        for (const ItemId item : candidates_) {
            if (std::optional<GearOption> option = slotObstacle(act_, {item, 1, {}, {}}, slot.slot)
                                                       ? std::nullopt
                                                       : optionFor(item, slot.slot)) {
                slot.options.push_back(std::move(*option));
            }
        }
    }

    /// Also adds the sets' shares to the gains, which until now have been the items' own.
    void findLeastTerms() {
        for (std::size_t stat = 0; stat < problem_.stats.size(); ++stat) {
            for (GearSlot& slot : problem_.slots) {
                StatTerms lowest = neutralTerms;
                for (GearOption& option : slot.options) {
                    std::ranges::transform(lowest, option.gains[stat], lowest.begin(),
                                           [](double one, double other) { return std::min(one, other); });
                    for (const SetId set : world_[option.item].sets) {
                        option.gains[stat] = combined(option.gains[stat], sharesBySet_[set.index()][stat]);
                    }
                }
                problem_.stats[stat].least = combined(problem_.stats[stat].least, lowest);
            }
        }
    }

    /// Whether more of this term never lowers the stat, because the other two terms are never negative.
    static bool isMoreBetter(const GearStat& stat, std::size_t term) {
        const StatTerms lowest = combined(stat.bare.terms(), stat.least);
        return !stat.mayFlipSign && lowest.at((term + 1) % 3) >= 0 && lowest.at((term + 2) % 3) >= 0 &&
               stat.bare.terms()[2] >= 0;
    }

    bool beats(const GearOption& one, const GearOption& other, SlotRef slot) const {
        bool lowersARequiredStat = false;
        for (std::size_t stat = 0; stat < problem_.stats.size(); ++stat) {
            for (std::size_t term = 0; term < neutralTerms.size(); ++term) {
                const double own = one.gains[stat].at(term);
                const bool isRising = isMoreBetter(problem_.stats[stat], term);
                if (isRising ? own < other.gains[stat].at(term) : own != other.gains[stat].at(term)) {
                    return false;
                }
                lowersARequiredStat =
                    lowersARequiredStat || (isRequired_[stat] && (isRising ? own < neutralTerms.at(term)
                                                                           : own != neutralTerms.at(term)));
            }
        }
        const auto isNoHarder = [&](const std::pair<std::size_t, double>& need) {
            return std::ranges::any_of(other.requirements, [&](const auto& some) {
                return some.first == need.first && some.second >= need.second;
            });
        };
        // Items with lower requirements become active sooner, and so would lower a required stat sooner.
        const bool isEasier = mayLowerARequiredStat_ || lowersARequiredStat
                                  ? world_[one.item].equip.orEmpty().requirements ==
                                            world_[other.item].equip.orEmpty().requirements &&
                                        one.gains == other.gains
                                  : std::ranges::all_of(one.requirements, isNoHarder);
        const bool hasWeightLimit =
            world_[slot.container].rules->hasWeightLimit() || act_.self().traits().maxWeight;
        return isEasier && one.price <= other.price && (one.blocks & ~other.blocks).none() &&
               (!hasWeightLimit || one.weight <= other.weight);
    }

    void dropBeatenOptions(GearSlot& slot) {
        for (std::size_t stat = 0; stat < problem_.stats.size(); ++stat) {
            mayLowerARequiredStat_ =
                mayLowerARequiredStat_ || (isRequired_[stat] && problem_.stats[stat].least != neutralTerms);
        }
        const GearStat& wanted = problem_.stats.front();
        std::vector<std::tuple<double, Coins, std::string_view, GearOption*>> ranked;
        ranked.reserve(slot.options.size());
        for (GearOption& option : slot.options) {
            // With a base of 0, a percentage alone adds nothing, so the rank assumes a little more.
            ranked.emplace_back(-wanted.highestWith(combined(option.gains.front(), {1, 0, 1})),
                                world_[option.item].price.value_or(0), world_[option.item].id, &option);
        }
        std::ranges::sort(ranked);
        constexpr std::size_t mostCompared = 500;
        // If an item may be worn only once, a slot may have to settle for an item that is beaten. It never
        // needs one that is beaten by as many items as there are slots.
        const Container& container = world_[slot.slot.container];
        const int needed =
            std::ranges::any_of(container.rules->filters, &Filter::unique) ? container.size() : 1;
        std::vector<GearOption> kept;
        std::vector<std::size_t> plain;
        for (const auto& [rank, price, id, option] : ranked) {
            const bool isPiece = isInASetThatMatters(world_[option->item]);
            int better = 0;
            if (isPiece || std::ranges::none_of(plain, [&, option = option](std::size_t index) {
                    return beats(kept[index], *option, slot.slot) && ++better == needed;
                })) {
                plain.insert(plain.end(), isPiece || plain.size() == mostCompared ? 0 : 1, kept.size());
                kept.push_back(std::move(*option));
            }
        }
        slot.options = std::move(kept);
    }

    void findLikeSlots() {
        std::vector<GearSlot>& slots = problem_.slots;
        for (std::size_t index = 1; index < slots.size(); ++index) {
            const auto isAlike = [](const GearOption& one, const GearOption& other) {
                return one.item == other.item && one.gains == other.gains && one.blocks == other.blocks;
            };
            const auto treatsBothAlike = [&](const GearSlot& slot) {
                return std::ranges::all_of(slot.options, [&](const GearOption& option) {
                    return option.blocks[index] == option.blocks[index - 1];
                });
            };
            slots[index].isLikePrevious =
                slots[index].slot.container == slots[index - 1].slot.container &&
                std::ranges::none_of(world_[slots[index].slot.container].rules->filters, &Filter::unique) &&
                std::ranges::equal(slots[index].options, slots[index - 1].options, isAlike) &&
                std::ranges::all_of(slots, treatsBothAlike);
        }
    }

    const Act& act_;
    const World& world_;
    std::optional<Coins> budget_;
    GearProblem problem_;
    TextMap<std::size_t> indexByStat_;
    /// For each stat, whether some candidate requires it.
    std::vector<bool> isRequired_;
    bool mayLowerARequiredStat_ = false;
    /// The items that change some stat of the problem.
    std::set<ItemId> candidates_;
    std::vector<std::vector<StatTerms>> sharesBySet_;
};

}  // namespace

double GearStat::highestWith(const StatTerms& most) const {
    // The value is linear in each term, so it is highest where each term is at one end of its range.
    const StatTerms lowest = {least[0], least[1], mayFlipSign ? -most[2] : least[2]};
    const StatTerms lowestInAll = combined(bare.terms(), lowest);
    const bool isRising =
        std::ranges::all_of(lowestInAll, [](double term) { return term >= 0; }) && bare.terms()[2] >= 0;
    double highest = -limits::magnitude;
    for (unsigned corner = isRising ? 7 : 0; corner < 8; ++corner) {
        const auto end = [&](unsigned term) { return ((corner >> term & 1U) != 0 ? most : lowest).at(term); };
        StatSum sum = bare;
        sum.add({end(0), end(1), end(2) - 1});
        highest = std::max(highest, sum.value());
    }
    return highest;
}

GearProblem describeGear(const Act& act, const std::string& stat, std::optional<Coins> budget) {
    return GearDescriber(act, budget).run(stat);
}

}  // namespace satchel::core
