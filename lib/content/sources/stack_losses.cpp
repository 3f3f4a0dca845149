#include "sources/stack_losses.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace satchel::core {

StackLosses::StackLosses(std::span<const ColumnName> columns, const RowPaths& paths,
                         const EngineFiles* engine)
    : columns_(columns), paths_(paths), engine_(engine) {
    findSeries();
}

void StackLosses::findSeries() {
    std::map<std::pair<Words, std::string>, Series> all;
    std::set<std::pair<Words, std::string>> ofStacks;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        Words path;
        Words folded;
        for (const std::string& token : paths_.pathOf(column)) {
            // In a pair such as ["ore", 2], the second index picks a part of one stack.
            const bool isInPair = !path.empty() && numberingOf(path.back()) == "0";
            if (const std::pair key(folded, numberingOf(token)); !key.second.empty() && !isInPair) {
                Series& series = all.try_emplace(key, Series{path, key.second, {}}).first->second;
                series.readers[foldColumnName(token)].push_back(column);
                if (columns_[column].namesStack) {
                    ofStacks.insert(key);
                }
            }
            path.push_back(token);
            folded.push_back(foldColumnName(token));
        }
    }
    for (const auto& key : ofStacks) {
        series_.push_back(std::move(all[key]));
    }
}

void StackLosses::checkSeries(const Value& written, const Series& series, Row& row) const {
    const Value* found = paths_.find(written, series.path);
    if (found == nullptr) {
        return;
    }
    const Value& holder = paths_.opened(*found);
    const std::string prefix = joinWith(series.path, "/") + (series.path.empty() ? "" : "/");
    const auto addUnlessRead = [&](const std::string& token, const Value& stack) {
        const auto readers = series.readers.find(foldColumnName(token));
        const auto findsCell = [&](std::size_t column) { return paths_.cellOf(written, column) != nullptr; };
        if (readers == series.readers.end()) {
            row.unmappedStacks.push_back({prefix + token, stack});
        } else if (!stack.isEmpty() && !stack.isNull() && std::ranges::none_of(readers->second, findsCell)) {
            row.fault = {stack.position(),
                         formatted("{} would be left out, since it has nothing at {}", cite(prefix + token),
                                   cite(columns_[readers->second.front()].name))};
        }
    };
    for (std::size_t index = 0; index < holder.elements().size(); ++index) {
        addUnlessRead(std::to_string(index), holder.elements()[index]);
    }
    for (const Member& member : holder.members()) {
        if (series.numbering == "0" || numberingOf(member.key) == series.numbering) {
            addUnlessRead(member.key, member.value);
        }
    }
    if (holder.isScalar() && !trimCell(holder.text()).empty()) {
        row.unmappedStacks.push_back({joinWith(series.path, "/"), holder});
    }
}

void StackLosses::checkLengths(std::size_t column, std::span<const StarMatches> matches, Row& row) const {
    const auto lengthOf = [&](std::size_t one) {
        return matches[one].holder != nullptr && !matches[one].holder->isMap() ? matches[one].all.size() : 0;
    };
    for (const std::size_t partner : columns_[column].partners) {
        const bool isShorter = lengthOf(column) > 0 && lengthOf(column) < lengthOf(partner);
        if (matches[column].holder != nullptr && matches[column].all.empty() && lengthOf(partner) > 0 &&
            !columns_[column].hasDefault) {
            row.warnings.push_back({matches[column].holder->position(),
                                    formatted("{} is empty, though {} is not", cite(columns_[column].name),
                                              cite(columns_[partner].name))});
        }
        if (isShorter && !columns_[column].hasDefault) {
            row.fault = {
                matches[column].holder->position(),
                formatted("{} has {} and {} has {}, so they cannot be paired", cite(columns_[column].name),
                          lengthOf(column), cite(columns_[partner].name), lengthOf(partner))};
        }
    }
}

/// Checks an element in which the path to the item finds nothing, and which will be left out.
void StackLosses::checkNamelessMatch(std::size_t column, const StarMatch& match, Row& row) const {
    const std::span<const std::string> rest = paths_.pathAfterStar(column);
    const std::string& name = columns_[column].name;
    if (engine_ != nullptr) {
        // An engine leaves a null reference out of its file, but a reference that is there must lead to a
        // name.
        const Value* parent = paths_.find(*match.element, rest.first(rest.size() - 1));
        if (parent != nullptr && engine_->referenceOf(*parent) != nullptr) {
            row.fault = {
                parent->position(),
                formatted(
                    "{} would be left out, since it has nothing at {}; `values` can give that a default",
                    cite(parent->text()), cite(name))};
        }
        return;
    }
    const auto isRead = [&](const Member& member) {
        return std::ranges::any_of(columns_[column].partners, [&](std::size_t partner) {
            const std::span<const std::string> path = paths_.pathAfterStar(partner);
            return !path.empty() && foldColumnName(path.front()) == foldColumnName(member.key);
        });
    };
    if (!match.element->isEmpty() &&
        !(match.element->isMap() && std::ranges::all_of(match.element->members(), isRead))) {
        row.warnings.push_back(
            {match.element->position(), formatted("left out an element that has nothing at {}", cite(name))});
    }
}

void StackLosses::check(const Value& written, std::span<const StarMatches> matches, Row& row) const {
    for (const Series& series : series_) {
        checkSeries(written, series, row);
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        checkLengths(column, matches, row);
        for (const StarMatch& match : matches[column].all) {
            if (match.cell == nullptr && columns_[column].namesStack && !columns_[column].hasDefault) {
                checkNamelessMatch(column, match, row);
            }
        }
    }
}

}  // namespace satchel::core
