#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include "base/shared_array.hpp"

namespace satchel::core {

/// A persistent map with string keys. A copy takes constant time, and a change copies only the bucket that it
/// touches, not the whole map.
template <class T>
class SharedMap {
public:
    using Entries = std::map<std::string, T, std::less<>>;
    using mapped_type = T;

    /// Compares pointers, as Shared does.
    bool operator==(const SharedMap&) const = default;
    bool empty() const { return !buckets_; }

    const T* find(std::string_view name) const {
        const Entries& bucket = buckets_[bucketOf(name)].orEmpty();
        const auto found = bucket.find(name);
        return found == bucket.end() ? nullptr : &found->second;
    }

    void set(const std::string& name, T value) {
        Shared<Entries> bucket = buckets_[bucketOf(name)];
        bucket.edit()[name] = std::move(value);
        buckets_.set(bucketOf(name), std::move(bucket));
    }

    /// The entries that were added or changed since `earlier`.
    Entries changedSince(const SharedMap& earlier) const {
        Entries changed;
        buckets_.forEachDifferentFrom(
            earlier.buckets_, [&](std::size_t /*index*/, const Shared<Entries>& bucket) {
                for (const auto& [name, value] : bucket.orEmpty()) {
                    if (const T* old = earlier.find(name); old == nullptr || *old != value) {
                        changed.emplace(name, value);
                    }
                }
            });
        return changed;
    }

    Entries all() const { return changedSince({}); }

private:
    static std::size_t bucketOf(std::string_view name) {
        constexpr std::size_t bucketCount = 1U << 16U;
        return std::hash<std::string_view>{}(name) % bucketCount;
    }

    SharedArray<Entries> buckets_;
};

}  // namespace satchel::core
