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
    /// Call this after the recipes, loot tables and components have been read.
    void readLateKeys();
    /// Call this after the catalog has been indexed.
    void warnOfSharedAliases();

private:
    /// Lays an item's source over the item that it `extends`, and stores the result as the new source.
    const Value& extended(std::size_t index, int depth);
    Value knownKeysOf(const Value& source, bool isLate);

    /// Warns of an unknown key. Games keep their own data, such as meshes, in item files, so only a near miss
    /// of a known key is an error.
    void noteIgnored(const Member& member);

    Reader& reader_;
    Catalog& catalog_;
    /// The number of items that the catalog had before, which is the index of the first new item.
    std::size_t first_;
    Value::List sources_;
    /// The warning for each unknown key, cached by key.
    TextMap<std::string> warningsOfUnknown_;
};

}  // namespace satchel::core
