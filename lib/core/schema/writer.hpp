#pragma once

#include "model/catalog.hpp"
#include "model/global_state.hpp"
#include "model/specs.hpp"

namespace satchel::core {

struct Writer {
    enum class Part : std::uint8_t {
        /// Every field that is not at its default.
        all,
        /// The fields that play changes; numbers and flags even at their default.
        state,
        /// The other fields.
        definition,
    };

    const Catalog* catalog;
    Part part = Part::all;
    Millis now{0};
    /// State that this viewer may not see is left out.
    Visibility viewer = Visibility::nobody;
    /// Whether a field that says nothing is written too: as it is or, if it is absent, as null.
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
