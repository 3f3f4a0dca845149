#include "schema/leaf_codecs.hpp"
#include "schema/shape.hpp"

namespace satchel::core::kind {

Value write(const Writer& /*writer*/, core::Weight weight, Weight /*kind*/) {
    return inWeightUnits(weight);
}

Value write(const Writer& /*writer*/, Millis time, Seconds /*kind*/) {
    return toSeconds(time);
}

Value write(const Writer& writer, Millis deadline, Deadline /*kind*/) {
    return toSeconds(deadline - writer.now);
}

Value write(const Writer& /*writer*/, const Words& words, WordList /*kind*/) {
    return Value::listOf(words);
}

Value write(const Writer& writer, ItemId item, Item /*kind*/) {
    return (*writer.catalog)[item].id;
}

Value write(const Writer& writer, LootTableId table, LootTable /*kind*/) {
    return (*writer.catalog)[table].id;
}

Value write(const Writer& /*writer*/, const core::Range& range, Range /*kind*/) {
    return range.least == range.most ? Value(range.least) : Value(Value::List{range.least, range.most});
}

Value write(const Writer& /*writer*/, const CopyData& data, Data /*kind*/) {
    return data.sealed;
}

Value write(const Writer& /*writer*/, const Parsed<core::Step>& step, Step /*kind*/) {
    return withNamesAsText(step.source, {.holds = Shape::Holds::step, .fields = {}, .element = {}});
}

Value write(const Writer& /*writer*/, const Parsed<core::Condition>& condition, Condition /*kind*/) {
    return condition.source;
}

Value write(const Writer& /*writer*/, const core::Point& point, Point /*kind*/) {
    return Value::listOf(point);
}

Value write(const Writer& writer, const SlotList& slots, Slots /*kind*/) {
    if (slots.stacks.empty() && writer.part != Writer::Part::state) {
        return slots.size;
    }
    Value::List list(static_cast<std::size_t>(slots.size));
    for (const auto& [index, stack] : slots.stacks) {
        list[static_cast<std::size_t>(index)] = writeStack(*writer.catalog, stack);
    }
    return list;
}

Value write(const Writer& /*writer*/, const core::Selection& selection, Selection /*kind*/) {
    if (selection.value == ContainerState::nothingSelected) {
        return {};
    }
    return selection.isGridId ? Value(gridIdName(selection.value)) : Value(selection.value);
}

Value write(const Writer& /*writer*/, std::int64_t id, GridStackId /*kind*/) {
    return gridIdName(id);
}

Value write(const Writer& /*writer*/, const Persistence& persistence, Persist /*kind*/) {
    return persistence.only ? Value::listOf(*persistence.only) : Value(persistence.isKept);
}

Value write(const Writer& /*writer*/, const EntitySpec& spec, Blueprint /*kind*/) {
    // Keep the blueprint as it was written, since a scene's entity may be laid over it.
    return withNamesAsText(spec.source, shapeOf<EntitySpec>());
}

}  // namespace satchel::core::kind
