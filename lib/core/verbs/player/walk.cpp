#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "base/numbers.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/picking_up.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

double dot(const Point& left, const Point& right) {
    return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

Point minus(const Point& left, const Point& right) {
    return {left[0] - right[0], left[1] - right[1], left[2] - right[2]};
}

double distanceBetween(const Point& one, const Point& other) {
    return roundToMillionths(std::sqrt(dot(minus(one, other), minus(one, other))));
}

double distanceToPath(const Point& point, const Point& start, const Point& end) {
    const Point path = minus(end, start);
    const double along =
        dot(path, path) == 0 ? 0 : std::clamp(dot(minus(point, start), path) / dot(path, path), 0.0, 1.0);
    return distanceBetween(
        point, {start[0] + path[0] * along, start[1] + path[1] * along, start[2] + path[2] * along});
}

std::vector<EntityId> lootAlong(const World& world, EntityId walker, const Point& end) {
    const Entity& self = world[walker];
    const Point start = self.position;
    const double radius = self.traits().character.value_or(Character{}).pickupRadius;
    const double margin = radius + 1e-6;
    std::vector<EntityId> piles;
    world.forEachIndexed(IndexKind::loot, {self.at.index(), std::min(start[0], end[0]) - margin},
                         {self.at.index(), std::max(start[0], end[0]) + margin}, [&](EntityId pile) {
                             const Point& point = world[pile].position;
                             const bool isLeftBehind = distanceBetween(point, start) <= radius &&
                                                       distanceBetween(point, end) > radius;
                             if (pile != walker && *world[pile].loot &&
                                 distanceToPath(point, start, end) <= radius && !isLeftBehind) {
                                 piles.push_back(pile);
                             }
                         });
    world.sortById(piles);
    std::stable_sort(piles.begin(), piles.end(), [&](EntityId left, EntityId right) {
        return distanceBetween(world[left].position, start) < distanceBetween(world[right].position, start);
    });
    return piles;
}

bool walkTo(Act& act, const Point& end) {
    World& world = act.world;
    if (act.self().heldIn) {
        return act.refuse(Code::noEffect, "{} is being carried, and cannot walk", act.actor());
    }
    const std::vector<EntityId> piles = lootAlong(world, act.actor(), end);
    if (act.self().position != end) {
        rememberSpawn(world, act.actor());
        world.update(act.actor(), [&](Entity& walker) { walker.position = end; });
    }
    int collected = 0;
    for (const EntityId pile : piles) {
        collected += pickUp(act, pile, Stack(*world[pile].loot)).count > 0 ? 1 : 0;
    }
    act.log.turns = act.isBound ? std::max(collected, 1) : act.log.turns;
    act.outcome.gridStack.reset();
    act.outcome.newEntity.clear();
    return true;
}

bool walk(Call& call) {
    if (call.either("x", "to") == "x") {
        const Point end = {roundToMillionths(call["x"].number), roundToMillionths(call["y"].number),
                           roundToMillionths(call["z"].number)};
        if (std::any_of(end.begin(), end.end(),
                        [](double coordinate) { return std::abs(coordinate) > limits::magnitude; })) {
            fail(Code::limit, "a position passes the limit of {}", limits::magnitude);
        }
        return walkTo(call.act, end);
    }
    const EntityId goal = call.entity("to");
    return goal && mayReach(call.act, goal, Sense::sight) &&
           walkTo(call.act, Point(call.world()[outermostHolder(call.world(), goal)].position));
}

constexpr MoveKind walkMove = {
    .purpose = Purpose::arranges,
    .offerVariants =
        [](Offers& offers) {
            for (const Point& point : offers.variants().points) {
                offers.offer({.point = &point});
            }
        },
    .rule = [](Act& act, const Move& move) { return walkTo(act, *move.point); },
    .words =
        [](const Phrasing& /*say*/, std::string& out, const Move& move) {
            out += "walk";
            for (const double coordinate : *move.point) {
                (out += ' ') += formatNumber(coordinate);
            }
        },
};

}  // namespace

std::span<const VerbRow> walkVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"walk X Y Z | to ENTITY",
         Audience::player,
         walk,
         "`walk` moves the actor in a straight line within the current place. The actor picks up any loot "
         "along the way that fits.",
         "walk 4 0 0",
         {.move = &walkMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
