#pragma once

#include <unordered_map>
#include <vector>

#include "model/stack.hpp"

namespace satchel::core {

/// Interns per-copy data, so that stacks compare it by id.
class DataPool {
public:
    /// Requires sealed data, or none.
    DataId intern(const Shared<CopyData>& data);

    const Shared<CopyData>& operator[](DataId id) const {
        static const Shared<CopyData> none;
        return id ? entries_[id.index()] : none;
    }

    std::size_t size() const { return idByJson_.size(); }
    std::size_t capacity() const { return entries_.size(); }
    /// Frees each entry whose index is not marked.
    void sweep(const std::vector<bool>& isUsed);

private:
    std::vector<Shared<CopyData>> entries_;
    /// The keys point into `entries_`. They stay valid in a copy of the pool, which shares the entries.
    std::unordered_map<std::string_view, DataId> idByJson_;
    std::vector<DataId> free_;
};

}  // namespace satchel::core
