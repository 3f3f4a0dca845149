#pragma once

#include <memory>
#include <vector>

#include "base/value.hpp"
#include "model/declaration.hpp"

namespace satchel::core {

struct FieldShape;

/// A declaration as data, for what must follow one without knowing its C++ type.
struct Shape {
    enum class Form : std::uint8_t {
        /// A scalar or a list: a later file replaces it.
        leaf,
        /// A leaf for which null is a value.
        nullableLeaf,
        record,
        map,
        /// Users' data, in which null is a value.
        opaque,
    };

    /// What a leaf is, for turning a spreadsheet's cell into one.
    enum class Holds : std::uint8_t {
        other,
        flag,
        number,
        whole,
        name,
        word,
        nameOrFlag,
        item,
        copyData,
        step
    };

    Form form = Form::leaf;
    Holds holds = Holds::other;
    /// Its JSON Schema; for a record, a list or a map, without what it holds.
    Value schema = Value::map();
    std::vector<FieldShape> fields;
    /// Of a list or a map.
    std::shared_ptr<const Shape> element;

    const FieldShape* findField(std::string_view key) const;
    const FieldShape* shorthandField() const;
    /// `; did you mean ...?`
    std::string suggestField(std::string_view misspelt) const;
};

struct FieldShape {
    std::string_view key;
    std::string_view help;
    FieldOptions options;
    Shape shape;
    Analysis analysis = Analysis::ignores;
};

/// records.cpp lists the types.
template <class T>
const Shape& shapeOf();

/// The members of a map that are fields of GlobalState.
Value globalsIn(const Value& map);

/// A definition as it was written, with names such as 007 as text, since numbers are written in one form.
Value withNamesAsText(const Value& written, const Shape& shape);

/// Lays `top` over `base`: maps merge key by key at every depth, and anything else is replaced.
Value overlay(const Value& base, const Value& top, const Shape& shape);
/// Each layer over those before it, at a cost that grows only with their total size.
Value overlayAll(const Value::List& layers, const Shape& shape);

}  // namespace satchel::core
