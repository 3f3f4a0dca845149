#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "base/limits.hpp"

// A type that appears in files states its fields once, in `static void declare(auto& field)`:
//
//     field("coins", &Wallet::coins, kind::Whole{0}, Analysis::models, "What it holds.",
//           {.state = Visibility::everyone});
//
// The default is the member's initialiser. schema/ reads, writes and describes the type from that alone.

namespace satchel::core {

enum class SavePart : std::uint8_t { inventory, stats, health, wallet, cooldowns, character, world };
inline constexpr auto savePartNames = std::to_array<std::string_view>(
    {"inventory", "stats", "health", "wallet", "cooldowns", "character", "world"});

/// Who may see a piece of state. Each viewer also sees everything that the viewers listed before it see.
enum class Visibility : std::uint8_t {
    /// Every player of a room.
    everyone,
    /// The player who is the entity, or carries it.
    owner,
    /// Whoever reads the dump.
    author,
    /// The state is shown to nobody. It is only stored, in saves and snapshots.
    nobody,
};

/// Marks a field that play changes. The constructors make every such field say who may see it.
struct State {
    // NOLINTNEXTLINE(google-explicit-constructor): a field within a record says no more than this.
    constexpr State(Visibility viewers) : visibility(viewers) {}
    constexpr State(Visibility viewers, SavePart savedIn) : visibility(viewers), part(savedIn) {}

    Visibility visibility;
    /// A field within a record is saved with that record.
    std::optional<SavePart> part;
};

/// How the solver and the audit treat a field. Every field must declare this.
enum class Analysis : std::uint8_t {
    /// The solver and the audit account for every effect that the field can have on play.
    models,
    /// The field does not change which steps succeed, or what they do.
    ignores,
    /// The solver and the audit would draw false conclusions, so a scene that uses the field gets no proofs.
    /// This choice is always safe.
    doesNotKnow,
};

/// Inside a `declare`, make a FieldOptions variable `const`, since GCC 16 crashes if it is `constexpr`.
struct FieldOptions {
    /// Set if play changes the field. On a record, it means that play changes some of the record's fields.
    std::optional<State> state = {};
    bool isRequired = false;
    /// An empty value means an empty map, not absence.
    bool isComponent = false;
    /// A file may give a scalar in place of the whole record, and the scalar then sets this field.
    bool isShorthand = false;
    /// Satchel writes the field into snapshots; a scene's author never does.
    bool isInternal = false;
    /// Marks an entity key that was added after the first release. If a scene defines a component with the
    /// same id, the scene's component wins.
    bool yields = false;
    std::string_view alias = {};
    /// A field that this one replaces when a file is laid over another.
    std::string_view replaces = {};
    /// The components that this component requires, separated by spaces.
    std::string_view needs = {};
};

/// Whether every field of a type says who may see it, and names a save part for which `isAllowed(key, part)`
/// is true.
template <class T>
consteval bool declaresAllItsState(auto isAllowed) {
    bool isWhole = true;
    auto field = [&](std::string_view key, auto /*member*/, auto /*kind*/, Analysis /*analysis*/,
                     std::string_view /*help*/, const FieldOptions& options = {}) {
        isWhole = isWhole && options.state && options.state->part && isAllowed(key, *options.state->part);
    };
    T::declare(field);
    return isWhole;
}

/// How a field is written in a file.
namespace kind {

struct Flag {};
struct Whole {
    std::int64_t least = 0;
    std::int64_t most = limits::exactWhole;
};
struct Real {
    double least = -limits::magnitude;
    double most = limits::magnitude;
};
struct Weight {
    double most;
};
struct Seconds {
    double least = 0;
};
/// A moment, written as the seconds left until it.
struct Deadline {};

struct Text {};
struct Name {};
struct Identifier {};
/// Text without blanks: a tag, a stat.
struct Word {};
/// A list of words, or one text with spaces between them.
struct WordList {};
/// A stand-in name, or `true` for the default stand-in name.
struct StandIn {};
/// An enum. `names` is in the order of the enumerators.
struct Choice {
    std::span<const std::string_view> names;
};

/// The id of an item or a recipe. The game chooses it, so it can be any text that a display name can.
struct OwnId {};
struct Item {};
struct LootTable {};
/// A whole number, or `[least, most]`.
struct Range {};
/// How many items of a set are worn, as the key of a map.
struct Pieces {};
struct Data {};
/// Any data, kept as it is. Null is a value here.
struct Any {};
struct Step {};
struct Condition {};
struct Point {};
/// A number of slots, or a stack or null for each.
struct Slots {};
/// A slot's number, a grid stack's id, or null for none.
struct Selection {};
struct GridStackId {};
/// False, true, or a list of components.
struct Persist {};
/// An entity's keys, laid over the components that they name.
struct Blueprint {};

/// A type with its own `declare`.
struct Record {};

template <class Element>
struct List {
    Element element = {};
    std::size_t least = 0;
    std::size_t most = std::numeric_limits<std::size_t>::max();
};
/// A list, or its only element by itself.
template <class Element>
struct OneOrMore {
    Element element = {};
};
template <class Key, class Element>
struct Map {
    Key key = {};
    Element element = {};
    /// An empty value is an empty definition, not absence.
    bool holdsDefinitions = false;
};

using Records = List<Record>;
using Identifiers = List<Identifier>;
using Count = Whole;
constexpr Count count{1, limits::count};

}  // namespace kind
}  // namespace satchel::core
