#include "games/pack_tags.hpp"

#include <algorithm>
#include <array>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

namespace {

/// The keys of a tag's file that list entries, in the order in which they apply. Only `values` is
/// Minecraft's own.
constexpr auto tagListKeys =
    std::to_array<std::string_view>({"values", "optional", "remove", "fabric:remove"});

PackTags::Entry readTagEntry(const Value& written, std::string_view listKey) {
    const Value& id = written.isMap() ? written["id"] : written;
    if (!id.isText()) {
        rejectKind(written, "the id of an item, or of a tag after #");
    }
    const Value& required = written["required"];
    if (!required.isNull() && !required.isBoolean()) {
        rejectKind(required, "true or false");
    }
    const bool isTag = id.text().starts_with('#');
    return {.id = withoutUsualNamespace(id.text().substr(isTag ? 1 : 0)),
            .position = id.position(),
            .isTag = isTag,
            .isRequired = listKey == "values" && (required.isNull() || required.isTrue()),
            .isRemoval = listKey.ends_with("remove")};
}

}  // namespace

std::string withoutUsualNamespace(std::string_view id) {
    constexpr std::string_view usual = "minecraft:";
    return std::string(id.substr(id.starts_with(usual) ? usual.size() : 0));
}

bool isRemarkKey(std::string_view key) {
    return key.starts_with('_') || key.starts_with("//") || key == "comment" || key == "$comment" ||
           key == "$schema";
}

bool PackTags::readsKey(std::string_view key) {
    return key == "replace" || contains(tagListKeys, key);
}

void PackTags::add(const std::string& tag, const Value& document) {
    if (std::ranges::none_of(tagListKeys, [&](std::string_view key) { return document[key].isList(); })) {
        failAt(document.position(), "a tag is a map with a list of `values`");
    }
    if (!document["replace"].isNull() && !document["replace"].isBoolean()) {
        rejectKind(document["replace"], "true or false");
    }
    std::vector<Entry>& entries = entries_[tag];
    if (document["replace"].isTrue()) {
        entries.clear();
    }
    for (const std::string_view key : tagListKeys) {
        if (!document[key].isNull() && !document[key].isList()) {
            rejectKind(document[key], "a list");
        }
        for (const Value& entry : document[key].elements()) {
            entries.push_back(readTagEntry(entry, key));
        }
    }
}

void PackTags::keepOptionalItemsIf(const std::function<bool(const std::string&)>& exists) {
    for (auto& [tag, entries] : entries_) {
        std::erase_if(entries, [&](const Entry& entry) {
            return !entry.isRequired && !entry.isTag && !exists(entry.id);
        });
    }
}

const std::set<std::string>& PackTags::itemsOf(const std::string& tag) {
    const auto defined = entries_.find(tag);
    if (items_.contains(tag) || defined == entries_.end()) {
        return items_[tag];
    }
    chain_.push_back(tag);
    std::set<std::string> items;
    for (const Entry& entry : defined->second) {
        if ((entry.isTag && contains(chain_, entry.id)) || std::ssize(chain_) > limits::nesting) {
            failAt(entry.position,
                   "the tag {} contains itself, or tags within tags pass the limit of {} levels", cite(tag),
                   limits::nesting);
        }
        const std::set<std::string> own = {entry.id};
        const std::set<std::string>& named = entry.isTag ? itemsOf(entry.id) : own;
        for (const std::string& item : named) {
            if (entry.isRemoval) {
                items.erase(item);
            } else {
                items.insert(item);
            }
        }
        if ((members_ += named.size()) > limits::packTagMembers) {
            failAt(entry.position, "the tags pass the limit of {} members in all", limits::packTagMembers);
        }
    }
    chain_.pop_back();
    return items_[tag] = std::move(items);
}

}  // namespace satchel::core
