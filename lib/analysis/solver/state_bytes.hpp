#pragma once

#include "base/shared_map.hpp"
#include "base/value.hpp"
#include "model/declaration.hpp"
#include "model/units.hpp"
#include "serialization/json.hpp"

#include <bit>
#include <string>
#include <type_traits>

namespace satchel::core {

/// Appends values to a string of bytes, which the caller then hashes or uses as a map key. A struct is
/// written field by field through its `declare` function, so a newly declared field automatically becomes
/// part of the search's state keys.
class StateBytesWriter {
public:
    /// Each `Millis` value is written as its difference from `now`. Two buffs with 5 seconds left therefore
    /// give the same bytes, whatever the clock shows.
    StateBytesWriter(std::string& bytes, Millis now) : bytes_(bytes), now_(now) {}

    template <class T>
    void add(const T& value) {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
            bytes_.append(raw.data(), raw.size());
        } else if constexpr (std::same_as<T, Millis>) {
            add((value - now_).count());
        } else if constexpr (std::same_as<T, std::string>) {
            bytes_.append(value.c_str(), value.size() + 1);
        } else if constexpr (std::same_as<T, Value>) {
            appendJson(bytes_, value);
        } else if constexpr (requires { value.index(); }) {
            add(value.index());
        } else if constexpr (requires { *value; }) {
            bytes_ += value ? '+' : '-';
            if (value) {
                add(*value);
            }
        } else if constexpr (requires { value.all(); }) {
            if (value.empty()) {
                add('-');
            } else {
                add(value.all());
            }
        } else if constexpr (requires { value.first; }) {
            add(value.first);
            add(value.second);
        } else if constexpr (requires { value.begin(); }) {
            add(value.size());
            for (const auto& element : value) {
                add(element);
            }
        } else {
            auto field = [&](std::string_view /*key*/, auto member, const auto& /*kind*/,
                             Analysis /*analysis*/, std::string_view /*help*/,
                             const FieldOptions& /*options*/ = {}) { add(value.*member); };
            T::declare(field);
        }
    }

private:
    std::string& bytes_;
    Millis now_;
};

}  // namespace satchel::core
