#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "language/arguments.hpp"
#include "rules/components.hpp"
#include "schema/copy_data.hpp"
#include "schema/shape.hpp"
#include "serialization/json.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

void setOwnField(World& world, EntityId entity, std::string_view component, std::string_view field,
                 const Value& value) {
    const Value fields = world[entity].fields.orEmpty()[component];
    const Words keys = fields.keys();
    const auto loosely = std::find_if(keys.begin(), keys.end(), [&](const std::string& known) {
        return foldCase(known) == foldCase(field);
    });
    if (loosely == keys.end()) {
        fail(Code::badArgument, "{} has no field {}{}", component, cite(field), didYouMean(field, keys));
    }
    requireFiniteNumbers(value);
    if (toJson(value).size() > limits::dataBytes) {
        fail(Code::limit, "a field's value passes the limit of {} KiB", limits::dataBytes / limits::kibibyte);
    }
    const std::string_view name = contains(keys, field) ? field : std::string_view(*loosely);
    if (fields[name] != value) {
        world.update(entity, [&](Entity& changed) {
            changed.fields.edit().set(component, Value(fields).set(name, value.canonical()));
        });
    }
}

const FieldShape* findFlag(std::string_view component, std::string_view field) {
    const FieldShape* builtIn = shapeOf<EntityState>().findField(component);
    if (builtIn == nullptr) {
        return nullptr;
    }
    const auto isIt = [&](const FieldShape& flag) {
        return equalsIgnoringCase(flag.key, field) && flag.shape.schema["type"].text() == "boolean";
    };
    const auto found = std::find_if(builtIn->shape.fields.begin(), builtIn->shape.fields.end(), isIt);
    return found == builtIn->shape.fields.end() ? nullptr : &*found;
}

void setField(Act& act, EntityId entity, std::string_view component, std::string_view field,
              const Value& value) {
    World& world = act.world;
    if (world[entity].fields.orEmpty().find(component) != nullptr) {
        setOwnField(world, entity, component, field, value);
        return;
    }
    const FieldShape* flag = findFlag(component, field);
    if (flag == nullptr || !hasBuiltIn(world[entity], component)) {
        fail(Code::badArgument,
             "{} has no field {} to set; there are the fields of its scene's components, and flags such as "
             "lock.open",
             world[entity].id, cite(formatted("{}.{}", component, field)));
    }
    if (!value.isBoolean()) {
        fail(Code::badArgument, "{}.{} must be true or false, not {}", component, flag->key,
             describeValue(value));
    }
    Reader reader(world.catalog());
    reader.readsOnlyState = true;
    const Value keys = Value::map().add(component, Value::map().add(flag->key, value));
    world.update(entity, [&](Entity& changed) { readRecord<EntityState>(reader, keys, changed); });
    reader.throwFirstError();
}

bool set(Call& call) {
    const std::string_view path = call["field"].text;
    const std::vector<std::string_view> parts = splitAt(path, '.');
    if (parts.size() < 3) {
        failSyntax(*call.step.verb, cite(path) + " names no field");
    }
    const EntityId entity = call.resolve.entity(foldCase(parts[0]));
    setField(call.act, entity, foldCase(parts[1]), path.substr(parts[0].size() + parts[1].size() + 2),
             call.json("value"));
    return true;
}

}  // namespace

std::span<const VerbRow> setVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"set ENTITY.COMPONENT.FIELD VALUE",
         Audience::author,
         set,
         "`set` changes a field of a component that the scene defines, or a true-or-false field of a "
         "built-in component.",
         "set door.lock.open true",
         {.effect = VerbEffect::sets}},
    });
    return rows;
}

}  // namespace satchel::core
