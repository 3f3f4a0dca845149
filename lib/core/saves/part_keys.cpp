#include "saves/part_keys.hpp"

#include <vector>

#include "model/entity.hpp"
#include "model/global_state.hpp"
#include "schema/shape.hpp"

namespace satchel::core {
namespace {

using Keys = std::vector<std::string_view>;

Keys withDeclared(Keys keys, const Shape& shape, SavePart part, const Keys& last = {}) {
    for (const FieldShape& field : shape.fields) {
        if (field.options.state->part == part && !contains(keys, field.key)) {
            keys.push_back(field.key);
        }
    }
    keys.insert(keys.end(), last.begin(), last.end());
    return keys;
}

}  // namespace

std::span<const std::string_view> characterKeys() {
    static const Keys keys =
        withDeclared({"at", "position", "spawn"}, shapeOf<EntityState>(), SavePart::character, {"fields"});
    return keys;
}

std::span<const std::string_view> keysBesideTheBag() {
    static const Keys keys =
        withDeclared({"equipment", "sections", "weapons"}, shapeOf<EntityState>(), SavePart::inventory);
    return keys;
}

std::span<const std::string_view> worldKeys() {
    static const Keys keys = withDeclared({"entities", "gone"}, shapeOf<GlobalState>(), SavePart::world);
    return keys;
}

}  // namespace satchel::core
