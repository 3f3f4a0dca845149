#include "worlds/mentions.hpp"

#include "base/json_pointer.hpp"
#include "language/condition.hpp"
#include "rules/stats.hpp"
#include "session/condition_judge.hpp"

namespace satchel::core {

namespace {

class MentionFinder {
public:
    explicit MentionFinder(const Session& session)
        : session_(session), world_(session.world()), player_(session.player()) {}

    Mentions run() {
        const std::vector<SceneHook> hooks = listHooks(world_);
        for (const SceneHook& hook : hooks) {
            noteOwner(hook);
            forEachStepOf(hook, [&](const Step& step, std::string_view doer) { noteStep(hook, step, doer); });
        }
        forEachClauseOfScene(session_, hooks,
                             [&](const Clause& clause, const SceneHook& hook, std::string_view doer) {
                                 noteClause(clause, hook, doer);
                             });
        return std::move(found_);
    }

private:
    /// Adds the entities that the name may mean to `named`, and to the other set if there is one.
    void note(const SceneHook& hook, std::string_view name, std::set<EntityId>* set = nullptr) {
        for (const EntityId entity : entitiesNamedIn(world_, player_, hook, name)) {
            found_.named.insert(entity);
            if (set != nullptr) {
                set->insert(entity);
            }
        }
    }

    void noteOwner(const SceneHook& hook) {
        if (hook.entity) {
            note(hook, "$self");
        }
        if (hook.is(Hook::open) || hook.is(Hook::close)) {
            note(hook, "$self", &found_.lids);
        }
        if (hook.is(Hook::open) || hook.is(Hook::take) || hook.is(Hook::change)) {
            note(hook, "$self", &found_.guarded);
        }
        if (hook.is(Hook::hit)) {
            note(hook, "$self", &found_.healths);
        }
    }

    void noteSetting(const SceneHook& hook, const Step& step, std::string_view target) {
        const std::string path = foldCase(step.find("field")->text);
        const auto isOf = [&](std::string_view component) { return path.find(component) == target.size(); };
        const bool mayBar = isOf(".lock.") || isOf(".holder.");
        note(hook, target,
             isOf(".container.")                                      ? &found_.lids
             : isOf(".health.")                                       ? &found_.healths
             : mayBar && !step.find("value")->json.orEmpty().isTrue() ? &found_.guarded
                                                                      : nullptr);
    }

    void noteStep(const SceneHook& hook, const Step& step, std::string_view doer) {
        const std::string_view target = targetOf(step, doer);
        const VerbEffect effect = step.misreading ? VerbEffect::unknown : step.verb->traits.effect;
        if (step.verb->audience == Audience::question || effect == VerbEffect::none ||
            effect == VerbEffect::refuses) {
            return;
        }
        switch (effect) {
            case VerbEffect::sets:
                return noteSetting(hook, step, target);
            case VerbEffect::opens:
            case VerbEffect::closes:
                return note(hook, target, &found_.lids);
            case VerbEffect::pays:
                return note(hook, target);
            case VerbEffect::adds:
            case VerbEffect::rolls:
                return note(hook, target, &found_.filled);
            case VerbEffect::raises:
                found_.lowersStats = found_.lowersStats || step.find("amount")->number < 0;
                [[fallthrough]];
            case VerbEffect::damages:
                return note(hook, target, &found_.healths);
            case VerbEffect::heals:
                // A corpse that comes back to life can no longer be searched.
                note(hook, target, &found_.healths);
                return note(hook, target, &found_.guarded);
            case VerbEffect::unknown:
            case VerbEffect::onStacks:
                found_.readsEveryHealth = true;
                [[fallthrough]];
            default:
                return note(hook, target, &found_.guarded);
        }
    }

    void noteClause(const Clause& clause, const SceneHook& hook, std::string_view doer) {
        using Kind = Clause::Kind;
        const bool isOfAHook = !hook.steps.empty();
        if (clause.kind == Kind::stat || clause.kind == Kind::wearing || clause.kind == Kind::health) {
            found_.readsGear = found_.readsGear || isOfAHook || clause.isNegated || !clause.asksMore();
        }
        found_.readsGear = found_.readsGear || (clause.kind == Kind::group && clause.isNegated);
        found_.readsEveryHealth = found_.readsEveryHealth || clause.kind == Kind::fact;
        if (clause.kind == Kind::health) {
            note(hook, doer, &found_.healths);
        } else if (clause.kind == Kind::dead) {
            note(hook, clause.subject.empty() ? doer : clause.subject);
        } else if (clause.countsCopies()) {
            found_.readsCopiesInHooks = found_.readsCopiesInHooks || isOfAHook;
            const std::string_view container = itemAndContainerOf(world_.catalog(), clause).second;
            note(hook, container.empty() ? doer : container.substr(0, container.find_first_of(".:")));
        } else if (clause.kind == Kind::pointer) {
            const Words tokens = tokensOfPointer(clause.subject);
            const bool isOfAKey = tokens.size() > 2 && tokens[0] == "entities";
            found_.readsEveryHealth = found_.readsEveryHealth || (!isOfAKey && tokens != Words{"time"});
            if (isOfAKey) {
                note(hook, tokens[1],
                     tokens[2] == "container" ? &found_.lids
                     : tokens[2] == "health"  ? &found_.healths
                                              : nullptr);
            }
        }
    }

    const Session& session_;
    const World& world_;
    EntityId player_;
    Mentions found_;
};

}  // namespace

Mentions findMentions(const Session& session) {
    return MentionFinder(session).run();
}

bool canFightBare(const World& world, EntityId player) {
    return !hasStat(world, player, "damage") ||
           baseOfStat(world[player], statCalled(world, player, "damage")) > 0;
}

}  // namespace satchel::core
