#include "session/session.hpp"

#include "language/parser.hpp"
#include "rules/entity_building.hpp"
#include "saves/save.hpp"
#include "saves/snapshot.hpp"
#include "session/guests.hpp"
#include "session/resolver.hpp"
#include "view/result.hpp"

namespace satchel::core {

namespace {

/// Gives the checkpoints their own copies of the containers, because a world modifies a container in place
/// when it is the only owner.
Timeline::Checkpoints unshared(Timeline::Checkpoints checkpoints) {
    SharedArray<Container> original;
    SharedArray<Container> copies;
    for (auto& [name, checkpoint] : checkpoints) {
        checkpoint.containers.forEachDifferentFrom(
            original, [&](std::size_t index, const Shared<Container>& container) {
                copies.set(index, container ? Shared(*container) : container);
            });
        original = std::exchange(checkpoint.containers, copies);
    }
    return checkpoints;
}

}  // namespace

Session::Session(Scene scene, const Language& language)
    : language_(&language),
      compiler_(compilerFor(language)),
      world_(std::move(scene.world)),
      settings_(std::move(scene.settings)),
      playerId_(settings_.player) {
    for (Trigger& trigger : scene.triggers) {
        const std::string self = trigger.self;
        const SourcePosition position =
            trigger.steps.empty() ? scene.position : trigger.steps.front().source.position();
        const auto setOff = [&](Act& act) {
            act.log.triggers.push_back(std::move(trigger));
            return true;
        };
        if (!perform(setOff, world_.findEntity(self)).isDone()) {
            failAt(position, "the attach hook of {} ended in {}: {}", self, outcome_.reason(),
                   outcome_.message);
        }
    }
    timeline_.forgetSteps(world_);
    startStep({});
    start_ = scene_ = world_.checkpoint();
    sceneWorld_.reset();
}

Session Session::independentCopy() const {
    Session copy = *this;
    copy.sentSteps.reset();
    copy.sceneWorld_.reset();
    copy.timeline_ = {};
    copy.timeline_.checkpoints = unshared(timeline_.checkpoints);
    copy.world_.unshare();
    copy.startStep({});
    return copy;
}

void Session::requirePlayer() const {
    if (!player()) {
        fail(Code::unknownEntity,
             "the scene has no entity to be its player; add one, as in `entities: {{hero: {{character: "
             "{{}}}}}}`");
    }
}

void Session::actAs(std::string_view name) {
    Act act(world_, player(), outcome_, log_);
    playerId_ = world_[Resolver(act, Sense::sight).entity(foldCase(name))].id;
}

const Outcome& Session::run(const Step& step, Role role, EntityId actor) {
    actor = actor ? actor : player();
    const bool isBlank = step.verb == nullptr;
    keepsLastStep_ = isBlank || (step.condition && step.innermost().verb->traits.isAssertion);
    const bool endsAborted = timeline_.transaction() == Timeline::Transaction::aborted &&
                             role == Role::author && !isBlank &&
                             step.verb->traits.ending != TransactionEnding::none;
    if (isBlank || (endsAborted && step.verb->traits.ending == TransactionEnding::undoes)) {
        startStep({});
        if (endsAborted) {
            timeline_.cancel();
        }
        endStep(true);
        return outcome_;
    }
    attempt(role == Role::player ? actor : EntityId(), [&](Runner& runner) {
        return runner.runWhole(step, outcome_, {role, actor});
    });
    if (endsAborted) {
        timeline_.cancel();
    }
    return outcome_;
}

const Outcome& Session::runText(std::string_view line, Role role, EntityId actor) {
    try {
        parseStep(*language_, line, parsed_);
    } catch (const StepError& error) {
        return reject(error);
    }
    return run(parsed_, role, actor);
}

const Outcome& Session::reject(const StepError& error) {
    startStep({});
    outcome_.fail(error);
    endStep(false);
    return outcome_;
}

const Outcome& Session::refuse(Code code, const std::string& message) {
    startStep({});
    endStep(Act(world_, {}, outcome_, log_).refuse(code, "{}", message));
    return outcome_;
}

void Session::requireEndOfTask() {
    TaskSettings& task = settings_.task ? *settings_.task : settings_.task.emplace();
    task.maxSteps = task.maxSteps.value_or(limits::usualTaskSteps);
}

bool Session::refuseAborted() {
    return Act(world_, {}, outcome_, log_)
        .refuse(Code::aborted, "an earlier step of this transaction failed, so all of it was undone");
}

void Session::takeBackStep() {
    world_.rollBackTo(stepStart_);
    timeline_.abort(world_);
    stepStart_ = world_.mark();
    log_.clear(log_.viewer);
    if (!keepsLastStep_) {
        last_.reason = outcome_.reason();
    }
}

void Session::sweep() {
    std::vector<const Checkpoint*> kept = {&scene_, &start_};
    for (const auto& [name, checkpoint] : timeline_.checkpoints) {
        kept.push_back(&checkpoint);
    }
    world_.sweepData(kept);
}

Value Session::result() const {
    return describeResult(world_, outcome_, changes(), log_.events, log_.viewer);
}

const Tree& Session::tree(EntityId actor) {
    tree_.render(world_, actor, language_->moves(), &recentWords_);
    return tree_;
}

const Economy& Session::economy() const {
    if (!economy_ || !economy_->isOf(world_)) {
        economy_ = std::make_shared<const Economy>(world_, language_->moves());
    }
    return *economy_;
}

void Session::checkNames(const Condition& condition) {
    Outcome outcome;
    StepLog log;
    Act act(world_, player(), outcome, log);
    Judge(act, *this).checkNames(condition);
}

bool Session::isReached(const Condition& goal, EntityId actor) {
    StepLog log;
    try {
        return Runner(*this, world_, log, false).holds(goal, actor);
    } catch (const StepError&) {
        return false;
    }
}

const World& Session::sceneWorld() const {
    if (!sceneWorld_ || sceneWorld_->sharedCatalog() != world_.sharedCatalog()) {
        World scene = world_;
        scene.restore(scene_);
        scene.forgetBefore(scene.mark());
        sceneWorld_ = std::make_shared<const World>(std::move(scene));
    }
    return *sceneWorld_;
}

Value Session::save() const {
    return SaveWriter(world_, sceneWorld(), settings_).save();
}

Value Session::snapshot() const {
    return writeSnapshot(world_, settings_, goneEntities(world_, sceneWorld(), settings_.gone));
}

SaveReading Session::applyToScene(const Value& save) {
    resetToScene();
    const GuestSaves guests = guestsIn(save);
    // Copying the scene is slow. Without guests, no belongings are withdrawn, so the world can serve as the
    // scene.
    const World& scene = guests.empty() ? world_ : sceneWorld();
    withdrawBelongings(world_, guests);
    SaveReading reading = applySave(world_, scene, save, SaveScope::of(settings_), compiler_);
    try {
        const std::vector<Problem> warnings = restoreGuests(*this, guests);
        reading.warnings.insert(reading.warnings.end(), warnings.begin(), warnings.end());
    } catch (const StepError& error) {
        throw DocumentError(save[guestsKey].position(), error.what(), error.code());
    }
    return reading;
}

std::vector<Problem> Session::load(const Value& save) {
    const Mark before = world_.mark();
    SaveReading reading;
    try {
        reading = applyToScene(save);
    } catch (const StepError&) {
        world_.rollBackTo(before);
        throw;
    }
    settings_.foreignSaveKeys = std::move(reading.foreignKeys);
    start_ = world_.checkpoint();
    timeline_.forgetSteps(world_);
    startStep({});
    return std::move(reading.warnings);
}

void Session::rewindTo(Mark mark) {
    undone_ = changesSince(world_, mark);
    for (Change& change : *undone_) {
        std::swap(change.before, change.after);
    }
    world_.rollBackTo(mark);
    stepStart_ = mark;
}

void Session::reload() {
    const Value saved = save();
    std::map<std::pair<std::string, std::string>, std::int64_t> revisions;
    for (const Shared<Container>& container : world_.state().containers) {
        if (container) {
            revisions[{world_[container->owner].id, container->name}] = container->state.revision;
        }
    }
    applyToScene(saved);
    // Restore the revisions, which a save does not hold. A revision that went backwards would hide a change
    // from anyone who watches it.
    for (const auto& [name, revision] : revisions) {
        const EntityId owner = world_.findEntity(name.first);
        if (const ContainerId container = owner ? findContainer(world_, owner, name.second) : ContainerId()) {
            ContainerState state = world_[container].state;
            state.revision = revision;
            world_.setState(container, state);
        }
    }
}

}  // namespace satchel::core
