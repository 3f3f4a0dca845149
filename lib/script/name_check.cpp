#include "script/name_check.hpp"

#include "model/specs.hpp"
#include "script/conditions.hpp"

namespace satchel::core {
namespace {

class NameCheck {
public:
    NameCheck(const Catalog& catalog, std::vector<Problem>& problems)
        : catalog_(catalog), problems_(problems) {}

    void step(const Step& step, SourcePosition position) {
        // What is tried is expected to fail.
        if (step.verb == nullptr || step.verb->name == "try" || step.verb->name == "send") {
            return;
        }
        for (const Argument& argument : step.arguments) {
            if (argument.parameter->placeholder == "ITEM") {
                item(argument.text, position);
            } else if (argument.parameter->placeholder == "RECIPE" && !isVariable(argument.text) &&
                       !catalog_.findRecipe(argument.text)) {
                problems_.push_back({position, formatted("unknown recipe {}{}", cite(argument.text),
                                                         catalog_.suggestRecipe(argument.text))});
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
        for (const std::vector<Clause>& clauses : condition.alternatives) {
            for (const Clause& clause : clauses) {
                if (clause.kind <= Clause::Kind::wearing) {
                    item(itemAndContainerOf(catalog_, clause).first, position);
                }
            }
        }
    }

    template <class HookMap>
    void hooks(const HookMap& hooks) {
        for (const auto& [hook, steps] : hooks) {
            for (const Parsed<Step>& parsed : steps) {
                step(*parsed.form, parsed.source.position());
            }
        }
    }

private:
    static bool isVariable(std::string_view name) { return name.find('$') != std::string_view::npos; }

    void item(std::string_view name, SourcePosition position) {
        if (!isVariable(name) && catalog_.itemsCalled(name).empty() && !catalog_.isStandIn(name)) {
            problems_.push_back(
                {position, formatted("unknown item {}{}", cite(name), catalog_.suggestItem(name))});
        }
    }

    const Catalog& catalog_;
    std::vector<Problem>& problems_;
};

}  // namespace

void checkNames(const Catalog& catalog, const Step& step, SourcePosition position,
                std::vector<Problem>& problems) {
    NameCheck(catalog, problems).step(step, position);
}

void checkNamesInDefinitions(const Scene& scene, std::vector<Problem>& problems) {
    const World& world = scene.world;
    const Catalog& catalog = world.catalog();
    NameCheck check(catalog, problems);
    // A scene without other faults has its goal checked as it opens.
    if (const auto& goal = scene.settings.goal; goal && !scene.errors.empty()) {
        check.condition(*goal->form, goal->source.position());
    }
    for (const ItemDef& item : catalog.items) {
        check.hooks(item.hooks);
        check.hooks(item.entity.orEmpty().hooks);
    }
    for (const auto& [id, component] : catalog.components) {
        check.hooks(component->hooks);
    }
    for (const Recipe& recipe : catalog.recipes) {
        if (recipe.requirement) {
            check.condition(*recipe.requirement->form, recipe.requirement->source.position());
        }
    }
    for (const Shared<Entity>& entity : world.state().entities) {
        check.hooks(entity.orEmpty().traits().hooks);
    }
}

}  // namespace satchel::core
