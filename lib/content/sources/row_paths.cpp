#include "sources/row_paths.hpp"

#include <algorithm>
#include "base/json_pointer.hpp"
#include "formats/sheet.hpp"

namespace satchel::core {

namespace {

const Value* findLoosely(const Value& value, const std::string& key) {
    if (const Value* exact = findAt(value, std::span(&key, 1))) {
        return exact;
    }
    const std::string folded = foldColumnName(key);
    const auto found = std::ranges::find_if(
        value.members(), [&](const Member& member) { return foldColumnName(member.key) == folded; });
    return found != value.members().end() ? &found->value : nullptr;
}

std::string joinedPath(std::span<const std::string> path) {
    return joinWith(Words(path.begin(), path.end()), "/");
}

}  // namespace

RowPaths::RowPaths(std::span<const ColumnName> columns, EngineFiles* engine)
    : columns_(columns), engine_(engine) {
    for (const ColumnName& column : columns) {
        const Words& path = paths_.emplace_back(tokensOfPointer('/' + column.name));
        for (std::size_t length = 1; length <= path.size(); ++length) {
            rivals_.push_back(foldColumnName(joinedPath(std::span(path).first(length))));
        }
    }
}

const Value* RowPaths::find(const Value& from, std::span<const std::string> path) const {
    if (path.empty()) {
        return &from;
    }
    const Value& holder = opened(from);
    // A key may itself have slashes, as Godot's `stats/attack` has.
    std::string key;
    for (std::size_t length = 1; length <= path.size(); ++length) {
        key += (length > 1 ? "/" : "") + path[length - 1];
        const Value* inner = findLoosely(holder, key);
        if (const Value* found = inner != nullptr ? find(*inner, path.subspan(length)) : nullptr) {
            return found;
        }
    }
    return nullptr;
}

const Value* RowPaths::cellOf(const Value& row, std::size_t column) const {
    const Value* whole = row.find(columns_[column].name);
    return whole != nullptr || columns_[column].hasStar() ? whole : find(row, paths_[column]);
}

std::size_t RowPaths::starOf(std::size_t column) const {
    const Words& path = paths_[column];
    return static_cast<std::size_t>(
        std::ranges::find_if(path, [](const std::string& token) { return contains(token, '*'); }) -
        path.begin());
}

std::span<const std::string> RowPaths::pathAfterStar(std::size_t column) const {
    return std::span(paths_[column]).subspan(std::min(starOf(column) + 1, paths_[column].size()));
}

StarMatches RowPaths::matchesOf(const Value& row, std::size_t column) const {
    const std::span<const std::string> path = paths_[column];
    const std::size_t star = starOf(column);
    StarMatches matches;
    const auto add = [&](std::string key, const Value& element) {
        Words rest(path.begin() + static_cast<std::ptrdiff_t>(star) + 1, path.end());
        for (std::string& token : rest) {
            token = contains(token, '*') ? token.replace(token.find('*'), 1, key) : token;
        }
        matches.all.push_back({std::move(key), &element, find(element, rest)});
    };
    const auto addMatchingKeys = [&](const Value& map, const std::string& prefix,
                                     std::span<const std::string> pattern) {
        const std::string folded = foldColumnName(joinedPath(pattern));
        for (const Member& member : map.members()) {
            if (std::optional<std::string> match = matchStar(folded, prefix + member.key, rivals_)) {
                matches.holder = &map;
                add(std::move(*match), member.value);
            }
        }
    };
    const Value* found = find(row, path.first(star));
    if (found == nullptr) {
        addMatchingKeys(row, "", path.first(star + 1));
        return matches;
    }
    if (path[star] != starColumn) {
        addMatchingKeys(opened(*found), star == 0 ? "" : joinedPath(path.first(star)) + '/',
                        path.first(star + 1));
        return matches;
    }
    matches.holder = &opened(*found);
    for (const Value& element : matches.holder->elements()) {
        add(std::to_string(matches.all.size()), element);
    }
    for (const Member& member : matches.holder->members()) {
        if (member.key != scriptColumn && member.key != fileColumn) {
            add(member.key, member.value);
        }
    }
    // A file may give a lone value in place of a list of one.
    if (matches.holder->isScalar() && !trimCell(matches.holder->text()).empty()) {
        add("0", *matches.holder);
    }
    return matches;
}

}  // namespace satchel::core
