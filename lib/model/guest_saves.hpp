#pragma once

#include <map>
#include <string>

#include "base/shared_array.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// A room's players by name: the save of each who has left, and null for each who is there.
using GuestSaves = std::map<std::string, Value, std::less<>>;

/// The same, in a form that is free to copy, so that a `join` costs no more for those who came before.
class Guests {
public:
    bool operator==(const Guests&) const = default;

    const Value* find(std::string_view name) const {
        const GuestSaves& bucket = buckets_[bucketOf(name)].orEmpty();
        const auto found = bucket.find(name);
        return found == bucket.end() ? nullptr : &found->second;
    }

    void set(const std::string& name, Value save) {
        Shared<GuestSaves> bucket = buckets_[bucketOf(name)];
        bucket.edit()[name] = std::move(save);
        buckets_.set(bucketOf(name), std::move(bucket));
    }

    /// Those that are new or different.
    GuestSaves changedSince(const Guests& earlier) const {
        GuestSaves changed;
        buckets_.forEachDifferentFrom(earlier.buckets_,
                                      [&](std::size_t /*index*/, const Shared<GuestSaves>& bucket) {
                                          for (const auto& [name, save] : bucket.orEmpty()) {
                                              if (const Value* old = earlier.find(name);
                                                  old == nullptr || old->identity() != save.identity()) {
                                                  changed.emplace(name, save);
                                              }
                                          }
                                      });
        return changed;
    }

    GuestSaves all() const { return changedSince({}); }

private:
    static std::size_t bucketOf(std::string_view name) {
        constexpr std::size_t bucketCount = 1U << 16U;
        return std::hash<std::string_view>{}(name) % bucketCount;
    }

    SharedArray<GuestSaves> buckets_;
};

}  // namespace satchel::core
