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

/// Who may see a piece of state. Each sees all that those before it do.
enum class Visibility : std::uint8_t {
    /// Every player of a room.
    everyone,
    /// The player who is the entity, or carries it.
    owner,
    /// Whoever reads the dump.
    author,
    /// It is only stored, in saves and snapshots.
    nobody,
};

/// Marks a field that play changes. There is no way to say so without saying who may see it.
struct State {
    // NOLINTNEXTLINE(google-explicit-constructor): a field within a record says no more than this.
    constexpr State(Visibility viewers) : visibility(viewers) {}
    constexpr State(Visibility viewers, SavePart savedIn) : visibility(viewers), part(savedIn) {}

    Visibility visibility;
    /// A field within a record is saved with that record.
    std::optional<SavePart> part;
};

/// What the solver and the audit know of a field. Every field must say.
enum class Analysis : std::uint8_t {
    /// They allow for everything that the field can do to play.
    models,
    /// The field does not change which steps succeed, or what they do.
    ignores,
    /// They would draw false conclusions, so a scene that uses the field gets no proofs. This is always safe.
    doesNotKnow,
};

/// Inside a `declare`, make one `const`: GCC 16 crashes on one that is `constexpr`.
struct FieldOptions {
    /// For a record: some of its fields are state.
    std::optional<State> state = {};
    bool isRequired = false;
    /// An empty value means an empty map, not absence.
    bool isComponent = false;
    /// A scalar in place of the record stands for this field.
    bool isShorthand = false;
    /// Satchel writes it into snapshots; a scene's author never does.
    bool isInternal = false;
    /// For an entity's key that came after the first release: a scene's own component of that id wins over
    /// it.
    bool yields = false;
    std::string_view alias = {};
    /// A field that this one replaces when a file is laid over another.
    std::string_view replaces = {};
    /// Components that come with this one, separated by spaces.
    std::string_view needs = {};
};

/// Whether each field of a type says who may see it, and names a save part for which `isAllowed(key, part)`.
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
/// A name, or `true` for the usual one.
struct StandIn {};
/// An enum; `names` follows its order.
struct Choice {
    std::span<const std::string_view> names;
};

/// The id of an item or a recipe, which is the game's own.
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
