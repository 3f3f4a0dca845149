#include "audit/dead_ends/real_play.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "language/condition_parser.hpp"
#include "language/parser.hpp"
#include "model/undoing.hpp"
#include "moves/phrasing.hpp"
#include "rules/counting.hpp"
#include "session/trials.hpp"
#include "solver/explorer.hpp"
#include "worlds/assumed_world.hpp"

namespace satchel::core {

namespace {

class AbstractMovePlayer {
public:
    AbstractMovePlayer(AuditContext& context, Session& session, const Hazards& hazards,
                       const Tracking& tracking)
        : context_(context),
          session_(session),
          world_(session.world()),
          player_(session.player()),
          hazards_(hazards),
          tracking_(tracking),
          trials_(session, player_) {}

    Words run(std::span<const AbstractMove> moves) {
        for (const AbstractMove& move : moves) {
            if (!world_.exists(player_) || !make(move)) {
                break;
            }
        }
        return withWaitsJoined(script_);
    }

private:
    static constexpr std::size_t statesForAnErrand = 5'000;

    bool play(const std::string& step) {
        const Mark start = world_.mark();
        if (!trials_.playText(step) || session_.isGoalReached()) {
            world_.rollBackTo(start);
            return false;
        }
        script_.push_back(step);
        return true;
    }

    bool playAll(const Words& steps) {
        return std::ranges::all_of(steps, [&](const std::string& step) { return play(step); });
    }

    bool bringAbout(const Words& clauses) {
        if (clauses.empty()) {
            return true;
        }
        const Condition condition = parseCondition(joinWith(clauses, " and "));
        const Solution solution = context_.search(session_, {&condition}, statesForAnErrand);
        return solution.status == Solution::Status::found && playAll(solution.plan);
    }

    std::string having(ItemId item, std::int64_t count) const {
        return formatted("count {} >= {}", inQuotes(world_[item].id), count);
    }

    /// Returns the steps that make the move now, or none if it cannot be made in full.
    Words stepsFor(const AbstractMove& wanted) {
        const Undoing undoing(world_);
        Words steps;
        const MoveVariants variants{
            [&](ItemId item) { return wanted.kind->purpose == Purpose::arranges && item == wanted.item; },
            !wanted.holder.empty() && wanted.holder != world_[player_].id, true};
        const bool isByStack =
            wanted.kind->purpose == Purpose::sells || wanted.kind->purpose == Purpose::putsAway;
        for (int left = std::max(wanted.count, 1); left > 0;) {
            const std::size_t before = steps.size();
            std::vector<Move> moves;
            const auto collect = [&](const Move& move) {
                if (AbstractMove::of(world_, player_, move).isLike(wanted)) {
                    moves.push_back(move);
                }
                return false;
            };
            Offers::offerAll(world_, player_, std::span(&wanted.kind, 1), collect, &variants);
            for (auto move = moves.begin(); move != moves.end() && steps.size() == before; ++move) {
                move->count = wanted.count == 0 ? 0
                              : isByStack       ? std::min(left, world_[move->stack].count)
                                                : left;
                move->preferred = wanted.preferred;
                const Mark start = world_.mark();
                std::string step = Phrasing(world_, player_).textOf(*move);
                if (trials_.play(*move)) {
                    steps.push_back(std::move(step));
                    left -= std::max(move->count, 1);
                } else {
                    world_.rollBackTo(start);
                }
            }
            if (steps.size() == before) {
                return {};
            }
        }
        return steps;
    }

    /// Drops each tracked stack without which the move can still be made.
    void dropWhatCanBeLeft(const AbstractMove& move) {
        const MoveKind* drop = session_.language().moves().withPurpose(Purpose::setsDown);
        for (const ContainerId container : Order(world_[player_].containers().all)) {
            for (const int index : world_[container].filledSlots()) {
                const Mark start = world_.mark();
                if (drop != nullptr && tracking_.of(world_[container][index].item) == Tracked::byCount &&
                    play(Phrasing(world_, player_).textOf({.kind = drop, .stack = {container, index}})) &&
                    move.kind != nullptr && stepsFor(move).empty()) {
                    world_.rollBackTo(start);
                    script_.pop_back();
                }
            }
        }
    }

    /// Searches for the harmless steps that the abstract search took for granted, such as opening a lid.
    bool prepareFor(const AbstractMove& move) {
        SearchBudget budget({.states = statesForAnErrand, .time = context_.budget.timeLeft()});
        const auto relevanceOf = [](const Move& some) {
            const bool isHarmless =
                contains(std::array{Purpose::opens, Purpose::wears, Purpose::altersGear, Purpose::setsDown,
                                    Purpose::fetches, Purpose::teaches},
                         some.kind->purpose);
            return isHarmless ? RealSearchOptions::MoveRelevance::helpful
                              : RealSearchOptions::MoveRelevance::skipped;
        };
        const RealSearchResult result = explore(session_, player_, hazards_.facts,
                                                {.isGoal = [&] { return !stepsFor(move).empty(); },
                                                 .relevanceOf = relevanceOf,
                                                 .ignoresOrder = true},
                                                budget);
        return result.ending == SearchOutcome::found && playAll(result.plan);
    }

    /// Fetches what the abstract search lent for the move: the gear for a fight, or what a condition asks
    /// for.
    bool fetchHelpFor(const AbstractMove& move, const Words& clauses) {
        if (move.recipe) {
            const Solution solution = context_.search(session_, {.recipe = move.recipe}, statesForAnErrand);
            return solution.status == Solution::Status::found && playAll(solution.plan);
        }
        const bool isAFight = move.kind->purpose == Purpose::hits;
        return std::ranges::any_of(isAFight ? hazards_.facts.gear : hazards_.facts.named, [&](ItemId item) {
            const Mark start = world_.mark();
            const std::size_t steps = script_.size();
            Words more = clauses;
            more.push_back(isAFight && world_[item].equip ? "wearing " + inQuotes(world_[item].id)
                                                          : having(item, 1));
            if (bringAbout(more) && !stepsFor(move).empty()) {
                return true;
            }
            world_.rollBackTo(start);
            script_.resize(steps);
            return false;
        });
    }

    bool make(const AbstractMove& move) {
        // The abstract search keeps all piles in one place, so the real pile may lie elsewhere.
        if (hasPurpose(move.kind, Purpose::fetches) && move.holder.empty() && move.entity.empty()) {
            const std::int64_t held =
                countCopies(world_, Containers(world_[player_].containers().all), move.item);
            return bringAbout({having(move.item, held + std::max(move.count, 1))});
        }
        Words clauses;
        for (const auto& [asset, amount] : move.needs) {
            clauses.push_back(asset.item ? having(asset.item, amount) : formatted("coins >= {}", amount));
        }
        if (move.place &&
            (move.kind == nullptr || !move.entity.empty() || !move.exit.empty() || move.recipe ||
             move.holder != world_[player_].id || !world_[move.item].hooks.empty())) {
            clauses.push_back("at " + inQuotes(world_[move.place].id));
        }
        if (!bringAbout(clauses) || (move.kind != nullptr && stepsFor(move).empty() && !prepareFor(move) &&
                                     !fetchHelpFor(move, clauses))) {
            return false;
        }
        if (move.isOneWay) {
            dropWhatCanBeLeft(move);
        }
        const Words steps = move.kind != nullptr ? stepsFor(move) : Words{textOfWait(move.wait)};
        return !steps.empty() && playAll(steps);
    }

    AuditContext& context_;
    Session& session_;
    World& world_;
    EntityId player_;
    const Hazards& hazards_;
    const Tracking& tracking_;
    Trials trials_;
    Words script_;
};

bool isADeadEnd(Session& session, GoalJudge& judge, std::span<const std::string> script) {
    const Undoing undoing(session.world());
    Trials trials(session, session.player());
    return std::ranges::all_of(
               script,
               [&](const std::string& step) { return trials.playText(step) && !session.isGoalReached(); }) &&
           judge.judge(session) == Solution::Status::impossible;
}

/// The entity that the step has just killed with a hit, if any.
EntityId victimOf(const World& world, const Step& step, Mark start) {
    if (step.verb->traits.move == nullptr || step.verb->traits.move->purpose != Purpose::hits) {
        return {};
    }
    for (const Edit& edit : world.editsSince(start)) {
        const auto* change = std::get_if<EntityEdit>(&edit);
        if (change != nullptr && change->record && change->record->isAlive() &&
            change->record->health->current == leastHealth) {
            return change->entity;
        }
    }
    return {};
}

}  // namespace

Words playAbstractMoves(AuditContext& context, Session& session, const Hazards& hazards,
                        const Tracking& tracking, std::span<const AbstractMove> moves) {
    return AbstractMovePlayer(context, session, hazards, tracking).run(moves);
}

Words shortenedDeadEnd(Session& session, GoalJudge& judge, Words script) {
    constexpr std::size_t mostThinnedOut = 100;
    // Once the goal is impossible it stays so, and the first such step can be found by bisection.
    for (std::size_t alive = 0; script.size() - alive > 1;) {
        const std::size_t middle = alive + (script.size() - alive) / 2;
        if (isADeadEnd(session, judge, std::span(script).first(middle))) {
            script.resize(middle);
        } else {
            alive = middle;
        }
    }
    for (std::size_t index = script.size() <= mostThinnedOut ? script.size() : 0; index-- > 0;) {
        // Some steps can be left out only as a pair, such as a trip to a place and the trip back.
        for (const std::size_t count : {std::size_t{1}, std::size_t{2}}) {
            Words shorter = script;
            if (index + count < script.size()) {
                shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index),
                              shorter.begin() + static_cast<std::ptrdiff_t>(index + count));
                script = isADeadEnd(session, judge, shorter) ? shorter : script;
            }
        }
    }
    return script;
}

std::optional<Finding> findingForTheRealScene(AuditContext& context, Session& assumed, const Words& script) {
    // A longer fight is cut short by a step of the setup.
    constexpr double mostHealthToHit = 100;
    constexpr std::size_t mostSteps = 1'000'000;
    Session real = context.real.independentCopy();
    Finding finding{FindingKind::deadEnd, real.settings().goal->form->text};
    std::vector<std::pair<std::string, EntityId>> steps;
    const Undoing undoing(assumed.world());
    Trials rehearsal(assumed, assumed.player());
    for (const std::string& text : script) {
        const World& world = assumed.world();
        const Step step = parseStep(assumed.language(), text);
        const Mark start = world.mark();
        rehearsal.play(step);
        const RecipeId recipe = step.find("recipe") != nullptr
                                    ? world.catalog().findRecipe(step.find("recipe")->text)
                                    : RecipeId();
        if (recipe && isAGift(world.catalog()[recipe])) {
            finding.setup.push_back(formatted(
                "add {} {}", inQuotes(world[world.catalog()[recipe].exchange.gives.front().item].id),
                rehearsal.log().turns));
            continue;
        }
        const EntityId victim = steps.emplace_back(text, victimOf(world, step, start)).second;
        if (const double health = victim ? real.world()[victim].health->current : 0;
            health > mostHealthToHit) {
            finding.setup.push_back(
                formatted("damage {} to {}", formatNumber(std::ceil(health) - 1), real.world()[victim].id));
        }
    }
    if (!std::ranges::all_of(finding.setup,
                             [&](const std::string& step) { return real.runText(step).isDone(); })) {
        return std::nullopt;
    }
    Trials trials(real, real.player());
    for (const auto& [step, victim] : steps) {
        for (bool isDue = true; isDue;
             isDue = victim && real.world().exists(victim) && real.world()[victim].isAlive()) {
            if (finding.script.size() == mostSteps || !trials.playText(step) || real.isGoalReached()) {
                return std::nullopt;
            }
            finding.script.push_back(step);
        }
    }
    finding.message =
        formatted("no play reaches it after {}", finding.script.size() == 1 ? "this step" : "these steps");
    return finding;
}

}  // namespace satchel::core
