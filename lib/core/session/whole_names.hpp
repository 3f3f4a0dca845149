#pragma once

#include "language/condition.hpp"
#include "language/parser.hpp"
#include "rules/act.hpp"

// A name normally ends at a number, so `add Axe 2` adds two axes. But things can also be called `Axe +2` or
// `drawer 1`, and only a world can tell which is meant. The whole name, with its number, wins if the number
// is signed or if the usual reading fails.

namespace satchel::core {

/// Whether the case-folded name is that of an item which this actor knows of in this role.
bool namesKnownItem(const World& world, EntityId actor, Role role, std::string_view name);

/// The names that mean something to this actor in this role.
NameTest namesKnownTo(const World& world, EntityId actor, Role role);

/// Whether a step could have failed with this code because a name was cut short at a number.
bool mayBeMisreading(Code code);

/// For a `has` clause, reads the number as part of the item's name if the catalog calls for that. Otherwise
/// returns the clause unchanged.
Clause withWholeName(const Catalog& catalog, const Clause& clause);
/// The reading of a `has` clause in which the number is part of the name, not a count.
Clause asWholeName(const Clause& clause);

}  // namespace satchel::core
