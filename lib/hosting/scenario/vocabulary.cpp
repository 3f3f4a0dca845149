#include "scenario/vocabulary.hpp"

#include "base/numbers.hpp"
#include "model/name_quoting.hpp"
#include "model/specs.hpp"
#include "schema/shape.hpp"
#include "view/dump.hpp"

namespace satchel::core {

Vocabulary::Vocabulary(const World& world, const Value& document, std::span<const Step> steps) {
    gather(document);
    for (const FieldShape& field : shapeOf<EntitySpec>().fields) {
        entityTags.insert(foldCase(field.key));
    }
    for (const Step& step : steps) {
        gather(step);
    }
    // A loaded save may have added names that the document lacks.
    for (const EntityId entity : world.entitiesById()) {
        entities.insert(world[entity].id);
        std::ranges::transform(world[entity].traits().tags, std::inserter(entityTags, entityTags.end()),
                               foldCase);
        gather(world[entity].storage || world[entity].timers || world[entity].raised
                   ? dumpEntity(world, entity)
                   : Value());
    }
    for (const auto& [id, component] : world.catalog().components) {
        entityTags.insert(id);
    }
    std::ranges::copy(document["entities"].keys(), std::inserter(entities, entities.end()));
    for (const Value& id : document["$gone"].elements()) {
        entities.insert(id.text());
    }
    for (const ItemDef& item : world.catalog().items) {
        stems_.insert(item.entity ? plainFormOf(item.id) : "loot");
        itemTags.insert(item.tags.begin(), item.tags.end());
        if (item.use) {
            cooldowns.insert(item.use->cooldownGroup.empty() ? "item:" + item.id : item.use->cooldownGroup);
        }
    }
}

bool Vocabulary::hasEntity(std::string_view id) const {
    const std::size_t dash = id.rfind('-');
    const bool isNumbered = dash != std::string_view::npos && parseDigits(id.substr(dash + 1));
    return entities.contains(id) ||
           (isNumbered && (stems_.contains(id.substr(0, dash)) || entities.contains(id.substr(0, dash)) ||
                           id.size() == limits::idLength));
}

void Vocabulary::gather(const Value& value) {
    const auto addKeys = [](Names& names, const Value& map) {
        std::ranges::move(map.keys(), std::inserter(names, names.end()));
    };
    for (const Value& element : value.elements()) {
        gather(element);
    }
    for (const Member& member : value.members()) {
        if (member.key == "stats" || member.key == "modifiers" || member.key == "buffs" ||
            member.key == raisedKey) {
            addKeys(stats, member.value);
        } else if (member.key == "tags") {
            for (const Value& tag : member.value.oneOrMore()) {
                std::ranges::transform(splitAtBlanks(tag.text()), std::inserter(entityTags, entityTags.end()),
                                       foldCase);
                entityTags.insert(foldCase(tag.text()));
            }
        } else if (member.key == "stat") {
            stats.insert(member.value.text());
        } else if (member.key == "sections") {
            addKeys(sections, member.value);
        } else if (member.key == "cooldowns") {
            addKeys(cooldowns, member.value);
        } else if (member.key == equipmentName) {
            addKeys(equipmentSlots, member.value);
            for (const Value& slot : member.value["slots"].elements()) {
                equipmentSlots.insert(slot.text());
            }
        }
        gather(member.value);
    }
}

void Vocabulary::gather(const Step& step) {
    for (const Argument& argument : step.arguments) {
        const std::string_view placeholder = argument.parameter->placeholder;
        if (placeholder == "STAT") {
            stats.insert(argument.text);
        } else if (placeholder == "ID" || placeholder == "NAME") {
            entities.insert(argument.text);
        } else if (placeholder == "COMPONENT") {
            gather(Value::map().add(
                argument.text, step.find("with") != nullptr ? step.find("with")->json.orEmpty() : Value()));
        }
        gather(argument.json.orEmpty());
    }
    if (step.inner) {
        gather(*step.inner);
    }
}

}  // namespace satchel::core
