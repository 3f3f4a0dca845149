#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "model/hooks.hpp"
#include "model/ids.hpp"
#include "model/stack.hpp"
#include "model/units.hpp"

namespace satchel::core {

using Point = std::array<double, 3>;

struct Character {
    int bagSlots = 16;
    double pickupRadius = 1;

    static void declare(auto& field) {
        field("bagSlots", &Character::bagSlots, kind::Whole{0, limits::bagSlots}, Analysis::models,
              "The size of its bag.");
        field("pickupRadius", &Character::pickupRadius, kind::Real{0}, Analysis::models,
              "How near loot must be for `walk` to take it.");
    }
};

struct Health {
    static constexpr double full = -1;

    double current = full;
    /// The base of the stat `maxHealth`, unless `stats` gives one.
    std::optional<double> maximum;

    static void declare(auto& field) {
        field("current", &Health::current, kind::Real{0}, Analysis::models,
              "By default the maximum; dead at 0.", {.state = Visibility::everyone});
        field("maximum", &Health::maximum, kind::Real{0}, Analysis::models,
              "The base of the stat `maxHealth`.", {.isShorthand = true});
    }
};

struct Wallet {
    std::int64_t coins = 0;
    std::int64_t max = limits::exactWhole;

    bool canTake(std::int64_t amount) const {
        return coins + amount >= 0 && (amount <= 0 || coins + amount <= max);
    }

    static void declare(auto& field) {
        field("coins", &Wallet::coins, kind::Whole{}, Analysis::models, "What it holds.",
              {.state = Visibility::everyone});
        field("max", &Wallet::max, kind::Whole{}, Analysis::models, "The most that it can hold.");
    }
};

struct Stat {
    double base = 0;
    std::optional<double> min;
    std::optional<double> max;

    static void declare(auto& field) {
        field("base", &Stat::base, kind::Real{}, Analysis::models, "Its value without modifiers.",
              {.isShorthand = true});
        field("min", &Stat::min, kind::Real{}, Analysis::models, "Its least value.");
        field("max", &Stat::max, kind::Real{}, Analysis::models, "Its greatest value.");
    }
};

struct Target {
    Words accepts;

    static void declare(auto& field) {
        field("accepts", &Target::accepts, kind::WordList{}, Analysis::models,
              "The tags that an item must all have.");
    }
};

struct Lock : Target {
    bool open = false;

    static void declare(auto& field) {
        Target::declare(field);
        field("open", &Lock::open, kind::Flag{}, Analysis::models, "Whether it has been unlocked.",
              {.state = Visibility::everyone});
    }
};

struct Holder {
    std::optional<int> capacity;
    bool transparent = false;
    bool canTakeFrom = true;
    bool canPutInto = true;

    static void declare(auto& field) {
        field("capacity", &Holder::capacity, kind::Whole{0, limits::bagSlots}, Analysis::models,
              "The most stacks in its inventory.");
        field("transparent", &Holder::transparent, kind::Flag{}, Analysis::models,
              "Its contents show while it is closed.", {.state = Visibility::everyone});
        field("canTakeFrom", &Holder::canTakeFrom, kind::Flag{}, Analysis::models,
              "Whether others may take from it.", {.state = Visibility::everyone});
        field("canPutInto", &Holder::canPutInto, kind::Flag{}, Analysis::models,
              "Whether others may put into it.", {.state = Visibility::everyone});
    }
};

struct Shop {
    double markup = 1;
    double buyback = 0.5;
    std::vector<ItemId> endless;
    /// If absent, the shop buys anything.
    std::optional<Words> buys;
    bool keeps = false;

    /// The items of `endless`, as a set for fast look-up.
    std::set<ItemId> endlessItems;

    static void declare(auto& field) {
        constexpr kind::Real factor{0, limits::priceFactor};
        field("markup", &Shop::markup, factor, Analysis::models,
              "A copy costs its price times this, rounded up.");
        field("buyback", &Shop::buyback, factor, Analysis::models,
              "It pays a copy's price times this, rounded down.");
        field("endless", &Shop::endless, kind::OneOrMore<kind::Item>{}, Analysis::models,
              "Items that it never runs out of.");
        field("buys", &Shop::buys, kind::WordList{}, Analysis::models,
              "Tags, any of which makes it want an item.");
        field("keeps", &Shop::keeps, kind::Flag{}, Analysis::models, "Whether what it buys joins its stock.");
    }
};

/// The component that files call `container`: something that opens and closes.
struct Lid {
    bool open = false;

    static void declare(auto& field) {
        field("open", &Lid::open, kind::Flag{}, Analysis::models, "Whether it stands open.",
              {.state = Visibility::everyone});
    }
};

/// A component with no fields: only its presence matters.
struct Marker {
    static void declare(auto& /*field*/) {}
};

struct Exit {
    std::string to;
    std::string door;

    static void declare(auto& field) {
        field("to", &Exit::to, kind::Identifier{}, Analysis::models, "The place that it leads to.",
              {.isRequired = true, .isShorthand = true});
        field("door", &Exit::door, kind::Identifier{}, Analysis::models,
              "An entity that must be unlocked and open.");
    }
};

struct Place {
    std::string region;
    std::map<std::string, Exit, std::less<>> exits;

    // These are derived from `exits`. If several exits match a key, the maps give the name of the first.
    std::map<std::string, std::string, std::less<>> exitByFoldedName;
    std::map<std::string, std::string, std::less<>> exitByDestination;
    std::set<std::string, std::less<>> doors;

    /// Call this whenever `exits` has changed.
    void indexExits() {
        exitByFoldedName.clear();
        exitByDestination.clear();
        doors.clear();
        for (const auto& [name, exit] : exits) {
            exitByFoldedName.emplace(foldCase(name), name);
            exitByDestination.emplace(exit.to, name);
            if (!exit.door.empty()) {
                doors.insert(exit.door);
            }
        }
    }

    static void declare(auto& field) {
        field("region", &Place::region, kind::Identifier{}, Analysis::models,
              "The region that it belongs to.");
        field("exits", &Place::exits, kind::Map<kind::Name, kind::Record>{}, Analysis::models,
              "By name, such as north.");
    }
};

struct Description {
    std::string look;
    std::string list;

    static void declare(auto& field) {
        field("look", &Description::look, kind::Text{}, Analysis::ignores, "What `look` says of it.",
              {.isShorthand = true});
        field("list", &Description::list, kind::Text{}, Analysis::ignores,
              "What `look` says of it as part of its place.");
    }
};

struct Buff : Modifier {
    std::string source;
    std::optional<Millis> until;

    static void declare(auto& field) {
        field("source", &Buff::source, kind::Text{}, Analysis::models, "What put it on.",
              {.isRequired = true});
        Modifier::declare(field);
        field("seconds", &Buff::until, kind::Deadline{}, Analysis::models, "The time left.");
    }
};

/// Deadlines on the world's clock.
struct Timers {
    /// The buffs of each stat, sorted by source.
    std::map<std::string, std::vector<Buff>, std::less<>> buffs;
    std::map<std::string, Millis, std::less<>> cooldowns;

    static void declare(auto& field) {
        field("buffs", &Timers::buffs, kind::Map<kind::Word, kind::Records>{}, Analysis::models, "By stat.");
        field("cooldowns", &Timers::cooldowns, kind::Map<kind::Text, kind::Deadline>{}, Analysis::models,
              "Seconds left, by key.");
    }
};

/// Where an entity started, and where `respawn` returns it.
struct Spawn {
    std::string at;
    Point position{};

    static void declare(auto& field) {
        field("at", &Spawn::at, kind::Identifier{}, Analysis::models, "The place.");
        field("position", &Spawn::position, kind::Point{}, Analysis::models, "The point in it.");
    }
};

struct Stance {
    /// The name of the weapon slot in hand. An empty name means the first weapon slot.
    std::string wielded;
    bool sheathed = false;

    static void declare(auto& field) {
        field("wielded", &Stance::wielded, kind::Identifier{}, Analysis::models, "The weapon slot in hand.");
        field("sheathed", &Stance::sheathed, kind::Flag{}, Analysis::models,
              "Whether that weapon is put away.");
    }
};

}  // namespace satchel::core
