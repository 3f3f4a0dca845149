#include "room/host.hpp"

#include "base/numbers.hpp"
#include "io/output.hpp"
#include "rules/ground.hpp"
#include "rules/timers.hpp"
#include "serialization/json.hpp"
#include "session/guests.hpp"

namespace satchel::core::cli {

Host::Host(const RoomOptions& options) : environment_(openEnvironment(options.scene, Role::player)) {
    if (!session_.player()) {
        throw UsageError("the scene has no player for those who join to be copies of");
    }
    if (!options.saves.empty()) {
        store_.emplace(options.saves, session_, environment_.documents(), options.scene.warnings);
    }
    // The scene's player is only a template for the guests, so it is removed.
    if (const EntityId pattern = session_.player()) {
        session_.performBare([&](Act& act) { vanish(act, pattern); });
    }
    openedAt_ = std::chrono::steady_clock::now();
    clockAtOpening_ = session_.world().now();
    publish();
}

void Host::publish() {
    Touched touched = room_.publish(session_.world(), deliveries_);
    if (store_) {
        touched_.entities.insert(touched_.entities.end(), touched.entities.begin(), touched.entities.end());
        touched_.gone.insert(touched_.gone.end(), touched.gone.begin(), touched.gone.end());
    }
}

std::string Host::join(std::string_view line) {
    const Value greeting = trim(line).starts_with('{') ? parseJson(line) : Value();
    if (!greeting["join"].isText()) {
        fail(Code::syntax, R"(the first line must be {{"join": NAME}})");
    }
    const std::string& name = greeting["join"].text();
    std::vector<Problem> warnings;
    const Outcome& outcome =
        session_.performBare([&](Act& act) { warnings = admitPlayer(act, session_, name); });
    if (!outcome.isDone()) {
        throw StepError(outcome.code, outcome.message);
    }
    for (const Problem& warning : warnings) {
        complain(formatted("satchel: warning: the save of {}: {}", name, warning.message));
    }
    publish();
    return name;
}

void Host::leave(const std::string& name) {
    if (session_.world().hasGuest(name)) {
        session_.performBare([&](Act& act) { dismissPlayer(act, session_, name); });
        publish();
    }
}

void Host::command(const std::string& name, std::string_view line) {
    const Value result = environment_.answer(line, name);
    publish();
    deliveries_.push_back(resultFor(name, result));
}

void Host::keepTime() {
    const auto open = std::chrono::duration_cast<Millis>(std::chrono::steady_clock::now() - openedAt_);
    const Millis behind = clockAtOpening_ + open - session_.world().now();
    if (behind <= Millis{0}) {
        return;
    }
    if (const Outcome& outcome =
            session_.runText("wait " + formatNumber(std::min(toSeconds(behind), limits::waitSeconds)));
        !outcome.isDone()) {
        complain("satchel: warning: the clock skips the hooks that were due: " + outcome.message);
        session_.performBare([&](Act& act) { advanceClock(act.world, act.world.now() + behind); });
    }
    publish();
}

std::optional<Millis> Host::timeToNextEvent() const {
    const World& world = session_.world();
    std::optional<Millis> next = nextDeadline(world);
    if (const std::optional<Millis> tick = nextTick(world, session_.settings().tick)) {
        next = std::min(next.value_or(*tick), *tick);
    }
    return next ? std::optional(*next - world.now()) : std::nullopt;
}

std::vector<Delivery> Host::release() {
    if (store_) {
        const World& world = session_.world();
        // Within one batch, an entity may have been touched twice, have gone, or have come back.
        std::sort(touched_.entities.begin(), touched_.entities.end());
        touched_.entities.erase(std::unique(touched_.entities.begin(), touched_.entities.end()),
                                touched_.entities.end());
        std::erase_if(touched_.entities, [&](EntityId entity) { return !world.exists(entity); });
        std::erase_if(touched_.gone,
                      [&](const std::string& id) { return static_cast<bool>(world.findEntity(id)); });
        store_->commit(std::exchange(touched_, {}));
    }
    // A room has no undo.
    session_.timeline().forgetSteps(session_.world());
    return std::exchange(deliveries_, {});
}

}  // namespace satchel::core::cli
