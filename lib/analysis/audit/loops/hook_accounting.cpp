#include "audit/loops/hook_accounting.hpp"

#include <algorithm>
#include <cmath>

#include "base/json_pointer.hpp"
#include "base/numbers.hpp"
#include "economy/side_exchanges.hpp"
#include "rules/name_lookup.hpp"
#include "session/condition_judge.hpp"
#include "worlds/scene_hooks.hpp"

namespace satchel::core {

namespace {

using Limit = MarketAccounts::Limit;

/// What `$item` stands for if any copy can set the hook off. No item's id equals it.
constexpr std::string_view someItem = "\2";

/// The path of the field that a pointer reads, as `set` writes it. Empty if it reads something else.
std::string pathReadBy(const Clause& clause) {
    const Words tokens = clause.kind == Clause::Kind::pointer ? tokensOfPointer(clause.subject) : Words();
    return tokens.size() == 4 && tokens[0] == "entities"
               ? foldCase(formatted("{}.{}.{}", tokens[1], tokens[2], tokens[3]))
               : "";
}

}  // namespace

std::optional<Party> HookAccounting::partyCalled(std::string_view name) const {
    if (name == nameOfParty(world_, self_)) {
        return self_;
    }
    const std::vector<EntityId> named = entitiesCalled(world_, name, {});
    return named.empty() ? std::nullopt : std::optional(Party{named.front()});
}

HookAccounting::BoundStep HookAccounting::bind(const Step& written) const {
    const std::string self = nameOfParty(world_, self_);
    const Bindings bindings{self, world_[player_.entity].id, item_ ? world_[item_].id : std::string(someItem),
                            self + ".inventory"};
    BoundStep bound{written, self_};
    while (true) {
        bound.step = bound.step.hasVariables ? substitute(bound.step, bindings) : bound.step;
        if (!bound.step.actor.empty()) {
            const std::optional<Party> actor = partyCalled(bound.step.actor);
            bound.doer = actor.value_or(bound.doer);
            bound.actsAsSpawned = !actor;
        }
        if (!bound.step.inner || &bound.step.innermost() == &bound.step) {
            return bound;
        }
        bound.isTried = bound.isTried || bound.step.verb->traits.inner == InnerStep::runCatchingErrors;
        if (bound.step.condition) {
            bound.conditions.emplace_back(*bound.step.condition, bound.doer);
            bound.conditionText += bound.step.actor + ' ' + bound.step.condition->text + '\n';
        }
        bound.step = Step(*bound.step.inner);
    }
}

void HookAccounting::require(DraftDeal& draft, const Condition& condition, Party subject, bool value) const {
    for (const std::vector<Clause>& clauses : condition.alternatives) {
        if (value ? condition.alternatives.size() > 1 : clauses.size() > 1) {
            continue;
        }
        for (Clause clause : clauses) {
            clause.isNegated = clause.isNegated == value;
            if (clause.kind == Clause::Kind::group) {
                require(draft, *clause.inner, subject, !clause.isNegated);
            } else if (const std::string path = pathReadBy(clause); !path.empty()) {
                draft.guards.emplace_back(path, clause);
            } else if (subject == player_ ||
                       (clause.countsCopies() &&
                        itemAndContainerOf(world_.catalog(), clause).second == world_[player_.entity].id)) {
                draft.deal.conditions.push_back(clause);
            }
        }
    }
}

bool HookAccounting::mayChangeItsConditions(const BoundStep& bound) const {
    const VerbEffect effect = bound.step.verb->traits.effect;
    const Exchange exchange = exchangeOfHookStep(world_, bound.step);
    bool mayChange = false;
    for (const auto& [condition, subject] : bound.conditions) {
        forEachClause(condition, [&](const Clause& clause) {
            if (clause.countsCopies() && effect == VerbEffect::adds && clause.tag.empty()) {
                const std::span<const ItemId> read = itemsNamedBy(world_, clause);
                mayChange = mayChange || std::ranges::any_of(exchange.gives, [&](const StackRecord& stack) {
                                return contains(read, stack.item);
                            });
            } else if (effect == VerbEffect::pays || effect == VerbEffect::sets) {
                mayChange = mayChange || clause.kind == Clause::Kind::pointer ||
                            (effect == VerbEffect::pays && clause.kind == Clause::Kind::coins);
            } else {
                mayChange = mayChange || (effect != VerbEffect::none &&
                                          (clause.countsCopies() ||
                                           (effect != VerbEffect::adds && effect != VerbEffect::removes)));
            }
        });
    }
    return mayChange;
}

void HookAccounting::pay(DraftDeal& draft, Party to, double coins) {
    draft.changes[to == player_ ? accounts_.coins() : accounts_.accountOf(Limit::purse, to)] += coins;
}

void HookAccounting::heal(DraftDeal& draft, Party to, double amount) {
    draft.changes[accounts_.accountOf(Limit::health, to)] += std::ceil(amount);
}

void HookAccounting::giveAnything(DraftDeal& draft, const Step& step) const {
    draft.changes[accounts_.anything()] += 1;
    draft.deal.doubt = formatted("a hook's step `{}` may give anything", step.verb->name);
}

void HookAccounting::allowAnyDeal(const Step& step) {
    DraftDeal anyDeal{{.item = item_, .party = self_}};
    giveAnything(anyDeal, step);
    accounts_.add(std::move(anyDeal));
}

bool HookAccounting::attachesOnlyFields(const Step& step) const {
    const auto& components = world_.catalog().components;
    const auto found =
        step.find("component") != nullptr ? components.find(step.find("component")->text) : components.end();
    return found != components.end() && found->second->hooks.empty() && found->second->requirements.empty() &&
           found->second->keys.isEmpty();
}

void HookAccounting::applyRemoving(DraftDeal& draft, const Step& step) {
    const Exchange exchange = exchangeOfHookStep(world_, step);
    Ingredient taken = exchange.takes.front();
    if (const Argument* tag = step.find("tag")) {
        taken.tag = tag->text;
    } else if (taken.any.size() == 1 && !parseDigits(step.find("what")->text)) {
        taken = {.item = taken.any.front(), .count = taken.count};
    } else {
        return;
    }
    // Without `exact`, one copy is enough for the step to succeed, unless a condition asks for more.
    double least = exchange.isAllOrNothing ? taken.count : 1;
    for (const Clause& clause : draft.deal.conditions) {
        if (clause.namesAnItem() && !clause.isNegated && clause.comparison == Comparison::atLeast &&
            contains(itemsNamedBy(world_, clause), taken.item)) {
            least = std::max(least, std::min<double>(clause.number, taken.count));
        }
    }
    taken.count = static_cast<int>(least);
    accounts_.take(draft, taken);
}

void HookAccounting::applyTransforming(DraftDeal& draft, const Step& step, bool countsCosts) {
    const std::span<const ItemId> items = itemsCalled(world_, step.find("stack")->text);
    if (items.size() != 1 || !countsCosts) {
        return giveAnything(draft, step);
    }
    for (const auto& [state, becomes] : world_[items.front()].states) {
        if (foldCase(state) == step.find("to")->text) {
            accounts_.take(draft, {items.front()});
            accounts_.giveAll(draft, {.gives = {{becomes, 1, {}, {}, {}}}});
        }
    }
}

void HookAccounting::applySpawning(DraftDeal& draft, const Step& step) {
    const std::optional<EntitySpec> spec = plainSpecOfSpawning(session_, step);
    Exchange brought = spec ? exchangeOfUnpacking(*spec) : Exchange();
    if (!spec || spec->shop || spec->target) {
        return allowAnyDeal(step);
    }
    if (brought.isOpenEnded) {
        return giveAnything(draft, step);
    }
    if (spec->loot || spec->item) {
        brought.gives.push_back(spec->loot.value_or(StackRecord{spec->item, 1, spec->data, {}, {}}));
    }
    if (spec->drops) {
        brought.rolls.push_back({spec->drops});
    }
    accounts_.giveAll(draft, brought);
}

void HookAccounting::applyAltering(DraftDeal& draft, const Step& step, bool countsCosts) {
    const DurabilityChange change = step.verb->traits.durability;
    const Argument* amount = step.find("amount");
    const std::span<const ItemId> named = itemsCalled(world_, step.find("stack")->text);
    // Only the use of a broken copy is refused.
    if (change == DurabilityChange::lowers && countsCosts && draft.deal.kind == Deal::Kind::use &&
        step.find("stack")->isHookCopy && world_[item_].maxDurability && !world_[item_].hooks.empty() &&
        amount->number >= 1) {
        // The last use needs less than the whole amount, so the uses are rounded up.
        const double durability = *world_[item_].maxDurability;
        draft.changes[accounts_.accountOf(Limit::durability, {}, item_)] -=
            std::floor(durability / std::ceil(durability / amount->number));
    }
    if (change == DurabilityChange::raises) {
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (item.maxDurability && (named.empty() || contains(named, id))) {
                draft.changes[accounts_.accountOf(Limit::durability, {}, id)] +=
                    amount != nullptr ? std::ceil(amount->number) : *item.maxDurability;
            }
            if (item.wearsDown() && (named.empty() || contains(named, id))) {
                draft.changes[accounts_.accountOf(Limit::toolUses, {}, id)] +=
                    std::ceil((amount != nullptr ? amount->number : *item.maxDurability) / item.leastWear);
            }
        });
    }
}

void HookAccounting::apply(DraftDeal& draft, const BoundStep& bound, bool countsCosts) {
    const Step& step = bound.step;
    const std::optional<Party> named = partyCalled(targetOf(step, nameOfParty(world_, bound.doer)));
    const Party target = named.value_or(bound.doer);
    // A hook can spawn a new entity as often as it likes, so what that entity loses is no cost.
    const bool targetPays = countsCosts && named && !bound.actsAsSpawned;
    const double amount = step.find("amount") != nullptr ? step.find("amount")->number : 0;
    switch (step.misreading ? VerbEffect::unknown : step.verb->traits.effect) {
        case VerbEffect::unknown:
            if (!attachesOnlyFields(step)) {
                allowAnyDeal(step);
            }
            return giveAnything(draft, step);
        case VerbEffect::adds:
        case VerbEffect::rolls:
            return step.find("item") != nullptr && step.find("item")->text == someItem
                       ? giveAnything(draft, step)
                       : accounts_.giveAll(draft, exchangeOfHookStep(world_, step));
        case VerbEffect::removes:
            return countsCosts ? applyRemoving(draft, step) : void();
        case VerbEffect::pays:
            return pay(draft, target, targetPays ? amount : std::max(amount, 0.0));
        case VerbEffect::damages:
            return heal(draft, target,
                        targetPays && target == player_ && stateOf(world_, target).health ? -amount : 0);
        case VerbEffect::heals:
            draft.changes[accounts_.accountOf(Limit::life, target)] += 1;
            return heal(draft, target, amount);
        case VerbEffect::sets:
            // A setting that may not happen cannot use up a guard, but it can still meet one.
            if (const std::string path = foldCase(step.find("field")->text); targetPays) {
                draft.settings[path] = step.find("value")->json.orEmpty();
            } else {
                draft.possibleSettings.emplace(path, step.find("value")->json.orEmpty());
            }
            return;
        case VerbEffect::despawns:
            draft.changes[accounts_.accountOf(Limit::existence, target)] -= targetPays ? 1 : 0;
            return;
        case VerbEffect::spawns:
            return applySpawning(draft, step);
        case VerbEffect::transforms:
            return applyTransforming(draft, step, countsCosts);
        case VerbEffect::altersACopy:
            return applyAltering(draft, step, countsCosts);
        default:
            return;
    }
}

std::vector<DraftDeal> HookAccounting::after(std::vector<DraftDeal> drafts, const HookSteps& steps,
                                             Party self, ItemId item) {
    // Beyond this, a branch's gains are added to every draft without the branch's costs.
    constexpr std::size_t mostDrafts = 64;
    self_ = self;
    item_ = item;
    std::vector<BoundStep> bound;
    for (const Parsed<Step>& step : steps) {
        if (step.form->innermost().verb != nullptr &&
            step.form->innermost().verb->audience != Audience::question) {
            bound.push_back(bind(*step.form));
        }
    }
    for (auto first = bound.begin(); first != bound.end();) {
        const auto end = std::find_if(first, bound.end(), [&](const BoundStep& other) {
            return other.conditionText != first->conditionText;
        });
        const bool isBranch = !first->conditions.empty();
        const bool splits = isBranch && drafts.size() < mostDrafts;
        if (std::any_of(first, end, [](const BoundStep& one) {
                return one.step.verb->traits.effect == VerbEffect::refuses && !one.isTried;
            })) {
            // The deal only happens if this branch does not.
            for (DraftDeal& draft :
                 first->conditions.size() == 1 ? std::span(drafts) : std::span<DraftDeal>()) {
                require(draft, first->conditions.front().first, first->conditions.front().second, false);
            }
            drafts.resize(isBranch ? drafts.size() : 0);
            first = end;
            continue;
        }
        const std::vector<DraftDeal> without = splits ? drafts : std::vector<DraftDeal>();
        for (DraftDeal& draft : drafts) {
            for (const auto& [condition, subject] :
                 splits ? std::span(first->conditions) : std::span<std::pair<Condition, Party>>()) {
                require(draft, condition, subject, true);
            }
            bool isSure = splits || !isBranch;
            for (auto step = first; step != end; ++step) {
                apply(draft, *step, isSure && !step->isTried);
                isSure = isSure && !mayChangeItsConditions(*step);
            }
        }
        for (DraftDeal draft : without) {
            if (first->conditions.size() == 1) {
                require(draft, first->conditions.front().first, first->conditions.front().second, false);
            }
            drafts.push_back(std::move(draft));
        }
        first = end;
    }
    return drafts;
}

}  // namespace satchel::core
