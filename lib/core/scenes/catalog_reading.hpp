#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

struct CatalogReading {
    Shared<Catalog> catalog;
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
};

/// Reads a scene's items, enchantments, recipes, sets, loot tables and components, going on past each fault.
CatalogReading readCatalog(const Value& scene, const Compiler& compiler);

/// Adds one item to a catalog, which must then be indexed. Throws its error, and leaves the catalog as it
/// was.
void appendItem(Catalog& catalog, const std::string& id, const Value& definition, const Compiler& compiler);

/// Calls `read(member)` for each entry of one of a scene's maps by id whose id is one.
template <class Read>
void forEachDefinition(Reader& reader, const Value& scene, std::string_view key, std::size_t limit, Read read,
                       void (*requireItsId)(std::string_view, SourcePosition) = requireId) {
    reader.within(key, [&] {
        requireMap(scene[key]);
        if (scene[key].members().size() > limit) {
            failAt(scene[key].position(), "passes the limit of {}", limit);
        }
        for (const Member& member : scene[key].members()) {
            reader.within(member.key, [&] {
                requireItsId(member.key, member.keyPosition());
                read(member);
            });
        }
    });
}

}  // namespace satchel::core
