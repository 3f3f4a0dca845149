#include "planning/small_bag.hpp"

#include "session/session.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace satchel::core {

namespace {

/// A spot where the player can leave a stack and pick it up later: the ground, or a container that belongs to
/// a door.
struct DropSite {
    /// The places from which the player can reach the site, each given by its `at` quantity. An empty list
    /// means every place.
    std::vector<QuantityId> places;
    /// The door entity whose container is the site, or null if the site is the ground. A door's container is
    /// a site of its own because the player can reach it from both sides of the door.
    EntityId holder = {};
};

/// Returns the items that the bag's limit must ignore, because the real player may free their room more
/// cheaply than this model can. Counting such an item could make the lower bound too high. There are two
/// cases:
/// - The real bag may contain fewer copies than the relaxation counts (see `Quantity::mayTakeNoRoom`).
/// - An action that does not help to reach the goal, and that the search therefore never tries, spends the
///   item. That action either is free or spends several copies in one run, so it may be quicker than dropping
///   them.
std::set<ItemId> itemsThatMayTakeNoRoom(const Relaxation& whole) {
    std::set<ItemId> items;
    for (const Quantity& quantity : whole.quantities) {
        if (quantity.kind == QuantityKind::held && quantity.mayTakeNoRoom) {
            items.insert(quantity.item);
        }
    }
    const std::vector<bool> isUseful = whole.leadingTo({whole.goal}).second;
    for (std::size_t index = 0; index < whole.actions.size(); ++index) {
        std::vector<QuantityId> spent;
        Amount copies = 0;
        if (!isUseful[index]) {
            for (const Need& need : whole.actions[index].needs) {
                const std::span<const QuantityId> members = whole.membersOf(need.quantity);
                if (need.isSpent && !members.empty() && whole[members.front()].kind == QuantityKind::held) {
                    spent.insert(spent.end(), members.begin(), members.end());
                    copies = sumOf(copies, whole.actions[index].cost == 0 ? plenty : need.count);
                }
            }
        }
        for (std::size_t next = 0; copies > 1 && next < spent.size(); ++next) {
            items.insert(whole[spent[next]].item);
        }
    }
    return items;
}

class BagLimitedRelaxationBuilder {
public:
    BagLimitedRelaxationBuilder(const Relaxation& whole, const Relaxation& cut, const Session& session,
                                EntityId actor)
        : world_(session.world()),
          moves_(session.language().moves()),
          storage_(world_[actor].containers()),
          roomless_(itemsThatMayTakeNoRoom(whole)),
          made_{cut, {}} {
        TotalWeight carried = 0;
        for (const ContainerId container : storage_.carried) {
            made_.limit.slots += world_[container].size();
            made_.limit.weight += world_[container].rules->maxWeight;
            carried += world_.weightOf(container);
        }
        made_.limit.weight = std::min<TotalWeight>(
            made_.limit.weight,
            world_[actor].traits().maxWeight.value_or(std::numeric_limits<Weight>::max()));
        // Weight is ignored if the player has no weight limit. Weight is also ignored if the player starts
        // over the limit, because the real rules may then let the player stay over it.
        weighs_ = made_.limit.weight < ContainerRules().maxWeight && carried <= made_.limit.weight;
    }

    BagLimitedRelaxation run(DropPickupRule dropModel) {
        const std::vector<DropSite> sites =
            dropModel == DropPickupRule::anywhere ? std::vector<DropSite>(1) : sitesOfPlaces();
        made_.limit.dropsAhead = dropModel == DropPickupRule::whereDropped;
        exemptPlentifulItems();
        std::set<ItemId> wanted;
        for (const QuantityId held : made_.relaxation.allOfKind(QuantityKind::held)) {
            const ItemId item = *wanted.insert(made_.relaxation[held].item).first;
            // The limit also ignores an item that can be useful outside the bag: equipment can be worn, a gem
            // can be socketed, and an item whose copies are entities (such as a portable chest) works from
            // the ground.
            const bool hasOtherPlace =
                (world_[item].equip && storage_.equipment) || world_[item].gem || world_[item].entity;
            if (!roomless_.contains(item) && !hasOtherPlace) {
                made_.limit.loads.push_back({held, stackSizeOf(item), weightOf(item)});
                for (const DropSite& site : sites) {
                    addLeaving(held, site);
                }
            }
        }
        addJunk(wanted);
        return std::move(made_);
    }

private:
    Amount stackSizeOf(ItemId item) const {
        int most = 1;
        for (const ContainerId container : storage_.carried) {
            most = std::max(most, world_.bulkIn(world_[container], item).maxStack);
        }
        return most;
    }

    Weight weightOf(ItemId item) const {
        Weight least = weighs_ ? world_[item].weight : 0;
        for (const ContainerId container : storage_.carried) {
            least = std::min(least, world_.bulkIn(world_[container], item).weight);
        }
        return least;
    }

    /// Exempts an item from the bag's limit if the starting amounts let one step move more than `mostCounts`
    /// copies of it, as when the player can afford 100 arrows. Otherwise the search would need a separate
    /// state for every count that the player could choose.
    void exemptPlentifulItems() {
        constexpr Amount mostCounts = 16;
        const Relaxation& cut = made_.relaxation;
        for (const RelaxedAction& action : cut.actions) {
            const auto isFew = [&](const Need& need) {
                return need.isSpent && cut[need.quantity].start / need.count <= mostCounts;
            };
            if (action.mostTimes > mostCounts && action.move.item &&
                std::ranges::none_of(action.needs, isFew)) {
                roomless_.insert(action.move.item);
            }
        }
    }

    std::vector<DropSite> sitesOfPlaces() const {
        const Relaxation& cut = made_.relaxation;
        std::vector<DropSite> sites;
        std::map<EntityId, std::vector<QuantityId>> doors;
        for (const QuantityId at : cut.allOfKind(QuantityKind::at)) {
            sites.push_back({{at}});
            const EntityId place = cut[at].entity;
            for (const auto& [name, exit] :
                 (place ? world_[place].traits().place : Shared<Place>()).orEmpty().exits) {
                if (const EntityId door = world_.findEntity(exit.door); door && world_[door].storage) {
                    doors[door].push_back(at);
                }
            }
        }
        for (auto& [door, places] : doors) {
            std::ranges::copy_if(
                cut.allOfKind(QuantityKind::at), std::back_inserter(places),
                [&, at = world_[door].at](QuantityId place) { return cut[place].entity == at; });
            std::ranges::sort(places);
            places.erase(std::unique(places.begin(), places.end()), places.end());
            if (places.size() > 1) {
                sites.push_back({places, door});
            }
        }
        return sites;
    }

    QuantityId addQuantity(const Quantity& quantity) {
        made_.relaxation.quantities.push_back(quantity);
        return QuantityId(made_.relaxation.quantities.size() - 1);
    }

    void addLeaving(QuantityId held, const DropSite& site) {
        const ItemId item = made_.relaxation[held].item;
        const QuantityId left = addQuantity({.kind = QuantityKind::lying, .item = item, .isReachable = true});
        for (const QuantityId place : site.places.empty() ? std::vector<QuantityId>(1) : site.places) {
            const auto add = [&](Purpose purpose, QuantityId from, QuantityId to) {
                RelaxedAction& action = made_.relaxation.actions.emplace_back(RelaxedAction{
                    .move = {.kind = moves_.withPurpose(purpose), .entity = site.holder, .item = item},
                    .mostTimes = stackSizeOf(item),
                    .needs = {{from, 1, true}},
                    .gains = {{to}},
                    .makesRoom = from == held});
                if (place) {
                    action.needs.push_back({place});
                }
            };
            add(site.holder ? Purpose::putsAway : Purpose::setsDown, held, left);
            add(Purpose::fetches, left, held);
        }
    }

    /// Models the junk that the player carries at the start. Junk is any item that takes room and is not in
    /// `wanted`, the set of items that matter for the goal. Junk stacks of equal weight are interchangeable,
    /// so this method adds one quantity for each weight, which counts the stacks, and an action that drops
    /// one such stack.
    void addJunk(const std::set<ItemId>& wanted) {
        std::map<ItemId, Amount> copies;
        for (const ContainerId container : storage_.carried) {
            world_.forEachStack(
                container, [&](int /*index*/, const Stack& stack) { copies[stack.item] += stack.count; });
        }
        std::map<Weight, Amount> stacks = {{0, 0}};

        for (const auto& [item, count] : copies) {
            for (Amount left = wanted.contains(item) || roomless_.contains(item) ? 0 : count; left > 0;
                 left -= stackSizeOf(item)) {
                ++stacks[weightOf(item) * std::min(left, stackSizeOf(item))];
            }
        }
        for (const auto& [weight, count] : stacks) {
            const QuantityId junk =
                addQuantity({.kind = QuantityKind::token, .start = count, .isReachable = true});
            made_.limit.loads.push_back({junk, 1, weight});
            made_.limit.junk = weight == 0 ? junk : made_.limit.junk;
            made_.relaxation.actions.push_back({.move = {.kind = moves_.withPurpose(Purpose::setsDown)},
                                                .needs = {{junk, 1, true}},
                                                .makesRoom = true});
        }
    }

    const World& world_;
    const MoveTable& moves_;
    const Storage& storage_;
    std::set<ItemId> roomless_;
    BagLimitedRelaxation made_;
    bool weighs_ = false;
};

}  // namespace

std::optional<BagLimitedRelaxation> withSmallBag(const Relaxation& whole, const Relaxation& cut,
                                                 const Session& session, EntityId actor,
                                                 DropPickupRule dropModel) {
    const auto canCarryThings = [](const Quantity& quantity) {
        return quantity.isReachable &&
               (quantity.kind == QuantityKind::moved || quantity.kind == QuantityKind::made);
    };

    if (!whole.unknown.empty() || whole.disturbsTheBag ||
        (dropModel == DropPickupRule::whereDropped &&
         (!whole.hasTravel() || std::ranges::any_of(whole.quantities, canCarryThings)))) {
        return std::nullopt;
    }
    return BagLimitedRelaxationBuilder(whole, cut, session, actor).run(dropModel);
}

}  // namespace satchel::core
