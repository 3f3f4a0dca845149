#pragma once

#include <functional>
#include <map>

#include "model/stack_index.hpp"

namespace satchel::core {

/// Finds the entities that hold a stack of a given name where others might see it, without scanning all
/// entities.
class HolderIndex {
public:
    void update(const World& world, EntityId holder);

    /// Adds to `holders` the first holder, by id, that is in the place and passes the test, and likewise the
    /// first holder that is carried. Later holders may be added too.
    void addFirstHolders(StackKey name, EntityId place, const std::function<bool(EntityId)>& test,
                         std::vector<EntityId>& holders) const;
    /// The shops in the place, and all shops that are carried.
    std::vector<EntityId> shopsAround(EntityId place) const;

private:
    /// Shops are listed as if they held a stack that has no name.
    static StackKey keyOfShops() { return StackKey::ofName(""); }

    struct Shelf {
        /// Absent for holders that have too many stacks to index by name. Every search tests those holders.
        std::optional<StackKey> name;
        bool isCarried = false;
        EntityId place;

        bool operator==(const Shelf&) const = default;
        bool operator<(const Shelf& other) const {
            return std::tie(name, isCarried, place) < std::tie(other.name, other.isCarried, other.place);
        }
    };

    struct Listing {
        std::string id;
        std::vector<Shelf> shelves;

        bool operator==(const Listing&) const = default;
    };

    static Listing listingOf(const World& world, EntityId holder);

    std::map<EntityId, Listing> listed_;
    std::map<Shelf, std::set<std::pair<std::string, EntityId>>> shelves_;
};

}  // namespace satchel::core
