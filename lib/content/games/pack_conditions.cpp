#include "games/pack_conditions.hpp"

#include <algorithm>
#include <array>
#include "base/formatted.hpp"

namespace satchel::core {

namespace {

using Truth = PackVerdict::Truth;

PackVerdict verdictOf(bool holds) {
    return {holds ? Truth::yes : Truth::no};
}

PackVerdict negated(const PackVerdict& verdict) {
    return verdict.truth == Truth::unknown ? verdict : verdictOf(verdict.truth == Truth::no);
}

const std::string& typeOfCondition(const Value& condition) {
    return condition[condition["condition"].isText() ? "condition" : "type"].text();
}

/// Evaluates one condition in three-valued logic. Fabric, Forge and NeoForge use the same names for the
/// conditions that they share.
class PackConditionJudge {
public:
    PackConditionJudge(const Value& condition, const PackFacts& facts)
        : condition_(condition), facts_(facts) {}

    PackVerdict judge() const {
        const std::vector<std::string_view> type = splitAt(typeOfCondition(condition_), ':');
        if (type.size() != 2 || !contains(loaders, type.front())) {
            return unknown();
        }
        const std::string_view name = type.back();
        if (name == "true" || name == "always" || name == "false" || name == "never") {
            return verdictOf(name == "true" || name == "always");
        }
        if (name == "not") {
            return condition_["value"].isMap() ? negated(judgeCondition(condition_["value"], facts_))
                                               : unknown();
        }
        if (name == "and" || name == "or") {
            return ofValues(name == "and", [&](const Value& part) { return judgeCondition(part, facts_); });
        }
        if (name == "mod_loaded") {
            return isLoaded(condition_["modid"]);
        }
        if (name == "all_mods_loaded" || name == "any_mods_loaded" || name == "any_mod_loaded") {
            return ofValues(name == "all_mods_loaded", [&](const Value& mod) { return isLoaded(mod); });
        }
        return judgeItems(name);
    }

private:
    static constexpr auto loaders = std::to_array<std::string_view>({"fabric", "forge", "neoforge"});

    PackVerdict unknown() const { return {Truth::unknown, condition_}; }

    PackVerdict judgeItems(std::string_view name) const {
        const Value& registry = condition_["registry"];
        if (facts_.tags == nullptr ||
            !(registry.isNull() || withoutUsualNamespace(registry.text()) == "item")) {
            return unknown();
        }
        if (name == "item_exists" || name == "registered") {
            return exists(condition_[name == "registered" ? "value" : "item"]);
        }
        if (name == "registry_contains") {
            return ofValues(true, [&](const Value& item) { return exists(item); });
        }
        if (name == "tag_empty") {
            return negated(isPopulated(condition_["tag"]));
        }
        if (name == "tags_populated" || name == "item_tags_populated") {
            return ofValues(true, [&](const Value& tag) { return isPopulated(tag); });
        }
        return unknown();
    }

    template <class Judge>
    PackVerdict ofValues(bool needsAll, Judge judgeOne) const {
        if (!condition_["values"].isList()) {
            return unknown();
        }
        PackVerdict whole = verdictOf(needsAll);
        for (const Value& value : condition_["values"].elements()) {
            const PackVerdict part = judgeOne(value);
            if (needsAll ? part.truth < whole.truth : part.truth > whole.truth) {
                whole = part;
            }
        }
        return whole;
    }

    PackVerdict isLoaded(const Value& mod) const {
        // The mod loader that the condition is written for always counts as loaded.
        const std::string_view loader = splitAt(typeOfCondition(condition_), ':').front();
        const bool isLoader =
            mod.text() == loader ||
            (loader == "fabric" && (mod.text() == "fabricloader" || mod.text() == "fabric-api"));
        return mod.isText() ? verdictOf(isLoader || facts_.mods.contains(mod.text())) : unknown();
    }

    PackVerdict exists(const Value& item) const {
        if (!item.isText()) {
            return unknown();
        }
        const std::string id = withoutUsualNamespace(item.text());
        if (!facts_.mayHaveItem(id)) {
            return verdictOf(false);
        }
        return facts_.certainItems.contains(id) || facts_.conditionalItems.contains(id) ? verdictOf(true)
                                                                                        : unknown();
    }

    PackVerdict isPopulated(const Value& tag) const {
        return tag.isText() ? verdictOf(!facts_.tags->itemsOf(withoutUsualNamespace(tag.text())).empty())
                            : unknown();
    }

    const Value& condition_;
    const PackFacts& facts_;
};

}  // namespace

std::string PackVerdict::whyUnknown() const {
    const std::string& type = typeOfCondition(obstacle);
    return type.empty() ? "with a condition that has no type"
                        : formatted("with the condition {}, which Satchel cannot judge", cite(type));
}

bool PackFacts::mayHaveItem(const std::string& id) const {
    const std::size_t colon = id.find(':');
    return colon == std::string::npos || mods.contains(id.substr(0, colon)) || certainItems.contains(id);
}

bool isConditionsKey(std::string_view key) {
    constexpr auto keys =
        std::to_array<std::string_view>({"conditions", "fabric:load_conditions", "forge:condition",
                                         "forge:conditions", "neoforge:conditions"});
    return contains(keys, key);
}

bool hasConditions(const Value& document) {
    return std::ranges::any_of(document.members(), isConditionsKey, &Member::key);
}

PackVerdict judgeCondition(const Value& condition, const PackFacts& facts) {
    if (!condition.isList()) {
        return PackConditionJudge(condition, facts).judge();
    }
    PackVerdict all;
    for (const Value& part : condition.elements()) {
        const PackVerdict verdict = judgeCondition(part, facts);
        all = verdict.truth < all.truth ? verdict : all;
    }
    return all;
}

PackVerdict judgeConditionsOf(const Value& document, const PackFacts& facts) {
    Value all = Value::list();
    for (const Member& member : document.members()) {
        if (isConditionsKey(member.key)) {
            all.push(member.value);
        }
    }
    return judgeCondition(all, facts);
}

}  // namespace satchel::core
