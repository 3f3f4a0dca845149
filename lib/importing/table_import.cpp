#include "importing/table_import.hpp"

#include <algorithm>
#include <map>

#include "schema/shape.hpp"

namespace satchel::core {
namespace {

std::string columnsInProse(const Words& columns) {
    Words cited;
    std::ranges::transform(columns, std::back_inserter(cited), cite);
    return listInProse(cited, "and");
}

Value mergedKeys(const Value& base, const Value& top) {
    return overlay(base, top, {.form = Shape::Form::opaque, .fields = {}, .element = {}});
}

}  // namespace

TableImport::TableImport(Value file, Sample sample)
    : file_(std::move(file)), sample_(std::move(sample)), guess_(guessTable(sample_)) {
    if (!sample_.at.empty()) {
        file_.add("at", sample_.at);
    }
    if (guess_.isOfRecipes) {
        file_.add("into", "recipes");
    }
}

Value::List TableImport::sourcesWith(const std::vector<Guess>& guesses) const {
    const Value start = mergedKeys(file_, Value::map().add("id", id_.keys["id"]));
    std::map<Guess::Layer, Value> layers = {{Guess::Layer::all, mergedKeys(start, guess_.required.keys)}};
    for (const Guess& guess : guesses) {
        Value& layer = layers.try_emplace(guess.layer, start).first->second;
        layer = mergedKeys(layer, guess.keys);
        if (guess.layer == Guess::Layer::crafted) {
            layer.add("into", "recipes")
                .set("fields", Value(layer["fields"])
                                   .add("outputs", Value::List{Value::map().add("item", id_.keys["id"])}));
        }
    }
    Value::List sources;
    for (const auto& [layer, source] : layers) {
        sources.push_back(mergedKeys(source, id_.keys));
    }
    return sources;
}

Words TableImport::settle(const FindFault& findFault) {
    if (guess_.ids.empty()) {
        throw FileError(
            formatted("{}: error: it has a header and no rows, or no column that could be an id", label()));
    }
    id_ = guess_.ids.front();
    const std::string fault = findFault(sources());
    if (fault.empty()) {
        return keepWhatLoads(false, findFault);
    }
    for (const Guess& other : std::span(guess_.ids).subspan(1)) {
        id_ = other;
        if (findFault(sources()).empty()) {
            Words notices = keepWhatLoads(false, findFault);
            notices.insert(notices.begin(), formatted("took {} for the id, because of {}",
                                                      cite(id_.keys["id"].text()), fault));
            return notices;
        }
    }
    // The scene will not load, but is to be right once the data is mended.
    id_ = guess_.ids.front();
    std::ranges::copy_if(guess_.optional, std::back_inserter(kept_),
                         [](const Guess& guess) { return guess.layer != Guess::Layer::crafted; });
    return {};
}

Words TableImport::keepWhatLoads(bool isCrafting, const FindFault& findFault) {
    std::vector<Guess> all = kept_;
    std::ranges::copy_if(guess_.optional, std::back_inserter(all), [&](const Guess& guess) {
        return (guess.layer == Guess::Layer::crafted) == isCrafting;
    });
    if (all.size() == kept_.size() || findFault(sourcesWith(all)).empty()) {
        kept_ = std::move(all);
        return {};
    }
    Words notices;
    for (const Guess& guess : std::span(all).subspan(kept_.size())) {
        kept_.push_back(guess);
        if (const std::string fault = findFault(sources()); !fault.empty()) {
            kept_.pop_back();
            notices.push_back(formatted("left out {}, because of {}", columnsInProse(guess.columns), fault));
        }
    }
    return notices;
}

void TableImport::keepApartFrom(std::set<std::string>& earlierIds, const std::string& prefix) {
    const std::string id = id_.keys["id"].text();
    if (id_.columns.empty() || !id.starts_with('{')) {
        return;
    }
    std::set<std::string> ids = sample_.find(id_.columns.front())->cells;
    std::erase_if(ids, [&](const std::string& cell) {
        return id_.keys["values"][id_.columns.front()].find(cell) != nullptr;
    });
    const auto namesByAnother = [&](const Guess& guess) {
        return guess.keys["fields"].find("displayName") != nullptr && guess.columns != id_.columns;
    };
    const bool isOwn = guess_.isOfRecipes || std::ranges::any_of(kept_, namesByAnother);
    if (isOwn &&
        std::ranges::any_of(ids, [&](const std::string& cell) { return earlierIds.contains(cell); })) {
        id_.keys.set("id", prefix + '-' + id);
    } else {
        earlierIds.merge(ids);
    }
}

Words TableImport::unusedColumns() const {
    std::set<std::string> used(id_.columns.begin(), id_.columns.end());
    used.insert(guess_.required.columns.begin(), guess_.required.columns.end());
    for (const Guess& guess : kept_) {
        used.insert(guess.columns.begin(), guess.columns.end());
    }
    const auto isPartlyUsed = [&](const std::string& name) {
        const auto next = used.lower_bound(name + '/');
        return next != used.end() && next->starts_with(name + '/');
    };
    Words unused;
    for (const SampleColumn& column : sample_.columns) {
        // A map of which nothing is used is listed as one.
        const std::size_t slash = sample_.find(column.name.substr(0, column.name.rfind('/'))) != &column
                                      ? column.name.rfind('/')
                                      : std::string::npos;
        const bool standsAlone = slash == std::string::npos ||
                                 sample_.find(column.name.substr(0, slash)) == nullptr ||
                                 isPartlyUsed(column.name.substr(0, slash));
        if (standsAlone && !used.contains(column.name) && !isPartlyUsed(column.name)) {
            unused.push_back(column.name);
        }
    }
    return unused;
}

}  // namespace satchel::core
