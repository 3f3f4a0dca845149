#include "solver/survey.hpp"

#include "model/specs.hpp"
#include "rules/act.hpp"
#include "rules/name_lookup.hpp"
#include "session/whole_names.hpp"

namespace satchel::core {
namespace {

class Surveyor {
public:
    Surveyor(const World& world, EntityId actor, Survey& survey)
        : world_(world), actor_(actor), survey_(survey) {}

    void lookAtWorld() {
        for (const Shared<Entity>& entity : world_.state().entities) {
            if (entity && entity->profile) {
                lookAt(*entity->profile, static_cast<bool>(entity->item));
            }
            survey_.gearMatters =
                survey_.gearMatters || (entity && entity->health && entity.get() != &world_[actor_]);
        }
        for (const Shared<Container>& container : world_.state().containers) {
            survey_.hasOverrides =
                survey_.hasOverrides || (container && !container->rules->overrides.empty());
        }
        // Which items are worn then depends on where each lies.
        const Storage& storage = world_[actor_].containers();
        survey_.isMonotone = survey_.isMonotone && std::ssize(storage.worn) == (storage.equipment ? 1 : 0);
        const bool hasHand = !world_[actor_].containers().hand.empty();
        for (const ItemDef& item : world_.catalog().items) {
            for (const auto& [hook, steps] : item.hooks) {
                lookAt(steps, false);
            }
            if (item.entity) {
                lookAtBlueprint(*item.entity);
            }
            // Which item is in hand depends on where each lies.
            survey_.isMonotone = survey_.isMonotone && !(hasHand && item.held);
        }
        for (const Recipe& recipe : world_.catalog().recipes) {
            if (recipe.requirement) {
                lookAt(*recipe.requirement->form, true);
            }
        }
    }

    /// `isWanted` is false where the condition's being true may as well hurt as help.
    void lookAt(const Condition& condition, bool isWanted) {
        for (const std::vector<Clause>& clauses : condition.alternatives) {
            for (const Clause& clause : clauses) {
                lookAt(clause, isWanted && !clause.isNegated);
            }
        }
    }

private:
    void lookAt(const Clause& clause, bool isWanted) {
        using Kind = Clause::Kind;
        if (const Clause whole = withWholeName(world_.catalog(), clause); whole.subject != clause.subject) {
            return lookAt(whole, isWanted);
        }
        const bool wantsMore = isWanted && (clause.comparison == Comparison::atLeast ||
                                            clause.comparison == Comparison::greater);
        if (clause.kind <= Kind::wearing) {
            const std::span<const ItemId> items = itemsCalled(world_, clause.subject);
            survey_.named.insert(items.begin(), items.end());
            survey_.isMonotone =
                survey_.isMonotone && !items.empty() && !world_.catalog().isStandIn(clause.subject);
        }
        if (clause.kind == Kind::has || clause.kind == Kind::count || clause.kind == Kind::near) {
            // Loot comes near by being dropped.
            survey_.isMonotone =
                survey_.isMonotone && wantsMore && !equalsIgnoringCase(clause.subject, "loot");
        } else if (clause.kind == Kind::fact) {
            survey_.isMonotone = false;
        } else if (clause.kind == Kind::pointer) {
            lookAtPointer(splitAt(clause.subject, '/'));
        }
        survey_.gearMatters = survey_.gearMatters || (clause.kind >= Kind::wearing &&
                                                      clause.kind != Kind::at && clause.kind != Kind::near);
    }

    void lookAtPointer(const std::vector<std::string_view>& tokens) {
        constexpr auto unmovedByCarrying =
            std::to_array<std::string_view>({"lock", "container", "holder", "health", "wallet", "recipes"});
        const bool isWithinEntity = tokens.size() > 2 && tokens[1] == "entities";
        const std::string_view key = isWithinEntity && tokens.size() > 3 ? tokens[3] : "";
        const EntityId entity = isWithinEntity ? world_.findEntity(tokens[2]) : EntityId();
        const bool isPlaceOfFixture = key == "at" && entity && !world_[entity].item && !world_[entity].loot;
        const bool isUnmoved =
            isPlaceOfFixture || contains(unmovedByCarrying, key) || world_.catalog().components.contains(key);
        survey_.isMonotone = survey_.isMonotone && isUnmoved;
        survey_.readsClock = survey_.readsClock || !isWithinEntity;
        survey_.readsNames = survey_.readsNames || !isUnmoved;
    }

    void lookAt(const Profile& profile, bool isPortable) {
        survey_.isMonotone = survey_.isMonotone && !(isPortable && profile.place);
        survey_.hasExits = survey_.hasExits || !profile.place.orEmpty().exits.empty();
        for (std::size_t index = 0; index < hookNames.size(); ++index) {
            const auto hook = static_cast<Hook>(index);
            if (hook != Hook::list && profile.hasHook(hook)) {
                survey_.hasTicks = survey_.hasTicks || hook == Hook::tick;
                survey_.isMonotone =
                    survey_.isMonotone && hook != Hook::take && hook != Hook::drop && hook != Hook::change;
                lookAt(stepsOf(profile, hook), hook == Hook::tick);
            }
        }
    }

    void lookAtBlueprint(EntitySpec blueprint) {
        lookAt(blueprint, true);
        survey_.hasOverrides = survey_.hasOverrides || !blueprint.sections.empty() ||
                               (blueprint.inventory && !blueprint.inventory->overrides.empty());
        blueprint.forEachStack([&](const StackRecord& stack) {
            survey_.unlimited.insert(stack.item);
            survey_.isCountable = survey_.isCountable && !stack.data;
        });
    }

    void lookAt(const HookSteps& steps, bool isTick) {
        for (const Parsed<Step>& parsed : steps) {
            for (const Step* step = parsed.form.get(); step != nullptr && step->verb != nullptr;
                 step = step->inner.get()) {
                if (step->hasSignedNumber || step->misreading ||
                    (!step->text.empty() && step->verb->name == "add" &&
                     itemsCalled(world_, step->find("item")->text).empty())) {
                    // What it does depends on the names that the world has when it runs.
                    survey_.isCountable = survey_.isMonotone = false;
                    survey_.gearMatters = survey_.readsNames = survey_.hasTicks = true;
                    break;
                }
                if (step->condition) {
                    lookAt(*step->condition, false);
                }
                lookAt(*step, isTick);
            }
        }
    }

    /// Whether the step takes copies that the actor must have, or be refused: having more then never costs
    /// more.
    bool isToll(const Step& step) {
        const Argument* what = step.verb->name == "remove" ? step.find("what") : nullptr;
        const Argument* from = step.find("from");
        const Argument* count = step.find("count");
        const Argument* exact = step.find("exact");
        const std::span<const ItemId> items =
            what != nullptr ? itemsCalled(world_, what->text) : std::span<const ItemId>();
        survey_.named.insert(items.begin(), items.end());
        return items.size() == 1 && from != nullptr && from->text == "$actor" &&
               step.find("data") == nullptr &&
               (count == nullptr || count->number == 1 || (exact != nullptr && exact->number == 1));
    }

    void lookAt(const Step& step, bool isTick) {
        constexpr auto blindToBags =
            std::to_array<std::string_view>({"if", "say", "set", "open", "close", "heal", "damage", "pay",
                                             "teleport", "respawn", "refuse", "go", "hit"});
        constexpr auto makingAnything =
            std::to_array<std::string_view>({"spawn", "attach", "transform", "craft", "salvage"});
        const std::string_view verb = step.verb->name;
        if (contains(makingAnything, verb)) {
            survey_.isCountable = false;
            survey_.hasTicks = survey_.hasTicks || verb == "spawn" || verb == "attach";
            survey_.readsNames = true;
        }
        constexpr auto aboutVitals = std::to_array<std::string_view>({"heal", "damage", "pay", "hit"});
        survey_.gearMatters = survey_.gearMatters || contains(aboutVitals, verb);
        survey_.movesThings = survey_.movesThings || verb == "teleport" || verb == "respawn" || verb == "go";
        if (verb != "add") {
            survey_.isMonotone =
                (contains(blindToBags, verb) || (!isTick && isToll(step))) && survey_.isMonotone;
            return;
        }
        const std::span<const ItemId> items = itemsCalled(world_, step.find("item")->text);
        survey_.unlimited.insert(items.begin(), items.end());
        survey_.isCountable = survey_.isCountable && !items.empty() && step.find("data") == nullptr;

        const bool isOneCopy =
            std::all_of(step.arguments.begin(), step.arguments.end(), [](const Argument& argument) {
                return argument.parameter->name == "item" || argument.parameter->name == "to" ||
                       (argument.parameter->name == "count" && argument.number == 1);
            });
        survey_.hasAdds = true;
        survey_.hasSilentAdds = survey_.hasSilentAdds || !isOneCopy || isTick;
        survey_.isMonotone = survey_.isMonotone && !items.empty();
    }

    const World& world_;
    EntityId actor_;
    Survey& survey_;
};

}  // namespace

Survey::Survey(const World& world, EntityId actor, const Condition& goal) : stock(takeCensus(world)) {
    Surveyor surveyor(world, actor, *this);
    surveyor.lookAt(goal, true);
    surveyor.lookAtWorld();
}

}  // namespace satchel::core
