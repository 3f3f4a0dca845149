#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// Splits `data` into the keys that Satchel reads and the others.
CopyData readUnsealedData(Reader& reader, const Value& value);

/// Makes the data canonical for this item. Keys at their default are dropped, and if no key remains the
/// result is null. Throws the error `limit`.
Shared<CopyData> sealData(const Catalog& catalog, ItemId item, CopyData data);

/// Like sealData, but first checks the data from a scene or a step against the item's definition.
Shared<CopyData> checkAndSealData(Reader& reader, ItemId item, CopyData data, SourcePosition position);

/// Reads the `data=` argument of a step. Throws the step's error if the data is invalid.
Shared<CopyData> readData(const Catalog& catalog, ItemId item, const Value& value);

/// Throws on a number that JSON cannot hold.
void requireFiniteNumbers(const Value& value);

}  // namespace satchel::core
