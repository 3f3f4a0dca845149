#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// Looks for entities that are both in a list and called `name`, when either set may be large. It walks the
/// list and the name index in lockstep, and stops when either ends or `isListedIt` returns true. `name` is
/// case-folded. `idOf` gives the entity id of a list entry.
template <class List, class IdOf, class IsListedIt, class VisitNamesake>
void findAmongEither(const World& world, std::string_view name, const List& list, IdOf idOf,
                     IsListedIt isListedIt, VisitNamesake visitNamesake) {
    if (list.empty()) {
        return;
    }
    auto next = list.begin();
    const IndexKey key = IndexKey::ofName(name);
    world.findIndexed(IndexKind::name, key.carried(), key.at({}), [&](EntityId namesake) {
        visitNamesake(namesake);
        const EntityId listed = world.findEntity(idOf(*next));
        return (listed && isListedIt(listed)) || ++next == list.end();
    });
}

}  // namespace satchel::core
