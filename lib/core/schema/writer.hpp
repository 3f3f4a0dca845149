#pragma once

#include "model/catalog.hpp"
#include "model/global_state.hpp"
#include "model/specs.hpp"

namespace satchel::core {

struct Writer {
    enum class Part : std::uint8_t {
        /// Every field that is not at its default.
        all,
        /// The fields that play changes. Numbers and flags are written even at their default.
        state,
        /// The fields that play does not change.
        definition,
    };

    const Catalog* catalog;
    Part part = Part::all;
    Millis now{0};
    /// State that this viewer may not see is left out.
    Visibility viewer = Visibility::nobody;
    /// Whether unset fields are written too. An empty field is written as it is, and an absent field as null.
    bool showsUnset = false;
};

/// Writes a declared type. records.cpp lists the types.
template <class T>
Value writeRecord(const Writer& writer, const T& record);

Value writeBlueprint(const Writer& writer, const EntitySpec& spec);

inline Value writeGlobals(const GlobalState& globals, Visibility viewer) {
    return writeRecord({.catalog = nullptr, .part = Writer::Part::state, .viewer = viewer}, globals);
}

inline Value writeStack(const Catalog& catalog, const StackRecord& stack) {
    return writeRecord({&catalog, Writer::Part::state}, stack);
}

}  // namespace satchel::core
