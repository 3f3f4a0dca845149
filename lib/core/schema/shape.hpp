#pragma once

#include <memory>
#include <vector>

#include "base/value.hpp"
#include "model/declaration.hpp"

namespace satchel::core {

struct FieldShape;

/// A type's declaration as run-time data, for code that must follow the declaration without knowing the C++
/// type.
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
        range,
        name,
        word,
        nameOrFlag,
        item,
        copyData,
        step
    };

    Form form = Form::leaf;
    Holds holds = Holds::other;
    /// The JSON Schema. For a record, a list or a map, it leaves out the schemas of the contents.
    Value schema = Value::map();
    std::vector<FieldShape> fields;
    /// The shape of the elements of a list or a map.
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

/// records.cpp lists the types for which this is instantiated.
template <class T>
const Shape& shapeOf();

/// The shape of users' data, which may hold anything.
const Shape& opaqueShape();

/// The members of a map that are fields of GlobalState.
Value globalsIn(const Value& map);

/// Returns a definition as it was written, but with names that look like numbers, such as 007, turned into
/// text. Otherwise they would be respelled as canonical numbers on output.
Value withNamesAsText(const Value& written, const Shape& shape);

/// Lays `top` over `base`: maps merge key by key at every depth, and anything else is replaced.
Value overlay(const Value& base, const Value& top, const Shape& shape);
/// Lays each layer over the layers before it, at a cost that grows only with their total size.
Value overlayAll(const Value::List& layers, const Shape& shape);

}  // namespace satchel::core
