#include "api/engine.hpp"
#include "api/product.hpp"
#include "api/world_calls.hpp"
#include "language/parser.hpp"
#include "rules/counting.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "view/dump.hpp"

namespace satchel {

struct Step::Parsed : core::Step {};

Step::Step(std::string_view text) {
    parsed_ = std::make_shared<Parsed>(
        Parsed{publicly([&] { return parseTextOrJsonStep(core::satchelLanguage(), text); })});
}

World::World(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
World::World() : World(parse("{}")) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World World::load(const std::filesystem::path& scene, const std::filesystem::path& save) {
    return publicly([&] {
        core::Words warnings;
        core::Session session = core::openWorld(scene, std::nullopt, save, warnings);
        return World(std::make_unique<Engine>(std::move(session), std::move(warnings)));
    });
}

World World::parse(std::string_view scene) {
    return publicly([&] {
        core::Words warnings;
        const char* name = core::trim(scene).starts_with("{\"") ? "scene.json" : "scene.yaml";
        core::Session session = core::openWorld(name, std::string(scene), {}, warnings);
        return World(std::make_unique<Engine>(std::move(session), std::move(warnings)));
    });
}

World World::clone() const {
    return World(std::make_unique<Engine>(engine_->session().independentCopy(), engine_->warnings));
}

const std::vector<std::string>& World::warnings() const {
    return engine_->warnings;
}

Result World::run(const Step& step) {
    return engine_->step(
        [&](core::Session& session) -> const core::Outcome& { return session.run(*step.parsed_); });
}

Result World::play(const Step& step) {
    return engine_->step([&](core::Session& session) -> const core::Outcome& {
        return session.run(*step.parsed_, core::Role::player);
    });
}

std::string World::dumpState() const {
    return core::toJson(dumpWorld(engine_->session().world()));
}

std::string World::aiTree(std::string_view entity) const {
    return engine_->session().tree(engine_->entityOrPlayer(entity)).text();
}

std::vector<std::string> World::actions(std::string_view entity) const {
    return legalActions(engine_->session(), engine_->entityOrPlayer(entity));
}

std::string World::hash() const {
    return engine_->session().hash();
}

Subscription World::subscribe(std::function<void(Commit)> callback) {
    const auto listener =
        std::make_shared<Engine::Listener>([callback = std::move(callback)](const Commit& commit) {
            if (!commit.changes.empty() || !commit.events.empty()) {
                callback(commit);
            }
        });
    engine_->listeners.push_back(listener);
    return Subscription(listener);
}

Subscription World::watchInventory(std::string_view entity, std::function<void(Inventory)> callback) {
    Engine* engine = engine_.get();
    // A bag may be resized without any stack changing, so the commit's changes are not enough and the
    // inventories are compared.
    const auto listener = std::make_shared<Engine::Listener>(
        [engine, id = std::string(entity), last = inventory(entity),
         callback = std::move(callback)](const Commit& /*commit*/) mutable {
            if (Inventory now = engine->inventoryOf(engine->session().world().findEntity(id)); now != last) {
                last = now;
                callback(std::move(now));
            }
        });
    engine_->listeners.push_back(listener);
    return Subscription(listener);
}

Subscription World::watchItemCount(std::string_view entity, std::string_view item,
                                   std::function<void(std::int64_t)> callback) {
    const auto countNow = [engine = engine_.get(), id = std::string(entity), counted = engine_->item(item)] {
        const core::World& world = engine->session().world();
        const core::EntityId carrier = world.findEntity(id);
        return carrier ? countCopies(world, core::Containers(world[carrier].containers().carried), counted)
                       : 0;
    };
    return subscribe([countNow, last = countItem(entity, item),
                      callback = std::move(callback)](const Commit& /*commit*/) mutable {
        if (const std::int64_t now = countNow(); std::exchange(last, now) != now) {
            callback(now);
        }
    });
}

}  // namespace satchel
