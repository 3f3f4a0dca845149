#pragma once

#include "model/catalog.hpp"
#include "schema/reader.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// What an entry of `given` stands for.
std::vector<ItemId> itemsGivenBy(const Catalog& catalog, std::string_view entry);

/// Whether an entry of `ignore` covers this finding.
bool ignores(std::string_view entry, FindingKind kind, std::string_view subject);

/// Reports the entries of the scene's `audit` that can mean nothing.
void checkAuditSettings(Reader& reader, const Catalog& catalog, const Value& audit);

}  // namespace satchel::core
