#pragma once

#include <cstdint>
#include <vector>

namespace satchel::core {

/// A set of ids that can be iterated or emptied in time proportional to its number of members.
template <class IdType>
class IdSet {
public:
    void insert(IdType id) {
        if (id.index() >= isMember_.size()) {
            isMember_.resize(id.index() + std::size_t{1});
        }
        if (isMember_[id.index()] == 0) {
            isMember_[id.index()] = 1;
            members_.push_back(id);
        }
    }

    const std::vector<IdType>& members() const { return members_; }
    bool empty() const { return members_.empty(); }

    /// Empties the set, and returns the indexes of the ids that it held.
    std::vector<std::size_t> takeIndexes() {
        std::vector<std::size_t> indexes;
        indexes.reserve(members_.size());
        while (!empty()) {
            indexes.push_back(take().index());
        }
        return indexes;
    }

    /// Removes and gives the id inserted last. Requires a set that is not empty.
    IdType take() {
        const IdType id = members_.back();
        members_.pop_back();
        isMember_[id.index()] = 0;
        return id;
    }

private:
    std::vector<std::uint8_t> isMember_;
    std::vector<IdType> members_;
};

}  // namespace satchel::core
