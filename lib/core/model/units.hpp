#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

namespace satchel::core {

using Millis = std::chrono::milliseconds;

inline Millis toMillis(double seconds) {
    return Millis(std::llround(seconds * 1e3));
}

inline double toSeconds(Millis time) {
    return static_cast<double>(time.count()) / 1e3;
}

using Coins = std::int64_t;

/// Millionths of the scene's unit, so that decimals add exactly.
using Weight = std::int64_t;
/// The weight of a full container of the heaviest items would overflow 64 bits.
__extension__ using TotalWeight = __int128;

constexpr Weight oneWeightUnit = 1'000'000;

inline double inWeightUnits(TotalWeight weight) {
    return static_cast<double>(weight) / oneWeightUnit;
}

}  // namespace satchel::core
