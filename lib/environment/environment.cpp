#include "environment/environment.hpp"

#include <functional>

#include "language/parser.hpp"
#include "session/guests.hpp"
#include "session/opening.hpp"
#include "session/trials.hpp"

namespace satchel::core {

Environment Environment::clone() const {
    Environment copy(loader_, session_.independentCopy(), role_);
    copy.allowEpisodesOf(episodeScene_, episodeActor_);
    return copy;
}

template <class Read>
const Outcome& Environment::readAndRun(EntityId actor, Read read) {
    request_.clear();
    try {
        read();
    } catch (const StepError& error) {
        request_.step.verb = nullptr;
        request_.episode.reset();
        return session_.reject(error);
    }
    return session_.run(request_.step, lastRole(), actor);
}

const Outcome& Environment::step(std::string_view text) {
    return readAndRun({}, [&] { parseStep(session_.language(), text, request_.step); });
}

const Outcome& Environment::stepBy(const std::function<Step(const Language&)>& read) {
    return readAndRun({}, [&] { request_.step = read(session_.language()); });
}

Value Environment::answer(std::string_view line, std::string_view guest) {
    const auto findGuest = [&] {
        return session_.world().hasGuest(guest) ? session_.world().findEntity(guest) : EntityId();
    };
    readAndRun(guest.empty() ? EntityId() : findGuest(), [&] {
        (role_ == Role::player ? readPlayersRequest : readRequest)(session_.language(), line, request_);
        if (request_.episode) {
            startEpisode(*request_.episode);
        }
        if (!guest.empty()) {
            checkCommand(request_.step);
        }
        if (!guest.empty() && !findGuest()) {
            fail(Code::unknownEntity, "the scene has removed {}; join again", guest);
        }
    });
    Value reply = session_.result();
    if (request_.id) {
        reply.add("id", *request_.id);
    }
    const EntityId actor = guest.empty() ? session_.player() : findGuest();
    for (const Observable what : request_.observed) {
        reply.add(observableNames.at(static_cast<std::size_t>(what)), observe(what, actor));
    }
    if (const auto& goal = session_.settings().goal) {
        reply.add("done", session_.isReached(*goal->form, actor));
    }
    return reply;
}

Value Environment::observe(Observable what, EntityId actor) {
    switch (what) {
        case Observable::tree:
            return session_.tree(actor).toValue();
        case Observable::text:
            return session_.tree(actor).text();
        case Observable::actions:
            return Value::listOf(legalActions(session_, actor));
        default:
            return session_.hash();
    }
}

Words Environment::reset() {
    Words steps = session_.timeline().isInTransaction() ? Words{"rollback", "reset"} : Words{"reset"};
    for (const std::string& step : steps) {
        session_.runText(step);
    }
    return steps;
}

void Environment::allowEpisodesOf(Value scene, std::string actor) {
    episodeScene_ = std::move(scene);
    episodeActor_ = std::move(actor);
}

void Environment::startEpisode(const Value& overlay) {
    if (!overlay.isMap() || overlay.find("include") != nullptr || overlay.find("load") != nullptr ||
        overlay.find("sources") != nullptr) {
        fail(Code::badArgument,
             "load takes a scene as a map, without `include`, `sources` or `load`, since no request reads a "
             "file");
    }
    Scene scene = loader_->build(overlayScene(episodeScene_, overlay));
    if (!scene.errors.empty()) {
        throw StepError(scene.errors.front().code, scene.errors.front().message);
    }
    Words repeatedWarnings;
    try {
        session_ =
            openScene(*loader_, std::move(scene), session_.language(), {{}, episodeActor_}, repeatedWarnings);
    } catch (const FileError& error) {
        fail(Code::badArgument, "{}", error.what());
    }
}

}  // namespace satchel::core
