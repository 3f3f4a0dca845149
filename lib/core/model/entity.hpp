#pragma once

#include "model/components.hpp"
#include "model/container.hpp"
#include "model/loot_table.hpp"

namespace satchel::core {

/// A component that a scene defines.
struct ComponentDef {
    std::string id;
    Words requirements;
    /// Each field with its default.
    Value fields = Value::map();
    Words tags;
    Hooks hooks;
    /// The entity keys that the component adds, other than tags and hooks.
    Value keys = Value::map();
    /// The definition as it was written, which snapshots store.
    Value source;
};

struct Persistence {
    bool isKept = true;
    /// The components that a save keeps; all when absent.
    std::optional<Words> only;

    bool keeps(std::string_view component) const { return isKept && (!only || contains(*only, component)); }
};

/// The keys of an entity that play does not change.
struct Profile {
    std::string name;
    Shared<Description> description;
    Words tags;
    std::optional<Character> character;
    std::map<std::string, Words, std::less<>> orders;
    std::map<std::string, Stat, std::less<>> stats;
    std::optional<Target> target;
    std::optional<Marker> supporter;
    Shared<Place> place;
    std::optional<Marker> region;
    Shared<Shop> shop;
    LootTableId drops;
    std::optional<Weight> maxWeight;
    Hooks hooks;
    Shared<Persistence> persist;
    Value meta;

    /// The scene's own components, in the order in which their hooks run.
    std::vector<Shared<ComponentDef>> components;

    bool hasHook(Hook hook) const {
        const auto hasIt = [&](const Shared<ComponentDef>& component) {
            return component->hooks.contains(hook);
        };
        return hooks.contains(hook) || std::any_of(components.begin(), components.end(), hasIt);
    }

    static void declare(auto& field) {
        const FieldOptions component{.isComponent = true};
        field("name", &Profile::name, kind::Name{}, Analysis::ignores,
              "By default its item's name, else its id.");
        field("description", &Profile::description, kind::Record{}, Analysis::ignores,
              "Text, or a map with `look` and `list`.");
        field("tags", &Profile::tags, kind::WordList{}, Analysis::models,
              "Words that `near` matches, beside its components' names.");
        field("character", &Profile::character, kind::Record{}, Analysis::models,
              "Someone who carries and wears.", {.isComponent = true, .needs = "inventory equipment"});
        field("orders", &Profile::orders, kind::Map<kind::Identifier, kind::Identifiers>{}, Analysis::models,
              "Named lists of its containers.");
        field("stats", &Profile::stats, kind::Map<kind::Word, kind::Record>{}, Analysis::models,
              "Each a base, or `{base, min, max}`.", component);
        field("target", &Profile::target, kind::Record{}, Analysis::models, "Items can be used on it.",
              component);
        field("supporter", &Profile::supporter, kind::Record{}, Analysis::models,
              "Things lie on it, always in view.", {.isComponent = true, .needs = "holder"});
        field("place", &Profile::place, kind::Record{}, Analysis::models, "Entities can be in it.",
              component);
        field("region", &Profile::region, kind::Record{}, Analysis::models,
              "Places name it to say that they belong together.", component);
        field("shop", &Profile::shop, kind::Record{}, Analysis::models, "It buys and sells.",
              {.isComponent = true, .yields = true, .needs = "inventory"});
        field("drops", &Profile::drops, kind::LootTable{}, Analysis::models,
              "Rolled onto the ground when it dies.", {.yields = true});
        field("maxWeight", &Profile::maxWeight, kind::Weight{limits::containerWeight}, Analysis::models,
              "Covers all its containers and its equipment together.");
        field("hooks", &Profile::hooks, kind::hooks, Analysis::models,
              "Steps that run when something happens to it.");
        field("persist", &Profile::persist, kind::Persist{}, Analysis::ignores,
              "False, or the components that a save keeps.");
        field("meta", &Profile::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

inline constexpr std::string_view raisedKey = "$raised";
inline constexpr std::string_view rollsKey = "$rolls";

/// The keys of an entity that play changes, and that can be read and written without the rest of the world.
struct EntityState {
    Point position{};
    std::optional<Health> health;
    std::optional<Wallet> wallet;
    Shared<Words> recipes;
    Shared<Lock> lock;
    std::optional<Lid> lid;
    std::optional<Holder> holder;
    /// What `raise` has added to each stat's base.
    Shared<std::map<std::string, double, std::less<>>> raised;
    Shared<RollCounts> rolls;
    /// A map of fields for each of the scene's own components.
    Shared<Value> fields;

    static constexpr void declare(auto& field) {
        constexpr State shown(Visibility::everyone, SavePart::character);
        field("position", &EntityState::position, kind::Point{}, Analysis::models,
              "`[x, y, z]` within its place.", {.state = shown});
        field("health", &EntityState::health, kind::Record{}, Analysis::models,
              "A number, or `{current, maximum}`: it is alive.",
              {.state = State(Visibility::everyone, SavePart::health), .isComponent = true});
        field("wallet", &EntityState::wallet, kind::Record{}, Analysis::models, "It holds coins.",
              {.state = State(Visibility::everyone, SavePart::wallet), .isComponent = true});
        field("recipes", &EntityState::recipes, kind::List<kind::OwnId>{}, Analysis::models,
              "The recipes that it has learned.", {.state = State(Visibility::owner, SavePart::character)});
        field("lock", &EntityState::lock, kind::Record{}, Analysis::models,
              "A target that opens when it accepts an item.", {.state = shown, .isComponent = true});
        field("container", &EntityState::lid, kind::Record{}, Analysis::models, "It opens and closes.",
              {.state = shown, .isComponent = true, .needs = "holder"});
        field("holder", &EntityState::holder, kind::Record{}, Analysis::models,
              "Others can take from it and put into it.",
              {.state = shown, .isComponent = true, .needs = "inventory"});
        field(raisedKey, &EntityState::raised, kind::Map<kind::Word, kind::Real>{}, Analysis::models,
              "Written by snapshots.",
              {.state = State(Visibility::nobody, SavePart::stats), .isInternal = true});
        field(rollsKey, &EntityState::rolls, kind::RollCounts{}, Analysis::models, "Written by snapshots.",
              {.state = State(Visibility::nobody, SavePart::inventory), .isInternal = true});
    }
};

static_assert(
    declaresAllItsState<EntityState>([](std::string_view key, SavePart part) {
        return part == SavePart::character || part == SavePart::inventory || key == raisedKey ||
               savePartNames.at(static_cast<std::size_t>(part)) == key;
    }),
    "Give the field {.state = State(VISIBILITY, PART)}; the part is character, inventory or its namesake.");

using Order = std::vector<ContainerId>;

/// An entity's containers, and its orders resolved to container ids.
struct Storage {
    ContainerId inventory;
    ContainerId equipment;
    /// The inventory, then the sections sorted by name, then the equipment.
    Order all;
    Order carried;
    /// Equipment, and then the sections in which things count as worn.
    Order worn;
    Order pickup;
    Order craft;
    Order hand;
    std::map<std::string, Order, std::less<>> orders;
};

/// What was in hand when the last step ended. It is used to detect when that item leaves the hand.
struct InHand {
    ItemId item;
    ContainerId container;
    std::int64_t selected = 0;

    bool operator==(const InHand&) const = default;
};

/// What loading a save left on an entity, for the next save to write.
struct SaveNotes {
    /// The keys that the entity's record had, a section as `sections.NAME`. Later saves keep these keys even
    /// where the scene has the same values, because another version of the scene may not.
    Words savedKeys;
    /// The parts of the saved record that the scene does not know. saves/set_aside.hpp gives the format.
    Value setAside;
};

struct Entity : EntityState {
    std::string id;
    /// The entity's place. It is unset in the unnamed place, and while the entity is carried.
    EntityId at;
    ContainerId heldIn;
    /// The stack, if the entity is a pile of loot. The count is 0 only while the hooks for taking it run.
    std::optional<Stack> loot;
    /// The copy of an item that this entity is, if the entity can be carried. While it is carried, the stack
    /// in the slot holds the copy's data.
    Stack item;
    InHand inHand;
    /// Whether play or an item created the entity, in which case no scene defines it.
    bool isMade = false;
    Shared<Profile> profile;
    Shared<Storage> storage;
    Shared<Timers> timers;
    /// Set when the entity first moves. Until then, the entity is at its spawn point.
    Shared<Spawn> spawn;
    Shared<Stance> stance;
    Shared<SaveNotes> saveNotes;

    const Profile& traits() const { return profile.orEmpty(); }
    const Storage& containers() const { return storage.orEmpty(); }
    void setTimers(Timers running) {
        timers = running.buffs.empty() && running.cooldowns.empty() ? Shared<Timers>()
                                                                    : Shared(std::move(running));
    }
    bool isDead() const { return health && health->current <= 0; }
    bool isAlive() const { return health && health->current > 0; }
    /// The copies that a player gets by picking the entity up: a pile's loot, or the entity's own item. The
    /// stack is empty if the entity is fixed.
    Stack asStack() const { return loot.value_or(item); }
    Coins coins() const { return wallet ? wallet->coins : 0; }
    bool isOpenForTrade() const { return profile && profile->shop && !isDead(); }
    bool isLocked() const { return lock && !lock->open; }
    bool isClosed() const { return lid && !lid->open; }
    bool showsContentsWhenShut() const { return traits().supporter || (holder && holder->transparent); }
    /// Whether any item could be used on this entity.
    bool isTarget() const { return traits().target || isLocked(); }
    bool accepts(const ItemDef& offered) const {
        const std::optional<Target>& plain = traits().target;
        return !offered.retired &&
               ((plain && offered.hasTags(plain->accepts)) || (isLocked() && offered.hasTags(lock->accepts)));
    }
};

}  // namespace satchel::core
