#pragma once

#include "model/world.hpp"
#include "schema/reader.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// The items that an entry of `given` names: one item, or all the items that match `tag=NAME`.
std::vector<ItemId> itemsGivenBy(const Catalog& catalog, std::string_view entry);

/// The entities that an entry of `respawns` names, of those that have health and `drops`.
std::vector<EntityId> entitiesRespawnedBy(const World& world, std::string_view entry);

/// Whether an entry of `ignore` covers this finding.
bool ignores(std::string_view entry, FindingKind kind, std::string_view subject);

/// Reports each entry of `audit.given` that matches no item, and each malformed entry of `audit.ignore`.
void checkAuditSettings(Reader& reader, const Catalog& catalog, const Value& audit);
/// Reports each entry of `audit.respawns` that names no entity with health and `drops`.
void checkRespawns(Reader& reader, const World& world, const Value& audit);

}  // namespace satchel::core
