#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// The direct requirements of a component, which may be built in or the scene's own.
const Words& requirementsOf(const Catalog& catalog, std::string_view component);

/// Lays these keys over the components that they name, and adds every required component.
Value withComponents(const Catalog& catalog, const Value& keys);

}  // namespace satchel::core
