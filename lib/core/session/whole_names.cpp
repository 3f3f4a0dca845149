#include "session/whole_names.hpp"

#include "rules/known_items.hpp"
#include "rules/name_lookup.hpp"
#include "rules/reach.hpp"
#include "session/condition_judge.hpp"

namespace satchel::core {

bool namesKnownItem(const World& world, EntityId actor, Role role, std::string_view name) {
    return role == Role::player ? knowsItemCalled(world, actor, name)
                                : !itemsCalled(world, name).empty() || world.catalog().isStandIn(name);
}

NameTest namesKnownTo(const World& world, EntityId actor, Role role) {
    return [&world, actor, role](std::string_view name) {
        const bool hasActor = world.exists(actor);
        return namesKnownItem(world, actor, role, name) ||
               (role != Role::player && world.catalog().findLootTable(name)) ||
               !entitiesCalled(world, name, role == Role::player && hasActor ? actor : EntityId()).empty() ||
               (hasActor && findExit(world, world[actor].at, name) != nullptr);
    };
}

bool mayBeMisreading(Code code) {
    constexpr auto codes = std::to_array({Code::syntax, Code::badCount, Code::badArgument, Code::unknownItem,
                                          Code::unknownEntity, Code::unknownContainer, Code::notFound,
                                          Code::notHere, Code::notPortable, Code::noExit});
    return contains(codes, code);
}

Clause asWholeName(const Clause& clause) {
    return {.kind = clause.kind, .isNegated = clause.isNegated, .subject = clause.wholeName};
}

Clause withWholeName(const Catalog& catalog, const Clause& clause) {
    const auto namesAnItem = [&](const Clause& reading) {
        const std::string_view name = itemAndContainerOf(catalog, reading).first;
        return !catalog.itemsCalled(name).empty() || catalog.isStandIn(name);
    };
    const bool wins =
        !clause.wholeName.empty() && (clause.hasSignedNumber || clause.misreading || !namesAnItem(clause));
    return wins && namesAnItem(asWholeName(clause)) ? asWholeName(clause) : clause;
}

}  // namespace satchel::core
