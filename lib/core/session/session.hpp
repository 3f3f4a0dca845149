#pragma once

#include <memory>
#include <optional>
#include <string>

#include "economy/economy.hpp"
#include "model/slot_changes.hpp"
#include "saves/save.hpp"
#include "scenes/scene.hpp"
#include "session/runner.hpp"
#include "session/sent_steps.hpp"
#include "session/task_progress.hpp"
#include "session/timeline.hpp"
#include "view/hash.hpp"
#include "view/tree.hpp"

namespace satchel::core {

/// A world being played. Each step commits or rolls back atomically, and its result stays readable until the
/// next step.
class Session {
public:
    /// Runs the scene's `attach` hooks. Throws DocumentError.
    Session(Scene scene, const Language& language);

    /// A session with the same state and checkpoints, but no undo history and no room queue. The copy shares
    /// nothing mutable, so another thread can use it.
    Session independentCopy() const;

    World& world() { return world_; }
    const World& world() const { return world_; }
    const Settings& settings() const { return settings_; }
    const Language& language() const { return *language_; }
    const Compiler& compiler() const { return compiler_; }
    Timeline& timeline() { return timeline_; }
    const Timeline& timeline() const { return timeline_; }
    const LastStep& lastStep() const { return last_; }

    /// Throws StepError if the scene has no player.
    void requirePlayer() const;
    /// The default actor, or none if it does not exist.
    EntityId player() const {
        if (!world_.exists(player_) || !isSameWord(world_[player_].id, playerId_)) {
            player_ = world_.findEntity(playerId_);
        }
        return player_;
    }
    /// The player's id, even if the player's entity no longer exists.
    const std::string& playerId() const { return playerId_; }

    /// Throws the error `unknown-entity`.
    void actAs(std::string_view name);
    /// Sets the player of a world that started empty.
    void adoptPlayerIfNone(std::string_view id) {
        if (settings_.player.empty()) {
            playerId_ = settings_.player = id;
        }
    }

    /// Whether refusals get their messages.
    bool explains = true;
    /// The progress callback for searches that steps start: see SolverOptions.
    std::function<void(std::size_t, std::size_t)> onSearchProgress;
    /// Makes each step record the exchanges that it makes.
    void keepAccounts() { log_.keepsAccounts = true; }
    /// Null until a script first uses a room verb.
    OwnedSentSteps sentSteps;
    /// The code that sends a player's steps must keep this up to date by calling `judgeTask`.
    TaskProgress progress;
    /// Turns the goal into a task if the scene has no task, and gives the task a step limit if it has none.
    void requireEndOfTask();

    // `run` and `runText` never throw for an error in the step. They report the error in the outcome.
    const Outcome& run(const Step& step, Role role = Role::author, EntityId actor = {});
    const Outcome& runText(std::string_view line, Role role = Role::author, EntityId actor = {});
    /// Records the outcome of a step that could not be parsed.
    const Outcome& reject(const StepError& error);
    /// Records the outcome of a step that is refused before any rule sees it.
    const Outcome& refuse(Code code, const std::string& message);

    /// Runs a rule as an author's step. The actor is the player, unless `actor` is given.
    template <class Rule>
    const Outcome& perform(Rule rule, EntityId actor = {}, Audience audience = Audience::author) {
        return attempt({}, [&](Runner& runner) {
            return runner.perform({Role::author, actor ? actor : player()}, audience, outcome_, rule);
        });
    }

    /// Like `perform`, for a rule that loads state and so triggers no hook.
    template <class Rule>
    const Outcome& performBare(Rule rule, EntityId actor = {}) {
        return attempt({}, [&](Runner& /*runner*/) {
            Act act(world_, actor, outcome_, log_);
            rule(act);
            return true;
        });
    }

    // This accessor and those below it describe the last step.
    const Outcome& outcome() const { return outcome_; }
    std::vector<Change> changes() const { return undone_ ? *undone_ : changesSince(world_, stepStart_); }
    const std::vector<Event>& events() const { return log_.events; }
    const std::vector<Account>& accounts() const { return log_.accounts; }
    bool hasRunHooks() const { return log_.hasRunHooks; }
    bool hasRevealed() const { return log_.hasRevealed; }
    bool hasGivenUp() const { return log_.hasGivenUp; }
    int turns() const { return log_.turns; }
    Mark stepStart() const { return stepStart_; }
    Value result() const;
    const std::string& valueText() const { return valueText_; }
    bool hasChangedWorld() const { return undone_ || world_.mark() != stepStart_; }

    std::string hash() { return hash_.of(world_); }
    const Tree& tree(EntityId actor);
    Phrasing phrasingFor(EntityId actor) { return {world_, actor, &recentWords_}; }
    const Economy& economy() const;
    /// Throws any error that evaluating the condition for the player would throw.
    void checkNames(const Condition& condition);
    /// Evaluates the goal with an author's view. Returns false if play has removed something that the goal
    /// names.
    bool isReached(const Condition& goal, EntityId actor);
    bool isGoalReached() { return settings_.goal && isReached(*settings_.goal->form, player()); }

    Value save() const;
    Value snapshot() const;
    /// Applies a save to the scene as loaded, and makes the result the state that `reset` restores. Throws
    /// DocumentError.
    std::vector<Problem> load(const Value& save);

    // These functions serve the flow verbs, which move through history and so trigger no hook.
    void rewindTo(Mark mark);
    void reset() {
        world_.restore(start_);
        progress = {};
    }
    void resetToScene() { world_.restore(scene_); }
    void reload();
    /// The scene as its files and `attach` hooks made it.
    const World& sceneWorld() const;

private:
    template <class Work>
    const Outcome& attempt(EntityId viewer, Work work) {
        startStep(viewer);
        Runner runner(*this, world_, log_, explains);
        bool isDone = false;
        try {
            isDone =
                timeline_.transaction() == Timeline::Transaction::aborted ? refuseAborted() : work(runner);
        } catch (const StepError& error) {
            outcome_.fail(error);
        }
        if (!valueText_.empty() || !runner.valueText.empty()) {
            valueText_ = std::move(runner.valueText);
        }
        endStep(isDone);
        return outcome_;
    }

    void startStep(EntityId viewer) {
        timeline_.startStep(world_);
        if (world_.wantsSweep()) {
            sweep();
        }
        outcome_.clear();
        log_.clear(viewer);
        undone_.reset();
        stepStart_ = world_.mark();
    }

    void endStep(bool isDone) {
        if (!isDone) {
            takeBackStep();
        } else if (world_.mark() != stepStart_) {
            timeline_.record(stepStart_);
        }
        if (!std::exchange(keepsLastStep_, false)) {
            last_.isDone = isDone;
            last_.value = outcome_.value;
        }
    }

    SaveReading applyToScene(const Value& save);
    bool refuseAborted();

    void takeBackStep();
    void sweep();

    const Language* language_;
    Compiler compiler_;
    World world_;
    Settings settings_;
    std::string playerId_;
    mutable EntityId player_;
    /// `scene_` is the scene as its files and `attach` hooks made it, and is the base for applying saves.
    /// `start_` is that scene with its save applied.
    Checkpoint scene_;
    Checkpoint start_;
    mutable std::shared_ptr<const World> sceneWorld_;
    mutable std::shared_ptr<const Economy> economy_;
    Timeline timeline_;

    Outcome outcome_;
    StepLog log_;
    Mark stepStart_{};
    /// The changes made by a step that rolled the world back. The journal no longer has them.
    std::optional<std::vector<Change>> undone_;
    std::string valueText_;
    LastStep last_;
    bool keepsLastStep_ = false;

    Step parsed_;
    WorldHash hash_;
    Tree tree_;
    RecentWords recentWords_;
};

}  // namespace satchel::core
