#pragma once

#include <set>
#include <string>

#include "base/text.hpp"

namespace satchel::core {

/// A set of names that suggests corrections for a misspelt name without scanning the whole set. A typo
/// usually leaves the start or the end of a name intact, so the only candidates are the names that sort
/// nearest by their start or by their end.
class NameList {
public:
    void insert(std::string_view name);
    void erase(std::string_view name);
    void offerTo(Suggester& suggester, std::string_view misspelt) const;

private:
    /// Pairs of a sort key and a name. The key is the case-folded name, which `byEnd_` reverses.
    using Sorted = std::set<std::pair<std::string, std::string>>;

    Sorted byStart_;
    Sorted byEnd_;
};

}  // namespace satchel::core
