#include "scenario/idle_tests.hpp"

#include <algorithm>
#include <map>
#include "base/json_pointer.hpp"
#include "base/numbers.hpp"
#include "scenario/vocabulary.hpp"
#include "schema/shape.hpp"
#include "serialization/yaml.hpp"
#include "session/condition_judge.hpp"

namespace satchel::core {

namespace {

/// An outline of what a dump can hold, besides declared state. A key in capitals matches any name of that
/// kind. A value in capitals refers to the top-level part of that name. A value of `any` is not checked.
constexpr std::string_view dumpOutline = R"(
DUMP: {satchel: , hash: , entities: {ENTITY: ENTITY}}
ENTITY:
  at:
  heldBy:
  item:
  data: any
  position: {INDEX: }
  recipes: {INDEX: }
  health: {current: , maximum: }
  loot: STACK
  stats: {STAT: {base: , value: , modifiers: {INDEX: {source: , flat: , percent: , more: , seconds: }}}}
  cooldowns: {COOLDOWN: }
  inventory: CONTAINER
  sections: {SECTION: CONTAINER}
  equipment: {SLOT: STACK}
  inactive: {INDEX: }
  abilities: {INDEX: }
  attachments: any
  hidden: {INDEX: }
  weapons: {wielded: , sheathed: }
CONTAINER: {slots: {INDEX: STACK}, stacks: {INDEX: STACK}, columns: , rows: , weight: , active: }
STACK: {item: , count: , data: any, entity: , id: , x: , y: , rotated: }
)";

Value withDeclaredState(Value outline, const Shape& shape) {
    for (const FieldShape& field : shape.fields) {
        if (field.options.state && field.options.state->visibility != Visibility::nobody &&
            outline.find(field.key) == nullptr) {
            outline.add(field.key, field.shape.element ? Value("any") : withDeclaredState({}, field.shape));
        }
    }
    return outline;
}

class IdleTestFinder {
public:
    IdleTestFinder(const World& world, const Vocabulary& vocabulary)
        : vocabulary_(vocabulary), slots_(vocabulary.equipmentSlots) {
        Value entity = withDeclaredState(parts_["ENTITY"], shapeOf<EntityState>());
        for (const auto& [id, component] : world.catalog().components) {
            Value fields;
            for (const std::string& key : component->fields.keys()) {
                fields.add(key, "any");
            }
            entity.set(id, std::move(fields));
        }
        parts_.set("ENTITY", std::move(entity))
            .set("DUMP", withDeclaredState(parts_["DUMP"], shapeOf<GlobalState>()));
        std::ranges::copy(EquipmentSpec().slotNames, std::inserter(slots_, slots_.end()));
        std::ranges::transform(vocabulary.stats, std::inserter(foldedStats_, foldedStats_.end()), foldCase);
    }

    /// The warning for a clause, or an empty string if the scene could have everything that the clause names.
    std::string faultOf(const Clause& clause) const {
        if (clause.subject.find('$') != std::string::npos) {
            return {};
        }
        if (clause.kind == Clause::Kind::stat && !foldedStats_.contains(foldCase(clause.subject))) {
            return formatted("nothing in the scene has the stat {}, so it is always 0{}",
                             cite(clause.subject), hint(clause.subject, vocabulary_.stats));
        }
        if (!clause.tag.empty() && !vocabulary_.itemTags.contains(clause.tag)) {
            return formatted("no item is tagged {}, so the count is always 0{}", cite(clause.tag),
                             hint(clause.tag, vocabulary_.itemTags));
        }
        // A file without entities is a catalog, whose crafting stations are in the scenes that include it.
        if (clause.kind == Clause::Kind::near && !vocabulary_.entities.empty() &&
            !vocabulary_.entityTags.contains(foldCase(clause.subject))) {
            return formatted("nothing in the scene is tagged {}, so it is never near{}", cite(clause.subject),
                             hint(clause.subject, vocabulary_.entityTags));
        }
        return clause.kind == Clause::Kind::pointer ? faultOfPointer(clause.subject) : "";
    }

    /// Warnings about the stats that an item requires and the slots that it blocks.
    Words faultsOf(const Wearable& wearable) const {
        Words faults;
        for (const auto& [stat, least] : wearable.requirements) {
            if (!vocabulary_.stats.contains(stat)) {
                faults.push_back(formatted("`requires` has the stat {}, which nothing in the scene has{}",
                                           cite(stat), hint(stat, vocabulary_.stats)));
            }
        }
        for (const std::string& blocked : wearable.blocks) {
            if (std::ranges::none_of(
                    slots_, [&](const std::string& slot) { return Wearable::nameFits(blocked, slot); })) {
                faults.push_back(formatted("`blocks` has the slot {}, which nothing in the scene has{}",
                                           cite(blocked), hint(blocked, slots_)));
            }
        }
        return faults;
    }

    Words faultsOf(const Shop& shop) const {
        Words faults;
        for (const std::string& tag : shop.buys.value_or(Words())) {
            if (!vocabulary_.itemTags.contains(tag)) {
                faults.push_back(formatted("`buys` has the tag {}, which no item has{}", cite(tag),
                                           hint(tag, vocabulary_.itemTags)));
            }
        }
        return faults;
    }

private:
    static std::string hint(const std::string& misspelt, const Vocabulary::Names& names) {
        Suggester suggester(misspelt);
        forEachNeighbour(names, misspelt, [&](const std::string& name) { suggester.offer(name); });
        return suggester.hint();
    }

    const Vocabulary::Names* namesOfKind(std::string_view kind) const {
        const std::map<std::string_view, const Vocabulary::Names*> kinds = {
            {"ENTITY", &vocabulary_.entities},
            {"STAT", &vocabulary_.stats},
            {"COOLDOWN", &vocabulary_.cooldowns},
            {"SECTION", &vocabulary_.sections},
            {"SLOT", &slots_}};
        return kinds.contains(kind) ? kinds.at(kind) : nullptr;
    }

    bool standsFor(const std::string& key, const std::string& token) const {
        if (key == "ENTITY" || key == "INDEX") {
            return key == "ENTITY" ? vocabulary_.hasEntity(token)
                                   : parseDigits(token) && (token == "0" || !token.starts_with('0'));
        }
        const Vocabulary::Names* names = namesOfKind(key);
        return names != nullptr ? names->contains(token) : key == token;
    }

    std::string faultOfPointer(const std::string& pointer) const {
        Value part = parts_["DUMP"];
        for (const std::string& token : tokensOfPointer(pointer)) {
            const auto found = std::ranges::find_if(
                part.members(), [&](const Member& member) { return standsFor(member.key, token); });
            if (found == part.members().end()) {
                const Vocabulary::Names* names =
                    part.isEmpty() ? nullptr : namesOfKind(part.members().front().key);
                return formatted("no dump of the scene can have {} there, so {} is always null{}",
                                 cite(token), cite(pointer),
                                 names != nullptr ? hint(token, *names) : didYouMean(token, part.keys()));
            }
            if (found->value.text() == "any") {
                break;
            }
            part = Value(found->value.isText() ? parts_[found->value.text()] : found->value);
        }
        return {};
    }

    const Vocabulary& vocabulary_;
    Vocabulary::Names slots_;
    Vocabulary::Names foldedStats_;
    Value parts_ = parseYaml(std::string(dumpOutline));
};

/// Warns of tags that differ only in letter case. Such a typo in one cell of a sheet would keep the item out
/// of a shop or a recipe.
void findTagsInTwoCases(const World& world, const Value& document, Findings& findings) {
    std::map<std::string, std::string> firstSpellings;
    for (const Member& item : document["items"].members()) {
        for (const std::string& tag : world[world.catalog().findItemById(item.key)].tags) {
            if (const std::string& first = firstSpellings.try_emplace(foldCase(tag), tag).first->second;
                first != tag) {
                findings.warnings.push_back(
                    {item.keyPosition(),
                     formatted("the tags {} and {} differ in letter case, and do not match", cite(tag),
                               cite(first))});
            }
        }
    }
}

}  // namespace

void findIdleTests(const World& world, const Value& document, Findings& findings) {
    findTagsInTwoCases(world, document, findings);
    if (findings.conditions.empty() && (document["entities"].isEmpty() ||
                                        !(world.catalog().hasGearRules() || world.catalog().hasPrices()))) {
        return;
    }
    const Vocabulary vocabulary(world, document, findings.steps);
    const IdleTestFinder finder(world, vocabulary);
    const auto warnOf = [&](const auto& definition, const Member& written) {
        for (std::string& fault : finder.faultsOf(definition)) {
            findings.warnings.push_back({written.keyPosition(), std::move(fault)});
        }
    };
    for (const Member& item : document["items"].members()) {
        warnOf(world[world.catalog().findItemById(item.key)].equip.orEmpty(), item);
    }
    for (const Member& entity : document["entities"].members()) {
        if (const EntityId id = world.findEntity(entity.key)) {
            warnOf(world[id].traits().shop.orEmpty(), entity);
        }
    }
    for (const auto& written : findings.conditions) {
        forEachClause(written.first, [&](const Clause& clause) {
            if (std::string fault = finder.faultOf(clause); !fault.empty()) {
                findings.warnings.push_back({written.second, std::move(fault)});
            }
        });
    }
}

}  // namespace satchel::core
