#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/value.hpp"
#include "model/ids.hpp"
#include "model/modifier.hpp"

namespace satchel::core {

/// Copies of one item in a world. The default is the empty slot.
struct Stack {
    ItemId item;
    int count = 0;
    DataId data;
    /// Set when the copy is an entity of its own.
    EntityId entity;

    explicit operator bool() const { return count > 0; }
    bool operator==(const Stack&) const = default;

    bool isSameKindAs(const Stack& other) const {
        return item == other.item && data == other.data && entity == other.entity;
    }
    bool mergesWith(const Stack& other) const { return !entity && isSameKindAs(other); }

    Stack withCount(int copies) const { return copies > 0 ? Stack{item, copies, data, entity} : Stack{}; }
};

/// A stack outside any world: in a file, a recipe, a socket or a result.
struct StackRecord {
    ItemId item;
    int count = 1;
    Shared<CopyData> data;
    std::string entity;
    SourcePosition position;

    static void declare(auto& field) {
        field("item", &StackRecord::item, kind::Item{}, Analysis::models, "The item's id.",
              {.state = Visibility::everyone, .isShorthand = true});
        field("count", &StackRecord::count, kind::count, Analysis::models, "How many copies.",
              {.state = Visibility::everyone});
        field("data", &StackRecord::data, kind::Data{}, Analysis::models, "What sets these copies apart.",
              {.state = Visibility::everyone});
        field("entity", &StackRecord::entity, kind::Identifier{}, Analysis::models,
              "The entity that this copy is.", {.state = Visibility::everyone});
    }
};

/// A key of a copy's data. It lists the gems that a save had in the copy and the catalog does not know, each
/// as `{socket, gem}`. These gems do nothing.
inline constexpr std::string_view dormantGemsKey = "$gems";

/// The data that sets a copy apart from a plain copy. Immutable once sealed (schema/copy_data.hpp).
struct CopyData {
    std::optional<Modifiers> modifiers;
    std::optional<double> durability;
    std::optional<int> maxDurability;
    std::optional<int> charges;
    Words enchantments;
    std::vector<StackRecord> sockets;
    bool identified = false;
    /// The keys that have no meaning to Satchel.
    Value others;

    /// All of the data in canonical form, as a value and as JSON. Equal data has equal canonical forms.
    Value sealed;
    std::string json;

    static void declare(auto& field) {
        field("modifiers", &CopyData::modifiers, kind::Modifiers{}, Analysis::models,
              "Replaces the definition's.");
        field("durability", &CopyData::durability, kind::Real{0}, Analysis::models,
              "What is left; broken at 0.");
        field("maxDurability", &CopyData::maxDurability, kind::Whole{1, 1'000'000'000}, Analysis::models,
              "Replaces the definition's.");
        field("charges", &CopyData::charges, kind::Whole{0, 1'000'000'000}, Analysis::models, "Uses left.");
        field("enchantments", &CopyData::enchantments, kind::Identifiers{}, Analysis::models, "Their ids.");
        field("sockets", &CopyData::sockets, kind::Records{}, Analysis::models, "The gems that it holds.");
        field("identified", &CopyData::identified, kind::Flag{}, Analysis::models,
              "Whether its name is known.");
    }
};

}  // namespace satchel::core
