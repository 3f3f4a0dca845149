#include "environment/request.hpp"

#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "serialization/json_outline.hpp"
#include "session/trials.hpp"

namespace satchel::core {
namespace {

/// Recovers the id of an unreadable request. A client that matches replies by id would otherwise wait for
/// ever.
void keepIdOfUnreadable(std::string_view line, Request& request) {
    const JsonOutline outline = outlineJson(line, {"id"});
    const bool isCutOff = line.size() > limits::requestBytes;
    if ((outline.isWellFormed || isCutOff) && !outline.top["id"].isNull()) {
        request.id = outline.top["id"];
    }
}

Value parseLine(std::string_view line, Request& request) {
    if (line.size() > limits::requestBytes) {
        keepIdOfUnreadable(line, request);
        fail(Code::limit, "a line passes the limit of {} MiB", limits::requestBytes / limits::mebibyte);
    }
    try {
        return parseJson(line);
    } catch (const DocumentError& error) {
        keepIdOfUnreadable(line, request);
        fail(error.code() == Code::limit ? Code::limit : Code::syntax, "bad JSON at column {}: {}",
             error.position().column, error.what());
    }
}

void readEnvelope(const Value& fields, Request& request) {
    if (const Value* id = fields.find("id")) {
        request.id = *id;
    }
    const Value& role = fields["role"];
    if (!role.isNull() && role.text() != "player" && role.text() != "author") {
        fail(Code::badArgument, "role must be player or author, not {}", describeValue(role));
    }
    request.isPlayers = role.text() == "player";
    const Value& observe = fields["observe"];
    for (const Value& name :
         observe.isList() || observe.isNull() ? observe.elements() : Value::List{observe}) {
        const auto found = std::ranges::find(observableNames, name.text());
        if (found == observableNames.end()) {
            fail(Code::badArgument, "observe lists {}, not {}",
                 listInProse(Words(observableNames.begin(), observableNames.end()), "or"),
                 describeValue(name));
        }
        if (const auto what = static_cast<Observable>(found - observableNames.begin());
            !contains(request.observed, what)) {
            request.observed.push_back(what);
        }
    }
}

}  // namespace

void readRequestsStep(const Language& language, const Value& step, Request& request) {
    request.said = step.members().size() == 1 ? step["step"].text() : step.text();
    if (step.isMap() && step.find("step") == nullptr && step.find("verb") == nullptr) {
        // The value is not a step, but it may be a model's reply, such as {"action": "look"}.
        request.said = toJson(step);
    }
    request.step = readStep(language, step);
}

void readRequest(const Language& language, std::string_view line, Request& request) {
    if (!trim(line).starts_with('{')) {
        request.said = line;
        parseStep(language, line, request.step);
        return;
    }
    Value fields = parseLine(line, request);
    readEnvelope(fields, request);
    fields.erase("id").erase("role").erase("observe");
    if (fields.find("load") != nullptr && fields.members().size() == 1) {
        if (request.isPlayers) {
            fail(Code::notAllowed, "a player may not load a scene");
        }
        request.episode = fields["load"];
    } else if (!fields.isEmpty()) {
        readRequestsStep(language, fields, request);
    }
}

void readPlayersRequest(const Language& language, std::string_view line, Request& request) {
    try {
        readRequest(language, line, request);
        if (contains(request.observed, Observable::hash) || request.episode) {
            fail(Code::notAllowed,
                 "a player may not load a scene, nor observe the hash, which covers what the player cannot "
                 "see");
        }
    } catch (const StepError&) {
        std::erase(request.observed, Observable::hash);
        throw;
    }
}

}  // namespace satchel::core
