#pragma once

#include <memory>
#include <optional>
#include <string>

#include "economy/economy.hpp"
#include "model/slot_changes.hpp"
#include "saves/save.hpp"
#include "scenes/scene.hpp"
#include "session/runner.hpp"
#include "session/task_progress.hpp"
#include "session/timeline.hpp"
#include "view/hash.hpp"
#include "view/tree.hpp"

namespace satchel::core {

/// The steps that a room's players have sent in a script, and that wait for `sync`. The hosting group
/// supplies it.
class SentSteps {
public:
    virtual ~SentSteps() = default;
    virtual bool isEmpty() const = 0;
    virtual void clear() = 0;
};

/// A world at play. Each step commits or rolls back as a whole, and its result stays readable until the next.
class Session {
public:
    /// Runs the scene's `attach` hooks. Throws DocumentError.
    Session(Scene scene, const Language& language);

    /// The same state and checkpoints, with no steps to undo and no room queue. It shares nothing mutable, so
    /// that another thread can have it.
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
    /// Her id, even if she is gone.
    const std::string& playerId() const { return playerId_; }

    /// Throws the error `unknown-entity`.
    void actAs(std::string_view name);
    /// For a world that started empty.
    void adoptPlayerIfNone(std::string_view id) {
        if (settings_.player.empty()) {
            playerId_ = settings_.player = id;
        }
    }

    /// Whether refusals get their messages.
    bool explains = true;
    /// For the searches that steps start: see SearchLimits.
    std::function<void(std::size_t, std::size_t)> onSearchProgress;
    /// Whether each step notes the exchanges that it makes.
    void keepAccounts() { log_.keepsAccounts = true; }
    /// Null until a script first uses a room verb.
    std::shared_ptr<SentSteps> sentSteps;
    /// Whoever sends a player's steps keeps it up to date, by `judgeTask`.
    TaskProgress progress;
    /// Makes the goal a task, if it is none, and gives that a limit of steps if it has none.
    void requireEndOfTask();

    // These never throw for a fault in the step: it is in the outcome.
    const Outcome& run(const Step& step, Role role = Role::author, EntityId actor = {});
    const Outcome& runText(std::string_view line, Role role = Role::author, EntityId actor = {});
    /// For a step that could not be parsed.
    const Outcome& reject(const StepError& error);
    /// For a step that is turned down before any rule sees it.
    const Outcome& refuse(Code code, const std::string& message);

    /// Runs a rule as a step of the author's. It gets the player as its actor, unless another is given.
    template <class Rule>
    const Outcome& perform(Rule rule, EntityId actor = {}, Audience audience = Audience::author) {
        return attempt({}, [&](Runner& runner) {
            return runner.perform({Role::author, actor ? actor : player()}, audience, outcome_, rule);
        });
    }

    /// As `perform`, for a rule that loads state, and so sets off no hook.
    template <class Rule>
    const Outcome& performBare(Rule rule, EntityId actor = {}) {
        return attempt({}, [&](Runner& /*runner*/) {
            Act act(world_, actor, outcome_, log_);
            rule(act);
            return true;
        });
    }

    // Of the last step.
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
    /// Throws the error that judging it for the player would.
    void checkNames(const Condition& condition);
    /// As an author would judge it; false if play has removed what it names.
    bool isReached(const Condition& goal, EntityId actor);
    bool isGoalReached() { return settings_.goal && isReached(*settings_.goal->form, player()); }

    Value save() const;
    Value snapshot() const;
    /// Applies a save to the scene as loaded, and makes that where `reset` returns. Throws DocumentError.
    std::vector<Problem> load(const Value& save);

    // For the flow verbs, which move through history and so set off nothing.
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
    /// The scene as its files and `attach` hooks made it, on which saves are applied; and that with its save.
    Checkpoint scene_;
    Checkpoint start_;
    mutable std::shared_ptr<const World> sceneWorld_;
    mutable std::shared_ptr<const Economy> economy_;
    Timeline timeline_;

    Outcome outcome_;
    StepLog log_;
    Mark stepStart_{};
    /// The changes of a step that rolled back, which the journal then no longer has.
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
