#include "schema/shape.hpp"

#include <numeric>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "model/global_state.hpp"
#include "model/specs.hpp"

namespace satchel::core {
namespace {

Value inLongForm(const Value& value, const Shape& shape) {
    const FieldShape* field = value.isScalar() ? shape.shorthandField() : nullptr;
    return field != nullptr ? Value::map().add(field->key, value).at(value.position()) : value;
}

const Shape& shapeOfMember(const Shape& shape, const FieldShape* field) {
    if (field != nullptr) {
        return field->shape;
    }
    return shape.form == Shape::Form::map ? *shape.element : opaqueShape();
}

Value numberAsText(const Value& written) {
    const bool wouldChange = written.isNumber() && std::isfinite(written.number()) &&
                             canonicalNumber(written.text()) != written.text();
    return wouldChange ? Value(written.text()) : written;
}

/// The shape of the JSON argument that a step in JSON form takes.
const Shape& shapeOfJsonIn(const Value& step) {
    const Shape& entity = shapeOf<EntitySpec>();
    const std::string verb = foldCase(step["verb"].text());
    if (verb == "filter") {
        return entity.findField("inventory")->shape.findField("filters")->shape;
    }
    for (const Member& member : step.members()) {
        if (equalsIgnoringCase(member.key, "component")) {
            return shapeOfMember(entity, entity.findField(foldCase(member.value.text())));
        }
    }
    return verb == "spawn" ? entity : opaqueShape();
}

/// `written` is a step, or one of a step's arguments.
Value stepWithNamesAsText(const Value& written) {
    Value result = written.isMap() ? Value::map() : written.isList() ? Value::list() : numberAsText(written);
    for (const Value& element : written.elements()) {
        result.push(stepWithNamesAsText(element));
    }
    for (const Member& member : written.members()) {
        constexpr auto keysOfJson = std::to_array<std::string_view>({"with", "json", "data", "value"});
        if (contains(keysOfJson, foldCase(member.key))) {
            result.add(member.key, withNamesAsText(member.value, shapeOfJsonIn(written)));
        } else {
            result.add(member.key, stepWithNamesAsText(member.value));
        }
    }
    return result;
}

/// Merges the values that the layers give for one key of a map.
Member mergedMember(const std::vector<const Member*>& members, const Shape& shape) {
    Value::List values;
    for (const Member* member : members) {
        if (shape.form == Shape::Form::opaque && member->value.isNull()) {
            values.clear();
        }
        values.push_back(member->value);
    }
    const Value value = overlayAll(values, shapeOfMember(shape, shape.findField(members.front()->key)));
    // The key's line number must come from the same file as the merged value's position.
    Member merged = *members.front();
    for (const Member* member : members) {
        merged = member->value.position().file == value.position().file ? *member : merged;
    }
    merged.value = value;
    return merged;
}

/// Removes each member of `base` that a member of `top` replaces under a different key.
void dropSuperseded(Value& base, const Value& top, const Shape& shape) {
    for (const Member& member : top.members()) {
        const FieldShape* field = member.value.isNull() ? nullptr : shape.findField(member.key);
        if (field == nullptr) {
            continue;
        }
        if (!field->options.alias.empty()) {
            base.erase(member.key == field->key ? field->options.alias : field->key);
        }
        if (!field->options.replaces.empty()) {
            base.erase(field->options.replaces);
        }
    }
}

}  // namespace

const FieldShape* Shape::findField(std::string_view key) const {
    for (const FieldShape& field : fields) {
        if (field.key == key || (!key.empty() && field.options.alias == key)) {
            return &field;
        }
    }
    return nullptr;
}

const FieldShape* Shape::shorthandField() const {
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [](const FieldShape& field) { return field.options.isShorthand; });
    return found == fields.end() ? nullptr : &*found;
}

std::string Shape::suggestField(std::string_view misspelt) const {
    Words keys;
    for (const FieldShape& field : fields) {
        if (!field.options.isInternal) {
            keys.emplace_back(field.key);
        }
    }
    const std::string hint = didYouMean(misspelt, keys);
    return hint.empty() && !keys.empty() ? "; the keys here are " + listInProse(keys, "and") : hint;
}

const Shape& opaqueShape() {
    static const Shape shape{.form = Shape::Form::opaque, .fields = {}, .element = {}};
    return shape;
}

Value globalsIn(const Value& map) {
    Value globals = Value::map();
    for (const FieldShape& field : shapeOf<GlobalState>().fields) {
        if (const Member* member = map.findMember(field.key)) {
            globals.addMember(*member);
        }
    }
    return globals;
}

Value withNamesAsText(const Value& written, const Shape& shape) {
    if (shape.holds == Shape::Holds::step) {
        return stepWithNamesAsText(written);
    }
    if (written.isList()) {
        Value list = Value::list();
        for (const Value& element : written.elements()) {
            list.push(withNamesAsText(element, shape.element ? *shape.element : opaqueShape()));
        }
        return list;
    }
    if (written.isMap()) {
        // A single entry may be written in place of a list that holds only that entry.
        const Shape& own = shape.form == Shape::Form::leaf && shape.element ? *shape.element : shape;
        Value map = Value::map();
        for (const Member& member : written.members()) {
            map.add(member.key, withNamesAsText(member.value, shapeOfMember(own, own.findField(member.key))));
        }
        return map;
    }
    if (!written.isNumber() || shape.holds == Shape::Holds::whole || shape.holds == Shape::Holds::number) {
        return written;
    }
    if (const FieldShape* field = shape.shorthandField(); field != nullptr || shape.element) {
        return withNamesAsText(written, field != nullptr ? field->shape : *shape.element);
    }
    const bool isText = contains(shape.schema["type"].elements(), Value("number")) &&
                        contains(shape.schema["type"].elements(), Value("string"));
    return isText ? numberAsText(written) : written;
}

Value overlay(const Value& base, const Value& top, const Shape& shape) {
    if (top.isNull() && shape.form != Shape::Form::nullableLeaf) {
        return base.isNull() ? top : base;
    }
    Value lower = inLongForm(base, shape);
    const Value upper = inLongForm(top, shape);
    if (!lower.isMap() || !upper.isMap()) {
        return top;
    }
    if (upper.isEmpty()) {
        return lower;
    }
    dropSuperseded(lower, upper, shape);
    std::unordered_map<std::string_view, std::size_t> positionByKey(lower.members().size());
    for (const Member& member : lower.members()) {
        positionByKey.emplace(member.key, positionByKey.size());
    }
    Value::Map merged = lower.members();
    for (const Member& member : upper.members()) {
        const auto found = positionByKey.find(member.key);
        if (found == positionByKey.end()) {
            merged.push_back(member);
            continue;
        }
        Member& under = merged[found->second];
        Value value =
            shape.form == Shape::Form::opaque && member.value.isNull()
                ? member.value
                : overlay(under.value, member.value, shapeOfMember(shape, shape.findField(member.key)));
        // The key's line number must come from the same file as the merged value's position.
        if (value.position().file == member.value.position().file) {
            under = member;
        }
        under.value = std::move(value);
    }
    return Value(std::move(merged)).at(top.position());
}

Value overlayAll(const Value::List& layers, const Shape& shape) {
    const auto isTangled = [](const FieldShape& field) {
        return !field.options.alias.empty() || !field.options.replaces.empty();
    };
    const auto isMapOrNull = [](const Value& layer) { return layer.isMap() || layer.isNull(); };
    const auto saysSomething = [](const Value& layer) { return !layer.isEmpty(); };
    if (std::ranges::count_if(layers, saysSomething) <= 2 || !std::ranges::all_of(layers, isMapOrNull) ||
        std::ranges::any_of(shape.fields, isTangled)) {
        return std::accumulate(
            layers.begin(), layers.end(), Value(),
            [&](const Value& base, const Value& top) { return overlay(base, top, shape); });
    }
    // The keys are independent of each other, so each key is merged separately.
    std::unordered_map<std::string_view, std::size_t> positionByKey;
    std::vector<std::vector<const Member*>> membersByKey;
    SourcePosition position;
    for (const Value& layer : layers) {
        position = layer.isEmpty() ? position : layer.position();
        for (const Member& member : layer.members()) {
            const auto [found, isNew] = positionByKey.try_emplace(member.key, membersByKey.size());
            (isNew ? membersByKey.emplace_back() : membersByKey[found->second]).push_back(&member);
        }
    }
    Value::Map merged;
    for (const std::vector<const Member*>& members : membersByKey) {
        merged.push_back(mergedMember(members, shape));
    }
    return Value(std::move(merged)).at(position);
}

}  // namespace satchel::core
