#include "session/name_check.hpp"

#include "model/specs.hpp"
#include "serialization/json.hpp"
#include "session/condition_judge.hpp"
#include "session/whole_names.hpp"

namespace satchel::core {
namespace {

class NameCheck {
public:
    enum class Depth : std::uint8_t { misreadings, all };

    NameCheck(const Scene& scene, Depth depth, Findings& findings)
        : scene_(scene),
          catalog_(scene.world.catalog()),
          isName_(namesKnownTo(scene.world, {}, Role::author)),
          depth_(depth),
          findings_(findings) {}

    void step(const Step& step, SourcePosition position) {
        if (depth_ == Depth::all) {
            findings_.steps.push_back(step);
        }
        // A step inside `try` is expected to fail, so it is not checked.
        if (step.verb == nullptr || step.verb->traits.inner == InnerStep::runCatchingErrors ||
            step.verb->traits.inner == InnerStep::queued || checksWholeReading(step, position)) {
            return;
        }
        for (const Argument& argument : step.arguments) {
            // A shop may also sell an entity, by its own name.
            if (argument.parameter->placeholder == "ITEM" &&
                !(step.verb->audience == Audience::player && isName_(argument.text))) {
                item(argument.text, position);
            } else if (argument.parameter->placeholder == "RECIPE") {
                recipe(argument.text, position);
            } else if (argument.parameter->placeholder == "TABLE") {
                lootTable(argument.text, position);
            }
        }
        if (step.condition) {
            condition(*step.condition, position);
        }
        if (step.inner) {
            this->step(*step.inner, position);
        }
    }

    void condition(const Condition& condition, SourcePosition position) {
        findings_.conditions.emplace_back(condition, position);
        forEachClause(condition, [&](const Clause& clause) {
            if (clause.namesAnItem()) {
                possession(withWholeName(catalog_, clause), position);
            }
        });
    }

    void definitions() {
        isInDefinition_ = true;
        for (const Parsed<Step>& parsed : scene_.hookSteps) {
            step(*parsed.form, parsed.source.position());
        }
        // If the scene has no other errors, its goal is checked later, when the scene opens.
        if (const auto& goal = scene_.settings.goal; goal && !scene_.errors.empty()) {
            condition(*goal->form, goal->source.position());
        }
        for (const ItemDef& item : catalog_.items) {
            hooks(item.hooks);
            hooks(item.entity.orEmpty().hooks);
        }
        for (const auto& [id, component] : catalog_.components) {
            hooks(component->hooks);
        }
        for (const Recipe& recipe : catalog_.recipes) {
            if (recipe.requirement && recipe.requirement->form) {
                condition(*recipe.requirement->form, recipe.requirement->source.position());
            }
        }
        if (depth_ == Depth::misreadings) {
            return;
        }
        for (const Shared<Entity>& entity : scene_.world.state().entities) {
            hooks(entity.orEmpty().traits().hooks);
        }
    }

private:
    template <class HookKind>
    void hooks(const std::map<HookKind, HookSteps>& hooks) {
        for (const auto& [hook, steps] : hooks) {
            for (const Parsed<Step>& parsed : steps) {
                // A step that does not parse has already been reported.
                if (parsed.form) {
                    step(*parsed.form, parsed.source.position());
                    variables(parsed.source, variableOf(hook));
                }
            }
        }
    }

    static std::string_view variableOf(ItemHook /*hook*/) { return "$item"; }
    static std::string_view variableOf(Hook hook) {
        constexpr auto withItem = std::to_array({Hook::accept, Hook::take, Hook::drop, Hook::attach});
        return hook == Hook::change ? "$container" : contains(withItem, hook) ? "$item" : "";
    }

    void variables(const Value& source, std::string_view bound) {
        for (const std::string_view variable : {"$item", "$container"}) {
            if (depth_ == Depth::all && variable != bound &&
                findVariable(toJson(source), variable) != std::string::npos) {
                findings_.warnings.push_back(
                    {source.position(),
                     formatted("this hook has no {}, so the step is an error when it runs", variable)});
            }
        }
    }

    /// Checks the reading in which numbers belong to names. Returns true if the step needs no further checks.
    bool checksWholeReading(const Step& step, SourcePosition position) {
        if (step.text.empty() || (depth_ == Depth::misreadings && !step.misreading)) {
            return false;
        }
        const auto whole = readWholeNames(step, isName_, Numbers::all);
        if (!whole) {
            // A script may still spawn an entity with the name, so leave the error to the run if the script
            // can run.
            if (step.misreading && (isInDefinition_ || !scene_.errors.empty())) {
                findings_.errors.push_back({position, step.misreading->what(), step.misreading->code()});
            }
            return static_cast<bool>(step.misreading);
        }
        const auto isAmbiguous = [&](const auto& names) { return isName_(names.first); };
        if (step.misreading || step.hasSignedNumber || !std::ranges::all_of(whole->names, isAmbiguous)) {
            this->step(whole->step, position);
            return true;
        }
        warnOfCount(whole->names.front().first, whole->names.front().second, position);
        return false;
    }

    void warnOfCount(std::string_view usual, std::string_view whole, SourcePosition position) {
        findings_.warnings.push_back({position, formatted("this is read as {} and a number, though something "
                                                          "is called {}; quote the name that you mean",
                                                          cite(usual), cite(whole))});
    }

    void possession(const Clause& clause, SourcePosition position) {
        const std::string_view name = itemAndContainerOf(catalog_, clause).first;
        const Clause whole = asWholeName(clause);
        const auto [wholeName, wholeContainer] = itemAndContainerOf(catalog_, whole);
        if (clause.misreading && !(wholeName == name && isName_(wholeContainer))) {
            findings_.errors.push_back({position, clause.misreading->what(), clause.misreading->code()});
        } else if (wholeName != name && !catalog_.itemsCalled(wholeName).empty()) {
            warnOfCount(name, wholeName, position);
        }
        item(name, position);
    }

    void recipe(std::string_view name, SourcePosition position) {
        if (depth_ == Depth::all && !isVariable(name) && !catalog_.findRecipe(name)) {
            findings_.errors.push_back(
                {position, formatted("unknown recipe {}{}", cite(name), catalog_.suggestRecipe(name))});
        }
    }

    void lootTable(std::string_view name, SourcePosition position) {
        if (depth_ == Depth::all && !isVariable(name) && !catalog_.findLootTable(name)) {
            findings_.errors.push_back({position, formatted("unknown loot table {}{}", cite(name),
                                                            catalog_.suggestLootTable(name))});
        }
    }

    static bool isVariable(std::string_view name) { return name.find('$') != std::string_view::npos; }

    void item(std::string_view name, SourcePosition position) {
        if (depth_ == Depth::all && !isVariable(name) && catalog_.itemsCalled(name).empty() &&
            !catalog_.isStandIn(name)) {
            findings_.errors.push_back(
                {position, formatted("unknown item {}{}", cite(name), catalog_.suggestItem(name))});
        }
    }

    const Scene& scene_;
    const Catalog& catalog_;
    NameTest isName_;
    Depth depth_;
    Findings& findings_;
    bool isInDefinition_ = false;
};

}  // namespace

void checkNames(const Scene& scene, const Step& step, SourcePosition position, Findings& findings) {
    NameCheck(scene, NameCheck::Depth::all, findings).step(step, position);
}

void checkNamesInDefinitions(const Scene& scene, Findings& findings) {
    NameCheck(scene, NameCheck::Depth::all, findings).definitions();
}

std::vector<Problem> findMisreadings(const Scene& scene) {
    Findings findings;
    NameCheck(scene, NameCheck::Depth::misreadings, findings).definitions();
    return findings.errors;
}

}  // namespace satchel::core
