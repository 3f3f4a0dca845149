#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// The components that this one needs directly, built in or the scene's own.
const Words& requirementsOf(const Catalog& catalog, std::string_view component);

/// These keys laid over the components that they name, with every requirement added.
Value withComponents(const Catalog& catalog, const Value& keys);

}  // namespace satchel::core
