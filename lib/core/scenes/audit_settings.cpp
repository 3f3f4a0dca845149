#include "scenes/audit_settings.hpp"

#include <algorithm>

#include "rules/components.hpp"

namespace satchel::core {

namespace {

constexpr std::string_view tagPrefix = "tag=";

Value::List entriesOf(const Value& list) {
    return list.isScalar() ? Value::List{list} : list.elements();
}

}  // namespace

std::vector<ItemId> itemsGivenBy(const Catalog& catalog, std::string_view entry) {
    if (const ItemId item = catalog.findItem(entry)) {
        return {item};
    }
    if (!entry.starts_with(tagPrefix)) {
        return {};
    }
    const std::span<const ItemId> tagged =
        catalog.itemsMatching({.tag = std::string(entry.substr(tagPrefix.size()))});
    return {tagged.begin(), tagged.end()};
}

std::vector<EntityId> entitiesRespawnedBy(const World& world, std::string_view entry) {
    const bool isTag = entry.starts_with(tagPrefix);
    std::vector<EntityId> entities = isTag || entry == "*"
                                         ? world.entitiesById()
                                         : std::vector{world.findEntity(world.idForAlias(foldCase(entry)))};
    std::erase_if(entities, [&](EntityId id) {
        return !id || !world[id].health || !world[id].traits().drops ||
               (isTag && !hasTag(world, id, entry.substr(tagPrefix.size())));
    });
    return entities;
}

bool ignores(std::string_view entry, FindingKind kind, std::string_view subject) {
    return matchesWithStars(trim(entry),
                            formatted("{} {}", findingKindNames.at(static_cast<std::size_t>(kind)), subject));
}

void checkAuditSettings(Reader& reader, const Catalog& catalog, const Value& audit) {
    for (const Value& entry : entriesOf(audit["given"])) {
        const std::string& text = entry.text();
        if (entry.isScalar() && itemsGivenBy(catalog, text).empty()) {
            reader.error(
                entry.position(),
                text.starts_with(tagPrefix)
                    ? formatted("audit.given: no item has the tag {}", cite(text.substr(tagPrefix.size())))
                    : formatted("audit.given: unknown item {}{}", cite(text), catalog.suggestItem(text)));
        }
    }
    for (const Value& entry : entriesOf(audit["ignore"])) {
        const std::string_view text = trim(entry.text());
        const std::string_view kind = text.substr(0, text.find(' '));
        const bool isAKind = std::ranges::any_of(
            findingKindNames, [&](std::string_view name) { return matchesWithStars(kind, name); });
        if (entry.isScalar() && !(isAKind && (kind != text || kind.ends_with('*')))) {
            reader.error(entry.position(),
                         formatted("audit.ignore: {} must be a kind of finding and its subject, as in "
                                   "\"unobtainable quest-*\"{}",
                                   cite(text), isAKind ? "" : didYouMean(kind, findingKindNames)));
        }
    }
}

void checkRespawns(Reader& reader, const World& world, const Value& audit) {
    for (const Value& entry : entriesOf(audit["respawns"])) {
        const std::string& text = entry.text();
        if (!entry.isScalar() || text == "*" || !entitiesRespawnedBy(world, text).empty()) {
            continue;
        }
        reader.error(
            entry.position(),
            text.starts_with(tagPrefix)
                ? formatted("audit.respawns: no entity with `health` and `drops` has the tag {}",
                            cite(text.substr(tagPrefix.size())))
            : world.findEntity(world.idForAlias(foldCase(text)))
                ? formatted("audit.respawns: {} needs `health` and `drops`", cite(text))
                : formatted("audit.respawns: unknown entity {}{}", cite(text), world.suggestEntity(text)));
    }
}

}  // namespace satchel::core
