#include "tasks/sketcher.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "briefing/sentence.hpp"

namespace satchel::core {
namespace {

// The lists are in the order of the `Kind` enums.
constexpr auto itemNouns = std::to_array<std::string_view>(
    {"idol amulet crown chalice lantern mask flute compass", "ore resin hide thread dust root shard plank",
     "key", "tome scroll manual", "pearl gem brooch medal", "cog lens spring frame buckle hinge",
     "chisel saw hammer awl", "gear"});
constexpr auto thingNouns = std::to_array<std::string_view>(
    {"pile", "shelf table altar rack", "chest crate cupboard coffer trunk", "showcase", "gate door hatch",
     "forge loom kiln anvil bench", "merchant pedlar", "tinker hermit collector", "beast spider golem crab",
     "shrine"});
constexpr std::string_view roomNouns = "hall cellar garden gallery cave attic court vault library kitchen";

std::string nameFor(KeyedDice& dice, const std::string& id, std::string_view nouns) {
    const std::vector<std::string_view> choices = splitAt(nouns, ' ');
    return capitalised(id) + ' ' + std::string(dice.pick(choices));
}

}  // namespace

SketchItemId Sketcher::addItem(SketchItem::Kind kind) {
    const std::string id = newId();
    sketch.items.push_back({.kind = kind,
                            .id = id,
                            .name = nameFor(dice, id, itemNouns.at(static_cast<std::size_t>(kind))),
                            .isHandedOver = kind == SketchItem::Kind::key});
    if (kind == SketchItem::Kind::valuable) {
        sketch.items.back().price = dice.between(2, 6);
    }
    return SketchItemId(sketch.items.size() - 1);
}

SketchThing& Sketcher::addThing(SketchThing::Kind kind, RoomId room, std::vector<SketchStack> stacks) {
    const std::string id = newId();
    sketch.things.push_back({kind, id, nameFor(dice, id, thingNouns.at(static_cast<std::size_t>(kind))), room,
                             std::move(stacks)});
    return sketch.things.back();
}

void Sketcher::dressAs(SketchItem& gear, std::size_t piece) {
    constexpr auto slotsAndNouns = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"head", "helm hood"}, {"body", "cloak mail"}, {"hands", "gloves"}, {"feet", "boots"}});
    gear.slot = slotsAndNouns.at(piece).first;
    gear.name = nameFor(dice, gear.id, slotsAndNouns.at(piece).second);
}

RoomId Sketcher::addSeparateRoom() {
    const std::string id = newId();
    sketch.rooms.push_back({id, nameFor(dice, id, roomNouns)});
    return RoomId(sketch.rooms.size() - 1);
}

void Sketcher::addRoom() {
    const std::string id = newId();
    SketchRoom room{id, nameFor(dice, id, roomNouns)};
    // Each room has its own square on a grid, so that the compass directions are consistent.
    const auto squareOf = [&](const SketchRoom& some) {
        std::array<int, 2> square{};
        for (const SketchRoom* step = &some; step->parent; step = &sketch[step->parent]) {
            square.at(step->direction % 2) += step->direction < 2 ? 1 : -1;
        }
        return square;
    };
    while (std::ranges::any_of(sketch.rooms,
                               [&](const SketchRoom& other) { return squareOf(other) == squareOf(room); })) {
        room.parent = RoomId(dice.below(sketch.rooms.size()));
        room.direction = dice.below(WorldSketch::compass.size());
    }
    sketch.rooms.push_back(std::move(room));
}

}  // namespace satchel::core
