#include "schema/leaf_codecs.hpp"

namespace satchel::core::kind {
namespace {

Shape typed(Value type) {
    Shape shape;
    shape.schema.add("type", std::move(type));
    return shape;
}

Shape with(Shape shape, std::string_view keyword, Value value) {
    shape.schema.add(keyword, std::move(value));
    return shape;
}

Shape inForm(Shape shape, Shape::Form form) {
    shape.form = form;
    return shape;
}

Shape thatHolds(Shape shape, Shape::Holds holds) {
    shape.holds = holds;
    return shape;
}

Shape holding(Shape shape, const Shape& element) {
    shape.element = std::make_shared<Shape>(element);
    return shape;
}

}  // namespace

Shape leafShape(Flag /*kind*/) {
    return thatHolds(typed("boolean"), Shape::Holds::flag);
}

Shape leafShape(Whole kind) {
    return with(with(thatHolds(typed("integer"), Shape::Holds::whole), "minimum", kind.least), "maximum",
                kind.most);
}

Shape leafShape(Real kind) {
    return with(with(thatHolds(typed("number"), Shape::Holds::number), "minimum", kind.least), "maximum",
                kind.most);
}

Shape leafShape(Weight kind) {
    return leafShape(Real{0, kind.most});
}

Shape leafShape(Seconds kind) {
    return leafShape(Real{kind.least, limits::clockSeconds});
}

Shape leafShape(Deadline /*kind*/) {
    return leafShape(Seconds{});
}

Shape leafShape(Text /*kind*/) {
    return typed(Value::List{"string", "number", "boolean"});
}

Shape leafShape(Name /*kind*/) {
    return with(with(thatHolds(leafShape(Text{}), Shape::Holds::name), "minLength", 1), "maxLength",
                limits::nameLength);
}

Shape leafShape(Identifier /*kind*/) {
    return with(thatHolds(typed("string"), Shape::Holds::word), "pattern", "^[a-z][a-z0-9_-]{0,63}$");
}

Shape leafShape(Word /*kind*/) {
    return thatHolds(leafShape(Name{}), Shape::Holds::word);
}

Shape leafShape(WordList /*kind*/) {
    return holding(typed(Value::List{"array", "string", "number"}), leafShape(Word{}));
}

Shape leafShape(StandIn /*kind*/) {
    return thatHolds(leafShape(Name{}), Shape::Holds::nameOrFlag);
}

Shape leafShape(Choice kind) {
    return with({}, "enum", Value::listOf(kind.names));
}

Shape leafShape(OwnId /*kind*/) {
    return leafShape(Name{});
}

Shape leafShape(Item /*kind*/) {
    return thatHolds(leafShape(OwnId{}), Shape::Holds::item);
}

Shape leafShape(LootTable /*kind*/) {
    return leafShape(OwnId{});
}

Shape leafShape(Range /*kind*/) {
    Shape shape = leafShape(Whole{0, limits::count});
    shape.schema.set("type", Value::List{"integer", "array"}).add("minItems", 2).add("maxItems", 2);
    return thatHolds(holding(shape, leafShape(Whole{0, limits::count})), Shape::Holds::range);
}

Shape leafShape(Pieces /*kind*/) {
    return with({}, "pattern", "^[1-9][0-9]*$");
}

Shape leafShape(Data /*kind*/) {
    return inForm(thatHolds(typed("object"), Shape::Holds::copyData), Shape::Form::opaque);
}

Shape leafShape(Any /*kind*/) {
    return inForm({}, Shape::Form::opaque);
}

Shape leafShape(Step /*kind*/) {
    return thatHolds(typed(Value::List{"string", "object"}), Shape::Holds::step);
}

Shape leafShape(Condition /*kind*/) {
    return typed("string");
}

Shape leafShape(Point /*kind*/) {
    return holding(with(with(typed("array"), "minItems", 3), "maxItems", 3), leafShape(Real{}));
}

Shape leafShape(Slots /*kind*/) {
    Shape shape = leafShape(Whole{0, limits::bagSlots});
    shape.schema.set("type", Value::List{"integer", "array"}).add("maxItems", limits::bagSlots);
    return holding(shape, shapeOf<StackRecord>());
}

Shape leafShape(Selection /*kind*/) {
    return inForm(typed(Value::List{"integer", "string"}), Shape::Form::nullableLeaf);
}

Shape leafShape(GridStackId /*kind*/) {
    return with(typed("string"), "pattern", "^s[1-9][0-9]{0,14}$");
}

Shape leafShape(Persist /*kind*/) {
    return holding(typed(Value::List{"boolean", "array", "string"}), leafShape(Word{}));
}

Shape leafShape(Blueprint /*kind*/) {
    // Any other key may be one of the scene's own components.
    const Value component = Value::map().add("type", Value::List{"object", "null"});
    return with(shapeOf<EntitySpec>(), "additionalProperties", component);
}

}  // namespace satchel::core::kind
