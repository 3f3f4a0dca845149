#pragma once

#include "model/entity.hpp"

// Entities and containers as files give them, before rules/entity_building.hpp puts them into a world.

namespace satchel::core {

struct PlacedStack : StackRecord {
    std::int64_t id = 0;
    int x = 0;
    int y = 0;
    bool rotated = false;

    static void declare(auto& field) {
        constexpr kind::Whole coordinate{0, limits::gridSide - 1};
        field("id", &PlacedStack::id, kind::GridStackId{}, Analysis::models,
              "`s1`, `s2` and so on; by default the next.", {.state = Visibility::owner});
        StackRecord::declare(field);
        field("x", &PlacedStack::x, coordinate, Analysis::models, "Its left column.",
              {.state = Visibility::owner, .isRequired = true});
        field("y", &PlacedStack::y, coordinate, Analysis::models, "Its top row.",
              {.state = Visibility::owner, .isRequired = true});
        field("rotated", &PlacedStack::rotated, kind::Flag{}, Analysis::models,
              "Whether width and height are exchanged.", {.state = Visibility::owner});
    }
};

/// A stack to start with, or `count` rolls of a loot table.
struct Content : StackRecord {
    LootTableId table;

    static void declare(auto& field) {
        StackRecord::declare(field);
        field("table", &Content::table, kind::LootTable{}, Analysis::models,
              "What a roll of it gives, in place of `item`.");
    }
};

struct SlotList {
    int size = 0;
    /// The slots that are not empty, in order.
    std::vector<std::pair<int, StackRecord>> stacks;
};

struct Selection {
    std::int64_t value = ContainerState::nothingSelected;
    bool isGridId = false;
};

struct ContainerSpec : ContainerRules {
    std::optional<SlotList> slots;
    std::optional<GridSize> grid;
    std::vector<PlacedStack> stacks;
    std::optional<std::int64_t> nextId;
    std::vector<Content> contents;
    std::optional<Selection> active;
    std::int64_t revision = 0;
    SourcePosition position;

    void forEachStack(const auto& visit) {
        for (std::size_t index = 0; slots && index < slots->stacks.size(); ++index) {
            visit(slots->stacks[index].second);
        }
        std::for_each(stacks.begin(), stacks.end(), visit);
        std::for_each(contents.begin(), contents.end(), visit);
    }

    static void declare(auto& field) {
        field("slots", &ContainerSpec::slots, kind::Slots{}, Analysis::models,
              "A number, or a list with a stack or null for each.",
              {.state = Visibility::owner, .replaces = "grid"});
        field("grid", &ContainerSpec::grid, kind::Record{}, Analysis::models, "Instead of `slots`.",
              {.replaces = "slots"});
        field("stacks", &ContainerSpec::stacks, kind::Records{}, Analysis::models,
              "A grid's placed stacks, oldest first.", {.state = Visibility::owner});
        field("nextId", &ContainerSpec::nextId, kind::Whole{1, limits::gridStackId + 1}, Analysis::models,
              "The number of a grid's next stack.", {.state = Visibility::owner});
        field("contents", &ContainerSpec::contents, kind::Records{}, Analysis::models,
              "Stacks placed as `add` would, ignoring filters.");
        field("maxWeight", &ContainerSpec::maxWeight, kind::Weight{limits::containerWeight}, Analysis::models,
              "Counts what carried entities hold.");
        field("allOrNothing", &ContainerSpec::allOrNothing, kind::Flag{}, Analysis::models,
              "By default false for slots, true for a grid.");
        field("equips", &ContainerSpec::equips, kind::Flag{}, Analysis::models,
              "For a section of slots: what is in it counts as worn.");
        field("overrides", &ContainerSpec::overrides, kind::Map<kind::Item, kind::Record>{}, Analysis::models,
              "An item's size, weight or stack limit here.");
        field("active", &ContainerSpec::active, kind::Selection{}, Analysis::models,
              "The selected slot, or null for none.", {.state = Visibility::owner});
        field("filters", &ContainerSpec::filters, kind::Records{}, Analysis::models,
              "Rules that stacks must pass.");
        field("revision", &ContainerSpec::revision, kind::Whole{}, Analysis::ignores,
              "The steps that have changed it.", {.state = Visibility::nobody, .isInternal = true});
        field("meta", &ContainerSpec::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

struct EquipmentSpec : ContainerRules {
    EquipmentSpec() {
        slotNames = {"head", "body", "hands", "feet", "ring1", "ring2", "neck", "mainhand", "offhand"};
    }

    std::map<std::string, StackRecord, std::less<>> worn;
    std::int64_t revision = 0;
    SourcePosition position;

    void forEachStack(const auto& visit) {
        for (auto& [slot, stack] : worn) {
            visit(stack);
        }
    }

    static void declare(auto& field) {
        using Names = kind::Map<kind::Identifier, kind::Name>;
        field("slots", &EquipmentSpec::slotNames, kind::Identifiers{.most = limits::bagSlots},
              Analysis::models, "Their names; by default the usual nine.");
        field("worn", &EquipmentSpec::worn, kind::Map<kind::Identifier, kind::Record>{}, Analysis::models,
              "A stack by slot.", {.state = Visibility::owner});
        field("filters", &EquipmentSpec::filters, kind::Records{}, Analysis::models,
              "Rules that stacks must pass.");
        field("single", &EquipmentSpec::single, kind::Flag{}, Analysis::models,
              "Wearing takes one copy from a stack, not all.");
        field("attach", &EquipmentSpec::attach, Names{}, Analysis::ignores,
              "The body point that shows each slot.");
        field("hides", &EquipmentSpec::hides, Names{}, Analysis::ignores,
              "The accessory that each slot covers.");
        field("weapons", &EquipmentSpec::weapons, kind::Record{}, Analysis::models,
              "The slots of which one is wielded.");
        field("revision", &EquipmentSpec::revision, kind::Whole{}, Analysis::ignores,
              "The steps that have changed it.", {.state = Visibility::nobody, .isInternal = true});
        field("meta", &EquipmentSpec::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

/// The state that only play gives an entity. An entity with a history is loaded as it stands: its components'
/// defaults are not applied, no hook runs, and state that a new scene could not start with is accepted.
struct History : Timers, Stance {
    std::optional<Spawn> spawn;
    bool isMade = false;
    Value setAside = {};

    static void declare(auto& field) {
        field("spawn", &History::spawn, kind::Record{}, Analysis::models,
              "Where it started, once it has moved.");
        field("made", &History::isMade, kind::Flag{}, Analysis::models, "Whether play made it.");
        field("setAside", &History::setAside, kind::Any{}, Analysis::ignores,
              "What a save gave it and the scene did not know.");
        Timers::declare(field);
        Stance::declare(field);
    }
};

inline constexpr std::string_view historyKey = "$history";

struct EntitySpec : Profile, EntityState {
    Words aliases;
    std::string at;
    std::optional<ContainerSpec> inventory;
    std::map<std::string, ContainerSpec, std::less<>> sections;
    std::optional<EquipmentSpec> equipment;
    std::optional<StackRecord> loot;
    ItemId item;
    Shared<CopyData> data;
    std::optional<History> history;
    /// The entity as it was written, which is kept for source positions and for laying other keys over it.
    Value source;

    /// Visits each stack in the entity's containers.
    void forEachStack(const auto& visit) {
        if (inventory) {
            inventory->forEachStack(visit);
        }
        for (auto& [sectionName, section] : sections) {
            section.forEachStack(visit);
        }
        if (equipment) {
            equipment->forEachStack(visit);
        }
    }

    static void declare(auto& field) {
        const FieldOptions component{.state = State(Visibility::owner, SavePart::inventory),
                                     .isComponent = true};
        Profile::declare(field);
        field("aliases", &EntitySpec::aliases, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "Other names for it in steps, scenes and saves, such as its former ids.", {.yields = true});
        field("at", &EntitySpec::at, kind::Identifier{}, Analysis::models, "The place that it is in.",
              {.state = State(Visibility::everyone, SavePart::character)});
        EntityState::declare(field);
        field("inventory", &EntitySpec::inventory, kind::Record{}, Analysis::models, "Its main container.",
              component);
        field("sections", &EntitySpec::sections,
              kind::Map<kind::Identifier, kind::Record>{.holdsDefinitions = true}, Analysis::models,
              "More containers, by name.", component);
        field("equipment", &EntitySpec::equipment, kind::Record{}, Analysis::models,
              "Slots for what it wears.", component);
        field("loot", &EntitySpec::loot, kind::Record{}, Analysis::models,
              "A stack lying here; the entity goes when it is taken.");
        field("item", &EntitySpec::item, kind::Item{}, Analysis::models,
              "The item that it is, so that it can be carried.");
        field("data", &EntitySpec::data, kind::Data{}, Analysis::models, "The data of that copy.");
        field(historyKey, &EntitySpec::history, kind::Record{}, Analysis::models, "Written by snapshots.",
              {.state = Visibility::nobody, .isComponent = true, .isInternal = true});
    }
};

}  // namespace satchel::core
