#pragma once

#include "language/condition.hpp"
#include "language/parser.hpp"
#include "rules/act.hpp"

// A name ends at a number, so `add Axe 2` adds two axes. But things are called `Axe +2` and `drawer 1` too,
// and only a world can tell which. The whole name wins where its number is signed, or the usual reading
// fails.

namespace satchel::core {

/// The names that mean something to this actor in this role.
NameTest namesKnownTo(const World& world, EntityId actor, Role role);

/// Whether a step may have ended so because a name was cut short.
bool mayBeMisreading(Code code);

/// A `has` whose number is part of its item's name, if the catalog calls for that; else the clause as it is.
Clause withWholeName(const Catalog& catalog, const Clause& clause);
/// The reading of a `has` in which its number is no count.
Clause asWholeName(const Clause& clause);

}  // namespace satchel::core
