#include "scenes/component_reading.hpp"

#include "scenes/catalog_reading.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/copy_data.hpp"
#include "schema/leaf_codecs.hpp"
#include "view/dump.hpp"

namespace satchel::core {
namespace {

using Drafts = std::map<std::string, ComponentDef, std::less<>>;

ComponentDef readComponent(Reader& reader, const std::string& id, const Value& definition) {
    const FieldShape* builtIn = shapeOf<EntitySpec>().findField(id);
    if ((builtIn != nullptr && !builtIn->options.yields) || contains(derivedDumpKeys, id) ||
        id == "requires" || id == "fields") {
        failAt(definition.position(), "{} is built in; give the component another id", cite(id));
    }
    requireMap(definition);
    ComponentDef component{.id = id, .requirements = {}, .tags = {}, .hooks = {}, .source = definition};
    Value accumulating = Value::map();
    for (const Member& member : definition.members()) {
        if (member.key == "tags" || member.key == "hooks") {
            accumulating.addMember(member);
        } else if (member.key == "requires") {
            reader.within(member.key, [&] {
                kind::read(reader, member.value, component.requirements, kind::WordList{});
            });
        } else if (member.key != "fields") {
            component.keys.addMember(member);
        } else if (!member.value.isNull()) {
            requireMap(member.value);
            requireFiniteNumbers(member.value);
            component.fields = member.value;
        }
    }
    component.keys.at(definition.position());
    Profile profile;
    readRecord(reader, accumulating, profile);
    component.tags = std::move(profile.tags);
    component.hooks = std::move(profile.hooks);
    return component;
}

void dropUnknownRequirements(Reader& reader, const Drafts& drafts, ComponentDef& component) {
    std::erase_if(component.requirements, [&](const std::string& id) {
        const FieldShape* builtIn = shapeOf<EntitySpec>().findField(id);
        if (drafts.contains(id) ||
            (builtIn != nullptr && builtIn->options.isComponent && !builtIn->options.isInternal)) {
            return false;
        }
        const std::string hint = didYouMean(id, drafts);
        reader.error(component.source["requires"].position(),
                     formatted("{} requires the unknown component {}{}", component.id, cite(id),
                               hint.empty() ? shapeOf<EntitySpec>().suggestField(id) : hint));
        return true;
    });
    // A component that has another component's id as a key requires that component.
    for (const std::string& key : component.keys.keys()) {
        if (drafts.contains(key) && !contains(component.requirements, key)) {
            component.requirements.push_back(key);
        }
    }
}

/// Reports and drops requirements that close a cycle or nest too deeply, by depth-first search. Returns the
/// length of the longest chain of requirements from this component.
int breakCycles(Reader& reader, Drafts& drafts, const std::string& id, Words& chain,
                std::map<std::string, int>& checked) {
    if (const auto found = checked.find(id); found != checked.end()) {
        return found->second;
    }
    ComponentDef& component = drafts.at(id);
    int longest = 0;
    chain.push_back(id);
    std::erase_if(component.requirements, [&](const std::string& required) {
        const bool isCycle = contains(chain, required);
        const bool goesOn = !isCycle && drafts.contains(required) && std::ssize(chain) <= limits::nesting;
        const int length = goesOn ? breakCycles(reader, drafts, required, chain, checked) : 0;
        if (isCycle || std::ssize(chain) + length > limits::nesting) {
            reader.error(component.source.position(),
                         isCycle ? formatted("requirements go round in a cycle: {} -> {}",
                                             joinWith(chain, " -> "), required)
                                 : formatted("requirements pass the limit of {} levels", limits::nesting));
            return true;
        }
        longest = std::max(longest, length);
        return false;
    });
    chain.pop_back();
    return checked[id] = longest + 1;
}

}  // namespace

void readComponents(Reader& reader, const Value& scene, Catalog& catalog) {
    Drafts drafts;
    forEachDefinition(reader, scene, "components", limits::items, [&](const Member& member) {
        drafts.emplace(member.key, readComponent(reader, member.key, member.value));
    });
    reader.within("components", [&] {
        std::map<std::string, int> checked;
        Words chain;
        for (auto& [id, component] : drafts) {
            dropUnknownRequirements(reader, drafts, component);
        }
        for (const auto& [id, component] : drafts) {
            breakCycles(reader, drafts, id, chain, checked);
        }
    });
    for (auto& [id, component] : drafts) {
        catalog.components.emplace(id, std::move(component));
    }
}

void checkComponents(Reader& reader, const Catalog& catalog) {
    // A component may give partial values for the entity to complete, so only the keys are checked here.
    for (const auto& entry : catalog.components) {
        for (const Member& member : entry.second->keys.members()) {
            if (catalog.components.contains(member.key)) {
                continue;
            }
            if (member.key == "aliases") {
                reader.error(member.keyPosition(),
                             formatted("components.{}: `aliases` names one entity, so give it to the entity",
                                       entry.first));
            } else if (shapeOf<EntitySpec>().findField(member.key) == nullptr) {
                reader.error(
                    member.keyPosition(),
                    formatted("components.{}: unknown key {}{}", entry.first, cite(member.key),
                              sceneShape().findField("components")->shape.element->suggestField(member.key)));
            }
        }
    }
}

}  // namespace satchel::core
