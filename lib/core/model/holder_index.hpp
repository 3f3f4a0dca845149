#pragma once

#include <functional>
#include <map>

#include "model/stack_index.hpp"

namespace satchel::core {

/// Finds the entities that hold a stack of some name where others might see it, without looking at the rest.
class HolderIndex {
public:
    void update(const World& world, EntityId holder);

    /// Adds the first of those that lie in the place and pass the test, by id, and the first of those that
    /// are carried. It may add later ones too.
    void addFirstHolders(StackKey name, EntityId place, const std::function<bool(EntityId)>& test,
                         std::vector<EntityId>& holders) const;
    /// The shops that lie in the place, and all that are carried.
    std::vector<EntityId> shopsAround(EntityId place) const;

private:
    /// Shops are listed as if they held a stack that has no name.
    static StackKey keyOfShops() { return StackKey::ofName(""); }

    struct Shelf {
        /// Absent for the holders of so many stacks that they are listed under no name, and always tested.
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
