#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// Splits `data` into the keys that Satchel reads and the others.
CopyData readUnsealedData(Reader& reader, const Value& value);

/// Makes data canonical for this item: what is at its default is left out, and nothing left is no data.
/// Throws the error `limit`.
Shared<CopyData> sealData(const Catalog& catalog, ItemId item, CopyData data);

/// As sealData, after checking what a scene or a step gave against the item's definition.
Shared<CopyData> checkAndSealData(Reader& reader, ItemId item, CopyData data, SourcePosition position);

/// The `data=` of a step. Throws its error.
Shared<CopyData> readData(const Catalog& catalog, ItemId item, const Value& value);

/// Throws on a number that JSON cannot hold.
void requireFiniteNumbers(const Value& value);

}  // namespace satchel::core
