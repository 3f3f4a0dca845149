#pragma once

#include <set>
#include <string>

#include "base/text.hpp"

namespace satchel::core {

/// Many names, among which a misspelt one is looked for at a cost that does not grow with their number. A
/// slip leaves the start or the end of a name as it was, so only those that are nearest by either are
/// offered.
class NameList {
public:
    void insert(std::string_view name);
    void erase(std::string_view name);
    void offerTo(Suggester& suggester, std::string_view misspelt) const;

private:
    /// Each name after its folded form, or the reverse of that.
    using Sorted = std::set<std::pair<std::string, std::string>>;

    Sorted byStart_;
    Sorted byEnd_;
};

}  // namespace satchel::core
