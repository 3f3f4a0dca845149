#include "tasks/invented_world.hpp"

#include <algorithm>

#include "tasks/sketcher.hpp"

namespace satchel::core {
namespace {

using ItemKind = SketchItem::Kind;
using ThingKind = SketchThing::Kind;

/// Copies that the player must obtain, and that have no source yet.
struct Want {
    SketchStack stack;
    /// The stack must be obtainable in the first `rooms` rooms, since it opens the way to the next room.
    std::size_t rooms;
    /// The room where the stack is needed, if there is a single such room.
    RoomId usedIn = {};
};

/// Works back from the goal, putting a puzzle in the way of one want after another. Each puzzle may add new
/// wants.
class Inventor : Sketcher {
public:
    Inventor(KeyedDice& thrown, int length) : Sketcher(thrown), length_(length) {}

    Draft invent() {
        for (int rooms = std::clamp(1 + (length_ + dice.between(0, 3)) / 5, 1, 7); rooms > 0; --rooms) {
            addRoom();
        }
        const SketchItemId prize = addItem(ItemKind::relic);
        wants_.push_back({{prize}, sketch.rooms.size()});
        // The rest of the length goes into walking.
        const int work = sketch.rooms.size() == 1 ? length_ : (length_ * 3 + 2) / 5;
        for (int tries = 0; steps_ < work && !wants_.empty() && tries < 4 * work; ++tries) {
            addPuzzle(work - steps_);
        }
        while (!wants_.empty()) {
            leaveInTheOpen(takeWant());
        }
        fillBag();
        const std::size_t sealed = addDecoys();
        const std::string goal = "has " + sketch[prize].id;
        const Value scene = sceneOf(sketch, goal);
        return {scene, spoil(sealed) ? sceneOf(sketch, goal) : Value()};
    }

private:
    Want takeWant() {
        std::swap(dice.pick(wants_), wants_.back());
        const Want want = wants_.back();
        wants_.pop_back();
        return want;
    }

    RoomId roomFor(const Want& want) { return RoomId(dice.below(want.rooms)); }

    /// A player can use an item that lies in a container without taking it, a shortcut that `optimal` does
    /// not allow for. So no container holds an item that is needed in the container's own room.
    bool mayBeHeldIn(const Want& want, RoomId room) const {
        return room != want.usedIn && sketch[want.stack.item].kind != ItemKind::book;
    }

    /// Returns a stack of a new item that can be crafted with or traded.
    SketchStack newMaterial() { return {addItem(ItemKind::material), dice.between(1, 3)}; }

    /// Records the most recently added thing as the source of a wanted stack.
    void noteSource() { sources_.push_back(sketch.things.size() - 1); }

    void addPuzzle(int stepsLeft) {
        struct Puzzle {
            /// The steps that the puzzle adds, including a step to take each new want.
            int steps;
            int weight;
            bool (Inventor::*add)(const Want&);
        };
        static constexpr auto puzzles = std::to_array<Puzzle>({{1, 1, &Inventor::shutAway},
                                                               {3, 4, &Inventor::lockAway},
                                                               {2, 5, &Inventor::craftFrom},
                                                               {1, 2, &Inventor::barterFor},
                                                               {2, 3, &Inventor::sellInShop},
                                                               {2, 1, &Inventor::guard},
                                                               {2, 4, &Inventor::lockTheWay}});
        std::vector<Puzzle> choices;
        for (const Puzzle& puzzle : puzzles) {
            // These puzzles add no new want, so they are not used on the last want while steps would be left
            // over.
            const bool endsChain = puzzle.add == &Inventor::shutAway || puzzle.add == &Inventor::guard;
            const bool fits =
                puzzle.steps <= stepsLeft && !(endsChain && wants_.size() == 1 && puzzle.steps < stepsLeft);
            choices.insert(choices.end(), fits ? static_cast<std::size_t>(puzzle.weight) : 0, puzzle);
        }
        const Puzzle puzzle = dice.pick(choices);
        if (const Want want = takeWant(); (this->*puzzle.add)(want)) {
            steps_ += puzzle.steps;
        } else {
            wants_.push_back(want);
        }
    }

    bool shutAway(const Want& want) {
        const RoomId room = roomFor(want);
        if (!mayBeHeldIn(want, room)) {
            return false;
        }
        addThing(ThingKind::chest, room, {want.stack});
        noteSource();
        return true;
    }

    bool lockAway(const Want& want) {
        if (!shutAway(want)) {
            return false;
        }
        SketchThing& chest = sketch.things.back();
        chest.takes = addItem(ItemKind::key);
        wants_.push_back({{chest.takes}, want.rooms, chest.room});
        return true;
    }

    /// Puts the want behind a locked door.
    bool lockTheWay(const Want& want) {
        const RoomId room = roomFor(want);
        if (!sketch[room].parent || sketch[room].hasDoor) {
            return false;
        }
        sketch.rooms[room.index()].hasDoor = true;
        const SketchItemId key = addItem(ItemKind::key);
        addThing(ThingKind::door, room).takes = key;
        // Something behind this door may be needed earlier than its key. Proving the draft will reveal that.
        wants_.push_back({{key}, room.index(), sketch[room].parent});
        leaveIn(want, room);
        return true;
    }

    bool craftFrom(const Want& want) {
        if (sketch[want.stack.item].kind == ItemKind::book) {
            return false;
        }
        SketchRecipe recipe{sketch[want.stack.item].id, {newMaterial(), newMaterial()}, want.stack};
        for (const SketchStack& input : recipe.inputs) {
            wants_.push_back({input, want.rooms});
        }
        if (sketch.rooms.size() > 1 && dice.oneIn(2)) {
            recipe.station = addThing(ThingKind::station, roomFor(want)).id;
        }
        if (length_ >= 10 && dice.oneIn(4)) {
            recipe.mustLearn = true;
            const SketchItemId book = addItem(ItemKind::book);
            sketch[book].teaches = recipe.id;
            wants_.push_back({{book}, want.rooms});
            steps_ += 2;
        }
        sketch.recipes.push_back(std::move(recipe));
        return true;
    }

    bool barterFor(const Want& want) {
        if (count(ThingKind::barterer) > length_ / 12) {
            return false;
        }
        const SketchItemId token = addItem(ItemKind::relic);
        sketch[token].isHandedOver = true;
        SketchThing& barterer = addThing(ThingKind::barterer, roomFor(want), {want.stack});
        barterer.takes = token;
        wants_.push_back({{token}, want.rooms, barterer.room});
        return true;
    }

    /// Puts the want in a shop. The player must sell something to afford it, and can waste the coins on
    /// another ware.
    bool sellInShop(const Want& want) {
        if (count(ThingKind::shop) > 0 || sketch[want.stack.item].kind == ItemKind::valuable) {
            return false;
        }
        const SketchStack valuables{addItem(ItemKind::valuable), dice.between(1, 3)};
        const int earned = *sketch[valuables.item].price * valuables.count;
        const int price = earned / want.stack.count + dice.between(1, 4);
        sketch[want.stack.item].price = price;
        coinsNeeded_ = price * want.stack.count - earned;
        sketch.coins = coinsNeeded_ + dice.between(0, 2);
        const SketchStack other = newMaterial();
        sketch[other.item].price = dice.between(1, price);
        const RoomId room = addThing(ThingKind::shop, roomFor(want), {want.stack, other}).room;
        wants_.push_back({valuables, want.rooms, room});
        return true;
    }

    bool guard(const Want& want) {
        addThing(ThingKind::guard, roomFor(want), {want.stack}).health = 2;
        return true;
    }

    void leaveIn(const Want& want, RoomId room) {
        addThing(mayBeHeldIn(want, room) && dice.oneIn(3) ? ThingKind::shelf : ThingKind::pile, room,
                 {want.stack});
        noteSource();
    }

    void leaveInTheOpen(const Want& want) { leaveIn(want, roomFor(want)); }

    int count(ThingKind kind) const {
        return static_cast<int>(std::ranges::count(sketch.things, kind, &SketchThing::kind));
    }

    /// Now and then the bag is too small, and starts full.
    void fillBag() {
        constexpr int roomy = 12;
        const bool isSmall = length_ >= 6 && dice.oneIn(5);
        sketch.bagSlots = isSmall ? 2 + length_ / 16 : roomy;
        for (int left = isSmall ? sketch.bagSlots : dice.between(0, 1); left > 0; --left) {
            sketch.carried.push_back(newMaterial());
        }
    }

    SketchStack newJunk() {
        const auto kind = static_cast<ItemKind>(dice.between(0, static_cast<int>(ItemKind::key)));
        return kind == ItemKind::material ? newMaterial() : SketchStack{addItem(kind)};
    }

    /// Adds a way to waste a needed item, which a careful player can spot: a recipe that makes junk, or a
    /// showcase of junk that a needed key opens.
    void addTrap() {
        const SketchStack needed = sketch.things[dice.pick(sources_)].stacks.front();
        if (sketch[needed.item].kind == ItemKind::key) {
            const SketchStack junk = newJunk();
            addThing(ThingKind::showcase, RoomId(dice.below(sketch.rooms.size())), {junk}).takes =
                needed.item;
        } else if (sketch[needed.item].kind == ItemKind::material) {
            const SketchStack junk = newJunk();
            sketch.recipes.push_back({sketch[junk.item].id, {needed}, junk});
        }
    }

    /// Adds traps and junk, and returns the index of a chest that nothing opens. Every world has such a
    /// chest, so its presence does not reveal that a task is impossible.
    std::size_t addDecoys() {
        const auto anyRoom = [&] { return RoomId(dice.below(sketch.rooms.size())); };
        for (int left = sources_.empty() ? 0 : dice.between(0, 1 + length_ / 10); left > 0; --left) {
            addTrap();
        }
        for (int left = dice.between(1, 2 + length_ / 6); left > 0; --left) {
            constexpr auto kinds =
                std::to_array({ThingKind::pile, ThingKind::pile, ThingKind::shelf, ThingKind::chest});
            const SketchStack junk = newJunk();
            const RoomId room = anyRoom();
            addThing(dice.pick(kinds), room, {junk});
        }
        const SketchStack junk = newJunk();
        const SketchItemId key = addItem(ItemKind::key);
        addThing(ThingKind::chest, anyRoom(), {junk}).takes = key;
        return sketch.things.size() - 1;
    }

    /// Leaves the player a coin or a copy short, or swaps something that is needed with the junk in the
    /// sealed chest.
    bool spoil(std::size_t sealed) {
        if (count(ThingKind::shop) > 0 && dice.oneIn(3)) {
            sketch.coins = std::max(coinsNeeded_ - dice.between(1, 2), 0);
            return true;
        }
        if (sources_.empty()) {
            return false;
        }
        SketchStack& needed = sketch.things[dice.pick(sources_)].stacks.front();
        if (needed.count > 1) {
            --needed.count;
        } else {
            std::swap(needed, sketch.things[sealed].stacks.front());
        }
        return true;
    }

    int length_;
    /// The steps of the puzzles so far, including the step that takes the goal item.
    int steps_ = 1;
    /// The coins that the player needs in addition to those earned by selling.
    int coinsNeeded_ = 0;
    std::vector<Want> wants_;
    /// Indexes of the things that hold or are a wanted stack.
    std::vector<std::size_t> sources_;
};

}  // namespace

Draft inventWorld(KeyedDice& dice, int length) {
    return Inventor(dice, length).invent();
}

}  // namespace satchel::core
