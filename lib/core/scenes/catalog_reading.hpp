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

/// Adds one item to a catalog, which the caller must then index. If the definition has an error, throws the
/// error and leaves the catalog unchanged.
void appendItem(Catalog& catalog, const std::string& id, const Value& definition, const Compiler& compiler);

/// Adds the definition's id to the ids so far. Throws DocumentError if one of them differs from it only in
/// letter case.
void requireNoTwin(TextMap<std::string_view>& idsByFolded, const Member& definition, std::string_view noun);

/// Calls `read(member)` for each definition in the scene's map `key`. An entry with an invalid id is reported
/// and skipped.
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
