#pragma once

#include "schema/leaf_codecs.hpp"

// Describes any declared type. Only files that instantiate shapeOf include this.

namespace satchel::core::kind {

template <class T>
struct Unwrapped {
    using Type = T;
};
template <class T>
struct Unwrapped<std::optional<T>> : Unwrapped<T> {};
template <class T>
struct Unwrapped<Shared<T>> : Unwrapped<T> {};

template <class T, class Kind>
Shape describe(const Kind& kind) {
    Shape shape;
    if constexpr (std::same_as<Kind, Record>) {
        shape = shapeOf<T>();
    } else if constexpr (requires { kind.key; }) {
        shape.form = Shape::Form::map;
        shape.schema.add("type", "object").add("propertyNames", leafShape(kind.key).schema);
        shape.element = std::make_shared<Shape>(describe<typename T::mapped_type>(kind.element));
    } else if constexpr (requires { kind.element; }) {
        shape.element = std::make_shared<Shape>(describe<typename T::value_type>(kind.element));
        // A OneOrMore gets no `type`, so that the schema also accepts a single element in place of the list.
        if constexpr (requires { kind.least; }) {
            shape.schema.add("type", "array").add("minItems", kind.least);
        }
    } else {
        shape = leafShape(kind);
    }
    return shape;
}

}  // namespace satchel::core::kind

namespace satchel::core {

template <class T>
const Shape& shapeOf() {
    static const Shape described = [] {
        Shape shape{.form = Shape::Form::record, .fields = {}, .element = {}};
        auto field = [&]<class Owner, class Held>(std::string_view key, Held Owner::* /*member*/,
                                                  const auto& fieldKind, Analysis analysis,
                                                  std::string_view help, const FieldOptions& options = {}) {
            using Type = typename kind::Unwrapped<Held>::Type;
            shape.fields.push_back({key, help, options, kind::describe<Type>(fieldKind), analysis});
        };
        T::declare(field);
        return shape;
    }();
    return described;
}

}  // namespace satchel::core
