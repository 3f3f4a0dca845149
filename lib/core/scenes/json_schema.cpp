#include "scenes/json_schema.hpp"

#include "base/text.hpp"
#include "scenes/scene_shape.hpp"

namespace satchel::core {
namespace {

/// Adds `more` to the types that the schema allows, unless the schema has no `type`. This is how every key
/// comes to accept null.
Value withTypes(Value schema, const Value& more) {
    const auto asList = [](const Value& type) { return type.isText() ? Value::List{type} : type.elements(); };
    Value::List types = asList(schema["type"]);
    for (const Value& type : asList(more)) {
        if (!contains(types, type)) {
            types.push_back(type);
        }
    }
    return schema.find("type") != nullptr ? schema.set("type", types) : schema;
}

Value schemaOf(const Shape& shape);

Value recordSchema(const Shape& shape) {
    Value schema = Value::map().add("type", "object").add("additionalProperties", false);
    Value properties = Value::map();
    for (const FieldShape& field : shape.fields) {
        // No key is required, since a file may override only part of a definition that it includes.
        const Value property = Value::map().add("description", field.help).addAll(schemaOf(field.shape));
        properties.add(field.key, property);
        if (!field.options.alias.empty()) {
            properties.add(field.options.alias, property);
        }
    }
    for (const Member& keyword : shape.schema.members()) {
        schema.set(keyword.key, keyword.value);
    }
    if (const FieldShape* shorthand = shape.shorthandField()) {
        // JSON Schema applies scalar keywords only to scalars and map keywords only to maps, so one schema
        // can have both.
        schema = withTypes(schema, shorthand->shape.schema["type"])
                     .addAll(Value(shorthand->shape.schema).erase("type"));
    }
    return schema.add("properties", std::move(properties));
}

Value schemaOf(const Shape& shape) {
    Value schema = shape.form == Shape::Form::record ? recordSchema(shape) : shape.schema;
    if (shape.element) {
        const Value element = schemaOf(*shape.element);
        if (shape.form == Shape::Form::map) {
            schema.add("additionalProperties", element);
        }
        if (shape.form != Shape::Form::map || schema["type"].isList()) {
            schema.add("items", element);
        }
        if (schema.find("type") == nullptr) {
            return Value::map().add("anyOf", Value::List{element, schema.add("type", "array")});
        }
    }
    if (const Value* choices = schema.find("enum")) {
        schema.set("enum", Value(*choices).push({}));
    }
    return withTypes(std::move(schema), "null");
}

}  // namespace

Value sceneSchema() {
    Value schema =
        Value::map().add("$schema", "http://json-schema.org/draft-07/schema#").add("title", "Satchel scene");
    return schema.addAll(schemaOf(sceneShape()));
}

}  // namespace satchel::core
