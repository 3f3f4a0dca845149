#include "environment/environment.hpp"

#include <functional>

#include "briefing/details.hpp"
#include "briefing/sentence.hpp"
#include "environment/task_labels.hpp"
#include "language/parser.hpp"
#include "session/guests.hpp"
#include "session/trials.hpp"

namespace satchel::core {

namespace {

constexpr std::string_view noStepMessage = "there is no step in that; answer with one, such as look";

/// Returns the code with which the loose reading's refusal should replace the strict outcome, or `Code::none`
/// if the strict outcome is just as informative.
Code betterRefusal(const Outcome& strict, const Readings& loose) {
    if (strict.isDone()) {
        return Code::none;
    }
    if (strict.code == Code::unknownVerb || loose.miss == Readings::Miss::none) {
        return loose.refusal;
    }
    if (loose.miss == Readings::Miss::words || strict.code == Code::noSuchSlot) {
        return Code::none;
    }
    if (strict.status == Status::refused) {
        return strict.message.find(loose.missed) == std::string::npos ? strict.code : Code::none;
    }
    return strict.code == Code::syntax ? loose.refusal : Code::none;
}

}  // namespace

Environment Environment::clone() const {
    Environment copy(loader_, session_.independentCopy(), role_);
    copy.allowEpisodesOf(episodeScene_, episodeOpening_);
    copy.looseness_ = looseness_;
    return copy;
}

Environment Environment::cloneForPlayer() const {
    Environment copy = clone();
    copy.role_ = Role::player;
    return copy;
}

template <class Read>
std::optional<StepError> Environment::readRequestBy(Read read) {
    if (request_.step.verb != nullptr) {
        conversation_.previousStep.swap(request_.read.empty() ? request_.said : request_.read);
        conversation_.choices.clear();
    } else if (!request_.said.empty()) {
        conversation_ = {"", std::move(request_.choices)};
    }
    request_.clear();
    session_.progress.reward = 0;
    try {
        read();
        return std::nullopt;
    } catch (const StepError& error) {
        request_.step.verb = nullptr;
        request_.episode.reset();
        return error;
    }
}

const Outcome& Environment::runAsWritten(const std::optional<StepError>& unread, EntityId actor) {
    return unread ? session_.reject(*unread) : session_.run(request_.step, lastRole(), actor);
}

const Outcome& Environment::refuseAsOver() {
    request_.step.verb = nullptr;
    return session_.refuse(Code::over,
                           formatted("the task has ended as {}", nameOf(*session_.progress.outcome)));
}

const Outcome& Environment::runRequest(const std::optional<StepError>& unread) {
    const bool isPlayers = lastRole() == Role::player;
    const Looseness looseness = looseness_.at(static_cast<std::size_t>(lastRole()));
    // A model's thought may parse as a step or as a comment, so a reply is read before anything runs.
    std::optional<Readings> reply =
        looseness == Looseness::loose && !session_.timeline().isInTransaction()
            ? readReply(session_, {lastRole(), session_.player()}, request_.said, conversation_)
            : std::nullopt;
    const bool isAStep = reply || unread || request_.step.verb != nullptr;
    if (isPlayers && isAStep && session_.progress.outcome) {
        return refuseAsOver();
    }
    if (reply) {
        request_.step.verb = nullptr;
        session_.reject({Code::syntax, std::string(noStepMessage)});
        follow(std::move(*reply), "");
    } else if (callsForLooseReading(runAsWritten(unread)) && !session_.timeline().isInTransaction()) {
        // A failure has already undone any open transaction, so a step in a transaction gets no second try.
        readAgain(looseness);
    }
    const bool goesBack =
        !isPlayers && request_.step.verb != nullptr && request_.step.innermost().verb->traits.needsHistory;
    if (session_.settings().task && isAStep && !goesBack && !session_.progress.outcome) {
        judgeTask(session_, isPlayers ? session_.turns() : 0);
    }
    return session_.outcome();
}

void Environment::runInstead(std::string_view text) {
    try {
        parseStep(session_.language(), text, request_.step);
        session_.run(request_.step, lastRole());
    } catch (const StepError& error) {
        request_.step.verb = nullptr;
        session_.reject(error);
    }
}

void Environment::readAgain(Looseness looseness) {
    const std::string written = request_.step.verb != nullptr ? spell(request_.step) : "";
    follow(readLoosely(session_, {lastRole(), session_.player()},
                       request_.said.empty() ? written : request_.said, looseness, conversation_),
           written);
}

void Environment::follow(Readings readings, std::string_view written) {
    if (!readings.command.empty()) {
        // Run the command alone, so that the error is about the command and not about the thought before it.
        runInstead(readings.command);
    }
    if (readings.steps.size() > 1) {
        request_.choices = readings.steps;
        for (std::string& step : readings.steps) {
            step = '`' + step + '`';
        }
        const std::string message =
            readings.hasSeveralCommands
                ? formatted("that has the steps {}; send one at a time", listInProse(readings.steps, "and"))
                : formatted("that could mean {}; say which", listInProse(readings.steps, "or"));
        request_.step.verb = nullptr;
        if (session_.outcome().status == Status::refused) {
            session_.refuse(session_.outcome().code, message);
        } else {
            session_.reject({readings.hasSeveralCommands ? Code::syntax : Code::badArgument, message});
        }
    } else if (readings.steps.empty()) {
        if (const Code better = betterRefusal(session_.outcome(), readings); better != Code::none) {
            request_.step.verb = nullptr;
            session_.refuse(better, readings.message);
        }
    } else if (foldCase(readings.steps.front()) != foldCase(written)) {
        request_.read = std::move(readings.steps.front());
        runInstead(request_.read);
    }
}

const Outcome& Environment::step(std::string_view text) {
    return runRequest(
        readRequestBy([&] { parseStep(session_.language(), request_.said = text, request_.step); }));
}

const Outcome& Environment::stepFrom(const Value& step) {
    return runRequest(readRequestBy([&] { readRequestsStep(session_.language(), step, request_); }));
}

const Outcome& Environment::takeTurn(std::string_view text) {
    return runRequest(readRequestBy([&] {
        parseStep(session_.language(), request_.said = text, request_.step);
        if (request_.step.verb == nullptr) {
            fail(Code::syntax, "{}", noStepMessage);
        }
    }));
}

const Outcome& Environment::stepBy(const std::function<Step(const Language&)>& read) {
    return runAsWritten(readRequestBy([&] { request_.step = read(session_.language()); }));
}

Value Environment::result() const {
    Value result = session_.result();
    if (!request_.read.empty()) {
        result.add("read", request_.read);
    }
    return result;
}

void Environment::addProgress(Value& reply) const {
    if (!session_.settings().task) {
        return;
    }
    const TaskProgress& progress = session_.progress;
    reply.add("steps", progress.steps).add("reward", progress.reward);
    reply.add("terminated", progress.isTerminated()).add("truncated", progress.isTruncated());
    if (progress.outcome) {
        reply.add("outcome", nameOf(*progress.outcome));
    }
}

Value Environment::answer(std::string_view line, std::string_view guest) {
    const auto findGuest = [&] {
        return session_.world().hasGuest(guest) ? session_.world().findEntity(guest) : EntityId();
    };
    const std::optional<StepError> unread = readRequestBy([&] {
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
    // In a room, steps are read strictly and there is no task.
    if (guest.empty()) {
        runRequest(unread);
    } else {
        runAsWritten(unread, findGuest());
    }

    Value reply = result();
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
    if (guest.empty()) {
        addProgress(reply);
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
        case Observable::details:
            return toText(detailsOf(session_, actor));
        case Observable::sentence:
            return sentenceOf(session_, actor);
        default:
            return session_.hash();
    }
}

Words Environment::reset() {
    request_.clear();
    conversation_ = {};
    Words steps = session_.timeline().isInTransaction() ? Words{"rollback", "reset"} : Words{"reset"};
    for (const std::string& step : steps) {
        session_.runText(step);
    }
    return steps;
}

void Environment::allowEpisodesOf(SceneDocument scene, Opening opening) {
    episodeScene_ = std::move(scene);
    episodeOpening_ = std::move(opening);
}

void Environment::startEpisode(const Value& overlay) {
    if (!overlay.isMap() || overlay.find("include") != nullptr || overlay.find("load") != nullptr ||
        overlay.find("sources") != nullptr) {
        fail(Code::badArgument,
             "load takes a scene as a map, without `include`, `sources` or `load`, since no request reads a "
             "file");
    }
    Scene scene = loader_->build(overlayScene(episodeScene_, {overlay}));
    if (!scene.errors.empty()) {
        throw StepError(scene.errors.front().code, scene.errors.front().message);
    }
    Words repeatedWarnings;
    try {
        Environment episode(loader_, openScene(*loader_, std::move(scene), episodeOpening_, repeatedWarnings),
                            role_);
        if (const std::string fault = faultOfImpossibleLabel(episode); !fault.empty()) {
            fail(Code::badArgument, "{}", fault);
        }
        session_ = std::move(episode.session_);
        conversation_ = {};
    } catch (const FileError& error) {
        fail(Code::badArgument, "{}", error.what());
    }
}

}  // namespace satchel::core
