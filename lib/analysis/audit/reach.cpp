#include "audit/reach.hpp"

#include "audit/explanations.hpp"
#include "audit/witnesses.hpp"
#include "language/condition.hpp"
#include "planning/backchaining_planner.hpp"
#include "rules/reach.hpp"
#include "solver/relevance_filter.hpp"
#include "solver/seeds.hpp"
#include "worlds/assumed_world.hpp"
#include "worlds/loot_outcomes.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

enum class ReachVerdict : std::uint8_t { open, possible, impossible };

/// One question for the audit: whether an item can be obtained or worn, a recipe crafted, or a place or the
/// goal reached.
struct ReachQuery {
    FindingKind kind;
    std::string subject;
    ItemId item = {};
    RecipeId recipe = {};
    EntityId place = {};
    ReachVerdict ruling = ReachVerdict::open;
    /// Whether the subject is only out of reach because no real roll gives all that the generous world does.
    bool lacksLuck = false;
    /// What kept the last search from deciding.
    std::string obstacle = {};
};

class ReachAudit {
public:
    explicit ReachAudit(AuditContext& context)
        : context_(context), session_(context.generous()), world_(session_.world()) {
        listQuestions();
    }

    void run() {
        try {
            context_.announce("what can be reached");
            const std::optional<Parsed<Condition>>& goal = session_.settings().goal;
            relaxation_ = relax(session_, session_.player(), {goal ? goal->form.get() : nullptr}, checkTime_);
            ruleOut();
            witnesses_.emplace(session_, context_.assumed(), relaxation_, context_.budget);
            witnesses_->tryEverything(context_.asksFor(FindingKind::uncraftable),
                                      context_.asksFor(FindingKind::unwearable));
            searchForTheRest();
        } catch (const OutOfTime&) {
            isOutOfTime_ = true;
        }
        report();
    }

private:
    void listQuestions() {
        for (const EntityId place : context_.real.world().entitiesById()) {
            if (world_[place].traits().place) {
                questions_.push_back(
                    {.kind = FindingKind::unreachable, .subject = world_[place].id, .place = place});
            }
        }
        for (const FindingKind kind : {FindingKind::unobtainable, FindingKind::unwearable}) {
            forEachItem(world_, [&](ItemId id, const ItemDef& item) {
                if (!item.retired && (kind == FindingKind::unobtainable || item.equip)) {
                    questions_.push_back({kind, item.id, id});
                }
            });
        }
        for (std::size_t index = 0; index < world_.catalog().recipes.size(); ++index) {
            if (const Recipe& recipe = world_.catalog().recipes[index]; !isAGift(recipe)) {
                questions_.push_back(
                    {.kind = FindingKind::uncraftable, .subject = recipe.id, .recipe = RecipeId(index)});
            }
        }
        if (session_.settings().goal) {
            questions_.push_back({FindingKind::impossibleGoal, session_.settings().goal->form->text});
        }
        // Sort the queries, so that the order of the definitions does not affect which of them the limits
        // leave undecided.
        std::ranges::sort(questions_, {}, [](const ReachQuery& question) {
            return std::tie(question.kind, question.subject);
        });
    }

    static bool isAmong(const ReachQuery& question, const Witnessed& some) {
        return question.kind == FindingKind::unwearable ? some.worn.contains(question.item)
               : question.item                          ? some.had.contains(question.item)
               : question.recipe                        ? some.crafted.contains(question.recipe)
               : question.place                         ? some.visited.contains(question.place)
                                                        : some.hasReachedTheGoal;
    }

    void ruleOut() {
        Witnessed reachable;
        for (const Quantity& quantity : relaxation_.quantities) {
            const QuantityKind kind = quantity.isReachable ? quantity.kind : QuantityKind::token;
            // The contents of a portable container are obtained with the container.
            const bool isCarried = kind == QuantityKind::held ||
                                   (kind == QuantityKind::stored &&
                                    (world_[quantity.entity].item || world_[quantity.entity].heldIn));
            if (isCarried || kind == QuantityKind::worn) {
                (isCarried ? reachable.had : reachable.worn).insert(quantity.item);
            }
            for (EntityId place = kind == QuantityKind::at ? quantity.entity : EntityId(); place;
                 place = placeOf(world_, place)) {
                reachable.visited.insert(place);
                reachable.visited.insert(world_.findEntity(world_[place].traits().place.orEmpty().region));
            }
        }
        const bool mayHideGems = std::ranges::any_of(relaxation_.quantities, [&](const Quantity& quantity) {
            return quantity.kind == QuantityKind::stored && quantity.start > 0 &&
                   world_[quantity.entity].item && relaxation_.variedItems.contains(quantity.item);
        });
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (mayHideGems && item.gem) {
                reachable.had.insert(id);
            }
        });
        for (const RelaxedAction& action : relaxation_.actions) {
            reachable.crafted.insert(action.move.recipe);
        }
        const bool placesMove = std::ranges::any_of(relaxation_.quantities, [&](const Quantity& quantity) {
            return quantity.kind == QuantityKind::moved && quantity.isReachable &&
                   world_[quantity.entity].traits().place;
        });
        for (ReachQuery& question : questions_) {
            if (relaxation_.unknown.empty() && question.kind != FindingKind::impossibleGoal &&
                !(question.place && placesMove) && !isAmong(question, reachable)) {
                settle(question, ReachVerdict::impossible);
            }
        }
    }

    void settle(ReachQuery& question, ReachVerdict ruling) {
        question.ruling = ruling;
        if (ruling == ReachVerdict::impossible && question.kind == FindingKind::unobtainable) {
            unobtainable_.insert(question.item);
        }
        if (ruling == ReachVerdict::impossible && question.place) {
            unreachable_.insert(question.place);
        }
    }

    bool isOpen(const ReachQuery& question) const {
        const bool isMoot = question.kind == FindingKind::unwearable && unobtainable_.contains(question.item);
        return question.ruling == ReachVerdict::open && !isMoot &&
               !(witnesses_ && isAmong(question, witnesses_->seen())) &&
               (context_.asksAbout(question.kind, question.subject) ||
                (question.kind == FindingKind::unobtainable && world_[question.item].equip &&
                 context_.asksAbout(FindingKind::unwearable, question.subject)));
    }

    Condition conditionOf(const ReachQuery& question) const {
        const Clause::Kind kind = question.place                             ? Clause::Kind::at
                                  : question.kind == FindingKind::unwearable ? Clause::Kind::wearing
                                                                             : Clause::Kind::owns;
        if (question.kind == FindingKind::impossibleGoal) {
            return *session_.settings().goal->form;
        }
        return Condition{{{{.kind = kind, .subject = foldCase(question.subject)}}}, ""};
    }

    /// Returns the number of states to charge for the search.
    std::size_t search(ReachQuery& question, std::size_t states) {
        context_.announce(formatted("{} {}?", findingKindNames.at(static_cast<std::size_t>(question.kind)),
                                    question.subject));
        const Condition condition = conditionOf(question);
        const SearchGoal goal{question.recipe ? nullptr : &condition, question.recipe};
        const Solution solution = context_.search(session_, goal, states);
        // Each search builds its own relaxation, so charge for that work too.
        std::size_t spent = solution.states + relaxation_.actions.size() / 8;
        question.obstacle = solution.obstacle;
        if (solution.status == Solution::Status::found &&
            witnesses_->watch(solution.plan, itemsNamedBy(goal))) {
            settle(question, ReachVerdict::possible);
        } else if (solution.status != Solution::Status::unknown) {
            const ReachVerdict verdict =
                holdsForEverySeed(session_, session_.player(), goal, solution, checkTime_)
                    ? ReachVerdict::impossible
                    : searchRealOutcomes(question, goal, states, spent);
            question.lacksLuck = solution.status == Solution::Status::found;
            if (verdict == ReachVerdict::impossible && lacksOnlyRespawns(goal)) {
                question.obstacle = "it takes more drops of what respawns than the audit can play";
            } else {
                settle(question, verdict);
            }
        }
        return spent;
    }

    /// In the searches, an entity that respawns drops many copies, but not unlimited ones. Returns whether
    /// that limit may be all that keeps the player from the goal.
    bool lacksOnlyRespawns(SearchGoal goal) const {
        const auto hasRelaxedPlan = [&](RespawnDrops drops) {
            Session session = copyWithRespawnDrops(session_, drops);
            const Relaxation relaxation = relax(session, session.player(), goal, checkTime_);
            return BackchainingPlanner(relaxation).planForTheGoal().has_value();
        };
        return !session_.settings().auditOrDefaults().respawns.empty() &&
               !hasRelaxedPlan(RespawnDrops::limited) && hasRelaxedPlan(RespawnDrops::unlimited);
    }

    std::set<ItemId> itemsNamedBy(SearchGoal goal) const {
        const World& world = session_.world();
        return world.catalog().lootTables.empty()
                   ? std::set<ItemId>()
                   : SceneAnalysis(world, relaxation_, session_.player(), goal.condition).named;
    }

    /// Decides a question that the generous world cannot, by searching each way in which the rolls can turn
    /// out.
    ReachVerdict searchRealOutcomes(ReachQuery& question, SearchGoal goal, std::size_t states,
                                    std::size_t& spent) {
        bool isEveryImpossible = true;
        const auto isPossibleIn = [&](Session& session) {
            const Solution solution = context_.search(session, goal, states);
            spent += solution.states + relaxation_.actions.size() / 8;
            if (solution.status == Solution::Status::unknown) {
                isEveryImpossible = false;
                question.obstacle = solution.obstacle;
            }
            return solution.status == Solution::Status::found;
        };
        if (isPossibleIn(context_.assumed())) {
            return ReachVerdict::possible;
        }
        const Relaxation relaxation = relax(session_, session_.player(), goal, checkTime_);
        const SceneAnalysis facts(world_, relaxation, session_.player(), goal.condition);
        const RelevanceFilter relevance(world_, relaxation, facts);
        const bool isMoreBetter = isMoreLootHarmless(world_, facts);
        const LootOutcomes outcomes(
            context_.assumed(), [&](ItemId item) { return !isMoreBetter || relevance.matters(item); },
            isMoreBetter);
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            if (Session session = outcomes.sessionOf(index); isPossibleIn(session)) {
                return ReachVerdict::possible;
            }
        }
        question.obstacle = outcomes.gap().empty() ? question.obstacle : outcomes.gap();
        return isEveryImpossible && outcomes.gap().empty() ? ReachVerdict::impossible : ReachVerdict::open;
    }

    void searchForTheRest() {
        const std::size_t statesInAll = context_.options.effort;
        std::size_t spent = 0;
        for (const std::size_t states : {std::size_t{2'000}, SolverOptions().states}) {
            auto open = static_cast<std::size_t>(std::ranges::count_if(
                questions_, [&](const ReachQuery& question) { return isOpen(question); }));
            for (ReachQuery& question : questions_) {
                if (spent < statesInAll && isOpen(question)) {
                    spent += search(
                        question,
                        std::min(states, std::max<std::size_t>(
                                             (statesInAll - spent) / std::max<std::size_t>(open--, 1), 500)));
                }
            }
        }
    }

    std::string whyUndecided(const ReachQuery& question) const {
        if (isOutOfTime_) {
            return std::string(outOfTimeMessage);
        }
        return formatted(
            "the search found no play that gets there, and could not rule one out{}; say what the game hands "
            "out with `audit.given` or `audit.respawns`, or give the player coins in the scene's script",
            question.obstacle.empty() ? " within its limit of states"
                                      : formatted(" ({})", question.obstacle));
    }

    std::string whyImpossible(const ReachQuery& question, const Explanations& why) const {
        const Catalog& real = context_.real.world().catalog();
        if (question.lacksLuck) {
            return "it needs more loot at once than any outcome of the rolls gives";
        }
        return question.kind == FindingKind::unwearable ? why.whyUnwearable(question.item)
               : question.item                          ? why.whyUnobtainable(question.item)
               : question.recipe ? why.whyUncraftable(real[real.findRecipe(question.subject)])
               : question.place  ? why.whyUnreachable(question.place)
                                 : why.whyImpossible(*session_.settings().goal->form);
    }

    void report() {
        const Explanations why(context_.real.world(), session_.player(), relaxation_, unobtainable_,
                               unreachable_, session_.settings().auditOrDefaults().given);
        std::set<ItemId> obtainable = witnesses_ ? witnesses_->seen().had : std::set<ItemId>();
        // The questions of obtaining come before those of wearing.
        for (const ReachQuery& question : questions_) {
            const bool isOfWearing = question.kind == FindingKind::unwearable;
            if (question.ruling == ReachVerdict::possible && question.item) {
                obtainable.insert(question.item);
            }
            if (isOpen(question)) {
                context_.leaveUndecided({question.kind, question.subject, whyUndecided(question)});
            } else if (question.ruling != ReachVerdict::impossible ||
                       (isOfWearing && unobtainable_.contains(question.item))) {
                continue;
            } else if (isOfWearing && !obtainable.contains(question.item)) {
                context_.leaveUndecided(
                    {question.kind, question.subject,
                     "it can never be worn, but whether it can be obtained is undecided; settle that first"});
            } else {
                context_.note({question.kind, question.subject, whyImpossible(question, why)});
            }
        }
    }

    AuditContext& context_;
    Session& session_;
    const World& world_;
    const std::function<void()> checkTime_ = [&budget = context_.budget] { budget.checkTime(); };
    bool isOutOfTime_ = false;
    std::vector<ReachQuery> questions_;
    Relaxation relaxation_;
    std::optional<Witnesses> witnesses_;
    std::set<ItemId> unobtainable_;
    std::set<EntityId> unreachable_;
};

}  // namespace

void auditReach(AuditContext& context) {
    ReachAudit(context).run();
}

}  // namespace satchel::core
