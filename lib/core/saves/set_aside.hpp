#pragma once

#include "model/world.hpp"
#include "saves/apply_records.hpp"
#include "saves/saved_entities.hpp"
#include "saves/saved_records.hpp"

// What a save has and the scene does not know is set aside. It stays out of play, in the form in which the
// save gave it, and every later save writes it back. Each load first brings all of it back into the records,
// and then sets aside again whatever is still unknown.
//
// An entity's *bundle* is in its SaveNotes, and under `setAside` in its record:
//
//     stacks:   [{container, slot, stack}]   stacks of unknown items; a loose one has only `stack`
//     entities: {ID: RECORD}                 the entities that those stacks are
//     state:    {KEY: VALUE}                 parts of its own record, such as a wallet or recipes
//
// The world's bundle is in its Globals, and under `$setAside` in a save:
//
//     stacks:   [{stack}]                    stacks whose holder play has destroyed
//     state:    {wallet}                     coins whose holder play has destroyed
//     entities: {ID: RECORD}                 entities that the scene lacks, and those that have no place
//     gone:     [ID]                         removed entities that the scene lacks
//     player:   BUNDLE                       only in a save: the player's own bundle

namespace satchel::core {

inline constexpr std::string_view bundleKey = "setAside";
inline constexpr std::string_view worldBundleKey = "$setAside";
/// In a record that is set aside: the scene lost this entity while it was carried, and a plain copy of its
/// item stands in for it.
inline constexpr std::string_view plainCopyKey = "$plainCopy";
/// In a bundle's `state`: the scene lost this entity while it was carried, and the entity stays in play as if
/// play had made it.
inline constexpr std::string_view carriedOffKey = "$carriedOff";

/// Merges every bundle into the records, and then follows the scene's aliases. Throws DocumentError.
void bringBackSetAside(const World& scene, const Value& worldBundle, SavedRecords& saved);

/// Call this after the records are applied. It gives each loaded entity its SaveNotes, warns of what it sets
/// aside, and returns `worldBundle` with the additions.
Value setAsideUnknown(Reader& reader, World& world, const SavedEntities& records, const Value& worldBundle,
                      Coverage coverage);

}  // namespace satchel::core
