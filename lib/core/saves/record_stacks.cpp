#include "saves/record_stacks.hpp"

#include "model/container.hpp"

namespace satchel::core {
namespace {

Value editedList(std::string_view container, std::string_view key, const Value& list,
                 const StackEditor& edit) {
    const bool hasPositions = key == "slots" || key == "stacks";
    Value edited = Value::list().at(list.position());
    std::size_t position = 0;
    for (const Value& stack : list.elements()) {
        Value kept =
            stack.isNull() ? stack : edit({container, hasPositions ? Value(position) : Value()}, stack);
        if (!kept.isNull() || key == "slots") {
            edited.push(std::move(kept));
        }
        ++position;
    }
    return edited;
}

Value editedContainer(std::string_view name, const Value& container, const StackEditor& edit) {
    Value edited = Value::map().at(container.position());
    for (Member member : container.members()) {
        if (name != equipmentName && member.value.isList()) {
            member.value = editedList(name, member.key, member.value, edit);
        } else if (name == equipmentName && !member.value.isNull()) {
            member.value = edit({name, member.key}, member.value);
        }
        if (name != equipmentName || !member.value.isNull()) {
            edited.addMember(std::move(member));
        }
    }
    return edited;
}

}  // namespace

Value withContainersEdited(Value record, const ContainerEditor& edit) {
    for (const std::string_view name : {inventoryName, equipmentName}) {
        if (record[name].isMap()) {
            record.set(name, edit(name, record[name]));
        }
    }
    if (record["sections"].isMap()) {
        Value sections = Value::map().at(record["sections"].position());
        for (Member section : record["sections"].members()) {
            section.value = section.value.isMap() ? edit(section.key, section.value) : section.value;
            sections.addMember(std::move(section));
        }
        record.set("sections", std::move(sections));
    }
    return record;
}

Value withStacksEdited(const Value& record, const StackEditor& edit) {
    Value edited = withContainersEdited(record, [&](std::string_view name, const Value& container) {
        return editedContainer(name, container, edit);
    });
    if (record[looseKey].isList()) {
        edited.erase(looseKey).addUnlessEmpty(looseKey, editedList("", looseKey, record[looseKey], edit));
    }
    return edited;
}

void addLooseStack(Value& record, const Value& stack) {
    Value loose = record[looseKey];
    // The list is copy-on-write. Erasing the record's reference lets it grow in place.
    record.erase(looseKey);
    loose.push(Value(stack).erase("id").erase("x").erase("y").erase("rotated"));
    record.add(looseKey, std::move(loose));
}

Value withMissingKeys(Value map, const Value& fallback, int levels) {
    for (const Member& member : fallback.members()) {
        if (map.find(member.key) == nullptr) {
            map.addMember(member);
        } else if (levels > 0) {
            map.set(member.key, withMissingKeys(map[member.key], member.value, levels - 1));
        }
    }
    return map;
}

}  // namespace satchel::core
