#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// Looks for entities that are in a list and also have a name, where the list or the namesakes may be many.
/// It goes through both in step, and ends when either does, or when `isListedIt` gives true.
/// `name` is folded. The list's entries give an entity's id by `idOf`.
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
