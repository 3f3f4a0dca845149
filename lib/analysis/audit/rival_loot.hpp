#pragma once

#include <map>

#include "session/session.hpp"

namespace satchel::core {

/// The generous world gives every item that one pick of a loot table chooses between, but a real roll gives
/// only one of those rivals. This class records the items that a play uses, to tell whether real rolls could
/// have given them all.
class RivalLoot {
public:
    /// Requires the session with its real loot tables.
    explicit RivalLoot(const Session& session);

    /// Records the use. Returns false if the play may now depend on two rivals, or on a doubtful item.
    bool use(ItemId item, std::int64_t copies);
    std::size_t mark() const { return used_.size(); }
    void rollBackTo(std::size_t mark);

private:
    struct Pick {
        LootTableId table;
        /// Whether the pick also chooses between copies of this item that have different data.
        bool hasVariants = false;
    };

    void addPicksOf(const Catalog& catalog, LootTableId table);
    void doubtItemsOf(const Catalog& catalog, LootTableId table);

    std::vector<std::vector<Pick>> picks_;
    std::set<LootTableId> seen_;
    /// The items of past rolls that cannot be replayed. The generous world may have their copies twice.
    std::set<ItemId> doubtful_;
    /// Whether a rival or a doubtful item is an entity that gives other things, so that any item may depend
    /// on it.
    bool doubtsEverything_ = false;
    /// The item that the play has used from each table, and the tables in the order of their first use.
    std::map<LootTableId, ItemId> chosen_;
    std::vector<LootTableId> used_;
};

}  // namespace satchel::core
