#pragma once

#include <string>
#include "model/catalog.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

/// Reads items onto the end of a catalog, in three passes, since definitions name each other.
class ItemReader {
public:
    ItemReader(Reader& reader, Catalog& catalog)
        : reader_(reader), catalog_(catalog), first_(catalog.items.size()) {}

    void declare(const Value& scene);
    void readEarlyKeys();
    /// Once the recipes, loot tables and components are there.
    void readLateKeys();
    /// Once the catalog is indexed.
    void warnOfSharedAliases();

private:
    /// Replaces an item's source by that laid over the item that it extends.
    const Value& extended(std::size_t index, int depth);
    Value knownKeysOf(const Value& source, bool isLate);

    /// Games keep meshes and the like in their item files, so only a near miss is an error.
    void noteIgnored(const Member& member);

    Reader& reader_;
    Catalog& catalog_;
    /// The items that the catalog had before.
    std::size_t first_;
    Value::List sources_;
    /// By key.
    TextMap<std::string> warningsOfUnknown_;
};

}  // namespace satchel::core
