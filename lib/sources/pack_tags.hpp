#pragma once

#include <map>
#include <set>
#include <string>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// Without `minecraft:`.
std::string withoutUsualNamespace(std::string_view id);

/// The item tags of Minecraft data packs.
class PackTags {
public:
    /// A later pack adds to a tag, unless it says `replace`. Throws DocumentError.
    void add(const std::string& tag, const Value& document);

    /// The items of the tag and of the tags in it; empty if no pack defines it. Throws DocumentError.
    const std::set<std::string>& itemsOf(const std::string& tag);

    /// Each tag with its entries: the id of an item, or of a tag after `#`.
    const std::map<std::string, Value::List>& entries() const { return entries_; }

private:
    std::map<std::string, Value::List> entries_;
    std::map<std::string, std::set<std::string>> items_;
    Words chain_;
    std::size_t members_ = 0;
};

}  // namespace satchel::core
