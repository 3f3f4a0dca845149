#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace satchel::core {

/// A random number generator that is seeded by a key and gives the same numbers on every machine. It uses
/// SplitMix64, since the standard library's distributions differ between implementations. Draw a number in at
/// most one argument of a call, because compilers evaluate arguments in different orders.
class KeyedDice {
public:
    explicit KeyedDice(std::string_view key);

    /// From 0 up to but not including 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    bool oneIn(int times) { return between(1, times) == 1; }

    /// Both ends are included. If they are equal, no random number is consumed.
    int between(int least, int most) {
        const std::uint64_t width = static_cast<std::uint64_t>(most - least) + 1;
        return least + (width == 1 ? 0 : static_cast<int>(next() % width));
    }

    std::size_t below(std::size_t count) { return next() % count; }

    /// Requires a list that is not empty.
    template <class List>
    auto& pick(List& list) {
        return list[below(list.size())];
    }

    template <class T>
    void shuffle(std::vector<T>& list) {
        for (std::size_t left = list.size(); left > 1; --left) {
            std::swap(list[left - 1], list[below(left)]);
        }
    }

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
        return mixed ^ (mixed >> 31U);
    }

private:
    std::uint64_t state_;
};

}  // namespace satchel::core
