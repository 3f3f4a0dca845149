#include "planning/small_bag.hpp"

#include "session/session.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace satchel::core {

namespace {

using Kind = Quantity::Kind;

/// Where a stack can be left.
struct DropSite {
    /// The places from which the site can be reached. An empty list means every place.
    std::vector<QuantityId> places;
    /// The door whose container holds the stack, or null if the stack lies on the ground. The player can
    /// reach a door's container from both sides of the door.
    EntityId holder = {};
};

/// Returns the items that the bag's limit must ignore. The player may avoid carrying such an item, or may get
/// rid of it in fewer steps than dropping each stack would take.
std::set<ItemId> itemsThatMayTakeNoRoom(const Relaxation& whole) {
    std::set<ItemId> items;
    for (const Quantity& quantity : whole.quantities) {
        if (quantity.kind == Kind::held && quantity.isLoose) {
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
                if (need.isSpent && !members.empty() && whole[members.front()].kind == Kind::held) {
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

class BagLimiter {
public:
    BagLimiter(const Relaxation& whole, const Relaxation& cut, const Session& session, EntityId actor)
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
        // A player who starts over the weight limit may stay over it, so weight is then ignored.
        weighs_ = made_.limit.weight < ContainerRules().maxWeight && carried <= made_.limit.weight;
    }

    BagLimitedRelaxation run(DropModel dropModel) {
        const std::vector<DropSite> sites =
            dropModel == DropModel::anywhere ? std::vector<DropSite>(1) : sitesOfPlaces();
        made_.limit.dropsAhead = dropModel == DropModel::whereItLies;
        exemptPlentifulItems();
        std::set<ItemId> wanted;
        for (const QuantityId held : made_.relaxation.allOfKind(Kind::held)) {
            const ItemId item = *wanted.insert(made_.relaxation[held].item).first;
            // An item may be useful without taking room in the bag: when it is equipped or socketed, or when
            // its copies are entities that work from the ground.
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

    /// Treats the items that can be gained in large numbers as taking no room. Otherwise each count that the
    /// player could take would be a separate state.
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
        for (const QuantityId at : cut.allOfKind(Kind::at)) {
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
                cut.allOfKind(Kind::at), std::back_inserter(places),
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
        const QuantityId left = addQuantity({.kind = Kind::lying, .item = item, .isReachable = true});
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

    /// Adds quantities that count the carried stacks of items not in `wanted`, with actions that drop them.
    /// Such stacks are interchangeable if they weigh the same, so there is one quantity for each weight.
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
            const QuantityId junk = addQuantity({.kind = Kind::token, .start = count, .isReachable = true});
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
                                                 DropModel dropModel) {
    const auto canCarryThings = [](const Quantity& quantity) {
        return quantity.isReachable && (quantity.kind == Kind::moved || quantity.kind == Kind::made);
    };

    if (!whole.unknown.empty() || whole.disturbsTheBag ||
        (dropModel == DropModel::whereItLies &&
         (!whole.hasTravel() || std::ranges::any_of(whole.quantities, canCarryThings)))) {
        return std::nullopt;
    }
    return BagLimiter(whole, cut, session, actor).run(dropModel);
}

}  // namespace satchel::core
