#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// The id without the prefix `minecraft:`.
std::string withoutUsualNamespace(std::string_view id);
/// Whether authors use this key for a remark, since JSON has no comments.
bool isRemarkKey(std::string_view key);

/// The item tags of Minecraft data packs.
class PackTags {
public:
    struct Entry {
        /// The id of an item or of a tag.
        std::string id;
        SourcePosition position;
        bool isTag = false;
        bool isRequired = true;
        bool isRemoval = false;
    };

    static bool readsKey(std::string_view key);

    /// Adds one pack's file for a tag. The file edits the entries from earlier packs, unless it sets
    /// `replace`. Throws DocumentError.
    void add(const std::string& tag, const Value& document);
    /// Forgets the optional entries for items that fail the test. Call it before itemsOf.
    void keepOptionalItemsIf(const std::function<bool(const std::string&)>& exists);

    /// The items of the tag and of its nested tags, or none if no pack defines the tag. Throws DocumentError.
    const std::set<std::string>& itemsOf(const std::string& tag);

    /// Each tag with its entries, in the order in which they apply.
    const std::map<std::string, std::vector<Entry>>& entries() const { return entries_; }

private:
    std::map<std::string, std::vector<Entry>> entries_;
    std::map<std::string, std::set<std::string>> items_;
    Words chain_;
    std::size_t members_ = 0;
};

}  // namespace satchel::core
