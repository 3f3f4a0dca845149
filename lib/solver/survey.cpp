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
        survey_.isUnderstood = survey_.isUnderstood && !world_.catalog().hasGearRules() &&
                               !world_.catalog().hasUsesOnOthers() && world_.catalog().lootTables.empty();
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
            survey_.isUnderstood = survey_.isUnderstood && !(container && container->rules->single);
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
            survey_.isUnderstood = survey_.isUnderstood && recipe.coins == 0 && !recipe.inputs.empty() &&
                                   std::ranges::none_of(recipe.inputs, &Ingredient::plain);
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
        using Reads = Clause::Reads;
        if (clause.inner) {
            lookAt(*clause.inner, false);
        }
        survey_.isUnderstood = survey_.isUnderstood && !clause.inner && clause.tag.empty() &&
                               clause.kind != Clause::Kind::owns && clause.kind != Clause::Kind::dead;
        if (const Clause whole = withWholeName(world_.catalog(), clause); whole.subject != clause.subject) {
            return lookAt(whole, isWanted);
        }
        const bool wantsMore = isWanted && (clause.comparison == Comparison::atLeast ||
                                            clause.comparison == Comparison::greater);
        if (clause.namesAnItem()) {
            const std::span<const ItemId> items = itemsCalled(world_, clause.subject);
            survey_.named.insert(items.begin(), items.end());
            survey_.isMonotone =
                survey_.isMonotone && !items.empty() && !world_.catalog().isStandIn(clause.subject);
        }
        switch (clause.reads()) {
            case Reads::carriedCopies:
            case Reads::surroundings:
                // Loot comes near by being dropped.
                survey_.isMonotone =
                    survey_.isMonotone && wantsMore && !equalsIgnoringCase(clause.subject, "loot");
                return;
            case Reads::place:
                return;
            case Reads::dump:
                lookAtPointer(splitAt(clause.subject, '/'));
                break;
            case Reads::anything:
                survey_.isMonotone = false;
                break;
            case Reads::wornCopies:
            case Reads::stats:
            case Reads::lastStep:
                break;
        }
        survey_.gearMatters = true;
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
        survey_.isUnderstood = survey_.isUnderstood && !profile.shop && !profile.maxWeight;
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
            if (stack.item) {
                survey_.unlimited.insert(stack.item);
            }
            survey_.isCountable = survey_.isCountable && !stack.data;
        });
    }

    void lookAt(const HookSteps& steps, bool isTick) {
        for (const Parsed<Step>& parsed : steps) {
            for (const Step* step = parsed.form.get(); step != nullptr && step->verb != nullptr;
                 step = step->inner.get()) {
                // What it does may depend on the names that the world has when it runs.
                if (step->hasSignedNumber || step->misreading ||
                    (!step->text.empty() && namesNoItem(*step))) {
                    assumeNothing();
                    break;
                }
                if (step->condition) {
                    lookAt(*step->condition, false);
                }
                lookAt(*step, isTick);
            }
        }
    }

    bool namesNoItem(const Step& step) const {
        const VerbTraits& traits = step.verb->traits;
        return traits.effect == VerbEffect::byExchange && traits.exchange(world_, step).isOpenEnded;
    }

    void assumeNothing() {
        survey_.isCountable = survey_.isMonotone = false;
        survey_.gearMatters = survey_.readsNames = survey_.hasTicks = true;
    }

    void lookAt(const Step& step, bool isTick) {
        switch (step.verb->traits.effect) {
            case VerbEffect::unknown:
                return assumeNothing();
            case VerbEffect::onFacts:
                return;
            case VerbEffect::onStats:
                survey_.gearMatters = true;
                return;
            case VerbEffect::onPlaces:
                survey_.movesThings = true;
                return;
            case VerbEffect::onStacks:
                survey_.isMonotone = false;
                return;
            case VerbEffect::byExchange:
                return lookAt(step.verb->traits.exchange(world_, step), isTick);
        }
    }

    void lookAt(const Exchange& exchange, bool isTick) {
        const bool refusesIfShort = exchange.isAllOrNothing && !isTick;
        for (const Ingredient& taken : exchange.takes) {
            const std::span<const ItemId> items = world_.catalog().itemsMatching(taken);
            survey_.named.insert(items.begin(), items.end());
            // A toll: having more never costs more.
            survey_.isMonotone =
                survey_.isMonotone && items.size() == 1 && exchange.isFromActor && refusesIfShort;
        }
        for (const StackRecord& given : exchange.gives) {
            survey_.unlimited.insert(given.item);
        }
        if (!exchange.gives.empty() || exchange.isOpenEnded) {
            survey_.hasAdds = true;
            survey_.hasSilentAdds = survey_.hasSilentAdds || !refusesIfShort;
            survey_.isCountable = survey_.isCountable && !exchange.isOpenEnded;
            survey_.isMonotone = survey_.isMonotone && !exchange.gives.empty();
        }
        survey_.gearMatters = survey_.gearMatters || exchange.coins != 0;
    }

    const World& world_;
    EntityId actor_;
    Survey& survey_;
};

}  // namespace

Survey::Survey(const World& world, const Economy& known, EntityId actor, const Condition& goal)
    : economy(known), stock(takeCensus(world)) {
    Surveyor surveyor(world, actor, *this);
    surveyor.lookAt(goal, true);
    surveyor.lookAtWorld();
}

}  // namespace satchel::core
