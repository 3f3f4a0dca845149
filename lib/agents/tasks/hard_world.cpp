#include "tasks/hard_world.hpp"

#include <algorithm>

#include "base/formatted.hpp"
#include "tasks/puzzle_inventor.hpp"
#include "tasks/puzzle_scripts.hpp"
#include "tasks/sketcher.hpp"

namespace satchel::core {
namespace {

/// Gives a puzzle names, rooms and things.
class PuzzleSketcher : Sketcher {
public:
    PuzzleSketcher(const RoutePuzzle& puzzle, KeyedDice& thrown) : Sketcher(thrown), puzzle_(puzzle) {}

    Draft draft() {
        addRooms();
        for (const PuzzleGood& good : puzzle_.goods) {
            items_.push_back(good.kind == Good::coins ? SketchItemId() : addItem(itemKindOf(good)));
        }
        for (const PuzzleRoute& route : puzzle_.routes) {
            addRoute(route);
        }
        const Words demands = addDemands();
        const std::string goal = joinWith(demands, " and ");
        std::vector<GoodId> supplied;
        for (std::size_t index = 0; index < puzzle_.goods.size(); ++index) {
            if (puzzle_.goods[index].supply > 1) {
                supplied.emplace_back(index);
            }
        }
        const GoodId lacking = supplied.empty() ? GoodId() : dice.pick(supplied);
        return {sceneOf(withSupply({}), goal), lacking ? sceneOf(withSupply(lacking), goal) : Value(),
                demands.size() > 1 ? demands : Words(), sceneOf(withoutRivals(withSupply({})), goal)};
    }

private:
    using Good = PuzzleGood::Kind;
    using Demand = PuzzleGood::Demand;
    using ThingKind = SketchThing::Kind;

    static SketchItem::Kind itemKindOf(const PuzzleGood& good) {
        switch (good.kind) {
            case Good::key:
                return SketchItem::Kind::key;
            case Good::tool:
                return SketchItem::Kind::tool;
            case Good::part:
                return SketchItem::Kind::part;
            case Good::prize:
                return good.demand == Demand::wear || good.demand == Demand::raiseStat
                           ? SketchItem::Kind::gear
                           : SketchItem::Kind::relic;
            default:
                return SketchItem::Kind::material;
        }
    }

    SketchItemId itemOf(GoodId good) const { return items_[good.index()]; }
    RoomId roomOf(PuzzleRoom room) const {
        return rooms_[static_cast<std::size_t>(room.stage)][static_cast<std::size_t>(room.branch)];
    }

    void addRooms() {
        for (const int branches : puzzle_.branchesByStage) {
            std::vector<RoomId> stage;
            std::generate_n(std::back_inserter(stage), branches, [&] { return addSeparateRoom(); });
            for (const RoomId earlier : rooms_.empty() ? std::vector<RoomId>() : rooms_.back()) {
                sketch.rooms[earlier.index()].leadsTo = stage;
            }
            rooms_.push_back(std::move(stage));
        }
    }

    /// A room has at most one station and one shop, which its routes share.
    SketchThing& sharedThing(ThingKind kind, RoomId room) {
        const auto found = std::ranges::find_if(sketch.things, [&](const SketchThing& thing) {
            return thing.kind == kind && thing.room == room;
        });
        return found != sketch.things.end() ? *found : addThing(kind, room);
    }

    void addRecipe(const PuzzleRoute& route) {
        SketchRecipe recipe{newId(), {}, {itemOf(route.gives)}};
        for (const auto& [good, count] : route.takes) {
            recipe.inputs.push_back({itemOf(good), count});
        }
        recipe.station = route.room ? sharedThing(ThingKind::station, roomOf(*route.room)).id : "";
        if (route.isRival) {
            rivalIds_.push_back(recipe.id);
        }
        sketch.recipes.push_back(std::move(recipe));
    }

    void addRoute(const PuzzleRoute& route) {
        if (route.kind == PuzzleRoute::Kind::recipe) {
            addRecipe(route);
            return;
        }
        const RoomId room = roomOf(route.room.value_or(PuzzleRoom()));
        const SketchItemId product = itemOf(route.gives);
        const GoodCount payment = route.takes.front();
        if (route.kind == PuzzleRoute::Kind::purchase) {
            sketch[product].price = payment.count;
            sharedThing(ThingKind::shop, room).stacks.push_back({product});
            return;
        }
        sketch[itemOf(payment.good)].isHandedOver = true;
        addThing(route.kind == PuzzleRoute::Kind::chest ? ThingKind::chest : ThingKind::barterer, room,
                 {{product}})
            .takes = itemOf(payment.good);
        if (route.isRival) {
            rivalIds_.push_back(sketch.things.back().id);
        }
    }

    /// Returns the goal's conditions.
    Words addDemands() {
        Words demands;
        int might = 0;
        std::size_t worn = 0;
        for (const GoodId prize : puzzle_.allOfKind(Good::prize)) {
            SketchItem& item = sketch[itemOf(prize)];
            if (item.kind == SketchItem::Kind::gear) {
                dressAs(item, worn++);
            }
            if (puzzle_[prize].demand == Demand::raiseStat) {
                might += item.might = dice.between(2, 5);
            } else if (puzzle_[prize].demand == Demand::deliver) {
                demands.push_back(formatted("has {} in {}", item.id, shrine()));
            } else {
                demands.push_back((puzzle_[prize].demand == Demand::wear ? "wearing " : "has ") + item.id);
            }
        }
        if (might > 0) {
            demands.push_back(formatted("stat {} >= {}", WorldSketch::stat, might));
        }
        dice.shuffle(demands);
        return demands;
    }

    /// The shrine stands in a room of its own beyond the last stage, unless that stage has only one room. So
    /// its place does not reveal which branch to take.
    std::string shrine() {
        if (rooms_.back().size() > 1) {
            const RoomId end = addSeparateRoom();
            for (const RoomId earlier : rooms_.back()) {
                sketch.rooms[earlier.index()].leadsTo = {end};
            }
            rooms_.push_back({end});
        }
        return sharedThing(ThingKind::shrine, rooms_.back().front()).id;
    }

    /// Returns the sketch with the puzzle's supply in it, less one of `lacking`.
    WorldSketch withSupply(GoodId lacking) const {
        constexpr int roomyBag = 16;
        WorldSketch supplied = sketch;
        supplied.bagSlots = roomyBag;
        for (std::size_t index = 0; index < puzzle_.goods.size(); ++index) {
            const GoodId good(index);
            const int count = puzzle_[good].supply - (good == lacking ? 1 : 0);
            if (puzzle_[good].kind == Good::coins) {
                supplied.coins = count;
            } else if (count > 0 && puzzle_[good].kind == Good::tool) {
                supplied[itemOf(good)].uses = count;
                supplied.carried.push_back({itemOf(good)});
            } else if (count > 0 && contains(puzzle_.lying, good)) {
                supplied.things.push_back(
                    {ThingKind::pile, "pile", "", rooms_.front().front(), {{itemOf(good), count}}});
            } else if (count > 0) {
                supplied.carried.push_back({itemOf(good), count});
            }
        }
        return supplied;
    }

    WorldSketch withoutRivals(WorldSketch whole) const {
        const auto isRival = [&](const auto& route) { return contains(rivalIds_, route.id); };
        std::erase_if(whole.recipes, isRival);
        std::erase_if(whole.things, isRival);
        return whole;
    }

    const RoutePuzzle& puzzle_;
    /// The ids of the recipes, chests and barterers that stand for rival routes.
    Words rivalIds_;
    /// Indexed by good. Coins are no item.
    std::vector<SketchItemId> items_;
    /// Indexed by stage, and then by branch.
    std::vector<std::vector<RoomId>> rooms_;
};

}  // namespace

Draft inventHardWorld(KeyedDice& dice, int length) {
    // About one puzzle in 2,000 defeats every script.
    constexpr int mostPuzzles = 10'000;
    for (int tries = 0; tries < mostPuzzles; ++tries) {
        if (const RoutePuzzle puzzle = inventPuzzle(dice, length); !yieldsToAScript(puzzle, dice)) {
            return PuzzleSketcher(puzzle, dice).draft();
        }
    }
    return {};
}

}  // namespace satchel::core
