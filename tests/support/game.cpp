#include "support/game.hpp"

#include <gtest/gtest.h>

#include "api/product.hpp"
#include "base/numbers.hpp"
#include "fuzzer/invariants.hpp"
#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"
#include "session/opening.hpp"
#include "view/dump.hpp"
#include "view/dump_text.hpp"

namespace satchel::test {

using namespace core;  // NOLINT(google-build-using-namespace)

namespace {

std::string outcomeOf(const Value& result) {
    if (result["ok"].isTrue()) {
        return "ok";
    }
    return result.find("error") != nullptr ? "error " + result["error"].text()
                                           : "refused " + result["reason"].text();
}

}  // namespace

Value yaml(const std::string& text) {
    return parseYaml(text);
}

Game::Game(const std::string& scene, const Value& save) {
    SceneLoader loader = makeLoader();
    Documents& documents = loader.documents();
    const Value document = documents.parse(scene, scene.starts_with("{\"") ? "scene.json" : "scene.yaml");
    session_ = std::make_unique<Session>(
        openScene(loader, loader.resolve(document, SATCHEL_FIXTURES "/scene.yaml"), {}, warnings_));
    try {
        const auto problems = save.isNull() ? std::vector<Problem>()
                                            : session_->load(documents.parse(toJson(save), "save.json"));
        for (const std::string& warning : documents.describe(problems, "warning")) {
            warnings_.push_back(warning);
        }
    } catch (const DocumentError& error) {
        documents.rethrow(error);
    }
}

Game::~Game() = default;

Value Game::askAs(const std::string& step, bool isPlayer) {
    const Role role = isPlayer ? Role::player : Role::author;
    const bool wasInTransaction = session_->timeline().isInTransaction();
    const Value before = dumpWorld(session_->world());
    try {
        session_->run(step.starts_with('{') ? readStep(satchelLanguage(), parseJson(step))
                                            : parseStep(satchelLanguage(), step),
                      role);
    } catch (const StepError& error) {
        session_->reject(error);
    }
    Value result = session_->result();
    const Value after = dumpWorld(session_->world());
    if (!result["ok"].isTrue()) {
        EXPECT_NE(result["message"].text(), "") << step;
        EXPECT_TRUE(wasInTransaction || after == before) << step << " failed, yet changed the world";
    }
    EXPECT_EQ(findUnsoundState(session_->world()).value_or(""), "") << step;
    EXPECT_EQ(session_->hash(), after["hash"].text()) << step;
    return result;
}

Value Game::ask(const std::string& step) {
    return askAs(step, false);
}

Value Game::askAsPlayer(const std::string& step) {
    return askAs(step, true);
}

Value Game::run(const std::string& lines) {
    Value result;
    for (const std::string_view line : splitAt(lines, '\n')) {
        if (!trim(line).empty()) {
            result = ask(std::string(trim(line)));
            EXPECT_TRUE(result["ok"].isTrue()) << trim(line) << " gave " << result;
        }
    }
    return result;
}

std::string Game::outcome(const std::string& step) {
    return outcomeOf(ask(step));
}

std::string Game::outcomeAsPlayer(const std::string& step) {
    return outcomeOf(askAsPlayer(step));
}

Value Game::value(const std::string& question) {
    return run(question)["value"];
}

Value Game::at(const std::string& path) {
    Value part = dumpWorld(session_->world())["entities"];
    for (const std::string_view key : splitAt(path, '/')) {
        const auto index = static_cast<std::size_t>(parseDigits(key).value_or(-1));
        part = Value(index < part.elements().size() ? part.elements()[index] : part[key]);
    }
    return part;
}

std::string Game::stacks(const std::string& entity, const std::string& container) {
    const bool isSection = container != inventoryName && container != equipmentName;
    const Value dump = at(entity + (isSection ? "/sections/" : "/") + container);
    EXPECT_FALSE(dump.isNull()) << entity << " has no " << container;
    Words stacks;
    const auto list = [&](const std::string& slot, const Value& stack) {
        if (!stack.isNull()) {
            stacks.push_back(slot + ": " + stackText(stack));
        }
    };
    for (std::size_t index = 0; index < dump["slots"].elements().size(); ++index) {
        list(std::to_string(index), dump["slots"].elements()[index]);
    }
    for (const Value& stack : dump["stacks"].elements()) {
        list(stack["id"].text(), stack);
    }
    for (const Member& worn : container == equipmentName ? dump.members() : Value::Map()) {
        list(worn.key, worn.value);
    }
    return joinWith(stacks, ", ");
}

std::string Game::loot() {
    Words piles;
    const Value entities = dumpWorld(session_->world())["entities"];
    for (const Member& entity : entities.members()) {
        if (const Value* pile = entity.value.find("loot")) {
            piles.push_back(entity.key + ": " + stackText(*pile));
        }
    }
    return joinWith(piles, ", ");
}

std::string Game::snapshot() {
    return toJson(session_->snapshot());
}

std::string loadError(const std::string& scene, const Value& save) {
    try {
        const Game game(scene, save);
        return "";
    } catch (const FileError& error) {
        return error.what();
    }
}

}  // namespace satchel::test

std::ostream& satchel::core::operator<<(std::ostream& out, const Value& value) {
    return out << toJson(value);
}
