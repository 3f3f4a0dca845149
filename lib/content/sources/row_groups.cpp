#include "sources/row_groups.hpp"

#include <algorithm>
#include "sources/cells.hpp"
#include "sources/item_cells.hpp"

namespace satchel::core {

namespace {

Value joinMaps(const Value::List& maps, const Shape& shape) {
    TextMap<std::size_t> indexByKey;
    std::vector<std::pair<std::string, Value::List>> valuesByKey;
    for (const Value& map : maps) {
        for (const Member& member : map.members()) {
            const auto [index, isNew] = indexByKey.try_emplace(member.key, valuesByKey.size());
            (isNew ? valuesByKey.emplace_back(member.key, Value::List()) : valuesByKey[index->second])
                .second.push_back(member.value);
        }
    }
    Value joined = Value::map();
    for (const auto& [key, values] : valuesByKey) {
        joined.add(key, joinRows(values, shapeWithin(shape, key)));
    }
    return joined;
}

}  // namespace

Value joinRows(const Value::List& definitions, const Shape& shape) {
    const Value& first = definitions.front();
    const auto different =
        std::ranges::find_if(definitions, [&](const Value& other) { return other != first; });
    if (different == definitions.end()) {
        return first;
    }
    if (shape.holds != Shape::Holds::range && std::ranges::all_of(definitions, &Value::isList)) {
        Value::List joined;
        for (const Value& list : definitions) {
            joined.insert(joined.end(), list.elements().begin(), list.elements().end());
        }
        return Value(std::move(joined)).at(first.position());
    }
    if (std::ranges::all_of(definitions, [](const Value& one) { return one.isMap() && !isItemCell(one); })) {
        return joinMaps(definitions, shape).at(first.position());
    }
    failAt(different->position(),
           "this differs from line {}, which has the same id; the rows of a group may differ only in their "
           "lists",
           first.position().line);
}

}  // namespace satchel::core
