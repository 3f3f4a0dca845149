#pragma once

#include <string_view>
#include <vector>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// For each folded name, the ids of the items that it means.
using ItemsByName = TextMap<Words>;

struct NamedCount {
    std::string_view name;
    double count = 1;

    bool operator==(const NamedCount&) const = default;
};

/// Reads `2 plank, stick`, `plank x2` or `plank: 2; stick: 1`. The known item names decide what is a count
/// and what is a separator. Throws DocumentError if the text is ambiguous.
std::vector<NamedCount> readStackText(std::string_view text, const ItemsByName& names, bool hasCounts,
                                      SourcePosition position);

}  // namespace satchel::core
