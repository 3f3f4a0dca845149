#include "model/data_pool.hpp"

namespace satchel::core {

DataId DataPool::intern(const Shared<CopyData>& data) {
    if (!data) {
        return {};
    }
    if (const auto found = idByJson_.find(data->json); found != idByJson_.end()) {
        return found->second;
    }
    if (free_.empty()) {
        free_.emplace_back(entries_.size());
        entries_.emplace_back();
    }
    const DataId id = free_.back();
    free_.pop_back();
    entries_[id.index()] = data;
    idByJson_.emplace(data->json, id);
    return id;
}

void DataPool::sweep(const std::vector<bool>& isUsed) {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index] && !isUsed[index]) {
            idByJson_.erase(entries_[index]->json);
            entries_[index] = {};
            free_.emplace_back(index);
        }
    }
}

}  // namespace satchel::core
