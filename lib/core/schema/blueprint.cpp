#include "schema/blueprint.hpp"

#include <set>

#include "model/world.hpp"
#include "schema/copy_data.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"

namespace satchel::core {
namespace {

using Components = std::vector<Shared<ComponentDef>>;

/// Maps each built-in key of an entity to the components that the key requires.
const TextMap<Words>& builtInKeys() {
    static const auto keys = [] {
        TextMap<Words> all;
        for (const FieldShape& field : shapeOf<EntitySpec>().fields) {
            const std::vector<std::string_view> needs = splitAt(field.options.needs, ' ');
            all.emplace(field.key, Words(needs.begin(), needs.end()));
        }
        return all;
    }();
    return keys;
}

/// Requires a catalog without a cycle of requirements.
void appendAfterRequirements(const Catalog& catalog, std::string_view id, Components& ordered) {
    const auto found = catalog.components.find(id);
    if (found != catalog.components.end() && !contains(ordered, found->second)) {
        for (const std::string& requirement : found->second->requirements) {
            appendAfterRequirements(catalog, requirement, ordered);
        }
        ordered.push_back(found->second);
    }
}

/// The scene's own components that these keys bring in. A component comes after its requirements, and
/// otherwise the order is by id.
Components componentsOf(const Catalog& catalog, const Value& keys) {
    if (catalog.components.empty()) {
        return {};
    }
    Components brought;
    for (const Member& member : keys.members()) {
        appendAfterRequirements(catalog, member.key, brought);
    }
    std::sort(brought.begin(), brought.end(),
              [](const auto& left, const auto& right) { return left->id < right->id; });
    Components ordered;
    for (const Shared<ComponentDef>& component : brought) {
        appendAfterRequirements(catalog, component->id, ordered);
    }
    return ordered;
}

Value readFields(Reader& reader, const ComponentDef& component, const Value& given) {
    requireMap(given);
    requireFiniteNumbers(given);
    Value known = Value::map();
    for (const Member& member : given.members()) {
        if (component.fields.find(member.key) != nullptr) {
            known.add(member.key, member.value);
        } else if (reader.leniency != Leniency::save) {
            reader.error(member.keyPosition(), formatted("unknown field {}{}", cite(member.key),
                                                         didYouMean(member.key, component.fields.keys())));
        }
    }
    if (reader.leniency == Leniency::strict) {
        return overlay(component.fields, known, opaqueShape()).canonical();
    }
    // A field that play has set replaces its default entirely; the two are not merged.
    Value fields = component.fields;
    for (const Member& member : known.members()) {
        fields.set(member.key, member.value);
    }
    return fields.canonical();
}

void dropUnknownKeys(Reader& reader, Value& keys) {
    const Shape& shape = shapeOf<EntitySpec>();
    const auto isKnown = [&](const Member& member) { return builtInKeys().contains(member.key); };
    if (std::ranges::all_of(keys.members(), isKnown)) {
        return;
    }
    Value known = Value::map().at(keys.position());
    for (const Member& member : keys.members()) {
        const std::string& key = member.key;
        if (isKnown(member)) {
            known.addMember(member);
            continue;
        }
        Suggester suggester(key);
        for (const FieldShape& field : shape.fields) {
            suggester.offer(field.key);
        }
        forEachNeighbour(reader.catalog->components, key,
                         [&](const auto& component) { suggester.offer(component.first); });
        const SourcePosition position = member.keyPosition();
        if (reader.leniency == Leniency::save) {
            ++reader.namesLeftOut;
        } else {
            reader.error(position, formatted("unknown key or component {}{}", cite(key), suggester.hint()));
        }
    }
    keys = std::move(known);
}

Value overItsItem(const Catalog& catalog, const Value& keys) {
    const Value* named = keys.find("item");
    const ItemId item = named != nullptr ? catalog.findItem(named->text()) : ItemId();
    return item && catalog[item].entity ? overlay(catalog[item].entity->source, keys, shapeOf<EntitySpec>())
                                        : keys;
}

}  // namespace

const Words& requirementsOf(const Catalog& catalog, std::string_view component) {
    if (const auto found = catalog.components.find(component); found != catalog.components.end()) {
        return found->second->requirements;
    }
    static const Words none;
    const auto found = builtInKeys().find(component);
    return found != builtInKeys().end() ? found->second : none;
}

Value withComponents(const Catalog& catalog, const Value& keys) {
    Value base;
    for (const Shared<ComponentDef>& component : componentsOf(catalog, keys)) {
        base = overlay(base, component->keys, shapeOf<EntitySpec>());
    }
    Value whole = base.isNull() ? keys : overlay(base, keys, shapeOf<EntitySpec>());
    // The list grows as it is walked, so requirements of requirements are met too.
    for (std::size_t index = 0; index < whole.members().size(); ++index) {
        for (const std::string& requirement : requirementsOf(catalog, whole.members()[index].key)) {
            if (whole.find(requirement) == nullptr) {
                whole.add(requirement, Value::map().at(keys.position()));
            }
        }
    }
    return whole;
}

void readBlueprint(Reader& reader, const Value& value, EntitySpec& spec) {
    requireMap(value);
    const Catalog& catalog = *reader.catalog;
    const bool standsAsItIs = value.find(historyKey) != nullptr;
    const Leniency usual = reader.leniency;
    reader.leniency = standsAsItIs ? std::max(usual, Leniency::snapshot) : usual;
    spec.source = value.isNull() ? Value::map().at(value.position()) : value;
    Value keys = standsAsItIs ? value : withComponents(catalog, overItsItem(catalog, spec.source));
    spec.components = componentsOf(catalog, keys);
    for (const Shared<ComponentDef>& component : spec.components) {
        reader.within(component->id, [&] {
            Value fields = readFields(reader, *component, keys[component->id]);
            spec.fields =
                Shared<Value>(Value(spec.fields.orEmpty()).add(component->id, std::move(fields)).canonical());
        });
        keys.erase(component->id);
    }
    dropUnknownKeys(reader, keys);
    reader.within("", [&] { readRecord(reader, keys, spec); });
    reader.leniency = usual;
}

EntitySpec readBlueprintOfStep(const World& world, const Value& keys, const Compiler& compiler) {
    Reader reader(world.catalog(), &compiler, world.now());
    EntitySpec spec;
    reader.within("", [&] { readBlueprint(reader, keys, spec); });
    reader.throwFirstError();
    return spec;
}

Value writeBlueprint(const Writer& writer, const EntitySpec& spec) {
    Value keys = writeRecord(writer, spec);
    for (const Member& component : spec.fields.orEmpty().members()) {
        keys.add(component.key, writer.part == Writer::Part::definition ? Value::map() : component.value);
    }
    return keys;
}

}  // namespace satchel::core
