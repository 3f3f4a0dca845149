#include "sources/pack_tags.hpp"

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

std::string withoutUsualNamespace(std::string_view id) {
    constexpr std::string_view usual = "minecraft:";
    return std::string(id.substr(id.starts_with(usual) ? usual.size() : 0));
}

void PackTags::add(const std::string& tag, const Value& document) {
    if (!document["values"].isList()) {
        failAt(document.position(), "a tag is a map with a list of `values`");
    }
    Value::List& entries = entries_[tag];
    entries.resize(document["replace"].isTrue() ? 0 : entries.size());
    for (const Value& entry : document["values"].elements()) {
        const Value& id = entry.isMap() ? entry["id"] : entry;
        if (!id.isText()) {
            rejectKind(entry, "the id of an item, or of a tag after #");
        }
        entries.push_back(id);
    }
}

const std::set<std::string>& PackTags::itemsOf(const std::string& tag) {
    const auto defined = entries_.find(tag);
    if (items_.contains(tag) || defined == entries_.end()) {
        return items_[tag];
    }
    chain_.push_back(tag);
    std::set<std::string> items;
    for (const Value& entry : defined->second) {
        const std::string inner =
            entry.text().starts_with('#') ? withoutUsualNamespace(entry.text().substr(1)) : "";
        if (contains(chain_, inner) || std::ssize(chain_) > limits::nesting) {
            failAt(entry.position(),
                   "the tag {} contains itself, or tags within tags pass the limit of {} levels", cite(tag),
                   limits::nesting);
        }
        const std::set<std::string> own = {withoutUsualNamespace(entry.text())};
        const std::set<std::string>& more = inner.empty() ? own : itemsOf(inner);
        items.insert(more.begin(), more.end());
        if ((members_ += more.size()) > limits::packTagMembers) {
            failAt(entry.position(), "the tags pass the limit of {} members in all", limits::packTagMembers);
        }
    }
    chain_.pop_back();
    return items_[tag] = std::move(items);
}

}  // namespace satchel::core
